"""python -m adx_generator FILE"""

import sys
from pathlib import Path

from . import linear, long, products, quadratic, reduction
from .assembly import Assembly

# Longer unrolled products outgrow the cache of decoded instructions.
MAX_UNROLLED_LIMBS = 18


def routines(code: Assembly, n: int) -> list[str]:
    """Writes all the code for n limbs, and returns its entry points in the order of adx_routines."""
    reduction.corrections(code, n)
    linear.linear_routines(code, n)
    products.wide_products(code, n)
    products.montgomery_products(code, n)
    names = [f"{routine.name}_{shape}" for shape in linear.SHAPES for routine in linear.ROUTINES]
    quadratic.gaussian_multiple(code, n)
    names += ["add_gaussian_wide", "mul_wide", "sqr_wide", "mul", "sqr"]
    entries = [f"{name}_{n}" for name in names]

    in_registers = n <= products.MAX_INTERLEAVED_LIMBS
    fused = [f"quadratic_{name}_{kind}" for kind in quadratic.KINDS for name in quadratic.ROUTINES]
    for exists, write, optional in (
        (in_registers, products.interleaved_products, ["mul_interleaved", "sqr_interleaved"]),
        (2 <= n <= products.MAX_FOLDED_LIMBS, products.folded_products, ["mul_folded", "sqr_folded"]),
        (in_registers, quadratic.quadratic_routines, fused),
    ):
        if exists:
            write(code, n)
        entries += [f"{name}_{n}" if exists else "0" for name in optional]
    return entries


def source() -> str:
    code = Assembly()
    code('#include "field/adx_layout.h"', ".intel_syntax noprefix", ".text")
    code(f".if ADX_UNROLLED_LIMBS - {MAX_UNROLLED_LIMBS}", ".err", ".endif")
    entries = [entry for n in range(1, MAX_UNROLLED_LIMBS + 1) for entry in routines(code, n)]
    long.long_routines(code)
    code(".section .data.rel.ro", ".p2align 3", ".globl adx_table", ".hidden adx_table", "adx_table:")
    code(*(f".quad {entry}" for entry in entries), '.section .note.GNU-stack, "", @progbits')
    return "\n".join(code.lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(source(), encoding="ascii")
