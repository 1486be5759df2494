"""A scheme's real time beside its estimate.

The real time is that of the kernel calls that a function made in the scheme's tests. The estimate is the
function's formula, priced on a database of benchmarks that know nothing of those calls. The two are timed
in turns, so that the machine's drift reaches both alike.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from opcount.counting.formula import Formula
from opcount.curves.catalogue import find_curve
from opcount.databases import Database, load_database
from opcount.databases.records import DatabaseRecord
from opcount.databases.units import SECONDS
from opcount.databases.writing import write_database
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.estimating import Estimate
from opcount.execution import RecordedCall, record_calls
from opcount.files.writing import refuse_to_overwrite
from opcount.kernel.machine import Machine, Tape
from opcount.measuring.bench import Bench, Settings
from opcount.measuring.cpu import now_ns, pinned_to_one_core
from opcount.measuring.denoising import Timing
from opcount.measuring.focus import influential
from opcount.measuring.host import noise_warnings, require_writable, timing_machine
from opcount.measuring.progress import progress_bar
from opcount.reporting.selection import as_schemes
from opcount.reporting.tables import Cost, Percent, Table, Tabular
from opcount.scheme import Scheme
from opcount.symbolic import Rational

# A short function's time depends on its random values, so the tests run again while that is cheap.
_RUNS = 8
_RERUN_NS = 500_000_000
_SHORT_NS = 6_000_000

Sizes = Mapping[str, Rational]


@dataclass(frozen=True, slots=True)
class Comparison:
    """One function's times, in nanoseconds. `spread` is the relative uncertainty of `measured`."""

    scheme: str
    function: str
    measured: float
    estimated: float
    spread: float
    extrapolated: bool

    @property
    def error(self) -> float | None:
        """(measured - estimated) / measured, or None for a function that computes nothing."""
        return 1 - self.estimated / self.measured if self.measured else None


@dataclass(frozen=True, repr=False)
class Validation(Tabular):
    """The comparisons on one curve, and the database that gave their estimates."""

    curve: str
    rows: tuple[Comparison, ...]
    database: Database
    warnings: tuple[Diagnostic, ...]

    def table(self, unit: str | None = None) -> Table:
        """In a `unit` of time, or else in the one that suits each figure."""
        shown = unit or "ns"
        scale = round(SECONDS[shown] / SECONDS["ns"])
        grid, records = [], []
        for row in self.rows:
            measured = Cost(row.measured / scale, shown, row.spread)
            estimated = Cost(row.estimated / scale, shown, extrapolated=row.extrapolated)
            error = None if row.error is None else Percent(row.error, signed=True)
            grid.append((row.scheme, row.function, measured, estimated, error))
            times = {"measured": measured.value, "estimated": estimated.value}
            records.append({**asdict(row), **times, "error": row.error, "unit": shown})
        headings = ("scheme", "function", "measured", "estimated", "error")
        return Table(headings, grid, records, title=self.curve, warnings=self.warnings, keep_units=bool(unit))


@dataclass(frozen=True, slots=True)
class _Subject:
    scheme: Scheme
    function: str
    sizes: Sizes
    tapes: list[Tape]

    def formula(self, constants: Mapping[str, int]) -> Formula:
        return self.scheme.count_at(self.function, self.sizes, constants)


def validate(
    schemes: str | Path | Scheme | Iterable[str | Path | Scheme],
    curve: str | Path,
    *,
    sizes: Sizes | None = None,
    functions: Sequence[str] = (),
    backend: str | None = None,
    seed: int | None = None,
    quick: bool = False,
    save: str | Path | None = None,
) -> Validation:
    """Time each function that the schemes' tests call, and estimate it on a fresh measurement of the curve.

    `functions` picks some of them, and `save` is a file in which to keep that measurement's database.
    """
    loaded, sizes = as_schemes(schemes), sizes or {}
    _require_known(sizes, {name for scheme in loaded for name in scheme.sizes}, "has a size")
    if save:
        refuse_to_overwrite(save, [curve, *(scheme.program.file for scheme in loaded)])
        require_writable(Path(save))
    machine = timing_machine(find_curve(curve), backend)
    machine.seed(seed)
    with progress_bar(f"validating on {machine.spec.name}") as progress, pinned_to_one_core():
        progress("running the tests", 0)
        subjects = _chosen([one for scheme in loaded for one in _subjects(scheme, machine, sizes)], functions)
        bench = Bench(machine, Settings(f"opcount validate --curve {curve}", quick), progress)
        formulas = [subject.formula(bench.constants) for subject in subjects]
        focus = influential(bench.recordings, formulas, bench.constants)
        outcome = bench.time([subject.tapes for subject in subjects], focus)
    database = _loaded(outcome.record, save)
    estimates = [one.scheme.estimate(one.function, database, **one.sizes) for one in subjects]
    rows = tuple(map(_comparison, subjects, outcome.guests, estimates))
    warnings = [
        w
        for formula, estimate in zip(formulas, estimates, strict=True)
        for w in formula.warnings + estimate.warnings
    ]
    return Validation(machine.spec.name, rows, database, (*warnings, *noise_warnings(machine.spec, outcome)))


def _comparison(subject: _Subject, timing: Timing, estimate: Estimate) -> Comparison:
    names = subject.scheme.name, subject.function
    return Comparison(*names, timing.nanoseconds, estimate.cost, timing.spread, estimate.extrapolated)


def _chosen(subjects: list[_Subject], functions: Sequence[str]) -> list[_Subject]:
    if not subjects:
        raise OpcountError(
            "the tests call no function", remedy="call one outside a '!', as in assert(verify(...))"
        )
    _require_known(functions, {subject.function for subject in subjects}, "has a test that calls")
    return [subject for subject in subjects if subject.function in functions or not functions]


def _require_known(names: Iterable[str], known: set[str], phrase: str) -> None:
    for name in names:
        if name not in known:
            remedy = suggest(name, known, f"choose among: {', '.join(sorted(known)) or 'none'}")
            raise OpcountError(f"no scheme {phrase} '{name}'", remedy=remedy)


def _subjects(scheme: Scheme, machine: Machine, sizes: Sizes) -> Iterator[_Subject]:
    own = {name: value for name, value in sizes.items() if name in scheme.sizes}
    runs: list[list[RecordedCall]] = []
    start = now_ns()
    while not runs or (len(runs) < _RUNS and (now_ns() - start) * (1 + 1 / len(runs)) < _RERUN_NS):
        runs.append(record_calls(scheme.program, machine, scheme.values(own)))
    for first in runs[0]:
        alike = [
            c.tape for run in runs for c in run if (c.function, c.sizes) == (first.function, first.sizes)
        ]
        bound = own | {name: value for name, value in first.sizes.items() if name in scheme.sizes}
        yield _Subject(scheme, first.function, bound, alike[: 1 + _SHORT_NS // max(first.tape.replay(), 1)])


def _loaded(record: DatabaseRecord, save: str | Path | None) -> Database:
    """Through a file, so that the estimate is the very one that `estimate` gives on that file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "host.yaml")
        write_database(record, path)
        if save:
            write_database(record, save)
        return load_database(path)
