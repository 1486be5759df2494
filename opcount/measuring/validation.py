"""A scheme's real time beside its estimate.

The real time is that of the kernel calls that a function made in the scheme's tests. The estimate is the
function's formula, priced on a database of benchmarks that know nothing of those calls. The two are timed
in turns, so that the machine's drift reaches both alike.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from time import monotonic

from opcount.counting.formula import Use
from opcount.curves.catalogue import find_curve
from opcount.databases import Database, load_database
from opcount.databases.records import DatabaseRecord
from opcount.databases.writing import write_database
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.execution import record_calls
from opcount.kernel.machine import Machine, Tape
from opcount.measuring.bench import Bench, Settings
from opcount.measuring.focus import influential
from opcount.measuring.host import noise_warnings, require_writable, timing_machine
from opcount.measuring.progress import Progress, progress_bar
from opcount.reporting.tables import Cost, Table
from opcount.scheme import Scheme, load_scheme
from opcount.symbolic import Rational

# A short function's time depends on its random values, so the tests run again while that is cheap.
_RUNS = 8
_RERUN_SECONDS = 0.3
_SHORT_NS = 2_000_000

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


@dataclass(frozen=True, slots=True)
class Validation:
    """The comparisons on one curve, and the database that gave their estimates."""

    curve: str
    comparisons: tuple[Comparison, ...]
    database: Database = field(repr=False)
    warnings: tuple[Diagnostic, ...]

    def table(self, unit: str | None = None) -> Table:
        scale = _NANOSECONDS[unit or "ns"]
        rows, records = [], []
        for one in self.comparisons:
            measured, estimated = one.measured / scale, one.estimated / scale
            cells = (
                Cost(measured, unit or "ns", one.spread),
                Cost(estimated, unit or "ns", extrapolated=one.extrapolated),
            )
            rows.append(
                (one.scheme, one.function, *cells, None if one.error is None else f"{one.error:+.1%}")
            )
            values = (one.scheme, one.function, measured, estimated, one.error, unit or "ns", one.spread)
            records.append(dict(zip((*_HEADINGS, "unit", "spread"), values, strict=True)))
        return Table(
            _HEADINGS, rows, records, title=self.curve, warnings=self.warnings, keep_units=bool(unit)
        )

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


_HEADINGS = ("scheme", "function", "measured", "estimated", "error")
_NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


@dataclass(frozen=True, slots=True)
class _Subject:
    scheme: Scheme
    function: str
    sizes: Sizes
    tapes: list[Tape]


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
    given = [schemes] if isinstance(schemes, str | Path | Scheme) else schemes
    loaded = [scheme if isinstance(scheme, Scheme) else load_scheme(scheme) for scheme in given]
    _require_known(sizes or {}, {name for scheme in loaded for name in scheme.sizes}, "has a size")
    if save:
        require_writable(Path(save))
    machine = timing_machine(find_curve(curve), backend)
    machine.seed(seed)
    with progress_bar(f"validating on {machine.spec.name}") as progress:
        subjects = [
            s for scheme in loaded for s in _subjects(scheme, machine, sizes or {}, functions, progress)
        ]
        _require_known(functions, {subject.function for subject in subjects}, "has a test that calls")
        if not subjects:
            raise OpcountError(
                "the tests call no function", remedy="call one outside a '!', as in assert(verify(...))"
            )
        bench = Bench(machine, Settings(quick, command=f"opcount validate --curve {curve}"), progress)
        focus = influential(bench.recordings, [_uses(subject, bench.constants) for subject in subjects])
        outcome = bench.time([tape for subject in subjects for tape in subject.tapes], focus)
    database, timings = _loaded(outcome.record, save), iter(outcome.guests)
    comparisons, warnings = [], list(noise_warnings(machine.spec, outcome))
    for subject in subjects:
        runs = [next(timings) for _ in subject.tapes]
        estimate = subject.scheme.estimate(subject.function, database, **subject.sizes)
        measured, spread = fmean(run.nanoseconds for run in runs), fmean(run.spread for run in runs)
        names = subject.scheme.name, subject.function
        comparisons.append(Comparison(*names, measured, estimate.cost, spread, estimate.extrapolated))
        formula = subject.scheme.count_at(subject.function, subject.sizes, database.constants)
        warnings += [*formula.warnings, *estimate.warnings]
    return Validation(machine.spec.name, tuple(comparisons), database, tuple(warnings))


def _require_known(names: Iterable[str], known: set[str], phrase: str) -> None:
    for name in names:
        if name not in known:
            remedy = suggest(name, known, f"choose among: {', '.join(sorted(known)) or 'none'}")
            raise OpcountError(f"no scheme {phrase} '{name}'", remedy=remedy)


def _subjects(
    scheme: Scheme, machine: Machine, sizes: Sizes, functions: Sequence[str], progress: Progress
) -> Iterator[_Subject]:
    progress(f"running {scheme.name}", 0)
    own = {name: value for name, value in sizes.items() if name in scheme.sizes}
    start = monotonic()
    runs = [record_calls(scheme.program, machine, scheme.values(own))]
    while len(runs) < _RUNS and (monotonic() - start) * (1 + 1 / len(runs)) < _RERUN_SECONDS:
        runs.append(record_calls(scheme.program, machine, scheme.values(own)))
    for first in runs[0]:
        if first.function in functions or not functions:
            alike = [
                c.tape for run in runs for c in run if (c.function, c.sizes) == (first.function, first.sizes)
            ]
            bound = own | {name: value for name, value in first.sizes.items() if name in scheme.sizes}
            yield _Subject(
                scheme, first.function, bound, alike[: 1 + _SHORT_NS // max(first.tape.replay(), 1)]
            )


def _uses(subject: _Subject, constants: Mapping[str, int]) -> list[Use]:
    formula = subject.scheme.count_at(subject.function, subject.sizes, constants)
    return formula.uses({symbol: constants.get(symbol, 1) for symbol in formula.symbols})


def _loaded(record: DatabaseRecord, save: str | Path | None) -> Database:
    """Through a file, so that the estimate is the very one that `estimate` gives on that file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "host.yaml")
        write_database(record, path)
        if save:
            write_database(record, save)
        return load_database(path)
