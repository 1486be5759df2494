import copy
import random

import pytest

from opcount.curves.catalogue import find_curve
from opcount.curves.pari import pari
from opcount.errors import OpcountError
from opcount.kernel.curve import load_curve


@pytest.fixture(scope="module")
def curve():
    return load_curve("BLS12-381")


def pari_curve(name):
    spec = find_curve(name)
    return pari().ellinit([spec.a, spec.b], spec.p)


def integers(point):
    return tuple(map(int, point)) if len(point) == 2 else None


def point_outside_the_subgroup(curve):
    oracle = pari_curve(curve.name)
    return next([x, y] for x in range(1, 99) for y in oracle.ellordinate(x))


def test_the_interface_example(curve):
    p = curve.point1(*(curve.g1**7).coordinates())
    q = curve.point2(*(curve.g2**9).coordinates())
    assert (p**5 * curve.g1 / p).coordinates() == integers(
        pari_curve(curve.name).ellmul(curve.g1.coordinates(), 29)
    )
    assert (p / p).coordinates() is None
    assert curve.multi_exp([p, curve.g1], [3, 4]) == p**3 * curve.g1**4
    assert curve.pairing_product([(p, q), (p**-1, q)]).is_identity
    assert curve.pairing(p, q) == curve.pairing(curve.g1, curve.g2) ** 63
    assert len(curve.pairing(p, q).coordinates()) == 12
    assert curve.pairing_product([]).is_identity and curve.multi_exp([], []).is_identity


@pytest.mark.parametrize("name", ["bls12-381", "bw6-761"])
def test_powers_are_right_outside_the_subgroup(name):
    curve, oracle = load_curve(name), pari_curve(name)
    outside = point_outside_the_subgroup(curve)
    point = curve.point1(*integers(outside))
    assert not point.in_subgroup and not (point * curve.g1).in_subgroup and (point / point).in_subgroup
    for exponent in (0, -1, curve.r, curve.r + 5, -random.Random(1).getrandbits(900)):
        assert (point**exponent).coordinates() == integers(oracle.ellmul(outside, exponent))
    assert curve.multi_exp([curve.g1, point], [2, curve.r]) == curve.g1**2 * point**curve.r
    assert not curve.decompress_g1(point.compress()).in_subgroup
    with pytest.raises(OpcountError, match="outside the subgroup"):
        curve.pairing(point, curve.g2)


def test_elements_survive_compression(curve):
    first, second = curve.hash_to_g1("message"), curve.hash_to_g2(b"message", b"tag")
    for power in (0, 1):
        assert curve.decompress_g1((first**power).compress()) == first**power
        assert curve.decompress_g2((second**power).compress()) == second**power
        element = curve.pairing(first, second) ** power
        assert curve.decompress_gt(element.compress()) == element
    assert (first**curve.r).is_identity and first != curve.hash_to_g1("message", "another tag")


def test_elements_are_values(curve):
    portable = load_curve("bls12-381", "portable")
    assert len({curve.g1**2, curve.g1 * curve.g1, portable.g1**2, curve.g1 * portable.g1}) == 1
    assert curve.g1 not in (curve.g2, load_curve("bn254").g1, 1)
    assert copy.deepcopy([curve.g1]) == [curve.g1]
    assert repr(curve.g1**0) == "<BLS12-381 G1: identity>"


def test_a_symmetric_curve_pairs_two_points_of_one_group():
    curve = load_curve("composite-128")
    assert curve.g2 == curve.g1 == curve.point2(*curve.g1.coordinates())
    assert curve.pairing(curve.g1**3, curve.g1**5) == curve.pairing(curve.g1, curve.g1) ** 15
    assert not curve.pairing(curve.g1, curve.g1).is_identity


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda c: c.point1(1, 1), "not on the curve"),
        (lambda c: c.point1(0, 0), "not on the curve"),
        (lambda c: c.point1(c.p, 2), "outside"),
        (lambda c: c.point1(0, -2), "outside"),
        (lambda c: c.point1(0.0, 2), "must be an integer"),
        (lambda c: c.point2([1], [2, 3, 4]), "2 coefficients"),
        (lambda c: c.point2("ab", "cd"), "must be an integer"),
        (lambda c: c.g1 * c.g2, "expected an element of BLS12-381 G1"),
        (lambda c: c.g1 / load_curve("bn254").g1, "not of BN254 G1"),
        (lambda c: c.multi_exp([c.g1], [1, 2]), "1 bases, but 2 exponents"),
        (lambda c: c.multi_exp([c.g1, c.g2], [1, 2]), "expected an element"),
        (lambda c: c.multi_exp([None], [1]), "expected an element"),
        (lambda c: c.multi_exp([load_curve("bn254").g1], [1]), "expected an element"),
        (lambda c: c.multi_exp([c.g1], [0.5]), "must be an integer"),
        (lambda c: c.multi_exp(c.g1, 1), "must be a list"),
        (lambda c: c.pairing(c.g2, c.g1), "expected an element"),
        (lambda c: c.pairing_product([(c.g1,)]), "each pair"),
        (lambda c: c.pairing_product([c.g1, c.g2]), "must be a list"),
        (lambda c: c.hash_to_g1(5), "expected bytes"),
        (lambda c: c.decompress_g1(b"short"), "length"),
        (lambda _: load_curve("ed25519").g2, "has no GROUP2"),
        (lambda _: load_curve("ed25519").pairing_product([]), "has no pairing"),
        (lambda _: load_curve("rsa-2048"), "not a curve"),
        (lambda _: load_curve(381), "name or its file"),
        (lambda _: load_curve("bn254", "portible"), "did you mean 'portable'"),
    ],
)
def test_bad_arguments_are_explained(curve, attempt, message):
    with pytest.raises(OpcountError, match=message):
        attempt(curve)


def test_operators_refuse_other_types(curve):
    for attempt in (lambda: curve.g1 * 2, lambda: curve.g1 / None, lambda: curve.g1**0.5):
        with pytest.raises(TypeError):
            attempt()
