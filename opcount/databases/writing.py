"""Writing a database in our YAML format."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

import yaml

from opcount.databases.records import FORMAT_VERSION, DatabaseRecord, Measured, MeasuredTable
from opcount.files.writing import write_atomically


class _Dumper(yaml.SafeDumper):
    """Writes the rows of tables on one line, and every other mapping as a block."""

    def mapping(self, entries: Mapping[object, object]) -> yaml.Node:
        is_row = all(isinstance(key, int) and not isinstance(value, dict) for key, value in entries.items())
        return self.represent_mapping("tag:yaml.org,2002:map", entries, flow_style=is_row)

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(dict, _Dumper.mapping)


def write_database(record: DatabaseRecord, path: str | Path) -> None:
    """Write `record` in one step, so that an interruption leaves the old file as it was."""
    write_atomically(path, database_text(record))


def database_text(record: DatabaseRecord) -> str:
    document = {
        "format": FORMAT_VERSION,
        **asdict(record.provenance),
        "unit": record.unit,
        "clock": record.clock_hz and f"{record.clock_hz / 1e9:.6g} GHz",
        "symmetric": record.symmetric,
        "constants": dict(record.constants),
        "prices": {name: _price(price) for name, price in record.prices.items()},
    }
    present = {key: value for key, value in document.items() if value}
    return yaml.dump(present, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)


def _price(price: Measured | MeasuredTable | str) -> object:
    if isinstance(price, str):
        return price
    if isinstance(price, Measured):
        value = _rounded(price.value)
        return f"{value} +- {_percent(price.spread)}" if price.spread else value
    table: dict[str, object] = {"table": _points(price.points)}
    if price.growth:
        table["growth"] = dict(price.growth)
    if price.spread:
        table["spread"] = _percent(price.spread)
    return table


def _points(points: Mapping[int, float | Mapping[int, float]]) -> dict[int, object]:
    return {
        argument: _points(cost) if isinstance(cost, Mapping) else _rounded(cost)
        for argument, cost in sorted(points.items())
    }


def _rounded(value: float) -> float:
    """Drops the noise of binary arithmetic, and keeps every digit that a benchmark prints."""
    rounded = float(f"{value:.12g}")
    return int(rounded) if rounded.is_integer() and rounded < 1e15 else rounded


def _percent(spread: float) -> str:
    return f"{round(spread * 100, 2):g}%"
