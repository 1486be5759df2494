"""Notes on spellings that cost much more than an equivalent one."""

from __future__ import annotations

from collections.abc import Iterator

from opcount.errors import Diagnostic
from opcount.language import tree
from opcount.semantics.loops import names_in

_GROUPS = frozenset(kind for kind in tree.Kind if kind.is_group)


def advice(program: tree.Program) -> Iterator[Diagnostic]:
    for function in program.functions:
        if function.name.startswith("test_"):
            continue
        declarations = [
            node for node in tree.walk(program.globals, function) if isinstance(node, tree.Declare)
        ]
        elements = {node.name for node in declarations if node.type and node.type.kind in _GROUPS}
        for node in tree.walk(function.body):
            if isinstance(node, tree.Loop):
                yield from _loop_advice(node, elements)
            elif isinstance(node, tree.Compare) and _pairs(node.left) and _pairs(node.right):
                yield Diagnostic(
                    "note",
                    "pairings on both sides pay two final exponentiations",
                    node.position,
                    "1 == e(A, B) / e(C, D) pays one",
                )
            elif isinstance(node, tree.Power) and _is_pairing(node.base) and _is_costly(node.exponent):
                yield Diagnostic(
                    "note",
                    "raising a pairing pays its own final exponentiation, and one in the target group",
                    node.position,
                    "e(P^x, Q) is usually cheaper, and can share a product with other pairings",
                )


def _loop_advice(loop: tree.Loop, elements: set[str]) -> Iterator[Diagnostic]:
    for statement in loop.body:
        match statement:
            case tree.Evaluate(
                expression=tree.Assign(
                    target=tree.Name(name=name), value=tree.Chain(first=tree.Name(name=first), rest=rest)
                )
            ) if name == first and name not in names_in(rest) and all(symbol in "*/" for symbol, _ in rest):
                factors = [factor for _, factor in rest]
                raises = any(
                    isinstance(node, tree.Power)
                    and _is_costly(node.exponent)
                    and not names_in(node.base).isdisjoint(elements)
                    for node in tree.walk(*factors)
                )
                if raises or any(map(_pairs, factors)):
                    yield Diagnostic(
                        "note",
                        f"this loop pays for each factor of '{name}' on its own",
                        statement.position,
                        "product(i, 0, n, FACTOR) is one multi-exponentiation, or one product of pairings",
                    )


def _is_costly(exponent: tree.Expression) -> bool:
    return bool(names_in(exponent))


def _is_pairing(node: tree.Node) -> bool:
    return isinstance(node, tree.Builtin) and node.name == "e"


def _pairs(expression: tree.Expression) -> bool:
    return any(map(_is_pairing, tree.walk(expression)))
