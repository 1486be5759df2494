"""Products in the prime field."""

from collections.abc import Sequence

from .assembly import FIRST, MODULUS, RESULT, STACK, WORKING, Assembly, Columns, Memory, member
from .reduction import montgomery_rows, write_below_twice, write_folded

SECOND = Memory("rbx")
MAX_INTERLEAVED_LIMBS = len(WORKING) - 2
MAX_FOLDED_LIMBS = 4


def _product_rows(columns: Columns, n: int, in_registers: bool) -> None:
    for row in range(n):
        columns.code(f"mov rdx, {SECOND[row]}")
        columns.add_row(row, FIRST.limbs(n), None if in_registers else columns.retire)


def _square_rows(columns: Columns, n: int, in_registers: bool) -> None:
    """The products a[i] * a[j] with i < j; then one pass doubles them and adds the a[i]^2."""
    code = columns.code
    for row in range(n - 1):
        code(f"mov rdx, {FIRST[row]}")
        columns.add_row(2 * row + 1, FIRST.limbs(n)[row + 1 :])
        if 2 * n > len(WORKING) + 1 and row < n - 4:
            columns.retire(2 * row + 1)
            columns.retire(2 * row + 2)
    code("xor eax, eax")
    for index in range(n):
        code(f"mov rdx, {FIRST[index]}", "mulx rdx, rax, rdx")
        for column, half in ((2 * index, "rax"), (2 * index + 1, "rdx")):
            if column in columns:
                register = columns.pop(column)
            else:
                register = columns.take()
                code(f"mov {register}, 0")
            code(f"adcx {register}, {register}", f"adox {register}, {half}")
            columns.put(column, register)
            if not in_registers:
                columns.retire(column)


def wide_products(code: Assembly, n: int) -> None:
    """`product` and `square` write 2n + 1 limbs, and keep rdi, rsi, rbx and rcx."""
    for name, rows, borrowed in (("product", _product_rows, "rcx"), ("square", _square_rows, "rbx")):
        extra = [borrowed] if n >= len(WORKING) else []
        with code.subroutine(f"{name}_{n}"):
            code(*(f"push {register}" for register in extra))
            columns = Columns(code, [*WORKING, *extra], RESULT)
            rows(columns, n, False)
            columns.write(RESULT, 2 * n)
            code(f"mov {RESULT[2 * n]}, 0", *(f"pop {register}" for register in extra))
    with code.function(f"mul_wide_{n}"):
        code("mov rbx, rdx", f"call product_{n}")
    with code.function(f"sqr_wide_{n}"):
        code(f"call square_{n}")


def montgomery_products(code: Assembly, n: int) -> None:
    """A wide product and then its reduction, for any modulus."""
    for name, entry, wide in (("mul", "mov rbx, rdx", "product"), ("sqr", "mov rcx, rdx", "square")):
        with code.function(f"{name}_{n}", frame=4 * n + 2):
            result = STACK[2 * n + 1]
            code(entry, f"mov {result}, rdi", "mov rdi, rsp", f"call {wide}_{n}")
            columns = Columns(code, [*WORKING, "rbx", "rsi", "rdi"], STACK + 2 * n + 2)
            columns.start_from(STACK, n)
            montgomery_rows(columns, n)
            columns.chain("add", (STACK + n).limbs(n), first=n)
            columns.reclaim("rdi")
            code(f"mov rdi, {result}")
            write_below_twice(columns, n, n, carried=True)


def interleaved_rows(code: Assembly, n: int, terms: Sequence[tuple[Memory, Memory]]) -> Columns:
    """The sum of the products of `terms`, divided by the radix, all in registers.

    p and the first factors must add up to less than the radix, so that no row overflows.
    """
    high, *total = WORKING[: n + 2]

    def accumulate(operands: Memory) -> None:
        code("xor eax, eax")
        for index in range(n):
            code(f"mulx {high}, rax, {operands[index]}")
            code(f"adcx {total[index]}, rax", f"adox {total[index + 1]}, {high}")
        code(f"adc {total[n]}, 0")

    def begin(operands: Memory) -> None:
        code("xor eax, eax", f"mulx {total[1]}, {total[0]}, {operands[0]}")
        for index in range(1, n):
            code(f"mulx {total[index + 1]}, rax, {operands[index]}", f"adc {total[index]}, rax")
        code(f"adc {total[n]}, 0")

    for row in range(n):
        for position, (left, right) in enumerate(terms):
            code(f"mov rdx, {right[row]}")
            (accumulate if row or position else begin)(left)
        code(f"mov rdx, {total[0]}", f"imul rdx, {member('MONTGOMERY')[0]}")
        accumulate(MODULUS)
        total.append(total.pop(0))  # the lowest limb is now 0, and becomes the highest
    return registers_as_columns(code, total[:n])


def registers_as_columns(code: Assembly, registers: Sequence[str]) -> Columns:
    columns = Columns(code, [], STACK)
    for column, register in enumerate(registers):
        columns.put(column, register)
    return columns


def interleaved_products(code: Assembly, n: int) -> None:
    """For a modulus with a spare top bit."""
    with code.function(f"mul_interleaved_{n}"):
        code("mov rbx, rdx")
        write_below_twice(interleaved_rows(code, n, [(FIRST, SECOND)]), n, 0, carried=False)
    with code.subroutine(f"sqr_interleaved_{n}"):
        code("mov rcx, rdx", "mov rdx, rsi", f"jmp mul_interleaved_{n}")


def folded_products(code: Assembly, n: int) -> None:
    """For a pseudo-Mersenne modulus."""
    for name, entry, rows in (("mul", "mov rbx, rdx", _product_rows), ("sqr", "mov rcx, rdx", _square_rows)):
        with code.function(f"{name}_folded_{n}", frame=2 * n):
            code(entry)
            columns = Columns(code, WORKING, STACK)
            rows(columns, n, True)
            write_folded(columns, n)
