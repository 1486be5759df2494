"""Whatever Python hands to the extension, it answers or raises; the sanitizing build watches its memory."""

import contextlib
import itertools
import random
import re
import signal

import pytest

from opcount import _kernel
from opcount.curves.catalogue import find_curve
from opcount.errors import OpcountError
from opcount.kernel.backends import available_backends
from opcount.kernel.descriptor import describe

NUMBERS = [0, 0, 1, 2, 3, 4, 8, 33, 2**31, 2**63 - 1]


def new_kernel(name):
    return _kernel.Kernel(describe(find_curve(name)), available_backends()[-1])


def refusal(kernel, *arguments):
    with pytest.raises(OpcountError) as raised:
        kernel.call(*arguments)
    return raised.value.diagnostic.message


def test_arguments_are_checked_against_the_signature():
    kernel = new_kernel("rsa-512")
    one, foreign = kernel.bigint(1), new_kernel("rsa-512").bigint(1)
    assert refusal(kernel) == refusal(kernel, 5) == "name an instruction first"
    assert refusal(kernel, "pairing_setup") == "this curve has no operation pairing_setup"
    assert refusal(kernel, "BIGINT_add", one) == "BIGINT_add takes 2 arguments"
    assert refusal(kernel, "BIGINT_add", one, 1) == "BIGINT_add takes BIGINT, not <class 'int'>"
    assert refusal(kernel, "INTEGER_lift", one) == "INTEGER_lift takes INTEGER, not BIGINT"
    assert refusal(kernel, "BIGINT_neg", foreign) == "BIGINT_neg was given a value of another curve"
    assert refusal(kernel, "hash", one) == "hash takes a list of BYTES"
    assert refusal(kernel, "hash", [kernel.bytes(b""), one]) == "hash takes BYTES, not BIGINT"
    for number in (-1, 2**63, 1.0, None):
        assert "whole number" in refusal(kernel, "random_bytes", number)


def test_values_come_only_from_a_kernel():
    kernel = new_kernel("rsa-512")
    for attempt in (_kernel.Value, _kernel.Tape, lambda: _kernel.Kernel([], "portable")):
        with pytest.raises(TypeError):
            attempt()
    for attempt in (
        lambda: int(kernel.bytes(b"1")),
        lambda: bytes(kernel.bigint(1)),
        lambda: kernel.bigint("1"),
    ):
        with pytest.raises(OpcountError, match="expected"):
            attempt()


@pytest.mark.parametrize(
    "part",
    [
        None,
        {},
        {"type": "no such type"},
        {"type": "scalars"},
        *({"type": "scalars", "modulus": modulus} for modulus in ("7", [7], 0, 1, 8, -7, 2**8192 + 1)),
        {"type": "residues", "modulus": 15, "squarings": 0},
    ],
)
def test_a_bad_descriptor_is_refused(part):
    with pytest.raises(OpcountError, match="cannot take the part 'X'"):
        _kernel.Kernel({"X": part}, "portable")


def signature(kernel, instruction, samples):
    """The kinds of an instruction's arguments, learnt from its complaints. None if a kind is not at hand."""
    arity = int(re.search(r"takes (\d)", refusal(kernel, instruction, *[None] * 9))[1])
    kinds = []
    while len(kinds) < arity:
        known = [0 if kind == "int" else [] if kind[-1] == "*" else samples[kind][0] for kind in kinds]
        complaint = refusal(kernel, instruction, *known, *[None] * (arity - len(kinds)))
        listed, kind = re.search(r"takes (a list of )?(\w+)", complaint).groups()
        if kind != "a" and kind not in samples:
            return None
        kinds.append("int" if kind == "a" else f"{kind}*" if listed else kind)
    return kinds


@pytest.mark.parametrize("name", ["bn254", "mnt4-298", "composite-128", "te127", "p-256", "rsa-512"])
def test_every_instruction_survives_any_operands_of_the_right_kinds(name):
    kernel, generator = new_kernel(name), random.Random(name)
    samples = {
        "BIGINT": [kernel.bigint(n) for n in (0, 1, -1, 2, 2**64, -(3**90), 2**256 - 1, 7**200)],
        "BYTES": [kernel.bytes(bytes([b]) * n) for b in (0, 0x80, 255) for n in (0, 1, 16, 32, 33, 64, 300)],
    }

    def draw(kind, length):
        if kind == "int":
            return generator.choice(NUMBERS)
        if kind[-1] == "*":
            return generator.choices(samples[kind[:-1]], k=generator.choice([length] * 7 + [0]))
        return generator.choice(samples[kind])

    tape, tried = kernel.tape(), set()
    for length, instruction in itertools.product([1, 2, 4, 1, 0, 12, 2, 3] * 3, kernel.instructions()):
        kinds = signature(kernel, instruction, samples)
        with contextlib.suppress(OpcountError):
            if kinds is not None:
                tried.add(instruction)
                result = tape.call(instruction, *(draw(kind, length) for kind in kinds))
                for value in result[:2] if isinstance(result, tuple) else [result]:
                    if isinstance(value, _kernel.Value) and (value.kind != "BIGINT" or value.size < 100):
                        samples.setdefault(value.kind, []).append(value)
    assert tried == set(kernel.instructions())
    assert tape.replay() > 0


def test_a_signal_ends_a_long_operation_and_its_handler_cannot_reenter():
    kernel = new_kernel("rsa-512")

    def handler(*_):
        raise KeyboardInterrupt(refusal(kernel, "nothing"))

    endless = [kernel.bigint(number) for number in (3, 1 << 10**8, 2**8192 - 1)]
    previous = signal.signal(signal.SIGVTALRM, handler)
    try:
        with pytest.raises(KeyboardInterrupt, match="in the middle of another operation"):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
            kernel.call("modexp", *endless)
    finally:
        signal.signal(signal.SIGVTALRM, previous)
    assert int(kernel.call("BIGINT_neg", endless[0])) == -3
