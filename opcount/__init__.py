"""Operation counts, cost estimates and batch verifiers from cryptographic pseudo-code."""

from opcount.errors import OpcountError

__version__ = "1.0.0"
__all__ = ["OpcountError"]
