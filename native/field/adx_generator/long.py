"""Rows and carry chains of any length up to a bound: each jumps into the middle of one unrolled run."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .assembly import FIRST, RESULT, Assembly, Memory

MAX_LIMBS = 128


@contextmanager
def _run(
    code: Assembly, name: str, pointers: Sequence[str], step_bytes: int, ending: Sequence[str]
) -> Iterator[None]:
    """Runs the last rcx steps of the body, with the flags, r8 and r9 clear."""
    steps, end = code.label(), code.label()
    code(f".globl {name}", f".hidden {name}")
    with code.function(name):
        code(*(f"lea {pointer}, [{pointer}+8*rcx-{8 * MAX_LIMBS}]" for pointer in pointers))
        code(f"imul rcx, rcx, {step_bytes}", f"lea r10, [rip+{end}]", "sub r10, rcx")
        code("xor r8d, r8d", "xor r9d, r9d", "jmp r10", f"{steps}:")
        yield
        code(f"{end}:", f".if {end} - {steps} - {MAX_LIMBS * step_bytes}", ".err", ".endif")
        code(*ending)


def long_routines(code: Assembly) -> None:
    """limbs_addmul, limbs_add and limbs_sub. {disp32} gives every step the same length."""
    with _run(code, "adx_addmul", ["rdi", "rsi"], 32, ["mov eax, 0", "adox r8, rax", "adc rax, r8"]):
        for index in range(MAX_LIMBS):
            high, previous = ("r8", "r9") if (MAX_LIMBS - index) % 2 else ("r9", "r8")
            code(f"{{disp32}} mulx {high}, rax, {FIRST[index]}", f"adcx rax, {previous}")
            code(f"{{disp32}} adox rax, {RESULT[index]}", f"{{disp32}} mov {RESULT[index]}, rax")
    for name, mnemonic in (("adx_add", "adc"), ("adx_sub", "sbb")):
        with _run(code, name, ["rdi", "rsi", "rdx"], 21, ["mov eax, 0", "adc eax, eax"]):
            for index in range(MAX_LIMBS):
                code(
                    f"{{disp32}} mov rax, {FIRST[index]}",
                    f"{{disp32}} {mnemonic} rax, {Memory('rdx')[index]}",
                )
                code(f"{{disp32}} mov {RESULT[index]}, rax")
