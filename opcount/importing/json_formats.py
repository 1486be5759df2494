"""The readers of zkalc, of Criterion's JSON messages and of Google Benchmark."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from opcount.errors import OpcountError, Position
from opcount.files.reading import Source
from opcount.importing.records import NANOSECOND, Benchmarks, Skipped, Timing, find_unit, to_decimal

Documents = list[tuple[dict[str, Any], Position]]

_DOCUMENT_START = re.compile(r'^[ \t]*(\{\s*("|\}|\Z)|\[\s*\{)', re.MULTILINE)
_RUN_SETTING = re.compile(r"/((min_time|min_warmup_time|iterations|repeats|threads):[\d.]+|\w+_time\b)")


def read_json(source: Source) -> Benchmarks | None:
    documents = list(_documents(source))
    if not documents:
        return None
    for format_name, reader in _READERS.items():
        if chosen := [entry for entry in documents if _format_of(entry[0]) == format_name]:
            try:
                return reader(chosen)
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                detail = f"the key {error} is missing" if isinstance(error, KeyError) else "a value is amiss"
                raise OpcountError(
                    f"this is not complete {format_name} output: {detail}",
                    source.position(),
                    "save the benchmark's output again, unedited",
                ) from error
    return None


def _format_of(document: dict[str, Any]) -> str | None:
    if "reason" in document:
        return "Criterion"
    if "benchmarks" in document:
        return "Google Benchmark"
    return "zkalc" if any(map(_is_zkalc_entry, document.values())) else None


def _documents(source: Source) -> Iterator[tuple[dict[str, Any], Position]]:
    """The JSON objects that start a line. A build tool's messages may lie between them."""
    offset, line = 0, 1
    while start := _DOCUMENT_START.search(source.text, offset):
        line += source.text.count("\n", offset, start.start())
        position = source.position(line)
        try:
            value, offset = _DECODER.raw_decode(source.text, start.start(1))
        except (ValueError, ArithmeticError, RecursionError) as error:
            if isinstance(error, json.JSONDecodeError):
                position = source.position(error.lineno, error.colno)
            raise OpcountError(
                f"the JSON is broken: {getattr(error, 'msg', error)}",
                position,
                "check that the benchmark finished and that the file is whole",
            ) from error
        line += source.text.count("\n", start.start(), offset)
        for document in value if isinstance(value, list) else [value]:
            if isinstance(document, dict):
                yield document, position


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping and mapping[key] != value:
            raise ValueError(f"the key '{key}' has two values")
        mapping[key] = value
    return mapping


_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_unique_keys)


def _is_zkalc_entry(entry: object) -> bool:
    return isinstance(entry, dict) and "results" in entry


def _read_zkalc(documents: Documents) -> Benchmarks:
    """zkalc states no unit: its figures are nanoseconds by definition."""
    timings, skipped = [], []
    for document, position in documents:
        for name, entry in document.items():
            if not _is_zkalc_entry(entry):
                skipped.append(Skipped(name, "it holds no results"))
                continue
            sizes, deviations = entry["range"], entry.get("stddev") or []
            if len(deviations) != len(sizes):
                deviations = [None] * len(sizes)
            seen: Counter[int] = Counter()
            for size, result, deviation in zip(sizes, entry["results"], deviations, strict=True):
                count = int(to_decimal(size, position))
                row = name if count == 1 and sizes[0] == sizes[-1] else f"{name}/{count}"
                # A repeated size is no second run: zkalc has merged the figures of two curves.
                seen[count] += 1
                row += f" #{seen[count]}" if seen[count] > 1 else ""
                spread = to_decimal(deviation, position) if deviation else None
                timings.append(Timing(row, to_decimal(result, position), NANOSECOND, position, spread))
    return Benchmarks("zkalc", tuple(timings), tuple(skipped))


def _read_criterion(documents: Documents) -> Benchmarks:
    timings = []
    for message, position in documents:
        if message["reason"] == "benchmark-complete":
            typical = message.get("typical") or message["mean"]
            value = to_decimal(typical["estimate"], position)
            deviation = None
            if "upper_bound" in typical:
                deviation = abs(to_decimal(typical["upper_bound"], position) - value)
            unit = find_unit(typical.get("unit") or message.get("unit", ""))
            timings.append(Timing(str(message["id"]), value, unit, position, deviation))
    return Benchmarks("Criterion", tuple(timings))


def _read_google(documents: Documents) -> Benchmarks:
    timings, skipped = [], []
    for document, position in documents:
        runs: dict[tuple[str, int], dict[str, list[Timing]]] = {}
        for entry in document["benchmarks"]:
            name = str(entry["name"])
            if entry.get("error_occurred") or entry.get("skipped"):
                skipped.append(Skipped(name, "the benchmark did not run"))
                continue
            aggregate = re.search(r"_(mean|median|stddev|cv|BigO|RMS)$", name)
            statistic = entry.get("aggregate_name") or (aggregate[1] if aggregate else "run")
            if statistic not in ("run", "median", "mean"):
                continue
            name = _RUN_SETTING.sub("", name.removesuffix(f"_{statistic}" if aggregate else ""))
            value, unit = to_decimal(entry["real_time"], position), find_unit(entry.get("time_unit", ""))
            threads = int(to_decimal(entry.get("threads", 1), position))
            # Older versions divide the real time among the threads, which each do whole operations.
            if threads > 1 and 2 * (busy := to_decimal(entry.get("cpu_time", 0), position)) > 3 * value:
                value = busy
            timing = Timing(name, value, unit, position, threads=threads)
            runs.setdefault((name, threads), {}).setdefault(statistic, []).append(timing)
        for found in runs.values():
            timings += found.get("median") or found.get("run") or found["mean"]
    date = documents[0][0].get("context", {}).get("date")
    return Benchmarks("Google Benchmark", tuple(timings), tuple(skipped), date=date and str(date))


_READERS = {"Google Benchmark": _read_google, "Criterion": _read_criterion, "zkalc": _read_zkalc}
