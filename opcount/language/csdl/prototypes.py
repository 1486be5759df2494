"""A built-in's prototype that states a length: `integer<128> random();` is `random_bits(128)`."""

from collections.abc import Sequence
from dataclasses import replace

from opcount.errors import OpcountError
from opcount.language import tree
from opcount.language.csdl.context import Context, Signature
from opcount.language.tree import Kind

_WITH_LENGTH = {
    ("random", Kind.INTEGER): "random_bits",
    ("random", Kind.BIGINT): "random_bits",
    ("random", Kind.BYTES): "random_bytes",
    ("hash", Kind.INTEGER): "hash_to_bits",
    ("hash", Kind.BIGINT): "hash_to_bits",
    ("hash", Kind.BYTES): "hash_to_bytes",
    ("hash_to_integer", Kind.INTEGER): "hash_to_bits",
    ("hash_to_integer", Kind.BIGINT): "hash_to_bits",
}


def with_result(
    context: Context, signature: Signature, result: tree.Type | None, parameters: Sequence[tree.Declare]
) -> Signature:
    if result is None or result.length is None:
        return signature
    mentioned = {node.name for node in tree.walk(result.length) if isinstance(node, tree.Name)}
    is_an_argument = any(parameter.name in mentioned for parameter in parameters)
    builtin = None if result.dimensions else _WITH_LENGTH.get((signature.builtin or "", result.kind))
    if builtin and is_an_argument:
        raise OpcountError(
            "the length of a built-in's result cannot name a parameter of its prototype",
            result.length.position,
            f"remove the prototype, and call {builtin} with the length as its first argument",
        )
    if builtin:
        return replace(signature, builtin=builtin, length=result.length)
    if not is_an_argument:
        context.warn(
            f"this length is not used: the built-in {signature.builtin} finds its own",
            result.length.position,
            "remove it, or assign the result to a variable of that length",
        )
    return signature
