/* The inner loops of blocked.c. Every length is a positive multiple of 8 limbs.
 *
 * A row multiplies one limb (rdx) by a block of eight (at rcx) and adds the product to a window of the
 * result, r8..r15. The window's lowest limb then leaves in rbx, and the others move down. Low halves ride
 * the carry flag and high halves the overflow flag. Neither can carry out, since
 *     (2^512 - 1) + (2^64 - 1) * (2^512 - 1) + (2^64 - 1) = 2^576 - 1.
 * rdi points into the result, rsi to the limbs that rows consume, and rbp is zero. */
    .text

.macro FUNCTION name
    .globl \name
    .hidden \name
    .type \name, @function
    .p2align 6
\name:
.endm

/* The frame holds the eight quotient limbs of a reduction, then: */
#define END 64(%rsp)
#define CARRY 72(%rsp)
#define INVERSE 80(%rsp)

.macro ENTER_ROWS
    .irp register, rbx, rbp, r12, r13, r14, r15
    push %\register
    .endr
    sub $88, %rsp
    lea (%rsi,%rdx,8), %rax
    mov %rax, END
.endm

.macro LEAVE_ROWS
    add $88, %rsp
    .irp register, r15, r14, r13, r12, rbp, rbx
    pop %\register
    .endr
    ret
.endm

.macro CLEAR_WINDOW
    .irp number, 8, 9, 10, 11, 12, 13, 14, 15
    xor %r\number, %r\number
    .endr
.endm

.macro READ_WINDOW operation
    .irp number, 8, 9, 10, 11, 12, 13, 14, 15
    \operation 8*\number-64(%rdi), %r\number
    .endr
.endm

.macro STORE_WINDOW
    .irp number, 8, 9, 10, 11, 12, 13, 14, 15
    mov %r\number, 8*\number-64(%rdi)
    .endr
.endm

.macro COLUMN width, column, below, here, above
    .if \column < \width
    mulx 8*\column(%rcx), %rax, \here
    adcx %rax, \below
    .if \column + 1 < \width
    adox \above, \here
    .else
    adox %rbp, \here
    adcx %rbp, \here
    .endif
    .endif
.endm

.macro COLUMNS width
    COLUMN \width, 0, %rbx, %r8, %r9
    COLUMN \width, 1, %r8, %r9, %r10
    COLUMN \width, 2, %r9, %r10, %r11
    COLUMN \width, 3, %r10, %r11, %r12
    COLUMN \width, 4, %r11, %r12, %r13
    COLUMN \width, 5, %r12, %r13, %r14
    COLUMN \width, 6, %r13, %r14, %r15
    COLUMN \width, 7, %r14, %r15, %rbp
.endm

/* The xor clears both flags, which lets a row start before the last one ends. */
.macro ROW row, width
    mov 8*\row(%rsi), %rdx
    xor %ebp, %ebp
    mov 8*\row(%rdi), %rbx
    adox %r8, %rbx
    COLUMNS \width
    mov %rbx, 8*\row(%rdi)
.endm

/* Moves past the eight rows just done, and does all that are left. */
.macro REMAINING_ROWS
    jmp 2f
    .p2align 5
1:
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
    ROW \row, 8
    .endr
2:
    add $64, %rsi
    add $64, %rdi
    cmp END, %rsi
    jne 1b
.endm

/* (t, a, n, b): t[0 .. n + 8) = t[0 .. n) + a[0 .. n) * b[0 .. 8) */
FUNCTION blocked_multiply_rows
    ENTER_ROWS
    CLEAR_WINDOW
    sub $64, %rsi
    sub $64, %rdi
    REMAINING_ROWS
    STORE_WINDOW
    LEAVE_ROWS

/* (t, a, n): t[0 .. n + 8) = t[0 .. n) + the sum of a[i] * a[j] * 2^(64 (i + j)), for j < 8 and j < i < n */
FUNCTION blocked_square_rows
    ENTER_ROWS
    CLEAR_WINDOW
    mov %rsi, %rcx
    .irp row, 1, 2, 3, 4, 5, 6, 7
    ROW \row, \row
    .endr
    REMAINING_ROWS
    STORE_WINDOW
    LEAVE_ROWS

/* (t, m, n, -1/m, carry): adds carry * 2^(64 n), and the multiple of m that clears eight limbs, to
 * t[0 .. n + 8). Returns the carry out. The cleared limbs are not written. */
FUNCTION blocked_reduce_rows
    ENTER_ROWS
    mov %rcx, INVERSE
    mov %r8, CARRY
    mov %rsi, %rcx
    READ_WINDOW mov
    .irp row, 0, 1, 2, 3, 4, 5, 6, 7
    mov %r8, %rdx
    imul INVERSE, %rdx
    mov %rdx, 8*\row(%rsp)
    mov %r8, %rbx
    xor %ebp, %ebp
    COLUMNS 8
    .endr
    mov %rsp, %rcx
    REMAINING_ROWS
    mov CARRY, %rax
    neg %rax
    READ_WINDOW adc
    STORE_WINDOW
    mov $0, %eax
    setc %al
    LEAVE_ROWS

/* (t, a, n): t[0 .. 2n) = 2 t + the sum of a[i]^2 * 2^(128 i). lea and jrcxz leave the flags alone. */
FUNCTION blocked_add_diagonal
    mov %rdx, %rcx
    xor %eax, %eax
1:
    .irp row, 0, 1, 2, 3
    mov 8*\row(%rsi), %rdx
    mulx %rdx, %rax, %rdx
    mov 16*\row(%rdi), %r8
    mov 16*\row+8(%rdi), %r9
    adcx %r8, %r8
    adox %rax, %r8
    adcx %r9, %r9
    adox %rdx, %r9
    mov %r8, 16*\row(%rdi)
    mov %r9, 16*\row+8(%rdi)
    .endr
    lea 32(%rsi), %rsi
    lea 64(%rdi), %rdi
    lea -4(%rcx), %rcx
    jrcxz 2f
    jmp 1b
2:
    ret

    .section .note.GNU-stack, "", @progbits
