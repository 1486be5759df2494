# Fixed bases on twisted Edwards curves, with signed radix-16 digits and a table for every second digit.
format: 1
kind: theoretical
source: >-
  Franck, Großschädl, "Efficient Implementation of Pedersen Commitments Using Twisted Edwards Curves"
  (MSPN 2017)
host: {cpu: Intel Core i7 in 32-bit mode}
notes:
  - >-
    Field multiplications explain only part of the paper's times. One factor, `overhead`, scales them so that
    a commitment on two bases takes the published time; the set-up of a table is half that of two.
unit: cycles
clock: 2.7 GHz
calibration: [GROUP1_fixed_batch, GROUP1_compress, GROUP1_table_setup]
constants:
  digits: (p_bits + 1) / 4
  GROUP1_bytes: (p_bits + 1) / 8
  GROUP1_table_bytes: 8 * (digits / 2) * coordinates * GROUP1_bytes
  # Cycles spent in field multiplications and squarings. Compressing inverts by Fermat's theorem.
  addition: addition_multiplications * multiply
  doubling: 3*multiply + 4*square
  compression: p_bits*square + 2*multiply
prices:
  FM: multiply * 1 cycles
  FS: square * 1 cycles
  GROUP1_mul: overhead * addition * 1 cycles
  GROUP1_square: overhead * doubling * 1 cycles
  GROUP1_compress: overhead * compression * 1 cycles
  GROUP1_fixed_batch(n, m): (n * digits + m) * GROUP1_mul + 4 * GROUP1_square
