"""The front ends: CSDL and PSDL text in, one resolved tree (`opcount.language.tree`) out."""

from opcount.language.library import find_scheme, list_schemes
from opcount.language.parsing import parse

__all__ = ["find_scheme", "list_schemes", "parse"]
