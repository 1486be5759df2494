"""What is measured: for each operation, its arguments and how to make one call on fresh operands."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from opcount.curves.spec import CurveSpec, GroupSpec
from opcount.kernel.groups import Group
from opcount.kernel.machine import Value
from opcount.kernel.numbers import Field
from opcount.measuring.operands import Operands

Call = Callable[[], object]

_SMALL = (2, 3, 4, 6, 8, 12, 16)
# The kernel changes its method somewhere between 16 and 128 bases, which bends the cost.
_BASES = (*_SMALL, 24, 32, 48, 64, 128, 192, 256, 512, 1024, 4096, 2**14, 2**16)
_PAIRS = (*_SMALL, 32, 64, 256)
_DOUBLING = (1, 2, 4, 8, 16, 32, 64, 128, 256, 1024)
_SPARSE = (1, 2, 4, 8, 16, 64, 256)
# Batch verification uses exponents of this length, so its row is the fullest.
_BATCHING_BITS = 128
# Limits on memory: for compressed bases, whose working memory is some twenty times as much, and for tables.
_BASES_BYTES = 2**23
_TABLES_BYTES = 2**25
# SHA-256 takes one more block after 55 bytes, and after every further 64.
_MESSAGE_BYTES = (0, 55, 56, 119, 120, 256, 1024, 2**14)
_FIXED_LENGTHS = (2, 32, 128)
_BIGINT_BITS = (1, 64, 256, 1024, 4096, 2**14)
_FEW_BIGINT_BITS = (1, 1024, 2**14)


@dataclass(frozen=True, slots=True)
class Series:
    """One operation at `points`, cheapest first. `prepare(*point)` draws operands, and returns the call.

    The first `required` points are always measured, and each further one if it takes less than the share
    `reach` of the whole measurement. `calls(*point)` is the least number of calls in a sample, and
    `variety(*point)` the number of operands that the samples should cover between them.
    """

    operation: str
    prepare: Callable[..., Call]
    points: Sequence[tuple[int, ...]] = ((),)
    reach: float = 0.0
    required: int = 1
    calls: Callable[..., int] = lambda *point: 1
    variety: Callable[..., int] = lambda *point: 1


def order_bits(spec: GroupSpec) -> int:
    """The length of a full exponent."""
    return (spec.r if isinstance(spec, CurveSpec) else spec.modulus).bit_length()


def distinct_groups(operands: Operands) -> list[Group]:
    return list({group.kind: group for group in operands.machine.groups.values()}.values())


def field_series(operands: Operands) -> Iterator[Series]:
    """The operations that cost base-field multiplications."""
    for prefix, field in operands.machine.fields.items():
        yield from _field(prefix, field)
    for group in distinct_groups(operands):
        yield from _single_elements(operands, group)
        yield from _powers(operands, group)
    if "TARGET" in operands.machine.groups:
        yield from _pairings(operands)


def other_series(operands: Operands) -> Iterator[Series]:
    yield from _scalars(operands)
    yield from _strings(operands)
    yield from _bigints(operands)


def _chained(
    operation: Callable[..., Value], start: Value, *draws: Callable[[], Value]
) -> Callable[[], Call]:
    """Each call takes the result of the one before, as the factors of a product do."""
    latest = [start]

    def call(*others: Value) -> None:
        latest[0] = operation(latest[0], *others)

    return lambda: partial(call, *(draw() for draw in draws))


def _each(values: Iterable[int]) -> list[tuple[int, ...]]:
    return [(value,) for value in values]


def _field(prefix: str, field: Field) -> Iterator[Series]:
    yield Series(f"{prefix}A", _chained(field.add, field.random(), field.random))
    yield Series(f"{prefix}M", _chained(field.mul, field.random(), field.random))
    yield Series(f"{prefix}S", _chained(field.square, field.random()))
    yield Series(f"{prefix}I", lambda: partial(field.inv, field.random()))


def _single_elements(operands: Operands, group: Group) -> Iterator[Series]:
    def element() -> Value:
        return operands.elements(group, 1)[0]

    def equal_pair() -> Call:
        a, b = operands.elements(group, 2)
        return partial(group.eq, a, group.div(group.mul(a, b), b))

    preparations: dict[str, Callable[[], Call]] = {
        "mul": _chained(group.mul, group.random(), element),
        "div": _chained(group.div, group.random(), element),
        "square": _chained(group.square, group.random()),
        "inv": lambda: partial(group.inv, element()),
        "eq": equal_pair,
        "random": lambda: group.random,
        "in_subgroup": lambda: partial(group.in_subgroup, element()),
        "compress": lambda: partial(group.compress, element()),
        "decompress": lambda: partial(group.decompress, group.compress(element())),
        "hash": lambda: partial(group.hash, operands.string(32)),
        "table_setup": lambda: partial(group.table_setup, element(), 0, operands.layout),
    }
    yield from (Series(f"{group.kind}_{name}", prepare) for name, prepare in preparations.items())


def _powers(operands: Operands, group: Group) -> Iterator[Series]:
    kind, order = group.kind, order_bits(operands.machine.spec)

    def batch(n: int) -> Call:
        return partial(group.batch, operands.elements(group, n), operands.scalars(n))

    def fixed_batch(n: int) -> Call:
        return partial(group.fixed_batch, operands.tables(group, n), operands.scalars(n))

    def bitexp(k: int, n: int) -> Call:
        return partial(group.bitexp, operands.elements(group, n), operands.bigints(k, n))

    def fixed_bitexp(k: int, n: int) -> Call:
        return partial(group.fixed_bitexp, operands.tables(group, n, k), operands.bigints(k, n))

    yield Series(f"{kind}_pow", partial(batch, 1), variety=_variety)
    yield Series(f"{kind}_fixed_pow", partial(fixed_batch, 1), variety=_variety)
    # Provers multiply many points, so those tables alone get the time to reach 2^16.
    reach = 0.22 if kind.startswith("GROUP") else 0.004
    yield Series(
        f"{kind}_batch", batch, _fitting(_BASES, _BASES_BYTES // group.bytes), reach, 3, variety=_variety
    )
    most_tables = _TABLES_BYTES // operands.tables(group, 1)[0].size
    yield Series(
        f"{kind}_fixed_batch", fixed_batch, _fitting(_DOUBLING[1:], most_tables), 0.01, variety=_variety
    )
    for k in _exponent_lengths(order, unreduced=kind == "RESIDUE"):
        counts, reach = (_DOUBLING, 0.002) if k == _BATCHING_BITS else (_SPARSE, 0.0006)
        yield Series(f"{kind}_bitexp", bitexp, [(k, n) for n in counts], reach, 5 if kind == "RESIDUE" else 4)
        # A table has no endomorphism, so its cost is about linear in k, and building one is dear.
        if kind == "RESIDUE" or k in _FIXED_LENGTHS:
            yield Series(
                f"{kind}_fixed_bitexp", fixed_bitexp, [(k, 1), (k, 4 if most_tables > 8 else 2)], required=2
            )


def _fitting(counts: Sequence[int], most: int) -> list[tuple[int, ...]]:
    return _each(n for n in counts if n <= max(most, counts[0]))


def _variety(bases: int = 1) -> int:
    """The cost of one exponent varies by about 2 %, and the mean of this many by a quarter of that."""
    return 16 // bases


def _exponent_lengths(order: int, unreduced: bool) -> list[int]:
    """An endomorphism splits an exponent into 2, 4 or 8 parts, so the cost bends at those fractions."""
    usual = [k for k in (2, 8, 16, 32, 64, _BATCHING_BITS) if k < order]
    fractions = [order * eighths // 8 for eighths in ((1, 4, 24) if unreduced else (1, 2, 4, 6))]
    return sorted({*usual, *(k for k in fractions if all(abs(k - other) > k // 16 for other in usual))})


def _pairings(operands: Operands) -> Iterator[Series]:
    pairings, groups = operands.machine.pairings, operands.machine.groups

    def pairs(n: int, fixed: int) -> tuple[list[tuple[Value, Value]], list[tuple[Value, Value]]]:
        seconds = operands.elements(groups["GROUP2"], n - fixed) + operands.lines(fixed)
        both = list(zip(operands.elements(groups["GROUP1"], n), seconds, strict=True))
        return both[: n - fixed], both[n - fixed :]

    def product(n: int, fixed: int = 0) -> Call:
        return partial(pairings.product, *pairs(n, fixed))

    def final_exponentiation() -> Call:
        return partial(pairings.final_exponentiation, pairings.miller_loop(*pairs(1, 0)))

    yield Series("pairing", partial(product, 1))
    yield Series("Miller_Loop", lambda: partial(pairings.miller_loop, *pairs(1, 0)))
    yield Series("Miller_Loop_fixed", lambda: partial(pairings.miller_loop, *pairs(1, 1)))
    yield Series("Final_Exponentiation", final_exponentiation)
    yield Series("pairing_setup", lambda: partial(pairings.setup, *operands.elements(groups["GROUP2"], 1)))
    yield Series("pairing_batch", product, _each(_PAIRS), 0.004, 3)
    yield Series("pairing_fixed_batch", product, [(1, 1)])
    yield Series("pairing_fixed_batch", product, [(n, n) for n in _PAIRS], 0.004, 3)


def _scalars(operands: Operands) -> Iterator[Series]:
    scalars = operands.machine.scalars

    def scalar() -> Value:
        return operands.scalars(1)[0]

    def equal_pair() -> Call:
        a = scalar()
        return partial(scalars.eq, a, a)

    preparations: dict[str, Callable[[], Call]] = {
        "add": _chained(scalars.add, scalar(), scalar),
        "sub": _chained(scalars.sub, scalar(), scalar),
        "mul": _chained(scalars.mul, scalar(), scalar),
        "uminus": _chained(scalars.neg, scalar()),
        "div": lambda: partial(scalars.div, *operands.scalars(2)),
        "pow": lambda: partial(scalars.pow, scalar(), scalars.lift(scalar())),
        "reduce": lambda: partial(operands.machine.digest_to_scalar, operands.string(32)),
        "random": lambda: scalars.random,
        "eq": equal_pair,
    }
    if operands.machine.spec.factors:
        del preparations["div"]  # a small factor of the order may divide the divisor
    yield from (Series(f"INTEGER_{name}", prepare) for name, prepare in preparations.items())
    if sizes := [2**bits for bits in (*range(1, 11), 12, 14, 16) if 2**bits <= scalars.largest_fft]:
        yield Series("fft", lambda n: _warmed(partial(scalars.fft, operands.scalars(n))), _each(sizes), 0.005)


def _warmed(call: Call) -> Call:
    """The first transform of each size also builds its roots of unity."""
    call()
    return call


def _strings(operands: Operands) -> Iterator[Series]:
    strings = operands.machine.strings
    yield Series("hash", lambda n: partial(strings.hash, [operands.string(n)]), _each(_MESSAGE_BYTES), 1)
    yield Series("random_bytes", lambda n: partial(strings.random, n), _each((0, 32, 1024)), 1)


def _bigints(operands: Operands) -> Iterator[Series]:
    bigints = operands.machine.bigints

    def on_lengths(operation: Callable[..., Value]) -> Callable[..., Call]:
        return lambda *lengths: partial(operation, *(operands.bigints(bits, 1)[0] for bits in lengths))

    yield Series("BIGINT_add", lambda k: on_lengths(bigints.add)(k, k), _each(_FEW_BIGINT_BITS), 1)
    yield Series("BIGINT_sqrt", on_lengths(bigints.isqrt), _each(_BIGINT_BITS), 1)
    for k in _BIGINT_BITS:
        yield Series("BIGINT_mul", on_lengths(bigints.mul), [(k, other) for other in _FEW_BIGINT_BITS], 1)
        divisors = sorted({1, k // 2 or 1, k, _BIGINT_BITS[-1]})
        yield Series("BIGINT_div", on_lengths(bigints.div), [(k, other) for other in divisors], 1)
    yield from (_squares(operands, name) for name in ("three_squares", "four_squares"))


def _squares(operands: Operands, name: str) -> Series:
    """A decomposition's time varies like the wait for a prime, so every run takes the same inputs."""
    bigints, inputs = operands.machine.bigints, random.Random(name)
    serves_range_proofs = "RESIDUE" in operands.machine.groups and order_bits(operands.machine.spec) >= 1024
    calls = (
        {64: 256, 128: 256, 256: 256, 512: 128, 1024: 48}
        if serves_range_proofs
        else {64: 64, 128: 32, 256: 24}
    )

    def prepare(k: int) -> Call:
        # Range proofs decompose numbers that are 1 modulo 4, which all are sums of three squares.
        number = inputs.getrandbits(k) & ~3 | 1 if name == "three_squares" else inputs.getrandbits(k)
        return partial(getattr(bigints, name), bigints.constant(number))

    return Series(name, prepare, _each(calls), required=len(calls), calls=calls.__getitem__)
