"""Measuring curves on this host, and saving their databases."""

import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from opcount.curves.catalogue import curve_names, distinct_name, find_curve
from opcount.curves.spec import GroupSpec
from opcount.databases.lookup import file_digest
from opcount.databases.records import Measured
from opcount.databases.writing import write_database
from opcount.errors import Diagnostic, OpcountError
from opcount.files.locations import saved_databases
from opcount.files.writing import refuse_to_overwrite
from opcount.kernel.backends import BACKENDS, available_backends
from opcount.kernel.groups import DEFAULT_LAYOUT, TableLayout
from opcount.kernel.machine import Machine
from opcount.measuring.bench import Bench, Outcome, Settings, count_operations
from opcount.measuring.cpu import pinned_to_one_core
from opcount.measuring.progress import progress_bar
from opcount.reporting.tables import Cost, Percent, Table, Tabular

# The typical spread above which two measurements may differ by more than 3 %.
NOISY_SPREAD = 0.02

_HEADLINES = ("GROUP1_pow", "GROUP2_pow", "TARGET_pow", "RESIDUE_pow", "pairing")


@dataclass(frozen=True, repr=False)
class Measurement(Tabular):
    """A database that was written. `costs` are its main prices, and `spread` is their typical uncertainty."""

    database: str
    path: Path
    unit: str
    costs: dict[str, float]
    spread: float
    warnings: tuple[Diagnostic, ...]

    def table(self) -> Table:
        return measurement_table([self])


def measure(
    curve: str | Path | GroupSpec,
    *,
    output: str | Path | None = None,
    quick: bool = False,
    backend: str | None = None,
    counts: bool = False,
    table: TableLayout = DEFAULT_LAYOUT,
) -> Measurement:
    """Time every operation on a curve, and save the database as `host-CURVE`, or else at `output`.

    With `counts`, count base-field multiplications instead, and save `counts-CURVE`. `table` shapes the
    tables of fixed bases. A terminal shows a progress bar.
    """
    spec = curve if isinstance(curve, GroupSpec) else find_curve(curve)
    name = f"{'counts' if counts else 'host'}-{distinct_name(spec)}"
    path = Path(output) if output else saved_databases() / f"{name}.yaml"
    refuse_to_overwrite(path, [] if isinstance(curve, GroupSpec) else [curve])
    require_writable(path)
    origin = _origin(curve)
    flags = _flags(quick, backend, counts, table)
    command = shlex.join(
        ["opcount", "measure", spec.name if isinstance(curve, GroupSpec) else str(curve), *flags]
    )
    with progress_bar(f"measuring {spec.name}") as progress, pinned_to_one_core():
        settings = Settings(command, quick, table)
        if counts:
            outcome = count_operations(spec, settings, progress)
        else:
            outcome = Bench(timing_machine(spec, backend), settings, progress).time()
    provenance = replace(outcome.record.provenance, host={**outcome.record.provenance.host, **origin})
    write_database(replace(outcome.record, provenance=provenance), path)
    prices = outcome.record.prices
    costs = {key: price.value for key in _HEADLINES if isinstance(price := prices.get(key), Measured)}
    warnings = noise_warnings(spec, outcome)
    return Measurement(path.stem, path, outcome.record.unit, costs, outcome.spread, warnings)


def _origin(curve: str | Path | GroupSpec) -> dict[str, str]:
    """A curve file may be written again under the same name, which a later reader must be able to tell."""
    if isinstance(curve, GroupSpec) or str(curve).casefold() in curve_names():
        return {}
    digest = file_digest(curve)
    return {"curve_file": os.path.abspath(curve), "curve_digest": digest} if digest else {}


def measure_on_first_use(curve: str, path: Path) -> None:
    for warning in measure(curve, output=path).warnings:
        print(warning, file=sys.stderr)


def timing_machine(spec: GroupSpec, backend: str | None) -> Machine:
    if backend not in (None, *BACKENDS):
        raise OpcountError(
            f"there is no back end '{backend}' to time",
            remedy=f"choose from {', '.join(available_backends())}",
        )
    return Machine(spec, backend)


def noise_warnings(spec: GroupSpec, outcome: Outcome) -> tuple[Diagnostic, ...]:
    if outcome.spread <= NOISY_SPREAD:
        return ()
    message = (
        f"the machine was noisy while {spec.name} was measured: the typical spread is {outcome.spread:.1%}"
    )
    return (Diagnostic("warning", message, remedy="measure again when it is idle"),)


def require_writable(path: Path) -> None:
    """Fail before the work, not after it."""
    nearest = next(place for place in (path, *path.absolute().parents) if os.path.exists(place))
    if os.path.isdir(nearest) == (nearest == path) or not os.access(nearest, os.W_OK):
        raise OpcountError(
            f"cannot write {path}",
            remedy="choose a file with -o, or a folder for databases with OPCOUNT_DATA_DIR",
        )


def measurement_table(measurements: Sequence[Measurement]) -> Table:
    shown = [key for key in _HEADLINES if any(key in one.costs for one in measurements)]
    rows = [
        (
            m.database,
            *(Cost(m.costs[key], m.unit) if key in m.costs else None for key in shown),
            Percent(m.spread),
            str(m.path),
        )
        for m in measurements
    ]
    records = [{"database": m.database, "path": str(m.path), "spread": m.spread} for m in measurements]
    return Table(("database", *shown, "spread", "path"), rows, records)


def _flags(quick: bool, backend: str | None, counts: bool, table: TableLayout) -> list[str]:
    layout = ",".join(f"{key}={value}" for key, value in asdict(table).items() if value)
    valued = [
        word for option in (("--backend", backend), ("--table", layout)) if option[1] for word in option
    ]
    return ["--quick"] * quick + ["--counts"] * counts + [str(word) for word in valued]
