import math
import random

import pytest
from support.machines import BACKENDS, awkward_numbers, machine

from opcount.errors import OpcountError
from opcount.kernel.groups import TableLayout
from opcount.kernel.modular import modexp

# Either side of each boundary of limbs, blocks of limbs, digits and vectors.
LENGTHS = [
    2,
    63,
    64,
    65,
    255,
    833,
    1023,
    1024,
    1025,
    1246,
    1247,
    1400,
    1600,
    2048,
    2078,
    2400,
    2900,
    3072,
    3073,
]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("bits", [*LENGTHS, 4096, 5000, 6600, 8191, 8192])
def test_modexp_matches_python(backend, bits):
    generator = random.Random(bits)
    moduli = [2**bits - 1, 2 ** (bits - 1), generator.getrandbits(bits), *awkward_numbers(generator, bits, 2)]
    for modulus in (number | 1 | 1 << (bits - 1) for number in moduli[:: 1 + bits // 2500]):
        for base in (0, modulus - 1, -generator.getrandbits(2 * bits), *awkward_numbers(generator, bits, 1)):
            for exponent in (0, generator.getrandbits(12), -3):
                if exponent >= 0 or math.gcd(base, modulus) == 1:
                    assert modexp(base, exponent, modulus, backend=backend) == pow(base, exponent, modulus)
                else:
                    with pytest.raises(OpcountError, match="no inverse"):
                        modexp(base, exponent, modulus, backend=backend)


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_exponent_may_be_far_longer_than_the_modulus(backend):
    modulus, exponent = 3**600, 7**4000
    assert modexp(2, exponent, modulus, backend=backend) == pow(2, exponent, modulus)


def test_everything_is_zero_modulo_one():
    assert modexp(5, 0, 1) == 0


@pytest.mark.parametrize(
    "arguments",
    [(2, 3, 10), (2, 3, 0), (2, 3, -7), (2, 3, 2**8192 + 1), (2.0, 3, 7), (2, "3", 7), (2, 3, None)],
)
def test_modexp_refuses_bad_arguments(arguments):
    with pytest.raises(OpcountError, match="must be"):
        modexp(*arguments)


def expected_product(m, bases, exponents):
    group, modulus = m.group("RESIDUE"), m.spec.modulus
    product = 1
    for base, exponent in zip(bases, exponents, strict=True):
        product = product * pow(group.coefficients(base)[0], exponent, modulus) % modulus
    return [product]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(("count", "bits"), [(0, 0), (1, 1), (2, 1100), (7, 90), (400, 24)])
def test_products_of_powers_match_python(backend, count, bits):
    m, generator = machine("rsa-1024", backend), random.Random(count)
    group = m.group("RESIDUE")
    bases = [group.random() for _ in range(count)]
    exponents = [generator.choice([1, -1]) * generator.getrandbits(bits >> i % 3) for i in range(count)]
    product = group.bitexp(bases, [m.bigints.constant(exponent) for exponent in exponents])
    assert group.coefficients(product) == expected_product(m, bases, exponents)


@pytest.mark.parametrize("backend", BACKENDS)
def test_tables_of_any_layout_take_exponents_of_any_length(backend):
    m = machine("rsa-1024", backend)
    group = m.group("RESIDUE")
    layouts = [TableLayout(), TableLayout(1, 1), TableLayout(5, 3)]
    bases = [group.random() for _ in layouts]
    tables = [group.table_setup(base, 120, layout) for base, layout in zip(bases, layouts, strict=True)]
    for exponents in ([0, 0, 0], [2**120 - 1, -(2**120), 1], [-(3**200), 5**90, -(7**20)]):
        product = group.fixed_bitexp(tables, [m.bigints.constant(exponent) for exponent in exponents])
        assert group.coefficients(product) == expected_product(m, bases, exponents)


def test_scalar_exponents_obey_the_group_laws():
    m = machine("rsa-512")
    group, scalars = m.group("RESIDUE"), m.scalars
    for base in (group.generator, group.random(), group.hash(m.strings.constant(b"m"))):
        a, b = scalars.random(), scalars.random()
        assert group.eq(group.pow(group.pow(base, a), b), group.pow(base, scalars.mul(a, b)))
        assert group.eq(
            group.fixed_batch([group.table_setup(base)], [scalars.neg(a)]), group.inv(group.pow(base, a))
        )
        assert group.eq(group.div(group.square(base), base), group.mul(base, group.identity))
        assert group.eq(group.decompress(group.compress(base)), base)


def test_a_factor_of_the_modulus_is_outside_the_group():
    m = machine("rsa-512")
    group = m.group("RESIDUE")
    factor = group.constant([m.spec.factors[0]])
    assert group.in_subgroup(group.generator) and not group.in_subgroup(factor)
    with pytest.raises(OpcountError, match="no inverse"):
        group.inv(factor)
    with pytest.raises(OpcountError, match="below the modulus"):
        group.decompress(m.strings.constant(b"\xff" * group.bytes))
