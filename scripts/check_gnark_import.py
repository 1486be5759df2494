"""Estimate Groth16 verification from gnark-crypto's own benchmarks, and time it in gnark-crypto.

Needs Go. The two sets of benchmarks take turns, on one thread, and the round of median error is shown.
Exits with status 1 if the estimate is off by more than 10 %.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from opcount import import_benchmarks, load_database, load_scheme

PACKAGE = "github.com/consensys/gnark-crypto/ecc/bls12-381"
LIBRARY_BENCHMARKS = (
    "^Benchmark(Pairing|MillerLoop|FinalExponentiation|G1JacAdd)$",
    "^BenchmarkMultiPair$/^(2|4|8)_pairs$",
    "^BenchmarkG1JacScalarMultiplicationMethod$/^scalarwidth=248$",
)
TOLERANCE = 0.10


def build(folder: Path) -> None:
    """The library's test binary, which holds its benchmarks, and that of our verifier."""
    shutil.copytree(Path(__file__).parent / "peers" / "gnark", folder, dirs_exist_ok=True)
    for binary, package in (("library.test", PACKAGE), ("verifier.test", ".")):
        subprocess.run(["go", "test", "-mod=mod", "-c", "-o", binary, package], cwd=folder, check=True)


def benchmark(binary: Path, pattern: str) -> str:
    flags = ["-test.run=^$", f"-test.bench={pattern}", "-test.cpu=1", "-test.benchtime=10ms"]
    return subprocess.run([binary, *flags], capture_output=True, text=True, check=True).stdout


def one_round(folder: Path) -> tuple[float, float]:
    """The measured and the estimated time, taken close together so that the machine's drift cancels."""
    library = "".join(benchmark(folder / "library.test", pattern) for pattern in LIBRARY_BENCHMARKS)
    (measured,) = re.findall(r"([\d.]+) ns/op", benchmark(folder / "verifier.test", "Groth16"))
    (folder / "bench.txt").write_text(library)
    import_benchmarks(folder / "bench.txt").save(folder / "gnark.yaml")
    estimate = load_scheme("groth16").estimate("verify", load_database(folder / "gnark.yaml"), l=2)
    return float(measured), estimate.cost


def compare(folder: Path, rounds: int) -> float:
    """The estimate's error, relative to the real time."""
    results = sorted((one_round(folder) for _ in range(rounds)), key=lambda times: times[1] / times[0])
    measured, estimated = results[len(results) // 2]
    error = (measured - estimated) / measured
    print(f"measured {measured / 1e6:.3f} ms, estimated {estimated / 1e6:.3f} ms, error {error:+.1%}")
    return error


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=41)
    parser.add_argument("--build-in", type=Path, help="a folder that keeps the binaries between runs")
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = (arguments.build_in or Path(scratch)).resolve()
        if not (folder / "verifier.test").exists():
            build(folder)
        return int(abs(compare(folder, arguments.rounds)) > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
