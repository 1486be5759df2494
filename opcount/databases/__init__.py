"""Performance databases: what each operation costs, and where the figure came from."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from opcount.databases.database import Database
from opcount.databases.lookup import list_databases, load_database, load_databases

if TYPE_CHECKING:
    from opcount.language.tree import Inline

__all__ = ["Database", "inline_numbers", "list_databases", "load_database", "load_databases"]


def inline_numbers(inlines: Sequence[Inline]) -> dict[str, int | Fraction]:
    """The numbers that a scheme's `inline` GP text assigns, evaluated in the sandbox."""
    if not inlines:
        return {}
    from opcount.databases.gp.inline import numbers_of

    return dict(numbers_of(tuple(inlines)))
