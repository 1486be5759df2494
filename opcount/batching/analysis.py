"""Which of a verifier's checks can be batched, and why the others cannot."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

from opcount.batching import expressions as make
from opcount.batching.checks import Check, Splitter
from opcount.batching.definitions import Definitions
from opcount.batching.effects import Effect
from opcount.batching.equations import Bases, Equation, EquationReader
from opcount.batching.expressions import GENERATED, is_pairing, negation, whole
from opcount.batching.flattening.frames import ABORT, NOTHING, Exit, UnsupportedError, outcome, runs_of
from opcount.batching.flattening.preparing import prepared
from opcount.batching.flattening.statements import TooLongError
from opcount.batching.flattening.verifier import FlatVerifier, Instances, flatten
from opcount.batching.naming import spelling
from opcount.errors import OpcountError, Position
from opcount.language import tree
from opcount.language.tree import Expression, Kind

MAX_PAIRINGS = 2000
_MAX_ROUNDS = 40


@dataclass(frozen=True, slots=True)
class KeptCheck:
    """A check, or a use of pairings, that stays as it is."""

    position: Position
    reason: str


@dataclass(frozen=True, slots=True)
class Analysis:
    """The verifier makes the checks `before`, those in `batched` in any order, and those `after`.

    `idle` are the values that the source computes and never uses: they cost the batch as much.
    """

    flat: FlatVerifier
    bases: Bases
    frozen: frozenset[str]
    before: tuple[Check, ...]
    batched: tuple[Check, ...]
    after: tuple[Check, ...]
    final: Expression
    idle: tuple[Expression, ...]
    needed: frozenset[str]

    @property
    def table(self) -> Definitions:
        return self.flat.table


def analyse(program: tree.Program, function: tree.Function, instances: Instances | None) -> Analysis:
    """Loops over `len(a)` and `len(b)` meet only at the declared lengths, which the batch then demands."""
    _limit(sum(map(is_pairing, tree.walk(function))), function)
    function = prepared(function, program)
    analysis = _opened(program, function, instances, False)
    counts = _loop_lengths(analysis)
    if len(counts) > 1 and any(isinstance(n, tree.Builtin) and n.name == "len" for n in tree.walk(*counts)):
        with suppress(UnsupportedError):
            trusting = _opened(program, function, instances, True)
            if len(_loop_lengths(trusting)) < len(counts):
                return trusting
    return analysis


def _loop_lengths(analysis: Analysis) -> set[Expression]:
    table = analysis.table
    return {count for index, count in table.counts.items() if index != table.instance}


def _opened(
    program: tree.Program, function: tree.Function, instances: Instances | None, trusts_lengths: bool
) -> Analysis:
    """Open up everything, then close again whatever turned out not to lead to a batchable equation."""
    kept: dict[int, str] = {}
    for _ in range(_MAX_ROUNDS):
        try:
            analysis = _sorted_out(flatten(program, function, instances, kept, trusts_lengths))
        except (TooLongError, RecursionError):
            break
        if not (constructs := list(_needed_constructs(analysis))):
            return analysis
        kept |= {id(construct): _why_kept(construct) for construct in constructs}
    raise UnsupportedError("the verifier is too long or too intricate to open up")


def _limit(pairings: int, function: tree.Function) -> None:
    if pairings > MAX_PAIRINGS:
        raise OpcountError(
            f"'{function.name}' spells out more than the limit of {MAX_PAIRINGS:,} pairings for a batch",
            function.position,
            "write them as a loop or as product(i, 0, n, ...), which counts once however long it is",
        )


def _needed_constructs(analysis: Analysis) -> Iterator[tree.Node]:
    table = analysis.table
    yield from (entry.construct for entry in table.in_order(analysis.needed) if entry.construct)
    idle = set(analysis.idle)
    yield from (branch for value, branch in analysis.flat.worked_out if branch and value in idle)


def _why_kept(construct: tree.Node) -> str:
    if isinstance(construct, tree.If | tree.Conditional):
        return "it is in a branch that is not always taken"
    if isinstance(construct, tree.Logical) and construct.operator == "||":
        return "it is one side of an ||"
    return "its result is used other than to reject the input"


def _sorted_out(flat: FlatVerifier) -> Analysis:
    """A value that is computed anyway is used as it is, so each round may freeze more."""
    table, bases, frozen = flat.table, Bases(flat.table), frozenset[str]()
    reached = table.needed_by(tuple(exit.condition for exit in flat.exits), flat.final)
    idle = tuple(value for value, _ in flat.worked_out if _name_of(table, value) not in reached)
    while True:
        splitter, reader = Splitter(table, frozen), EquationReader(bases, frozen)
        runs, final = _runs(flat, splitter, reader)
        equations = [[reader.read(check) for check in run] for run in runs]
        best = max(range(len(runs)), key=lambda place: sum(map(bool, equations[place])), default=0)
        chosen = list(zip(runs[best], equations[best], strict=True)) if runs else []
        before = (*(check for run in runs[:best] for check in run), *(c for c, found in chosen if not found))
        after = tuple(check for run in runs[best + 1 :] for check in run)
        terms = [term for _, found in chosen if found for term in found.terms]
        _limit(len(terms), flat.function)
        needed = table.needed_by(
            tuple(check.condition for check in (*before, *after)),
            tuple((term.scalars, tuple(base.expression for base in term.bases)) for term in terms),
            tuple(make.name(index) for term in terms for index in term.ranges),
            final,
            idle,
        )
        opened = {name for name in splitter.opened | reader.opened if name in needed}
        if not opened:
            batched = tuple(check for check, found in chosen if found)
            return Analysis(flat, bases, frozen, before, batched, after, final, idle, frozenset(needed))
        frozen |= opened


def _name_of(table: Definitions, reference: Expression) -> str:
    definition = table.definition_of(reference)
    return definition.name if definition else ""


def _runs(
    flat: FlatVerifier, splitter: Splitter, reader: EquationReader
) -> tuple[list[list[Check]], Expression]:
    """The checks, in runs that share one outcome, and what is returned when all pass."""
    is_number = flat.function.result is not None and flat.function.result.kind is Kind.INTEGER
    false, true = (make.number(0), make.number(1)) if is_number else (make.FALSE, make.TRUE)
    further, final = splitter.unfold(flat.final, false, true)
    runs = runs_of([*flat.exits, *further])

    def checks(run: Sequence[Exit]) -> list[Check]:
        return [check for exit in run for check in splitter.split(exit, flat.ranges)]

    # `if (ok) return true; return false;` rejects unless `ok`.
    accepts_early = runs and whole(final) == 0 and whole(runs[-1][0].value)
    if accepts_early and (flat.ranges or not any(map(reader.read, checks(runs[-1])))):
        *earlier, last = runs
        accepts = Exit(negation(make.all_of([exit.condition for exit in last])), final)
        runs, final = runs_of([*chain(*earlier), accepts]), last[0].value
    if flat.ranges or flat.assumptions:
        failure = runs[0][0].value if runs else false
        rejects = {outcome(run[0].value) for run in runs} <= {0, ABORT}
        if not rejects or not (whole(final) or (final == NOTHING and failure == ABORT)):
            left = flat.table.definition_of(final)
            reason = left.reason if left else ""
            raise UnsupportedError(
                reason or "the verifier does not simply return false on failure and true at its end"
            )
        runs = runs_of([*(Exit(assumption, failure) for assumption in flat.assumptions), *chain(*runs)])
    return [checks(run) for run in runs], final


def kept_checks(analysis: Analysis) -> list[KeptCheck]:
    table, flat = analysis.table, analysis.flat
    kept = [
        KeptCheck(statement.position, "a side effect comes after it")
        for statement in flat.prologue
        if Effect.PAIRS in table.effects.of(statement)
    ]
    explained: set[str] = set()
    for check in (*analysis.before, *analysis.after):
        if check.position != GENERATED:
            explained |= table.needed_by(check.condition)
            kept.append(KeptCheck(check.position, _why_not_batched(check, analysis)))
    for definition in table.in_order(analysis.needed - explained):
        if definition.value and Effect.PAIRS in table.effects.of(definition.value):
            reason = definition.reason or "its value is used other than in an equation that must hold"
            kept.append(KeptCheck(_position_in(definition.value, flat.function), reason))
    if Effect.PAIRS in table.effects.of(analysis.final):
        kept.append(
            KeptCheck(_position_in(analysis.final, flat.function), "its value is returned, not checked")
        )
    return sorted(dict.fromkeys(kept), key=lambda entry: entry.position)


def _position_in(value: Expression, function: tree.Function) -> Position:
    nodes = sorted(tree.walk(value), key=lambda node: not is_pairing(node))
    return next((node.position for node in nodes if node.position != GENERATED), function.position)


def _why_not_batched(check: Check, analysis: Analysis) -> str:
    table, condition = analysis.table, check.condition
    sources = table.in_order(table.needed_by(condition))
    pairing = [entry for entry in sources if Effect.PAIRS in table.effects.of(entry.value)]
    if not pairing and Effect.PAIRS not in table.effects.of(condition):
        if any(other.position.line == check.position.line for other in analysis.batched):
            return f"its check {spelling(condition, check.ranges)} has no pairing"
        return "it has no pairing"
    if reason := next((entry.reason for entry in pairing if entry.reason), None):
        return reason
    if isinstance(EquationReader(analysis.bases, analysis.frozen).read(check), Equation):
        return "the verifier can return something else between it and the batch"
    match table.look(condition) or condition:
        case tree.Logical("||") | tree.Chain():
            return "it is one side of an ||"
        case tree.Compare("!=") | tree.Unary("!"):
            return "it must fail, or need not hold"
        case tree.Conditional():
            return "it is in a branch that is not always taken"
    return "its pairings are used other than in an equation that must hold"
