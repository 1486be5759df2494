"""What can be timed. Each contestant prepares its own random inputs, numbered from 0."""

import random
import subprocess
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from opcount.curves.catalogue import find_curve
from opcount.kernel.machine import Machine, Tape

POOL = 1024

Job = Callable[[int], object]


class Contestant(Protocol):
    name: str
    operations: Collection[str]

    def time(self, operation: str, first: int, count: int) -> float:
        """Nanoseconds for the inputs from `first` on: the better of two runs, as the second is warm."""


class HarnessProcess:
    """A program that lists its operations, then answers each line `OPERATION FIRST COUNT` with a time."""

    def __init__(self, name: str, program: Path, *arguments: str) -> None:
        self.name = name
        command = [str(program), *arguments]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        assert process.stdin and process.stdout
        self._requests, self._answers = process.stdin, process.stdout
        self.operations: Collection[str] = self._answers.readline().split()
        if not self.operations:
            raise subprocess.CalledProcessError(process.wait(), command)

    def time(self, operation: str, first: int, count: int) -> float:
        print(operation, first, count, file=self._requests, flush=True)
        return float(self._answers.readline())

    def __del__(self) -> None:
        self._requests.close()


def better_of_two(run: Callable[[], object]) -> float:
    """Each run takes the less of wall time and CPU time: a busy host preempts long batches."""
    times = []
    for _ in range(2):
        cpu, wall = time.thread_time_ns(), time.perf_counter_ns()
        run()
        times += [time.perf_counter_ns() - wall, time.thread_time_ns() - cpu]
    return min(times)


class PythonLibrary:
    """A library behind a Python binding, whose overhead is under 1 % of these operations."""

    def __init__(self, name: str, jobs: Mapping[str, Job]) -> None:
        self.name = name
        self.operations: Collection[str] = jobs.keys()
        self._jobs = jobs

    def time(self, operation: str, first: int, count: int) -> float:
        job = self._jobs[operation]
        return better_of_two(lambda: [job(index % POOL) for index in range(first, first + count)])


class OurKernel:
    """Replays a tape, as `opcount measure` does."""

    name = "Opcount"

    def __init__(self, curve: str, backend: str | None) -> None:
        self.machine = Machine(find_curve(curve), backend, seed=1)
        self._jobs = (_residue_jobs if "RESIDUE" in self.machine.groups else _curve_jobs)(self.machine)
        self.operations: Collection[str] = self._jobs.keys()
        self._tapes: dict[tuple[str, int, int], Tape] = {}

    def time(self, operation: str, first: int, count: int) -> float:
        key = (operation, first, count)
        if key not in self._tapes:
            self._tapes[key] = self.machine.tape()
            with self.machine.recording(self._tapes[key]):
                for index in range(first, first + count):
                    self._jobs[operation](index % POOL)
        return better_of_two(self._tapes[key].replay)


def exponents(bits: int) -> Sequence[int]:
    generator = random.Random(bits)
    return [generator.getrandbits(bits) | 1 << (bits - 1) for _ in range(POOL)]


def modexp_jobs(bits: int, make: Callable[[Sequence[int]], Job]) -> dict[str, Job]:
    return {"modexp": make(exponents(bits)), "modexp_256": make(exponents(256))}


def _residue_jobs(machine: Machine) -> dict[str, Job]:
    group = machine.group("RESIDUE")

    def make(powers: Sequence[int]) -> Job:
        return lambda i: group.bitexp([group.generator], [machine.bigints.constant(powers[i])])

    return modexp_jobs(8 * group.bytes, make)


def _curve_jobs(machine: Machine) -> dict[str, Job]:
    first = machine.group("GROUP1")
    scalars = [machine.scalars.random() for _ in range(POOL)]
    table = first.table_setup(first.generator)
    points = [first.fixed_batch([table], [machine.scalars.random()]) for _ in range(POOL)]
    jobs: dict[str, Job] = {
        "g1_pow": lambda i: first.pow(points[0], scalars[i]),
        "g1_pow_fixed": lambda i: first.fixed_batch([table], [scalars[i]]),
        "g1_msm_1024": lambda _: first.batch(points, scalars),
        "hash_to_g1": lambda i: first.hash(machine.strings.constant(i.to_bytes(16))),
    }
    if "TARGET" not in machine.groups:
        return jobs
    second, target, pairings = machine.group("GROUP2"), machine.group("TARGET"), machine.pairings
    pairs = [(point, second.random()) for point in points[:10]]
    miller_value, element = pairings.miller_loop(pairs[:1]), pairings.product(pairs[:1])
    return jobs | {
        "g2_pow": lambda i: second.pow(pairs[0][1], scalars[i]),
        "gt_pow": lambda i: target.pow(element, scalars[i]),
        "miller_loop": lambda _: pairings.miller_loop(pairs[:1]),
        "final_exp": lambda _: pairings.final_exponentiation(miller_value),
        "pairing": lambda _: pairings.product(pairs[:1]),
        "pairing_product_10": lambda _: pairings.product(pairs),
    }
