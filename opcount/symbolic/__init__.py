"""Exact expressions in a scheme's sizes. sympy only presents them: it is too slow to start."""

from opcount.symbolic.size import ONE, ZERO, Rational, Size, SizeError

__all__ = ["ONE", "ZERO", "Rational", "Size", "SizeError"]
