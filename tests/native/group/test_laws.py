from contextlib import suppress
from dataclasses import replace
from itertools import islice

import pytest
from support.groups import EVERY_CURVE, EdwardsOracle, Subject, cases, spec_of

from opcount.curves.pari import pari
from opcount.errors import OpcountError
from opcount.kernel.machine import Machine


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_the_law_agrees_with_the_oracle(case):
    s = Subject(case)
    group, flat = s.group, s.group.coefficients
    exponent = s.random.getrandbits(70)
    a, b = s.plain(group.generator, -exponent), s.power(5)
    assert flat(a) == s.oracle.pow(flat(group.generator), -exponent)
    assert flat(group.mul(a, b)) == s.oracle.mul(flat(a), flat(b))
    assert flat(group.square(a)) == s.oracle.mul(flat(a), flat(a))
    assert group.eq(group.div(group.mul(a, b), b), a)
    assert group.eq(s.plain(group.generator, s.r), group.identity)


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_the_identity_and_equal_and_opposite_operands(case):
    s = Subject(case)
    group, one = s.group, s.group.identity
    a = s.power(7)
    same = group.constant(group.coefficients(a))  # in other projective coordinates
    assert group.eq(a, same)
    assert group.eq(group.mul(a, same), group.square(a))
    assert group.eq(group.mul(a, group.inv(same)), one)
    assert group.eq(group.mul(a, one), a)
    assert group.eq(group.mul(one, a), a)
    assert all(group.eq(each, one) for each in (group.square(one), group.inv(one), group.mul(one, one)))
    assert not any(group.eq(a, other) or group.eq(other, a) for other in (one, group.inv(a), s.power(8)))


def some_point(s):
    """One byte of the generator's encoding, changed. PARI's square roots are slow in the large fields."""
    encoding = bytearray(bytes(s.group.compress(s.group.generator)))
    while True:
        position = len(encoding) // 2
        encoding[position] = (encoding[position] + 1) % 256
        with suppress(OpcountError):
            return s.group.decompress(s.machine.strings.constant(bytes(encoding)))


@pytest.mark.parametrize("case", cases(EVERY_CURVE, curves_only=True))
def test_points_outside_the_subgroup(case):
    s = Subject(case)
    group = s.group
    assert group.in_subgroup(s.power(3))
    assert group.in_subgroup(group.identity)
    point = some_point(s)
    flat = group.coefficients(point)
    assert group.coefficients(s.plain(point, -12345)) == s.oracle.pow(flat, -12345)
    assert group.in_subgroup(point) == group.eq(s.plain(point, s.r), group.identity)


@pytest.mark.parametrize(
    "case", cases(["bn254", "bls12-381", "bls12-377", "bw6-761", "mnt6-298", "ed25519"], curves_only=True)
)
def test_a_component_of_small_order_is_noticed(case):
    s = Subject(case)
    order = s.oracle.cofactor * s.r
    for prime in map(int, pari().primes([2, 20_000])):
        if order % prime:
            continue
        part = prime ** int(pari().valuation(order, prime))
        torsion = (s.plain(s.group.constant(flat), order // part) for flat in s.oracle.points())
        small = next(each for each in torsion if not s.group.eq(each, s.group.identity))
        assert not s.group.in_subgroup(small)
        assert not s.group.in_subgroup(s.group.mul(small, s.group.generator))
    assert s.group.in_subgroup(s.group.generator)


@pytest.mark.parametrize("case", cases(["toy-bls12", "toy-quartic", "toy-composite"], curves_only=True))
def test_toy_curves_point_by_point(case):
    s = Subject(case)
    for flat in islice(s.oracle.points(), 400):
        point, exponent = s.group.constant(flat), s.random.getrandbits(80)
        assert s.group.in_subgroup(point) == (s.oracle.pow(flat, s.r) == [])
        assert s.group.coefficients(s.plain(point, exponent)) == s.oracle.pow(flat, exponent)


@pytest.mark.parametrize("name", ["bn254", "bls12-381", "mnt6-298", "bw6-761", "toy-bls12", "toy-composite"])
def test_cyclotomic_elements_outside_the_target_group(name):
    s = Subject((name, "TARGET"))
    p, k = s.spec.p, s.spec.pairing.embedding_degree
    order = int(pari().polcyclo(k, p))
    flat = s.oracle.pow([s.random.randrange(p) for _ in range(k)], (p**k - 1) // order)
    assert s.group.in_subgroup(s.group.constant(s.oracle.pow(flat, order // s.r)))
    assert not s.group.in_subgroup(s.group.constant(flat))
    for prime in (each for each in map(int, pari().primes([2, 20_000])) if order // s.r % each == 0):
        small = s.group.constant(s.oracle.pow(flat, order // prime))
        assert s.group.in_subgroup(s.group.mul(small, s.group.generator)) == s.group.eq(
            small, s.group.identity
        )


@pytest.mark.parametrize("case", cases(["bn254", "te127"]))
def test_coordinates_of_no_element_are_refused(case):
    group = Subject(case).group
    flat = group.coefficients(group.generator)
    for wrong in ([flat[0] + 1, *flat[1:]], [0] * len(flat), flat[1:], [*flat, 1]):
        with pytest.raises(OpcountError):
            group.constant(wrong)


def test_an_edwards_curve_whose_a_is_not_minus_one():
    te127 = spec_of("te127")
    x, y = te127.g1
    spec = replace(te127, a=4 * te127.a, b=4 * te127.b, g1=(x * pow(2, -1, te127.p) % te127.p, y))
    machine = Machine(spec)
    group, exponent = machine.group("GROUP"), 3**70
    result = group.mul(group.pow(group.generator, machine.scalars.constant(exponent)), group.generator)
    assert group.coefficients(result) == EdwardsOracle(spec).pow(spec.g1, exponent + 1)
    assert group.eq(group.decompress(group.compress(result)), result)
