"""The readers of what Go, Criterion, RELIC, mcl and OpenSSL print."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from opcount.errors import OpcountError, Position
from opcount.files.reading import Source
from opcount.importing.curve_names import find_label
from opcount.importing.records import NANOSECOND, Benchmarks, Skipped, Timing, find_unit, to_decimal

_NUMBER = r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_LONGEST_LINE = 1000


def _lines(source: Source) -> Iterator[tuple[str, Position]]:
    """Each line with single spaces. A very long one is a compiler's command, never a result."""
    for number, line in enumerate(source.lines, 1):
        if len(line) <= _LONGEST_LINE and (text := " ".join(_COLOUR.sub("", line).split())):
            yield text, source.position(number)


def _timing(name: str, value: str, unit: str, position: Position, label: str | None = None) -> Timing:
    return Timing(name, to_decimal(value, position), find_unit(unit), position, label=label)


def _read_go(source: Source) -> Benchmarks:
    timings, package, cpu, pending = [], "", None, ""
    for line, position in _lines(source):
        if line.startswith("pkg: "):
            package = line.removeprefix("pkg: ")
        elif line.startswith("cpu: "):
            cpu = line.removeprefix("cpu: ")
        elif line.startswith("Benchmark"):
            pending = line.split()[0].removeprefix("Benchmark").lstrip("_")
        # A benchmark that logs prints its figures on a later line than its name.
        if pending and (found := re.match(rf"(?:Benchmark\S+ )?\d+ ({_NUMBER}) ns/op", line)):
            field = package.rpartition("/")[2]
            timing = _timing(pending, found[1], "ns", position, find_label(package))
            timings.append(replace(timing, scope=field if field in ("fp", "fr") else "", package=package))
            pending = ""
    return Benchmarks("go test -bench", tuple(_split_processor_counts(timings)), cpu=cpu)


def _split_processor_counts(timings: list[Timing]) -> Iterator[Timing]:
    """Go appends `-N` on N > 1 processors, so on one the end of `MSM/size-1024` is part of the name."""
    suffixes = [re.fullmatch(r"(.+)-([1-9]\d{0,3})", timing.name) for timing in timings]
    names = {timing.name for timing in timings}
    endings = [suffix[2] for suffix in suffixes if suffix]
    is_common = len(endings) == len(timings) and len(set(endings)) == 1
    top_level = {suffix[2] for suffix in suffixes if suffix and "/" not in suffix[1]}
    for timing, suffix in zip(timings, suffixes, strict=True):
        is_count = suffix and (is_common or suffix[1] in names or suffix[2] in top_level)
        if suffix and is_count and find_label(timing.name) == find_label(suffix[1]):
            yield replace(timing, name=suffix[1], threads=int(suffix[2]))
        else:
            yield replace(timing, threads=1)


def _read_criterion(source: Source) -> Benchmarks:
    figure = rf"({_NUMBER}) ([^\s\]]+)"
    timings, previous = [], ""
    for line, position in _lines(source):
        if found := re.fullmatch(rf"(.*?) ?time: \[{figure} {figure} {figure}\]", line):
            timings.append(_timing(found[1] or previous, found[4], found[5], position))
        elif found := re.match(r"test (.+) \.\.\. bench: (\d[\d,]*(?:\.\d+)?) (\S+)/iter", line):
            timings.append(_timing(found[1], found[2].replace(",", ""), found[3], position))
        previous = line
    return Benchmarks("Criterion", tuple(timings))


def _read_relic(source: Source) -> Benchmarks:
    timings, label = [], None
    for line, position in _lines(source):
        if found := re.match(r"(?:-- )?Curve ([\w-]+):?$", line):
            label = found[1]
        elif found := re.match(rf"BENCH: (.*\S) ?= ({_NUMBER}) ?(\S*)", line):
            timings.append(_timing(found[1], found[2], found[3], position, label))
    return Benchmarks("RELIC", tuple(timings))


_MCL_FIGURE = re.compile(rf" ({_NUMBER}) ?([KMG]?clk|[num]?sec)\b")
_MCL_ROW = re.compile(rf"([A-Za-z][\w:=() ]*?)((?:{_MCL_FIGURE.pattern})+)")


def _read_mcl(source: Source) -> Benchmarks:
    """One run has a column under each `curve=NAME`; a table has a column for each curve in its header."""
    rows: list[tuple[str, list[tuple[str, str]], list[str], Position]] = []
    labels: list[str] = []
    cpu = None
    for line, position in _lines(source):
        if found := _MCL_ROW.fullmatch(line):
            rows.append((found[1], _MCL_FIGURE.findall(found[2]), labels, position))
        elif found := re.search(r"\bcurve ?= ?([A-Za-z][\w-]*)", line):
            labels = [found[1]]
        elif all(map(find_label, line.split())):
            labels = line.split()
        elif "GHz" in line:
            cpu = line
    if not any(re.search(r"::|millerLoop|finalExp|hashAndMapTo", name) for name, *_ in rows):
        return Benchmarks("mcl", ())
    timings = []
    for name, figures, columns, position in rows:
        if len(figures) != max(len(columns), 1):
            raise OpcountError(
                f"this row has {len(figures)} figures under a header of {len(columns)} curves",
                position,
                "name each column's curve on a line above the table, and fill every column",
            )
        for column, (value, unit) in enumerate(figures):
            timings.append(_timing(name, value, unit, position, columns[column] if columns else None))
    return Benchmarks("mcl", tuple(timings), cpu=cpu)


_OPENSSL_ROW = re.compile(rf"(.+?)((?: {_NUMBER}s)+)((?: {_NUMBER})+)")
_OPENSSL_DIGEST = re.compile(r"(\S.*?)((?: \d+\.\d+k?)+)")


def _read_openssl(source: Source) -> Benchmarks:
    """Only the rates are used: the seconds are rounded to four places, and often to nothing."""
    rates: list[tuple[str, Decimal, Position]] = []
    columns: list[str] = []
    lengths: list[int] = []
    processes = 1
    for line, position in _lines(source):
        if forked := re.match(r"Forked child (\d{1,5})$", line):
            processes = max(processes, int(forked[1]) + 1)
        elif re.fullmatch(r"[a-z./ ]+/s", line):
            columns, lengths = re.findall(r"([a-z]+)\.?/s", line), []
        elif re.fullmatch(r"type( \d{1,9} bytes)+", line):
            columns, lengths = [], [int(length) for length in re.findall(r"\d+", line)]
        elif columns and (found := _OPENSSL_ROW.fullmatch(line)):
            name = re.sub(r"^\d+ bits? ", "", found[1])
            for column, rate in zip(columns, found[3].split(), strict=False):
                rates.append((f"{name} {column}".removesuffix(" op"), to_decimal(rate, position), position))
        elif lengths and (found := _OPENSSL_DIGEST.fullmatch(line)):
            for length, rate in zip(lengths, found[2].split(), strict=False):
                throughput = to_decimal(rate.replace("k", "e3"), position)
                rates.append((f"{found[1]}/{length}", throughput / max(length, 1), position))
    # With -multi the rates are summed over the processes, which each do whole operations.
    timings = tuple(
        Timing(name, 10**9 * processes / rate, NANOSECOND, position, label=_bracketed(name), threads=1)
        for name, rate, position in rates
        if rate
    )
    skipped = tuple(Skipped(name, "its rate is zero") for name, rate, _ in rates if not rate)
    return Benchmarks("openssl speed", timings, skipped)


def _bracketed(name: str) -> str | None:
    found = re.search(r"\((\w+)\)", name)
    return found[1] if found else None


TEXT_READERS: tuple[Callable[[Source], Benchmarks], ...] = (
    _read_go,
    _read_criterion,
    _read_relic,
    _read_openssl,
    _read_mcl,
)
