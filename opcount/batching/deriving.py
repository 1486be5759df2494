"""The verifiers that each strategy may choose among, as whole programs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from textwrap import wrap

from opcount.batching import expressions as make
from opcount.batching import search
from opcount.batching.analysis import Analysis, KeptCheck, analyse, kept_checks
from opcount.batching.checks import Check
from opcount.batching.combining import combined_equation
from opcount.batching.expressions import GENERATED, is_reference
from opcount.batching.flattening.frames import UnsupportedError
from opcount.batching.graph import Plan
from opcount.batching.instances import for_many
from opcount.batching.subgroups import Membership, memberships, stored_globals
from opcount.batching.weights import Weights
from opcount.batching.writing import write_verifier
from opcount.databases import Database
from opcount.errors import Diagnostic, OpcountError
from opcount.language import tree
from opcount.language.names import fresh_name
from opcount.language.printer import to_csdl
from opcount.scheme import Scheme
from opcount.symbolic import Rational

STRATEGIES = ("none", "g1", "g2", "full", "best")

MAX_BITS = 4096


@dataclass(frozen=True, slots=True)
class BatchOptions:
    """Randomisers have `bits` bits. With `instances`, that many are verified at once.

    `shared` names the parameters that the instances have in common. `subgroup_checks` adds a check of
    each untrusted element to every strategy.
    """

    bits: int = 128
    instances: int | None = None
    shared: tuple[str, ...] = ()
    subgroup_checks: bool = False

    def __post_init__(self) -> None:
        if not 1 <= self.bits <= MAX_BITS:
            raise OpcountError(f"randomisers cannot have {self.bits} bits", remedy=f"give 1 to {MAX_BITS}")
        if self.instances is not None and self.instances < 1:
            raise OpcountError("there must be at least one instance", remedy="give a count of at least 1")
        if self.shared and self.instances is None:
            raise OpcountError("only instances can share parameters", remedy="give their number, too")


@dataclass(frozen=True, eq=False)
class Derived:
    """A scheme with its verifier replaced. The plain verifier has no `equation`, and degree 0."""

    scheme: Scheme
    deriver: Deriver = field(repr=False)
    equation: tree.Expression | None = None
    degree: int = 0

    def source(self, strategy: str) -> str:
        deriver = self.deriver
        lines = [f"{deriver.scheme.name}, with {deriver.function} batched by the strategy '{strategy}'."]
        lines += [f"{deriver.function} checks {deriver.size} instances at once."] * bool(deriver.size)
        if self.degree:
            space = f"2^{deriver.options.bits}"
            lines.append(
                f"In groups of prime order above {space}, "
                f"a false input passes with probability at most {self.degree} / {space}."
            )
            lines += deriver.subgroup_notes()
        lines += [
            f"Line {kept.position.line} of the source is not batched: {kept.reason}." for kept in deriver.kept
        ]
        comment = "".join(f"// {part}\n" for line in lines for part in wrap(line.replace("\\", "/"), 105))
        return f"{comment}\n{to_csdl(self.scheme.program)}"

    def latex(self) -> str | None:
        from opcount.batching.latex import equation_latex

        analysis = self.deriver.analysis
        if not self.equation or not analysis:
            return None
        return equation_latex(self.equation, analysis.bases, self.deriver.options.bits)


class Deriver:
    """One verifier, analysed once for all strategies and databases."""

    def __init__(self, scheme: Scheme, function: str, options: BatchOptions) -> None:
        for fault in scheme.program.beyond_csdl:
            if fault.severity == "error":
                raise OpcountError(fault.message, fault.position, fault.remedy)
        self.scheme, self.function, self.options = scheme, function, options
        self._program, instances = scheme.program, None
        self._plain_verifier = verifier = self._program.by_name[function]
        self.position = verifier.position
        self.size: str | None = None  # the `param` that counts the instances
        self.shared: list[str] = []
        if options.instances:
            many = for_many(self._program, verifier, options.instances, options.shared)
            self._program, instances, self.size = many.program, many.instances, many.instances.size
            self._plain_verifier = many.program.by_name[function]
            self.shared = [each.name for each in verifier.parameters if each.name in instances.shared]
            verifier = replace(many.single, name=function)
        self.analysis: Analysis | None = None
        try:
            analysis = analyse(self._program, verifier, instances)
            self.kept = tuple(kept_checks(analysis))
            self.analysis = analysis if analysis.batched else None
        except UnsupportedError as refusal:
            self.kept = (KeptCheck(verifier.position, str(refusal)),)
        self._derived: dict[tree.Expression, Derived] = {}

    def warnings(self) -> Iterator[Diagnostic]:
        yield from self.scheme.warnings
        yield from self.scheme.program.beyond_csdl
        if not self.analysis:
            message = f"'{self.function}' has no pairing-product equation that can be batched"
            yield Diagnostic("warning", message, self.position, "write each check as an == that must hold")

    @cached_property
    def memberships(self) -> list[Membership]:
        return memberships(self.analysis, self._variants.readings[0]) if self.analysis else []

    def subgroup_notes(self) -> list[str]:
        needed = ", ".join(dict.fromkeys(each.name for each in self.memberships if not each.is_checked))
        checked = ", ".join(dict.fromkeys(each.name for each in self.memberships if each.is_checked))
        state = "included" if self.options.subgroup_checks else "not included; see --subgroup-checks"
        notes = [f"Inputs that need a subgroup check ({state}): {needed}."] * bool(needed)
        notes += [f"Inputs whose subgroup the verifier already checks: {checked}."] * bool(checked)
        stored = ", ".join(stored_globals(self.analysis)) if self.analysis else ""
        common = ", and common to all instances" * bool(self.size)
        return notes + [f"Globals that the scheme sets are taken to be trusted{common}: {stored}."] * bool(
            stored
        )

    @cached_property
    def _variants(self) -> search.Variants:
        assert self.analysis
        return search.Variants(self.analysis, self.options.bits)

    @cached_property
    def _subgroup_checks(self) -> list[Check]:
        wanted = self.memberships if self.options.subgroup_checks else []
        return sorted((each.check for each in wanted if not each.is_checked), key=lambda check: check.ranges)

    def weights(self, database: Database | None, sizes: Mapping[str, Rational]) -> Weights | None:
        return Weights(self.analysis.table, database, sizes, self.options.bits) if self.analysis else None

    def candidates(self, strategy: str, weights: Weights | None) -> Iterator[Derived]:
        """For `best`, only those that no other strategy offers."""
        if strategy == "none" or weights is None:
            yield self._plain
        elif strategy == "best":
            for plan in search.cheapest(self._variants, weights):
                yield self.batched(plan)
                yield self.batched(replace(plan, levels_lengths=False))
        elif strategy == "full":
            yield from map(self.batched, search.fewest_pairings(self._variants, weights))
        else:
            yield from map(self.batched, search.one_sided(self._variants, weights, int(strategy == "g2")))

    @cached_property
    def _plain(self) -> Derived:
        """The verifier as it is written, behind the subgroup checks if there are any."""
        analysis, checks = self.analysis, self._subgroup_checks
        if not analysis or not checks:
            return Derived(Scheme(self._program), self)
        table, flat = analysis.table, analysis.flat
        sources = table.in_order(table.needed_by(tuple(check.condition for check in checks)))
        if flat.prologue or not all(entry.value is None or is_reference(entry.value) for entry in sources):
            # Calling the verifier would work out the checked elements a second time.
            equations = (
                replace(each, condition=table.abbreviated(each.condition)) for each in analysis.batched
            )
            in_order = (*analysis.before, *checks, *equations, *analysis.after)
            return Derived(
                self._with(write_verifier(analysis, in_order, analysis.final, analysis.idle)), self
            )
        name = fresh_name(f"_{self.function.strip('_')}_unchecked", self._program.by_name)
        call = make.call(name, (make.name(parameter.name) for parameter in flat.parameters))
        unchecked = replace(self._plain_verifier, name=name)
        return Derived(self._with([unchecked, *write_verifier(analysis, checks, call)]), self)

    def batched(self, plan: Plan) -> Derived:
        analysis = self.analysis
        assert analysis
        equation = combined_equation(plan, analysis.bases, self.options.bits)
        if equation not in self._derived:
            batch = Check(equation, (), analysis.batched[0].failure, GENERATED)
            checks = (*analysis.before, *self._subgroup_checks, batch, *analysis.after)
            scheme = self._with(write_verifier(analysis, checks, analysis.final, analysis.idle))
            self._derived[equation] = Derived(scheme, self, equation, plan.degree)
        return self._derived[equation]

    def _with(self, replacement: Sequence[tree.Function]) -> Scheme:
        functions = [
            new
            for old in self._program.functions
            for new in (replacement if old.name == self.function else [old])
        ]
        return Scheme(replace(self._program, functions=tuple(functions)))
