"""Pairings against the published values and PARI's Tate pairing, and every route against the others."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from opcount import _kernel
from opcount.curves import generating
from opcount.curves.algebra import TowerField
from opcount.curves.catalogue import find_curve, list_curves
from opcount.curves.final_exponent import final_exponent
from opcount.curves.pari import pari
from opcount.errors import OpcountError
from opcount.kernel.descriptor import describe

BACKENDS = [name for name in ("adx", "portable") if _kernel.has_backend(name)]
NAMES = [curve.name for curve in list_curves() if curve.pairing]

# Small curves reach what the catalogue lacks: other degrees and twists, and every final exponentiation.
GENERATED = {
    "bn": lambda: generating.search_family("BN", p_bits=62),
    "bn with no spare bit": lambda: generating.search_family("BN", p_bits=128),
    "bls12": lambda: generating.search_family("BLS12", p_bits=126),
    "bls24": lambda: generating.search_family("BLS24", p_bits=100),
    "bw6": lambda: generating.bw6(generating.search_family("BLS12", p_bits=70).seed),
    "brezing-weng 8": lambda: generating.search_family(generating.brezing_weng_family(8), p_bits=160),
    "brezing-weng 10": lambda: generating.search_family(generating.brezing_weng_family(10, 1), p_bits=160),
    "composite": lambda: generating.composite_order([1009, 1013, 1019]),
    **{
        f"cocks-pinch {k} {discriminant}": (
            lambda k=k, discriminant=discriminant: generating.cocks_pinch(
                2161727821137843001, k, discriminant
            )
        )
        for k, discriminant in [(2, 7), (4, 1), (4, 3), (6, 3), (6, 7), (8, 1), (10, 3), (12, 1), (12, 3)]
    },
}


class Pairings:
    def __init__(self, curve, backend=BACKENDS[0]):
        self.curve = curve
        self.kernel = _kernel.Kernel(descriptor(curve), backend)
        self.call = self.kernel.call
        self.second = "GROUP1" if curve.pairing.is_symmetric else "GROUP2"

    def power(self, group, base, exponent):
        return self.call(f"{group}_plain_batch", [base], [self.kernel.bigint(exponent)])

    def pair_of(self, a, b):
        return tuple(
            self.power(group, self.call(f"{group}_generator"), exponent)
            for group, exponent in (("GROUP1", a), (self.second, b))
        )

    def product(self, pairs, prepared=(), instruction="pairing_product"):
        lines = [self.call("pairing_setup", q) for _, q in prepared]
        return self.call(
            instruction, [p for p, _ in pairs], [q for _, q in pairs], [p for p, _ in prepared], lines
        )

    def flat(self, value):
        return tuple(map(int, self.call("TARGET_export", value)))

    def of_generators(self):
        return self.product([self.pair_of(1, 1)])


descriptor = cache(describe)


@cache
def generated(name):
    return GENERATED[name]()


def reference_pairing(curve):
    """From PARI's Tate pairing, by Theorem 1 of Vercauteren's Optimal Pairings."""
    p, r, k, twist = curve.p, curve.r, curve.pairing.embedding_degree, curve.pairing.twist
    field = TowerField(p, curve.pairing.tower)
    equation, full = field.curve((curve.a,), (curve.b,)), (p**k - 1) // r
    x, y = (field.element((coordinate,)) for coordinate in curve.g1)
    if twist is None:
        return field, equation.elltatepairing([x, y], [-x, y * field.basis[1]], r) ** full
    theta = field.basis[twist.theta_index] ** (1 if twist.type == "D" else -1)
    q = [field.element(twist.g2[0]) * theta**2, field.element(twist.g2[1]) * theta**3]
    relation = list(enumerate(curve.pairing.relation))
    multiple = sum(c * p**i for i, c in relation) // r
    derivative = sum(i * c * p ** (i - 1) for i, c in relation[1:])
    exponent = (multiple - derivative * full * pow(k * p ** (k - 1), -1, r)) % r
    return field, equation.elltatepairing(q, [x, y], r) ** (full * exponent)


def check_against_pari(curve):
    field, expected = reference_pairing(curve)
    assert expected != 1
    for backend in BACKENDS:
        e = Pairings(curve, backend)
        assert field.element(e.flat(e.of_generators())) == expected ** final_exponent(curve).power


def check_products(curve, count):
    """Bilinearity through every mix of plain and prepared arguments."""
    e, generator = Pairings(curve), random.Random(curve.r)
    exponents = [(generator.randrange(curve.r), generator.randrange(2**20)) for _ in range(count - 1)]
    exponents.append((curve.r - 1, -1))
    pairs = [e.pair_of(a, b) for a, b in exponents]
    expected = e.flat(e.power("TARGET", e.of_generators(), sum(a * b for a, b in exponents) % curve.r))
    assert e.flat(e.product(pairs)) == expected
    assert e.flat(e.product(pairs[:1], pairs[1:])) == expected


@pytest.mark.parametrize("name", [name for name in NAMES if name != "SS1536"])
def test_the_published_value_of_the_generators(name, shared):
    values = {case["name"]: case["expected"] for case in vectors(shared, "computed_pairings")["cases"]}
    for file in ("cfrg_bls12-381_pairing", "cfrg_bls48-581_pairing", "cfrg_bn462_pairing"):
        values[vectors(shared, file)["curve"]] = vectors(shared, file)["cases"][0]["expected"]
    e = Pairings(find_curve(name))
    published = e.call("TARGET_import", [e.kernel.bigint(int(c, 16)) for c in values[name]])
    assert e.flat(e.of_generators()) == e.flat(e.power("TARGET", published, final_exponent(e.curve).power))


def vectors(shared, name):
    return json.loads((shared / "data" / "vectors" / f"{name}.json").read_text())


@pytest.mark.parametrize(
    "name", ["BN254", "BLS12-381", "BLS12-377", "BW6-761", "MNT4-298", "MNT6-298", "SS1536"]
)
def test_the_catalogue_against_pari(name):
    check_against_pari(find_curve(name))


@pytest.mark.parametrize("name", NAMES)
def test_products_are_bilinear(name):
    check_products(find_curve(name), 2)


@pytest.mark.parametrize("name", NAMES)
def test_the_back_ends_agree(name):
    results = {(e := Pairings(find_curve(name), backend)).flat(e.of_generators()) for backend in BACKENDS}
    assert len(results) == 1


@pytest.mark.parametrize("name", GENERATED)
def test_generated_curves(name):
    check_against_pari(generated(name))
    for count in (1, 2, 3, 4, 9, 24):
        check_products(generated(name), count)


@pytest.mark.parametrize("name", ["BN254", "BLS12-381", "KSS16-330", "MNT4-298", "composite-256"])
def test_identities_and_opposite_points(name):
    e = Pairings(find_curve(name))
    one = (1,) + (0,) * (e.curve.pairing.embedding_degree - 1)
    trivial = [e.pair_of(0, 1), e.pair_of(1, 0), e.pair_of(0, 0)]
    assert e.flat(e.product([])) == e.flat(e.product(trivial, trivial)) == one
    assert e.flat(e.product([e.pair_of(3, 1), e.pair_of(-3, 1)])) == one
    assert e.flat(e.product([e.pair_of(3, 1)], [e.pair_of(1, -3)])) == one
    mixed = e.product([*trivial, e.pair_of(2, 1)], [*trivial, e.pair_of(1, -1)], "miller_loop")
    assert e.flat(e.call("final_exponentiation", mixed)) == e.flat(e.of_generators()) != one


def test_a_quadratic_twist_of_type_d():
    """The catalogue's are all of type M. Dividing by theta^4 and theta^6 turns one into the other."""
    curve = find_curve("MNT4-298")
    field, twist = TowerField(curve.p, curve.pairing.tower), curve.pairing.twist

    def divided(element, power):
        return field.flat(field.element(element) / field.basis[twist.theta_index] ** power)[:2]

    g2 = (divided(twist.g2[0], 4), divided(twist.g2[1], 6))
    twist = replace(twist, type="D", a=divided(twist.a, 8), b=divided(twist.b, 12), g2=g2)
    curve = replace(curve, pairing=replace(curve.pairing, twist=twist))
    check_against_pari(curve)
    check_products(curve, 3)


def test_a_long_product_goes_in_batches():
    e = Pairings(generated("bn"))
    pairs = [e.pair_of(a, a + 1) for a in range(1, 501)]
    expected = e.power("TARGET", e.of_generators(), sum(a * (a + 1) for a in range(1, 501)))
    for plain in (0, 192, 250, 500):
        assert e.flat(e.product(pairs[:plain], pairs[plain:])) == e.flat(expected)


def test_a_miller_loop_may_pass_through_the_identity():
    """In subgroups of tiny order, the loop meets the identity, and equal and opposite points."""
    e = Pairings(generating.composite_order([3, 5, 7, 11, 13, 1009]))
    base = e.of_generators()
    for order in (3, 5, 7, 11, 13, 15, 77):
        b = e.curve.r // order
        expected = e.flat(e.power("TARGET", base, 2 * b))
        assert e.flat(e.product([e.pair_of(2, b)])) == e.flat(e.product([], [e.pair_of(2, b)])) == expected
        assert e.flat(e.product([e.pair_of(1, b)] * 30)) == e.flat(e.power("TARGET", base, 30 * b))


def test_lists_of_different_lengths_are_refused():
    e = Pairings(find_curve("BN254"))
    with pytest.raises((OpcountError, ValueError), match="as many points"):
        e.call("pairing_product", [e.pair_of(1, 1)[0]], [], [], [])


def test_hashes_land_in_the_target_group():
    e = Pairings(find_curve("BLS12-381"))
    field = TowerField(e.curve.p, e.curve.pairing.tower)
    first, second = (
        field.element(e.flat(e.call("TARGET_hash", e.kernel.bytes(message), e.kernel.bytes(b"tag"))))
        for message in (b"a", b"b")
    )
    assert first != second
    assert first**e.curve.r == second**e.curve.r == pari()(1)


@pytest.mark.parametrize(("name", "published"), [("BLS12-377", 13_768), ("BW6-761", 12_992)])
def test_a_pairing_takes_about_the_published_multiplications(name, published):
    """El Housni and Guillevic, Optimized and secure pairing-friendly elliptic curves, 2020."""
    e = Pairings(find_curve(name), "counting")
    pairs = [e.pair_of(5, 7)]
    before = e.call("F_multiplications")
    e.product(pairs)
    assert 0.9 < (e.call("F_multiplications") - before) / published < 1.1
