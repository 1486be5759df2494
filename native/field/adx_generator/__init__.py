"""Writes the ADX back end: field routines in x86-64 assembly, for each limb count.

Every routine takes the field's descriptor, and so serves any modulus of its size. Registers:

    rdi  the result           rsi  the first operand      rcx  the descriptor
    rdx  the second operand, which multiplying routines move to rbx, since mulx reads rdx
    rax  scratch, never live between steps
"""
