"""What an expression does: its type, its length, and the operations that it performs.

The counter and the executor both evaluate expressions with this package, which is why they agree.
A value is a description, such as "a 128-bit scalar", with the real thing in `data` when a scheme runs.
Start with `values`, then `context`, `grouping` and `expressions`.
"""
