"""Fused products in Fp[x]/(x^2 - c), for a small odd c and a modulus with max(4, |c| + 1) * p below the
radix. With that room, the sums and small multiples that feed a product need no reduction."""

from .assembly import FIRST, MODULUS, RESULT, STACK, WORKING, Assembly, Columns, Memory, member
from .linear import scaled_limbs, stream_three
from .products import SECOND, interleaved_rows
from .reduction import write_below_twice

KINDS = ("minus_one", "negative", "positive")
ROUTINES = ("mul", "sqr", "mul_wide", "sqr_wide")
_RESIDUE = member("SMALL_RESIDUE")[0]


def quadratic_routines(code: Assembly, n: int) -> None:
    with code.subroutine(f"one_term_{n}"):
        write_below_twice(interleaved_rows(code, n, [(FIRST, SECOND)]), n, 0, carried=False)
    with code.subroutine(f"two_terms_{n}"):
        code("push rdi", "mov rdi, rax")
        columns = interleaved_rows(code, n, [(FIRST, SECOND), (FIRST + n, Memory("rdi"))])
        code("pop rdi")
        write_below_twice(columns, n, 0, carried=False)
    for kind in KINDS:
        for name, body in zip(ROUTINES, (_mul, _sqr, _mul_wide, _sqr_wide), strict=True):
            with code.function(f"quadratic_{name}_{kind}_{n}", frame=4 * n + 4):
                body(code, n, kind)


def gaussian_multiple(code: Assembly, n: int) -> None:
    """a + (r8 + x) * b, wide, where x^2 = -1: (a0 + r8 * b0 - b1) + (a1 + r8 * b1 + b0) * x. Any modulus."""
    wide, scaled = 2 * n + 1, f"add_gaussian_scaled_{n}"
    with code.function(f"add_gaussian_wide_{n}"):
        b = Memory("rdx")
        code("cmp r8, 1", f"jne {scaled}")
        stream_three(code, n, RESULT, [FIRST, b], [b + wide])
        stream_three(code, n, RESULT + wide, [FIRST + wide, b + wide, b], [])
    with code.function(scaled):
        code("mov rbx, rdx", "mov rdx, r8")
        for own, other, operation in ((0, wide, "sub"), (wide, 0, "add")):
            columns = Columns(code, [*WORKING, "rcx"], RESULT + own)
            list(scaled_limbs(columns, (FIRST + own).limbs(wide), (SECOND + own).limbs(wide), False))
            columns.chain(operation, (SECOND + other).limbs(wide))
            columns.write(RESULT + own, wide)


def _times_residue(code: Assembly, n: int, kind: str, value: Memory, home: Memory) -> Columns:
    """A non-negative number congruent to c * value, of at most |c| * p."""
    columns = Columns(code, WORKING, home)
    columns.start_from(value if kind == "positive" else MODULUS, n)
    if kind != "positive":
        columns.chain("sub", value.limbs(n))
    if kind != "minus_one":
        code(f"mov rdx, {_RESIDUE}", *["neg rdx"] * (kind == "negative"), "xor eax, eax")
        high = None
        for column in range(n):
            register, previous, high = columns.pop(column), high, columns.take()
            code(f"mulx {high}, {register}, {register}")
            if previous:
                code(f"adc {register}, {previous}")
                columns.release(previous)
            columns.put(column, register)
    return columns


def _point(code: Assembly, **registers: Memory) -> None:
    code(*(f"lea {register}, {memory.address}" for register, memory in registers.items()))


def _copy_first_coefficient(code: Assembly, n: int, source: Memory) -> None:
    """The result's pointer is at its second coefficient."""
    columns = Columns(code, [], source)
    columns.start_from(source, n)
    columns.write(RESULT + -n, n)


def _mul(code: Assembly, n: int, kind: str) -> None:
    """a0 * b0 + a1 * (c * b1) and a0 * b1 + a1 * b0, each with its reduction interleaved."""
    scaled, constant, result = STACK, STACK + n, STACK[2 * n]
    code("mov rbx, rdx", f"mov {result}, rdi")
    _times_residue(code, n, kind, SECOND + n, scaled).write(scaled, n)
    _point(code, rdi=constant, rax=scaled)
    code(f"call two_terms_{n}", f"mov rdi, {result}", "mov rax, rbx")
    _point(code, rdi=RESULT + n, rbx=SECOND + n)
    code(f"call two_terms_{n}")
    _copy_first_coefficient(code, n, constant)


def _square_factors(code: Assembly, n: int, kind: str, twice: Memory, total: Memory, mixed: Memory) -> None:
    """2 * a0, a0 + a1 and a0 + c * a1."""
    code.stream("add", twice, FIRST, FIRST, n)
    code.stream("add", total, FIRST, FIRST + n, n)
    columns = _times_residue(code, n, kind, FIRST + n, mixed)
    columns.chain("add", FIRST.limbs(n))
    columns.write(mixed, n)


def _sqr(code: Assembly, n: int, kind: str) -> None:
    """(a0 + a1) * (a0 - a1) when c = -1, or else a0 * a0 + a1 * (c * a1); and 2 * a0 * a1."""
    twice, total, mixed = STACK, STACK + n, STACK + 2 * n
    code("mov rcx, rdx")
    if kind == "minus_one":
        _square_factors(code, n, kind, twice, total, mixed)
        _point(code, rdi=RESULT + n, rsi=FIRST + n, rbx=twice)
        code(f"call one_term_{n}")
        _point(code, rdi=RESULT + -n, rsi=total, rbx=mixed)
    else:
        code.stream("add", twice, FIRST, FIRST, n)
        _times_residue(code, n, kind, FIRST + n, mixed).write(mixed, n)
        _point(code, rbx=FIRST, rax=mixed)
        code(f"call two_terms_{n}")
        _point(code, rdi=RESULT + n, rsi=FIRST + n, rbx=twice)
    code(f"call one_term_{n}")


def _add_multiple(code: Assembly, n: int, addend: Memory, negative: bool) -> None:
    """Adds rdx * addend to the wide coefficient at the result's pointer, or subtracts it."""
    columns = Columns(code, WORKING, RESULT)
    for column in scaled_limbs(columns, RESULT.limbs(2 * n + 1), addend.limbs(2 * n + 1), negative):
        columns.retire(column)


def _mul_wide(code: Assembly, n: int, kind: str) -> None:
    """Karatsuba: a0 * b0 + c * a1 * b1, and (a0 + a1) * (b0 + b1) - a0 * b0 - a1 * b1."""
    wide = 2 * n + 1
    left, right, upper, result = STACK, STACK + n, STACK + 2 * n, STACK[4 * n + 1]
    code("mov rbx, rdx", f"mov {result}, rdi")
    code.stream("add", left, FIRST, FIRST + n, n)
    code.stream("add", right, SECOND, SECOND + n, n)
    code(f"call product_{n}")
    _point(code, rdi=upper, rsi=FIRST + n, rbx=SECOND + n)
    code(f"call product_{n}", f"mov rdi, {result}")
    _point(code, rdi=RESULT + wide, rsi=left, rbx=right)
    code(f"call product_{n}", f"mov rdi, {result}")
    cross = Columns(code, [*WORKING, "rbx", "rsi", "rdx"], RESULT + wide)
    cross.start_from(RESULT + wide, 2 * n)
    cross.chain("sub", RESULT.limbs(2 * n))
    cross.chain("sub", upper.limbs(2 * n))
    cross.write(RESULT + wide, 2 * n)
    if kind == "minus_one":
        code.stream("sub", RESULT, RESULT, upper, wide)
    else:
        code(f"mov rdx, {_RESIDUE}", *["neg rdx"] * (kind == "negative"))
        _add_multiple(code, n, upper, kind == "negative")


def _sqr_wide(code: Assembly, n: int, kind: str) -> None:
    """(a0 + a1) * (a0 + c * a1) - (c + 1) / 2 * m, and m = 2 * a0 * a1."""
    wide = 2 * n + 1
    twice, total, mixed = STACK, STACK + n, STACK + 2 * n
    code("mov rcx, rdx")
    _square_factors(code, n, kind, twice, total, mixed)
    _point(code, rdi=RESULT + wide, rsi=FIRST + n, rbx=twice)
    code(f"call product_{n}")
    _point(code, rdi=RESULT + -wide, rsi=total, rbx=mixed)
    code(f"call product_{n}")
    if kind != "minus_one":
        code(f"mov rdx, {_RESIDUE}", "inc rdx", "sar rdx, 1", *["neg rdx"] * (kind == "negative"))
        _add_multiple(code, n, RESULT + wide, kind == "positive")
