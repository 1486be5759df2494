"""Every file of known answers, through the public interface."""

import json
from pathlib import Path

import pytest

from opcount.kernel.backends import available_backends
from opcount.kernel.curve import load_curve
from opcount.kernel.modular import modexp

FILES = sorted((Path(__file__).resolve().parents[3] / "shared/data/vectors").glob("*.json"))


def numbers(text):
    return [numbers(item) for item in text] if isinstance(text, list) else int(text, 16)


def coordinates(point):
    return point and (numbers(point["x"]), numbers(point["y"]))


def point(curve, group, given):
    generator, make = (curve.g1, curve.point1) if group == "g1" else (curve.g2, curve.point2)
    return make(*coordinates(given)) if given else generator**0


def check_group_operation(curve, vectors, case):
    group, operation = vectors["operation"].split("_")
    if operation == "add":
        result = point(curve, group, case["a"]) * point(curve, group, case["b"])
    elif operation == "mul":
        result = point(curve, group, case["point"]) ** numbers(case["scalar"])
    else:
        bases = [point(curve, group, term["point"]) for term in case["terms"]]
        result = curve.multi_exp(bases, [numbers(term["scalar"]) for term in case["terms"]])
    assert result.coordinates() == coordinates(case["expected"])


def check_pairing_product(curve, _vectors, case):
    pairs = [(point(curve, "g1", pair["g1"]), point(curve, "g2", pair["g2"])) for pair in case["pairs"]]
    assert curve.pairing_product(pairs).is_identity == case["expected"]


def check_pairing(curve, _vectors, case):
    pair = (
        (point(curve, "g1", case["g1"]), point(curve, "g2", case["g2"]))
        if "g1" in case
        else (curve.g1, curve.g2)
    )
    assert curve.pairing(*pair).coordinates() == numbers(case["expected"])


def check_hash(curve, vectors, case):
    to_curve = curve.hash_to_g1 if vectors["suite"].endswith("_RO_") else curve.encode_to_g1
    assert to_curve(case["msg"], vectors["dst"]).coordinates() == coordinates(case["expected"])


CHECKS = {
    "pairing": check_pairing,
    "pairing_of_generators": check_pairing,
    "pairing_check": check_pairing_product,
    "hash_to_g1": check_hash,
}


@pytest.mark.parametrize("backend", available_backends())
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_known_answers(path, backend):
    vectors = json.loads(path.read_bytes())
    assert vectors["cases"]
    for case in vectors["cases"]:
        if vectors["operation"] == "modexp":
            operands = numbers([case["base"], case["exponent"], case["modulus"]])
            assert modexp(*operands, backend=backend) == numbers(case["expected"])
        else:
            curve = load_curve(vectors.get("curve", case["name"]), backend)
            CHECKS.get(vectors["operation"], check_group_operation)(curve, vectors, case)
