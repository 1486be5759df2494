"""The catalogue of operations that the counter, the databases, the executor and the benchmarks share."""

from dataclasses import dataclass

GROUPS = ("GROUP1", "GROUP2", "TARGET", "GROUP", "RESIDUE")

# A function that a scheme only declares is the operation `call_NAME`.
CALL_PREFIX = "call_"

# `G_hash` covers an input of up to this length; a longer one first pays `hash(bytes)`.
SHORT_INPUT_BYTES = 64


@dataclass(frozen=True, slots=True)
class Operation:
    """Something that a database can price. A `free` one costs nothing unless it is priced."""

    name: str
    parameters: tuple[str, ...]
    meaning: str
    free: bool = False


def _group_operations(group: str) -> list[Operation]:
    return [
        Operation(f"{group}_mul", (), "one group operation"),
        Operation(f"{group}_square", (), "one squaring, or doubling"),
        Operation(f"{group}_div", (), "one division"),
        Operation(f"{group}_inv", (), "one inversion"),
        Operation(f"{group}_pow", (), "one exponentiation with a full-length exponent"),
        Operation(f"{group}_batch", ("n", "m"), "an n-base multi-exponentiation times m plain factors"),
        Operation(f"{group}_bitexp", ("k", "n", "m"), "the same with k-bit exponents"),
        Operation(f"{group}_fixed_pow", (), "one exponentiation of a base whose table is ready"),
        Operation(f"{group}_fixed_batch", ("n", "m"), "n fixed bases, times m plain factors"),
        Operation(f"{group}_fixed_bitexp", ("k", "n", "m"), "the same with k-bit exponents"),
        Operation(f"{group}_table_setup", (), "building the table of one fixed base"),
        Operation(f"{group}_hash", (), "hashing a short input to the group"),
        Operation(f"{group}_in_subgroup", (), "one subgroup check"),
        Operation(f"{group}_compress", (), "encoding an element as bytes"),
        Operation(f"{group}_decompress", (), "decoding an element, without a subgroup check"),
        Operation(f"{group}_random", (), "drawing an element", free=True),
        Operation(f"{group}_eq", (), "one comparison", free=True),
        Operation(f"{group}_assign", (), "one assignment", free=True),
    ]


_PAIRINGS = [
    Operation("pairing", (), "one whole pairing"),
    Operation("Miller_Loop", (), "one Miller loop"),
    Operation("Miller_Loop_fixed", (), "one Miller loop whose G2 argument has its lines ready"),
    Operation("Final_Exponentiation", (), "one final exponentiation"),
    Operation("pairing_batch", ("n",), "a product of n pairings"),
    Operation("pairing_fixed_batch", ("n", "f"), "a product of n pairings, f with a fixed G2 argument"),
    Operation("pairing_setup", (), "preparing the lines of one fixed G2 argument"),
]

_FIELDS = [
    Operation(f"{prefix}{letter}", (), f"one {verb} in {field}")
    for prefix, field in (("F", "the base field"), ("eF", "the field of G2"))
    for letter, verb in zip("AMSI", ("addition", "multiplication", "squaring", "inversion"), strict=True)
]

_SCALARS = [
    Operation(f"INTEGER_{name}", (), f"{meaning} modulo the group order", free=True)
    for name, meaning in {
        "add": "one addition",
        "sub": "one subtraction",
        "mul": "one multiplication",
        "div": "one division",
        "pow": "one power with a full-length exponent",
        "uminus": "one negation",
        "reduce": "reducing a digest or a bigint",
        "random": "drawing a scalar",
        "eq": "one comparison",
    }.items()
]

_BOOKKEEPING = [
    Operation("INTEGER_assign", (), "one assignment of a number, truth value or string", free=True),
    Operation("INTEGER_logical_and", (), "one &&", free=True),
    Operation("INTEGER_logical_or", (), "one ||", free=True),
    Operation("INTEGER_bitwise", (), "one shift, remainder or bitwise operation", free=True),
    Operation("LIST_LITERAL_assign", (), "unpacking a list", free=True),
    Operation("LIST_VARIABLE_assign", (), "storing or returning a list", free=True),
]

_BY_LENGTH = [
    Operation("hash", ("bytes",), "hashing an input of this length"),
    Operation("random_bytes", ("bytes",), "drawing random bytes or bits", free=True),
    Operation("fft", ("n",), "a forward or inverse transform of n scalars"),
    Operation("BIGINT_add", ("k",), "adding or subtracting unreduced integers of k bits", free=True),
    Operation("BIGINT_mul", ("k", "l"), "multiplying integers of k and l bits", free=True),
    Operation("BIGINT_div", ("k", "l"), "dividing an integer of k bits by one of l bits", free=True),
    Operation("BIGINT_sqrt", ("k",), "the integer square root of k bits", free=True),
    Operation("three_squares", ("k",), "writing a k-bit integer as three squares, on average"),
    Operation("four_squares", ("k",), "writing a k-bit integer as four squares, on average"),
]

OPERATIONS: dict[str, Operation] = {
    operation.name: operation
    for operation in (
        *(operation for group in GROUPS for operation in _group_operations(group)),
        *_PAIRINGS,
        *_FIELDS,
        *_SCALARS,
        *_BOOKKEEPING,
        *_BY_LENGTH,
    )
}

# Numbers that describe a database and have no unit. A formula may use any of them as a size.
CONSTANTS: dict[str, str] = {
    "Sep": "the security level, in bits",
    "Order": "the bits of the group order",
    "EmbDeg": "the embedding degree",
    "ExtDeg": "the degree of the field of G2",
    "INTEGER_bytes": "the bytes of a scalar",
    **{f"{group}_bytes": "the bytes of an encoded element" for group in GROUPS},
    **{f"{group}_table_bytes": "the bytes of one fixed-base table" for group in GROUPS},
}
