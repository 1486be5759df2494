"""`print` is skipped, as it may hold any Python. A call or a power in it is then worth a warning."""

from collections.abc import Iterator
from contextlib import suppress

from lark import Token

from opcount.errors import OpcountError
from opcount.language import names, tree
from opcount.language.psdl.context import Context
from opcount.language.psdl.lines import Line
from opcount.language.psdl.strings import pieces_of

_COSTLY = {*tree.BUILTINS, "prod", "product", "sum", "pow"} - {*names.SIZE_FUNCTIONS, "as_bytes"}


def warn_of_skipped_work(context: Context, line: Line) -> None:
    tokens = list(_with_fields(context, line.tokens))
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_call = after == "(" and before != "." and (token in context.signatures or token in _COSTLY)
        is_power = token in ("^", "**") and before.type != "NUMBER" and before not in ("(", ",")
        if is_call or is_power:
            message = f"print is skipped, so its '{token}' is not counted"
            context.warn(message, context.at(token), "assign the value to a variable, and print that")
            return


def _with_fields(context: Context, tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.type == "STRING":
            with suppress(OpcountError):
                yield from (each for _, field in pieces_of(context, token) for each in field)
