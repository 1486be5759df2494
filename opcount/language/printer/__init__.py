"""The tree as CSDL text, which parses back to the same scheme."""

from opcount.language import tree
from opcount.language.printer.expressions import ExpressionPrinter
from opcount.language.printer.statements import FunctionPrinter, program_text

__all__ = ["expression_text", "function_text", "to_csdl"]


def to_csdl(program: tree.Program) -> str:
    return program_text(program)


def function_text(function: tree.Function) -> str:
    return FunctionPrinter(ExpressionPrinter(), function).text()


def expression_text(expression: tree.Expression) -> str:
    """The expression on one line."""
    return ExpressionPrinter(width=None).text(expression)
