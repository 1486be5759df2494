"""The ways from a long number to one below the modulus."""

from .assembly import MODULUS, RESULT, Assembly, Columns, Memory, carry_chain, member


def corrections(code: Assembly, n: int) -> None:
    """The rare last steps, on the result in memory. rdx is the limb above it."""

    def adjust(operation: str) -> None:
        code.stream(operation, RESULT, RESULT, MODULUS, n)
        code(f"{carry_chain(operation, 2)[1]} rdx, 0")

    with code.subroutine(f"lift_{n}"):
        adjust("add")
        code(f"js lift_{n}")
    with code.subroutine(f"lower_{n}"):
        adjust("sub")
        code(f"js lift_{n}")


def write_below_twice(columns: Columns, n: int, first: int, carried: bool) -> None:
    """Writes a number below 2p as one below p. If `carried`, the carry flag is its top bit.

    A Montgomery product seldom reaches p, so a branch on its top limb beats a conditional move.
    """
    code = columns.code
    columns.write(RESULT, n, first)
    top = columns.pop(first + n - 1)
    if carried:
        code("sbb rdx, rdx", f"or {top}, rdx")
    code(f"cmp {top}, {MODULUS[n - 1]}")
    code.rarely("jae", "neg rdx" if carried else "xor edx, edx", f"call lower_{n}")


def montgomery_rows(columns: Columns, n: int) -> None:
    """Divides columns 0 to n - 1 by the radix modulo p, into columns n to 2n - 1."""
    for row in range(n):
        columns.code(f"mov rdx, {columns[row]}", f"imul rdx, {member('MONTGOMERY')[0]}")
        columns.add_row(row, MODULUS.limbs(n), columns.drop)


def write_settled(columns: Columns, n: int, first: int) -> None:
    """Writes a signed number of n + 1 limbs modulo p: see `settle` in portable.c."""
    code = columns.code
    code(
        f"mov rax, {member('ESTIMATE_SHIFT')[0]}",
        f"shrx rax, {columns[first + n - 1]}, rax",
        f"mov rdx, {columns[first + n]}",
        f"imul rdx, {member('ESTIMATE_SCALE')[0]}",
        "add rax, rdx",
        "lea rax, [8*rax+16]",
        f"imul {member('RECIPROCAL')[0]}",
        f"mov rax, {member('ESTIMATE_BITS')[0]}",
        "sarx rax, rdx, rax",
    )
    multiple = columns.take()
    code(
        "mov rdx, rax",
        "neg rdx",
        "cmovs rdx, rax",
        f"lea {multiple}, {MODULUS.address}",
        f"lea rax, {member('NEGATED').address}",
        f"cmovs {multiple}, rax",
    )
    top = columns.pop(first + n)
    code(f"mov rax, {Memory(multiple)[n]}", "imul rax, rdx", f"add {top}, rax")
    columns.add_row(first, Memory(multiple).limbs(n))
    columns.write(RESULT, n, first)
    code(f"add {top}, {columns[first + n]}")
    code.rarely("js", f"mov rdx, {top}", f"call lift_{n}")


def write_folded(columns: Columns, n: int) -> None:
    """Writes a product modulo p = 2^bits - c, by replacing 2^bits with c twice."""
    code = columns.code
    code(f"mov rdx, {member('FOLD_LIMBS')[0]}", "xor eax, eax")
    for index in range(n):
        high = columns.pop(n + index)
        code(f"mulx {high}, rax, {high}")
        columns.apply("adcx", index, "rax")
        if index + 1 < n:
            columns.apply("adox", index + 1, high)
            columns.release(high)
    code("mov eax, 0", f"adox {high}, rax", f"adc {high}, 0", f"imul {high}, {member('FOLD_SCALE')[0]}")
    top = columns.pop(n - 1)
    code(
        f"mov rax, {member('FOLD_SHIFT')[0]}",
        f"shrx rdx, {top}, rax",
        "shr rdx, 1",
        f"add rdx, {high}",
        "inc eax",
        f"bzhi {top}, {top}, rax",
        f"mulx {high}, rdx, {member('FOLD')[0]}",
    )
    columns.put(n - 1, top)
    columns.chain("add", ["rdx", high] + ["0"] * (n - 2))
    write_below_twice(columns, n, 0, carried=True)
