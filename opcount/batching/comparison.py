"""Choosing each strategy's verifier by counting and pricing the candidates."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache

from opcount.batching.deriving import STRATEGIES, BatchOptions, Derived, Deriver
from opcount.batching.expressions import GENERATED
from opcount.batching.results import COUNT_KEYS, PLAIN_GROUP_KEY, BatchComparison, BatchPlan
from opcount.databases import Database
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.estimating import Estimate, price
from opcount.scheme import Scheme, Sizes
from opcount.symbolic import Rational, Size

# The numbers of instances at which a batch is compared with verifying one by one.
_SAMPLES = (*range(1, 9), *(4**power for power in range(2, 11)))


def compare_batches(
    scheme: Scheme,
    function: str,
    databases: Sequence[Database],
    sizes: Sizes | None = None,
    options: BatchOptions | None = None,
    strategies: Sequence[str] = STRATEGIES,
) -> BatchComparison:
    """Derive the verifier of each strategy, for each database, and price it there."""
    sizes, options = dict(sizes or {}), options or BatchOptions()
    deriver = _deriver(scheme, function, sizes, options, strategies)
    rows: list[BatchPlan] = []
    warnings = [*deriver.warnings(), *scheme.count(function, **sizes).warnings]
    for database in databases:
        pricer = _shared_pricer(deriver, database, frozenset(sizes.items()))
        with _at_the_verifier(deriver):
            rows += (pricer.row(strategy) for strategy in strategies)
        warnings += pricer.warnings(rows[-len(strategies) :])
    return BatchComparison(
        tuple(rows), tuple(dict.fromkeys(warnings)), deriver, sizes, tuple(databases), _letter(deriver, sizes)
    )


def is_size(name: str, scheme: Scheme, function: str, sizes: Sizes) -> bool:
    """Whether a report on the function may show a size of this name. A message called M is none."""
    return name in scheme.values(sizes) or name in scheme.count(function, **sizes).symbols


def _letter(deriver: Deriver, sizes: Sizes) -> str:
    """What a report calls the number of instances."""
    return deriver.size if deriver.size and is_size("M", deriver.scheme, deriver.function, sizes) else "M"


def derive_batch(
    scheme: Scheme,
    function: str,
    strategy: str,
    database: Database | None = None,
    sizes: Sizes | None = None,
    options: BatchOptions | None = None,
) -> Scheme:
    """The scheme with its verifier replaced. `best` needs a database; for the others it only breaks ties."""
    return derive(scheme, function, strategy, database, sizes or {}, options or BatchOptions()).scheme


def derive(
    scheme: Scheme,
    function: str,
    strategy: str,
    database: Database | None,
    sizes: Sizes,
    options: BatchOptions,
) -> Derived:
    deriver = _deriver(scheme, function, sizes, options, [strategy])
    if database:
        with _at_the_verifier(deriver):
            return _shared_pricer(deriver, database, frozenset(sizes.items())).choice(strategy)
    if strategy == "best":
        raise OpcountError("the best strategy depends on prices", remedy="give a database with --pdb")
    values = {**scheme.values(sizes), deriver.size or "": options.instances or 1}
    return next(deriver.candidates(strategy, deriver.weights(None, values)))


def _deriver(
    scheme: Scheme, function: str, sizes: Sizes, options: BatchOptions, strategies: Sequence[str]
) -> Deriver:
    for strategy in strategies:
        if strategy not in STRATEGIES:
            remedy = suggest(strategy, STRATEGIES, f"use one of {', '.join(STRATEGIES)}")
            raise OpcountError(f"there is no strategy '{strategy}'", remedy=remedy)
    scheme.count(function, **sizes)  # a fault in the source is reported there, not in what is derived from it
    return _shared_deriver(id(scheme), scheme, function, replace(options, shared=tuple(options.shared)))


@contextmanager
def _at_the_verifier(deriver: Deriver) -> Iterator[None]:
    """An error in generated code has no line of its own."""
    try:
        yield
    except OpcountError as error:
        found = error.diagnostic
        if found.position != GENERATED:
            raise
        raise OpcountError(f"in the batch: {found.message}", deriver.position, found.remedy) from error


@lru_cache(maxsize=8)
def _shared_deriver(_identity: int, scheme: Scheme, function: str, options: BatchOptions) -> Deriver:
    """A study asks about one verifier many times. Equal schemes may differ in their positions."""
    return Deriver(scheme, function, options)


@lru_cache(maxsize=32)
def _shared_pricer(
    deriver: Deriver, database: Database, sizes: frozenset[tuple[str, Rational | float]]
) -> _Pricer:
    return _Pricer(deriver, database, dict(sizes))


class _Pricer:
    def __init__(self, deriver: Deriver, database: Database, sizes: Sizes) -> None:
        self._deriver, self._sizes = deriver, sizes
        self._database = database.for_program(deriver.scheme.program)
        self._values = deriver.scheme.values(sizes, self._database.constants)
        if deriver.size:
            self._values[deriver.size] = deriver.options.instances or 1
        self._weights = deriver.weights(self._database, self._values)
        self.choice = cache(self._choice)
        self._estimate = cache(self._estimate_at)

    def _estimate_at(self, derived: Derived, instances: int | None = None) -> Estimate:
        size, function = self._deriver.size, self._deriver.function
        count = {size: instances} if size and instances else {}
        formula = derived.scheme.count(function, **self._sizes)
        if not formula.holds_at(values := self._values | count):
            formula = derived.scheme.count_at(function, {**self._sizes, **count}, self._database.constants)
        return price(formula, self._database, values)

    def _choice(self, strategy: str) -> Derived:
        """The cheapest candidate. One that is cheap only for want of a price does not win."""
        rivals = [self.choice(other) for other in STRATEGIES[:-1]] if strategy == "best" else []
        candidates = [*rivals, *self._deriver.candidates(strategy, self._weights)]
        unavoidable = set(self._estimate(candidates[0]).unpriced) if rivals else set()

        def rank(candidate: Derived) -> tuple[int, float]:
            estimate = self._estimate(candidate)
            return len(set(estimate.unpriced) - unavoidable), estimate.cost

        return min(candidates, key=rank)

    def row(self, strategy: str) -> BatchPlan:
        derived, deriver = self.choice(strategy), self._deriver
        formula = derived.scheme.count(deriver.function, **self._sizes)
        keys = (*COUNT_KEYS, PLAIN_GROUP_KEY)
        formulas = {key: count for key, count in formula.summary().items() if key in keys}
        if not formula.holds_at(self._values):
            formula = derived.scheme.count_at(deriver.function, self._sizes, self._database.constants)
        counts = {key: formula.summary()[key].substitute(self._values) for key in keys}
        if deriver.size:
            letter = {deriver.size: Size.symbol(_letter(deriver, self._sizes))}
            formulas = {key: size.substitute(letter) for key, size in formulas.items()}
        is_comparable = self._is_comparable(derived)
        return BatchPlan(
            strategy,
            self._estimate(derived),
            counts,
            formulas,
            min(1.0, derived.degree / 2 ** min(self._entropy(), 1000)),
            self._pays_from(derived) if deriver.size and is_comparable else None,
            derived,
            is_comparable,
        )

    def _entropy(self) -> int:
        """A randomiser as long as the order wraps around, and some residues are then twice as likely."""
        bits, order = self._deriver.options.bits, self._database.constants.get("Order")
        return max(0, int(order) - 2) if order and bits >= order else bits

    def _is_comparable(self, derived: Derived) -> bool:
        """A missing price matters unless it is of work, such as hashing, that batching leaves alone."""
        missing = set(self._estimate(derived).unpriced)
        plain = set(self._estimate(self.choice("none")).unpriced)
        is_moved = any(operation.endswith(("batch", "bitexp")) for operation in missing | plain)
        return not derived.equation or (missing <= plain and not is_moved)

    def _pays_from(self, derived: Derived) -> int | None:
        def pays(instances: int) -> bool:
            return (
                self._estimate(derived, instances).cost < self._estimate(self.choice("none"), instances).cost
            )

        if not derived.equation or not pays(_SAMPLES[-1]):
            return None
        losing = next((count for count in reversed(_SAMPLES) if not pays(count)), 0)
        winning = next(count for count in _SAMPLES if count > losing)
        return losing + 1 + bisect_left(range(losing + 1, winning), True, key=pays)

    def warnings(self, rows: Sequence[BatchPlan]) -> Iterator[Diagnostic]:
        deriver = self._deriver
        yield from self._database.warnings
        found: Mapping[str, Diagnostic] = {
            w.message: w for row in reversed(rows) for w in row.estimate.warnings
        }
        for warning in found.values():
            yield replace(warning, position=deriver.position) if warning.position == GENERATED else warning
        if self._entropy() < deriver.options.bits and deriver.analysis:
            message = f"the randomisers are as long as the group order of {self._database.name}"
            yield Diagnostic(
                "warning", message, remedy="lower --bits; the error bound stated follows the order"
            )
