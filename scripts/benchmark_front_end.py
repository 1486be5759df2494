"""Time the commands that price schemes, start-up included, against their targets.

    python scripts/benchmark_front_end.py [--rounds 7] [--format markdown]

Each figure is the best of several interleaved runs, after one that warms the caches. The exit status is 1
if a target is missed.
"""

import argparse
import os
import subprocess
import sys
import time
from dataclasses import dataclass

from opcount.language.library import bundled_schemes
from opcount.reporting.studies.reading import bundled_studies
from opcount.reporting.tables import FORMATS, Table
from opcount.scheme import load_scheme

ONE_DATABASE = ["--pdb", "bd17-bn-128"]
PUBLISHED = ["--pdb", "bd17-*", "--pdb", "kiyo17-*", "--pdb", "rv15-*"]

# Two runs of the same command differ by about this factor.
NOISE = 1.05


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def run_once(arguments: list[str]) -> Usage:
    start = time.perf_counter()
    command = [sys.executable, "-m", "opcount", *arguments]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, resources = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed: opcount {' '.join(arguments)}")
    # The peak is in bytes on macOS, and in KiB elsewhere.
    return Usage(seconds, resources.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def best_of(rounds: int, commands: dict[str, list[str]]) -> dict[str, Usage]:
    runs = [{name: run_once(command) for name, command in commands.items()} for _ in range(rounds + 1)]
    return {name: min((run[name] for run in runs[1:]), key=lambda usage: usage.seconds) for name in commands}


def priceable_schemes() -> list[str]:
    """The library, but for the schemes that need a symmetric pairing, which no published database has."""
    schemes = {name: load_scheme(name) for name in bundled_schemes()}
    return [
        name
        for name, scheme in schemes.items()
        if not any(scheme.count_at(function, {}).symmetric_pairing for function in scheme.functions)
    ]


def measure(rounds: int) -> list[tuple[str, float, float]]:
    """Each figure's name, its value and its target."""
    library, estimate = priceable_schemes(), ["estimate", "ahnop"]
    quick = best_of(
        rounds,
        {
            "one": [*estimate, *ONE_DATABASE, "--set", "n=10"],
            "all": [*estimate, *PUBLISHED, "--set", "n=10"],
            "huge": [*estimate, *ONE_DATABASE, "--set", "n=1e9"],
        },
    )
    studies = {f"report {name}, s": ["report", name] for name in bundled_studies()}
    batches = {
        "sweep of 10,000 points, s": [
            "sweep",
            "ahnop",
            "-f",
            "verify",
            *ONE_DATABASE,
            "--over",
            "n=1..10000",
        ],
        f"{len(library)} schemes on all published databases, s": ["estimate", *library, *PUBLISHED],
    }
    slow = best_of(max(1, rounds // 3), batches | studies)
    return [
        ("warm estimate, s", quick["one"].seconds, 0.25),
        ("warm estimate, MB", quick["one"].megabytes, 100),
        ("14 databases against one", quick["all"].seconds / quick["one"].seconds, 2),
        ("n = 10^9 against n = 10", quick["huge"].seconds / quick["one"].seconds, NOISE),
        *((name, usage.seconds, 10 if name in studies else 2) for name, usage in slow.items()),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--format", choices=FORMATS, default="text")
    arguments = parser.parse_args()
    records = [
        {"figure": name, "measured": value, "at most": target, "met": value <= target}
        for name, value, target in measure(arguments.rounds)
    ]
    print(Table.of(records, list(records[0])).render(arguments.format), end="")
    return 0 if all(record["met"] for record in records) else 1


if __name__ == "__main__":
    sys.exit(main())
