"""Power programs, run on integers."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opcount.curves.catalogue import find_curve
from opcount.curves.final_exponent import final_exponent
from opcount.curves.pairing_parts import miller_chain
from opcount.curves.power_programs import (
    Costs,
    Operation,
    Program,
    Value,
    assemble,
    exponent_of,
    signed_digits,
)

SEXTIC = Costs(square=0.45, compressed=0.3, decompression=0.6, inversion=1, frobenius=0.2)
P, K = 2**127 - 1, 6
UNITARY_ORDER = P**3 + 1

sparse_numbers = st.dictionaries(st.integers(0, 150), st.sampled_from([1, -1]), min_size=1, max_size=6).map(
    lambda digits: sum(digit << place for place, digit in digits.items())
)
exponents = sparse_numbers | st.integers(-(2**70), 2**70).filter(bool)


def run_on_registers(assembled):
    registers = [1] + [None] * (assembled["registers"] - 1)
    for operation, result, left, right, times in assembled["steps"]:
        if operation in (Operation.MUL, Operation.DIV):
            registers[result] = registers[left] + registers[right] * (1 if operation == Operation.MUL else -1)
        else:
            registers[result] = registers[left] * (P if operation == Operation.FROBENIUS else 2) ** times
    return registers[result]


@given(st.integers(1, 2**200), st.integers(1, 7))
def test_signed_digits_add_up(number, width):
    assert sum(digit << place for place, digit in enumerate(signed_digits(number, width))) == number


@settings(max_examples=60, deadline=None)
@given(st.lists(exponents, min_size=1, max_size=4))
def test_a_product_of_powers_has_its_exponent(coefficients):
    program = Program(K, SEXTIC)
    result = program.product((program.frobenius(Value(0), i), c) for i, c in enumerate(coefficients))
    expected = sum(c * P**i for i, c in enumerate(coefficients)) * result.sign
    steps = program.steps[: result.number]
    assert (exponent_of(steps, P, K) - expected) % UNITARY_ORDER == 0
    if steps:
        assert (run_on_registers(assemble(steps)) - expected) % UNITARY_ORDER == 0


@pytest.mark.parametrize(
    ("name", "power"),
    [
        ("BN254", 1),
        ("BLS12-381", 3),
        ("BLS24-315", 3),
        ("BLS42-687", 3),
        ("MNT4-298", 1),
        ("MNT6-298", 1),
        ("SW6", 1),
    ],
)
def test_the_documented_powers(name, power):
    assert final_exponent(find_curve(name)).power == power


@given(st.lists(st.integers(-(2**40), 2**40), min_size=1, max_size=4))
def test_a_miller_chain_follows_its_relation(relation):
    reached = [0] * (len(relation) + 1)
    for step in miller_chain([*relation, -1]):
        if step is None:
            reached = [2 * c for c in reached]
        else:
            reached[step[0]] += step[1]
    assert reached == [*relation, 0]
