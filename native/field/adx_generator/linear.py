"""Routines that treat each coefficient of an element alone: sums, small multiples and reduction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from .assembly import FIRST, MODULUS, RESULT, STACK, WORKING, Assembly, Columns, Memory, member
from .reduction import montgomery_rows, write_settled

_REGISTERS = (*WORKING, "rbx")
_SECOND, _THIRD = Memory("rdx"), Memory("r8")
# Where mulx needs rdx, the second operand moves here.
_MOVED = Memory("rbx")
# The zeros above p in the descriptor, plus rax: 0 selects them, and -8n selects p.
_SELECTED = Memory("rax+" + MODULUS.base)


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


def _add_modulus_if_carry(columns: Columns, n: int) -> None:
    columns.code("sbb rax, rax", f"and rax, {-8 * n}")
    columns.chain("add", (_SELECTED + n).limbs(n))


def _subtract(code: Assembly, n: int, minuend: Memory, subtrahend: Memory) -> None:
    columns = Columns(code, _REGISTERS, RESULT)
    columns.start_from(minuend, n)
    columns.chain("sub", subtrahend.limbs(n))
    _add_modulus_if_carry(columns, n)
    columns.write(RESULT, n)


def _halve(code: Assembly, n: int) -> None:
    columns = Columns(code, _REGISTERS, RESULT)
    columns.start_from(FIRST, n)
    columns.apply("bt", 0, "0")
    _add_modulus_if_carry(columns, n)
    for index in reversed(range(n)):
        columns.apply("rcr", index, "1")
        columns.retire(index)


def _divided_by_radix(code: Assembly, n: int, registers: tuple[str, ...]) -> Columns:
    """A wide coefficient over the radix, as a signed number in columns n to 2n."""
    columns = Columns(code, registers, STACK)
    columns.start_from(FIRST, n)
    montgomery_rows(columns, n)
    top = columns.take()
    code(f"mov {top}, 0")
    columns.put(2 * n, top)
    columns.chain("add", (FIRST + n).limbs(n + 1), first=n)
    return columns


def _reduce(code: Assembly, n: int) -> None:
    write_settled(_divided_by_radix(code, n, _REGISTERS), n, n)


def _reduce_tripled(code: Assembly, n: int, operation: str) -> None:
    """3t + 2b as 2 * (t + b) + t, or likewise with -b."""
    columns, copy = _divided_by_radix(code, n, WORKING), STACK + 2 * n + 3
    columns.write(copy, n + 1, first=n)
    columns.chain(operation, [*_MOVED.limbs(n), "0"], first=n)
    for column in range(n, 2 * n + 1):
        register = columns.pop(column)
        code(f"{'adc' if column > n else 'add'} {register}, {register}")
        columns.put(column, register)
    columns.chain("add", copy.limbs(n + 1), first=n)
    write_settled(columns, n, n)


def _start_chains(code: Assembly, subtracting: bool) -> None:
    """Subtraction adds the complement and 1, which enters through the overflow flag."""
    code(*(["mov eax, 0x7fffffff", "add eax, 1"] if subtracting else ["xor eax, eax"]))


def scaled_limbs(columns: Columns, left: list[str], right: list[str], negative: bool) -> Iterator[int]:
    """Makes the columns left + rdx * right, or left - rdx * right, and yields each as it is done."""
    code = columns.code
    _start_chains(code, negative)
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


def _add_scaled(code: Assembly, n: int, wide: bool) -> None:
    below_zero, done = code.label(), code.label()
    length, zero = (2 * n + 1, []) if wide else (n, [MODULUS[n]])
    code(f"mov rdx, {STACK[2 * n + 2]}", "test rdx, rdx", f"js {below_zero}")
    for negative in (False, True):
        if negative:
            code(f"jmp {done}", f"{below_zero}:", "neg rdx")
        columns = Columns(code, WORKING, RESULT if wide else STACK)
        for column in scaled_limbs(
            columns, FIRST.limbs(length) + zero, _MOVED.limbs(length) + zero, negative
        ):
            if wide:
                columns.retire(column)
        if not wide:
            write_settled(columns, n, 0)
    code(f"{done}:")


def stream_three(
    code: Assembly, n: int, result: Memory, added: list[Memory], subtracted: list[Memory]
) -> None:
    """A wide sum of three terms in one pass, since memory accesses are what a sum costs."""
    _start_chains(code, bool(subtracted))
    first, *others = subtracted + added
    for index in range(2 * n + 1):
        steps = [f"adcx rax, {others[0][index]}", f"adox rax, {others[1][index]}"]
        if subtracted:
            steps.insert(len(subtracted) - 1, "not rax")
        code(f"mov rax, {first[index]}", *steps, f"mov {result[index]}, rax")


@dataclass(frozen=True)
class _Routine:
    """`operands` spells the result and then each operand, as n for a narrow one or w for a wide one."""

    name: str
    operands: str
    body: Callable[[Assembly, int], None]
    multiplies: bool = False


# In the order of adx_linear in adx.c.
ROUTINES = (
    _Routine("add", "nnn", _add),
    _Routine("sub", "nnn", partial(_subtract, minuend=FIRST, subtrahend=_SECOND)),
    _Routine("add_unreduced", "nnn", lambda code, n: code.stream("add", RESULT, FIRST, _SECOND, n)),
    _Routine("add_wide", "www", lambda code, n: code.stream("add", RESULT, FIRST, _SECOND, 2 * n + 1)),
    _Routine("sub_wide", "www", lambda code, n: code.stream("sub", RESULT, FIRST, _SECOND, 2 * n + 1)),
    _Routine("reduce_tripled_add", "nwn", partial(_reduce_tripled, operation="add"), multiplies=True),
    _Routine("reduce_tripled_sub", "nwn", partial(_reduce_tripled, operation="sub"), multiplies=True),
    _Routine("neg", "nn", lambda code, n: _subtract(code, n, MODULUS + n, FIRST)),
    _Routine("halve", "nn", _halve),
    _Routine("reduce", "nw", _reduce, multiplies=True),
    _Routine("add_scaled", "nnn", partial(_add_scaled, wide=False), multiplies=True),
    _Routine("add_scaled_wide", "www", partial(_add_scaled, wide=True), multiplies=True),
    _Routine(
        "sub_two_wide",
        "wwww",
        partial(stream_three, result=RESULT, added=[FIRST], subtracted=[_SECOND, _THIRD]),
    ),
)
SHAPES = ("one", "two", "many")


def linear_routines(code: Assembly, n: int) -> None:
    """Each routine for elements of one coefficient, of two, and of as many as the descriptor says."""
    for routine in ROUTINES:
        for shape in SHAPES:
            name = f"{routine.name}_{shape}_{n}"
            if routine.multiplies and shape != "many":  # beside these, a loop costs nothing
                code(f".set {name}, {routine.name}_many_{n}")
                continue
            with code.function(name, frame=3 * n + 4):
                _repeat(code, n, routine, shape)


def _repeat(code: Assembly, n: int, routine: _Routine, shape: str) -> None:
    pointers = ["rdi", "rsi", "rbx" if routine.multiplies else "rdx", "r8"]
    if len(routine.operands) == 2:
        code("mov rcx, rdx")
    elif routine.multiplies:
        code("mov rbx, rdx", f"mov {STACK[2 * n + 2]}, r8")
    advance = [
        f"add {pointer}, {8 * (2 * n + 1 if width == 'w' else n)}"
        for pointer, width in zip(pointers, routine.operands, strict=False)
    ]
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
