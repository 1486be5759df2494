"""Python's side of the C kernel: the low-level `machine.Machine`, and the public `curve.Curve` over it."""
