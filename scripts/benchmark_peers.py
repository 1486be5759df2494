"""Time the kernel beside the fastest libraries, interleaved on one core, and print the ratios.

The first run builds the peers, which needs Go, Rust, pip and the network. A peer that cannot be built is
named and left out. Example: python scripts/benchmark_peers.py bn254 rsa-3072 --seconds 1
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence

from peers.contestants import Contestant, OurKernel
from peers.libraries import PEERS

from opcount.kernel.backends import available_backends

CURVES = ("bn254", "bls12-381", "bls12-377", "bls24-315", "bw6-761", "mnt4-753", "ed25519", "rsa-3072")

OPERATIONS = {
    "g1_pow": "G1 power",
    "g1_pow_fixed": "G1 power, fixed base",
    "g2_pow": "G2 power",
    "gt_pow": "GT power",
    "pairing": "pairing",
    "pairing_product_10": "product of 10",
    "g1_msm_1024": "1024 bases in G1",
    "modexp": "full exponent",
    "modexp_256": "256-bit exponent",
}
PARTS = {"miller_loop": "Miller loop", "final_exp": "final exponentiation", "hash_to_g1": "hash to G1"}

# Exponents differ in cost, so a figure is the mean over this many sets of inputs of each set's minimum.
INPUT_SETS = 4
BATCH_NANOSECONDS = 200_000


def race(contestants: Sequence[Contestant], operation: str, seconds: float) -> list[float]:
    """Each contestant's nanoseconds. They take turns, so that the host's drift hits all alike."""
    count = math.ceil(BATCH_NANOSECONDS / contestants[0].time(operation, 0, 1))
    sets = (
        INPUT_SETS if operation.endswith(("pow", "fixed")) or operation.startswith(("modexp", "hash")) else 1
    )
    minima = [[math.inf] * sets for _ in contestants]
    deadline, rounds = time.monotonic() + seconds, 0
    while rounds < max(sets, 2) or time.monotonic() < deadline:
        index = rounds % sets
        for contestant, best in zip(contestants, minima, strict=True):
            best[index] = min(best[index], contestant.time(operation, index * count, count))
        rounds += 1
    return [statistics.mean(best) / count for best in minima]


def started_peers(curve: str) -> Iterator[Contestant]:
    for start in PEERS[curve]:
        try:
            yield start(curve)
        except (OSError, ImportError, subprocess.CalledProcessError) as failure:
            print(f"{curve}: a peer is left out: {failure}", file=sys.stderr)


def rows(curve: str, peers: Sequence[Contestant], arguments: argparse.Namespace) -> Iterator[str]:
    ours = OurKernel(curve, arguments.backend)
    for operation, title in (OPERATIONS | PARTS if arguments.parts else OPERATIONS).items():
        rivals = [peer for peer in peers if operation in peer.operations]
        if rivals:
            our_time, *times = race([ours, *rivals], operation, arguments.seconds)
            best = min(times)
            figures = f"{our_time / 1000:,.1f} | {best / 1000:,.1f} | {rivals[times.index(best)].name}"
            yield f"| {ours.machine.spec.name} | {title} | {figures} | {our_time / best:.2f} |"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curves", nargs="*", type=str.lower, help=f"any of {', '.join(PEERS)}")
    parser.add_argument("--seconds", type=float, default=4, help="for each operation (default: 4)")
    parser.add_argument("--backend", choices=available_backends(), default=available_backends()[-1])
    parser.add_argument("--parts", action="store_true", help="also time hashing and a pairing's halves")
    arguments = parser.parse_args()
    for curve in set(arguments.curves) - set(PEERS):
        parser.error(f"no peer has {curve}; choose from {', '.join(PEERS)}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if hasattr(os, "sched_setaffinity"):  # The peers inherit this core.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"Back end: {arguments.backend}\n")
    print("| Curve | Operation | Opcount, µs | Fastest peer, µs | Peer | Ratio |\n|---|---|--:|--:|---|--:|")
    complete = True
    for curve in arguments.curves or CURVES:
        peers = list(started_peers(curve))
        complete &= len(peers) == len(PEERS[curve])
        for row in rows(curve, peers, arguments):
            print(row, flush=True)
    return 0 if complete else 1


if __name__ == "__main__":
    sys.exit(main())
