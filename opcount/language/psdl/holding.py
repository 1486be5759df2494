"""Python works a value out once. Where the tree mentions it again and again, a temporary holds it."""

from dataclasses import dataclass, field

from opcount.language import names, tree
from opcount.language.psdl.context import Context


def is_free(value: tree.Expression, is_size: bool = False) -> bool:
    """Whether mentioning the value again costs nothing. Arithmetic is free only in a size."""
    pending = [(value, is_size)]
    while pending:
        match pending.pop():
            case tree.Name() | tree.Number() | tree.Truth() | tree.Text() | tree.Placeholder(), _:
                pass
            case tree.ListOf(items), _:
                pending += ((item, False) for item in items)
            case tree.Index(sequence, index), _:
                pending += ((sequence, False), (index, True))
            case tree.Builtin(name, arguments), _:
                pending += ((argument, name != "len") for argument in arguments)
            case tree.Chain(first, rest), True:
                pending += ((operand, True) for operand in (first, *(operand for _, operand in rest)))
            case tree.Power(base, exponent), True:
                pending += ((base, True), (exponent, True))
            case tree.Unary(_, operand), True:
                pending.append((operand, True))
            case _:
                return False
    return names.is_repeatable(value)


@dataclass
class Holder:
    """The temporaries of one construct."""

    context: Context
    held: list[tuple[str, tree.Expression]] = field(default_factory=list)

    def needs_holding(self, value: tree.Expression, is_size: bool) -> bool:
        return not is_free(value, is_size)

    def value(self, value: tree.Expression, is_size: bool = False) -> tree.Expression:
        """What may be mentioned in place of `value`, any number of times."""
        if not self.needs_holding(value, is_size):
            return value
        name = self.context.temporary("held")
        self.held.append((name, value))
        return tree.Name(name, position=value.position)

    def size(self, value: tree.Expression) -> tree.Expression:
        return self.value(value, is_size=True)

    def around(self, body: tree.Expression) -> tree.Expression:
        with self.context.nesting.at(body.position, len(self.held)):
            for name, value in reversed(self.held):
                body = tree.Let(name, value, body, position=body.position)
        return body

    def declarations(self) -> tuple[tree.Statement, ...]:
        return tuple(tree.Declare(name, None, value, position=value.position) for name, value in self.held)
