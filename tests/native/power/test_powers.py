"""Every fast method against the plain one, which test_laws.py checks against the oracles."""

import pytest
from support.groups import EACH_SHAPE, EVERY_CURVE, Subject, cases

from opcount.errors import OpcountError
from opcount.kernel.backends import available_backends


def awkward_exponents(r):
    bits = r.bit_length()
    ones = [2**length - 1 for length in (63, 64, 65, 128, bits - 1, bits, 2 * bits + 3)]
    return [0, 1, 2, -1, r - 1, r, r + 1, r // 2, r // 2 + 1, -r - 5, 2**64, 2**bits // 3, *ones]


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_single_powers(case):
    s = Subject(case)
    (base,), logarithms = s.progression(1)
    for exponent in (0, s.r - 1, s.r // 2, s.random.randrange(s.r)):
        s.assert_product(s.group.pow(base, *s.scalars([exponent])), logarithms, [exponent])


@pytest.mark.parametrize("case", cases(EACH_SHAPE))
def test_exponents_of_any_length_and_sign(case):
    s = Subject(case)
    bases, logarithms = s.progression(1)
    random_ones = [s.random.getrandbits(bits) * (-1) ** bits for bits in range(3, s.r.bit_length(), 13)]
    for exponent in awkward_exponents(s.r) + random_ones:
        s.assert_product(s.group.bitexp(bases, s.bigints([exponent])), logarithms, [exponent])


@pytest.mark.parametrize("case", cases(["toy-bn", "toy-bls12", "toy-quartic", "toy-composite"]))
def test_every_exponent_of_a_toy_group(case):
    s = Subject(case)
    expected = s.group.identity
    for exponent in range(s.r):
        assert s.group.eq(s.group.pow(s.group.generator, *s.scalars([exponent])), expected)
        expected = s.group.mul(expected, s.group.generator)


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_products_by_both_methods(case):
    s = Subject(case)
    for count, bits in ((3, s.r.bit_length()), (120, 12)):
        bases, logarithms = s.progression(count)
        exponents = [s.random.getrandbits(bits) - 2**bits // 2 for _ in bases]
        s.assert_product(s.group.bitexp(bases, s.bigints(exponents)), logarithms, exponents)


@pytest.mark.parametrize("count", [0, 2, 9, 40, 300])
@pytest.mark.parametrize("case", cases(EACH_SHAPE))
def test_products_of_full_exponents(case, count):
    s = Subject(case)
    bases, logarithms = s.progression(count)
    exponents = [s.random.randrange(s.r) for _ in bases]
    s.assert_product(s.group.batch(bases, s.scalars(exponents)), logarithms, exponents)


@pytest.mark.parametrize("count", [4, 150])
@pytest.mark.parametrize("case", cases(EACH_SHAPE))
def test_products_of_repeated_and_opposite_bases_and_identities(case, count):
    s = Subject(case)
    pool = {logarithm: s.power(logarithm) for logarithm in (0, 1, -1, 2, -2)}
    logarithms = s.random.choices(list(pool), k=count)
    bases = [pool[logarithm] for logarithm in logarithms]
    for choices in ([1], [s.r - 1, 0], [3**20], awkward_exponents(s.r)):
        exponents = s.random.choices(choices, k=count)
        for method in (s.group.bitexp, s.group.plain_batch):
            s.assert_product(method(bases, s.bigints(exponents)), logarithms, exponents)


@pytest.mark.parametrize("case", cases(["toy-bls12", "toy-quartic", "toy-composite"], curves_only=True))
def test_plain_products_of_points_outside_the_subgroup(case):
    s = Subject(case)
    flats, expected = [flat for flat, _ in zip(s.oracle.points(), range(700), strict=False)], []
    exponents = [s.random.getrandbits(30) for _ in flats]
    for flat, exponent in zip(flats, exponents, strict=True):
        expected = s.oracle.mul(expected, s.oracle.pow(flat, exponent))
    product = s.group.plain_batch([s.group.constant(flat) for flat in flats], s.bigints(exponents))
    assert s.group.coefficients(product) == expected


@pytest.mark.parametrize(
    "case",
    [
        ("bn254", "GROUP1"),
        *(pytest.param(*each.values, marks=pytest.mark.slow) for each in cases(["bls12-381", "ed25519"])),
    ],
)
def test_the_largest_product(case):
    s = Subject(case)
    bases, logarithms = s.progression(2**16)
    exponents = [s.random.randrange(s.r) for _ in bases]
    s.assert_product(s.group.batch(bases, s.scalars(exponents)), logarithms, exponents)


@pytest.mark.parametrize("case", cases(EVERY_CURVE, curves_only=True))
def test_the_back_ends_agree(case):
    results = set()
    for backend in (*available_backends(), "ifma-emulated"):
        s = Subject(case, backend)
        bases, _ = s.progression(50)
        product = s.group.bitexp(bases, s.bigints(s.random.getrandbits(5) for _ in bases))
        results.add(tuple(s.group.coefficients(s.group.bitexp([product], s.bigints([3**45])))))
    assert len(results) == 1


def test_each_base_needs_an_exponent():
    s = Subject(("bn254", "GROUP1"))
    with pytest.raises(OpcountError, match="one exponent for each base"):
        s.group.batch([s.group.generator], [])


def multiplications(s, bases, bits):
    exponents = s.bigints(s.random.getrandbits(bits) | 1 << bits - 1 for _ in bases)
    before = s.machine.multiplications()
    s.group.bitexp(bases, exponents)
    return s.machine.multiplications() - before


@pytest.mark.parametrize("case", cases(["bn254", "bls12-381", "ed25519"]))
def test_the_work_grows_with_the_bases_and_the_bits(case):
    s = Subject(case, "counting")
    bases, _ = s.progression(256)
    by_count = [multiplications(s, bases[: 2**doublings], 250) for doublings in range(9)]
    by_bits = [multiplications(s, bases[:8], bits) for bits in (4, 8, 16, 32, 64, 250)]
    assert by_count == sorted(by_count)
    assert by_bits == sorted(by_bits)
    assert by_bits[2] < by_bits[-1] / 4


@pytest.mark.parametrize("case", cases(["bn254", "ed25519"], curves_only=True))
def test_an_affine_operand_saves_no_work(case):
    counts = []
    for is_affine in (False, True):
        s = Subject(case, "counting")
        base = s.power(12345)
        counts.append(
            multiplications(s, [s.group.constant(s.group.coefficients(base)) if is_affine else base], 250)
        )
    assert counts[0] == counts[1]
