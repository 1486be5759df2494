"""Routines that treat each coefficient of an element alone: sums, small multiples and reduction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from .assembly import FIRST, MODULUS, RESULT, STACK, WORKING, Assembly, Columns, Memory, member
from .reduction import montgomery_rows, write_settled

_REGISTERS = (*WORKING, "rbx")
_SECOND = Memory("rdx")


def _add(code: Assembly, n: int) -> None:
    columns = Columns(code, _REGISTERS, STACK)
    columns.start_from(FIRST, n)
    columns.chain("add", _SECOND.limbs(n))
    columns.write(RESULT, n)
    code("sbb eax, eax", "neg eax")
    columns.chain("sub", MODULUS.limbs(n))
    code("sbb eax, 0")
    for index in range(n):
        columns.apply("cmovc", index, RESULT[index])
        columns.store(index, RESULT[index])
        columns.drop(index)


def _subtract(columns: Columns, n: int, subtrahend: Memory) -> None:
    """Subtracts, then adds p after a borrow, or else the zeros that lie above p in the descriptor."""
    columns.chain("sub", subtrahend.limbs(n))
    columns.code("sbb rax, rax", f"and rax, {-8 * n}")
    columns.chain("add", (Memory("rax+" + MODULUS.base) + n).limbs(n))
    columns.write(RESULT, n)


def _sub(code: Assembly, n: int) -> None:
    columns = Columns(code, _REGISTERS, RESULT)
    columns.start_from(FIRST, n)
    _subtract(columns, n, _SECOND)


def _neg(code: Assembly, n: int) -> None:
    columns = Columns(code, _REGISTERS, RESULT)
    columns.start_from(MODULUS + n, n)
    _subtract(columns, n, FIRST)


def _reduce(code: Assembly, n: int) -> None:
    columns = Columns(code, _REGISTERS, STACK)
    columns.start_from(FIRST, n)
    montgomery_rows(columns, n)
    top = columns.take()
    code(f"mov {top}, 0")
    columns.put(2 * n, top)
    columns.chain("add", (FIRST + n).limbs(n + 1), first=n)
    write_settled(columns, n, n)


def scaled_limbs(columns: Columns, left: list[str], right: list[str], negative: bool) -> Iterator[int]:
    """Makes the columns left + rdx * right, or left - rdx * right, and yields each as it is done."""
    code = columns.code
    # Subtraction adds the complement and 1, which enters through the overflow flag.
    code(*(["mov eax, 0x7fffffff", "add eax, 1"] if negative else ["xor eax, eax"]))
    high = None
    for column, (addend, factor) in enumerate(zip(left, right, strict=True)):
        low, previous, high = columns.take(), high, columns.take()
        code(f"mulx {high}, {low}, {factor}")
        if previous:
            code(f"adcx {low}, {previous}")
            columns.release(previous)
        code(*[f"not {low}"] * negative, f"adox {low}, {addend}")
        columns.put(column, low)
        yield column
    columns.release(str(high))


def _scaled(length: Callable[[int], int], settle: bool) -> Callable[[Assembly, int], None]:
    def body(code: Assembly, n: int) -> None:
        below_zero, done = code.label(), code.label()
        factor, second = STACK[2 * n + 2], Memory("rbx")
        zero = [MODULUS[n]] * settle
        code(f"mov rdx, {factor}", "test rdx, rdx", f"js {below_zero}")
        for negative in (False, True):
            if negative:
                code(f"jmp {done}", f"{below_zero}:", "neg rdx")
            columns = Columns(code, WORKING, STACK if settle else RESULT)
            left, right = FIRST.limbs(length(n)) + zero, second.limbs(length(n)) + zero
            for column in scaled_limbs(columns, left, right, negative):
                if not settle:
                    columns.retire(column)
            if settle:
                write_settled(columns, n, 0)
        code(f"{done}:")

    return body


def _streamed(operation: str, length: Callable[[int], int]) -> Callable[[Assembly, int], None]:
    return lambda code, n: code.stream(operation, RESULT, FIRST, _SECOND, length(n))


def _narrow(n: int) -> int:
    return n


def _wide(n: int) -> int:
    return 2 * n + 1


@dataclass(frozen=True)
class _Routine:
    name: str
    body: Callable[[Assembly, int], None]
    result: Callable[[int], int] = _narrow
    operand: Callable[[int], int] = _narrow
    second: str | None = "rdx"
    unrolled: bool = True


# In the order of adx_linear in adx.c.
ROUTINES = (
    _Routine("add", _add),
    _Routine("sub", _sub),
    _Routine("add_unreduced", _streamed("add", _narrow)),
    _Routine("add_wide", _streamed("add", _wide), _wide, _wide),
    _Routine("sub_wide", _streamed("sub", _wide), _wide, _wide),
    _Routine("neg", _neg, second=None),
    _Routine("reduce", _reduce, operand=_wide, second=None, unrolled=False),
    _Routine("add_scaled", _scaled(_narrow, True), second="rbx", unrolled=False),
    _Routine("add_scaled_wide", _scaled(_wide, False), _wide, _wide, second="rbx", unrolled=False),
)
SHAPES = ("one", "two", "many")


def linear_routines(code: Assembly, n: int) -> None:
    """Each routine for elements of one coefficient, of two, and of as many as the descriptor says."""
    for routine in ROUTINES:
        for shape in SHAPES:
            name = f"{routine.name}_{shape}_{n}"
            if shape == "two" and not routine.unrolled:
                code(f".set {name}, {routine.name}_many_{n}")
                continue
            with code.function(name, frame=2 * n + 3):
                _repeat(code, n, routine, shape)


def _repeat(code: Assembly, n: int, routine: _Routine, shape: str) -> None:
    if routine.second is None:
        code("mov rcx, rdx")
    elif routine.second == "rbx":
        code("mov rbx, rdx", f"mov {STACK[2 * n + 2]}, r8")
    operands = filter(None, ["rsi", routine.second])
    advance = [f"add rdi, {8 * routine.result(n)}", *(f"add {r}, {8 * routine.operand(n)}" for r in operands)]
    if shape == "many":
        loop, remaining = code.label(), STACK[2 * n + 1]
        code(f"mov rax, {member('DEGREE')[0]}", f"mov {remaining}, rax", f"{loop}:")
        routine.body(code, n)
        code(*advance, f"dec {remaining}", f"jnz {loop}")
        return
    routine.body(code, n)
    if shape == "two":
        code(*advance)
        routine.body(code, n)
