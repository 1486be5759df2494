"""Prime fields against Python's integers, and towers against PARI, on every back end."""

import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from opcount import _kernel
from opcount.curves.algebra import TowerField, is_field, twist_field_tower
from opcount.curves.catalogue import find_curve, list_curves
from opcount.curves.field_parts import extension_part, field_parts, prime_field_part
from opcount.curves.pari import pari
from opcount.curves.spec import TowerLevel
from opcount.errors import OpcountError

BACKENDS = [name for name in ("portable", "adx", "counting") if _kernel.has_backend(name)]
PAIRING_CURVES = [curve.name for curve in list_curves() if curve.pairing]


class Field:
    """One field of a kernel, on flat tuples of integers."""

    def __init__(self, kernel, name):
        self.kernel, self.name = kernel, name

    def __call__(self, operation, *operands):
        values = [self.load(operand) if isinstance(operand, tuple) else operand for operand in operands]
        result = self.kernel.call(f"{self.name}_{operation}", *values)
        return result if isinstance(result, bool) else self.unload(result)

    def load(self, flat):
        return self.kernel.call(f"{self.name}_import", [self.kernel.bigint(c) for c in flat])

    def unload(self, value):
        return tuple(map(int, self.kernel.call(f"{self.name}_export", value)))


def extremes(p, generator):
    """Numbers that provoke carries, either as they stand or in Montgomery form."""
    limbs = -(-p.bit_length() // 64)
    words = [0, 1, 2**63, 2**64 - 1]
    patterns = [sum(generator.choice(words) << 64 * i for i in range(limbs)) for _ in range(3)]
    stored = [1, p - 1, p - 2, p // 2, 2 ** (p.bit_length() - 1) - 1, *patterns]
    return [0, 1, p - 1, p - 2, *(x * pow(2, -64 * limbs, p) % p for x in stored), generator.randrange(p)]


def check_prime_field(p, backend, may_fold=False):
    field = Field(_kernel.Kernel({"F": prime_field_part(p, may_fold)}, backend), "F")
    generator = random.Random(p)
    numbers = extremes(p, generator)
    for a, b in product(numbers, repeat=2):
        assert field("add", (a,), (b,)) == ((a + b) % p,)
        assert field("sub", (a,), (b,)) == ((a - b) % p,)
        assert field("mul", (a,), (b,)) == (a * b % p,)
    for a in numbers:
        assert field("neg", (a,)) == (-a % p,)
        assert field("square", (a,)) == (a * a % p,)
        assert field("inv", (a,)) == (pow(a, -1, p) if a else 0,)
        assert field("is_square", (a,)) == (pari().kronecker(a, p) >= 0)
    assert field("sqrt", (a * a % p,)) in {(a,), (-a % p,)}
    unreduced = 2 ** (-(-p.bit_length() // 64) * 64) - 1
    assert field.unload(field.load((unreduced,))) == (unreduced % p,)


@cache
def primes_of(limbs):
    """With no spare bit, with one, with several, and with a nearly empty top limb."""
    generator = random.Random(limbs)
    tops = [2**64 - 2**20, 2**63 - 2**20, 2**60 + 12345, 1]
    radix = 2 ** (64 * limbs - 64)
    if limbs > 13:  # long primes are slow to find
        tops = tops[::3]
    return [int(pari().nextprime(top * radix + generator.randrange(radix) + 2)) for top in tops]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "limbs",
    [*range(1, 14), 18, 19, *(pytest.param(n, marks=pytest.mark.slow) for n in (14, 15, 16, 17, 24, 33))],
)
def test_prime_fields_of_every_size(limbs, backend):
    for p in primes_of(limbs):
        check_prime_field(p, backend)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "p",
    [2**127 - 507, 2**128 - 159, 2**159 - 91, 2**223 - 235, 2**255 - 19, 2**256 - 2**32 - 977, 2**521 - 1],
)
def test_pseudo_mersenne_fields(p, backend):
    check_prime_field(p, backend, may_fold=True)


@pytest.mark.parametrize("limbs", [1, 2, 3, 4, 6, 12])
def test_the_gcd_on_numbers_that_its_approximations_confuse(limbs):
    """Near a simple fraction of p, the two numbers soon agree in all their top bits."""
    generator = random.Random(limbs)
    for p in primes_of(limbs):
        field = Field(_kernel.Kernel({"F": prime_field_part(p, may_fold=False)}, BACKENDS[0]), "F")
        for _ in range(150):
            nearby = p * generator.randrange(64) // generator.choice([1, 2, 3, 64, 2**30 + 1])
            stored = nearby + generator.choice([1, -1]) * generator.getrandbits(
                generator.randrange(64 * limbs)
            )
            a = (stored << generator.choice([0, 0, 70])) * pow(2, -64 * limbs, p) % p or 1
            assert field("inv", (a,)) == (pow(a, -1, p),)
            assert field("is_square", (a,)) == (pari().kronecker(a, p) == 1)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("p", [3, 17, 97, 257])
def test_every_root_and_inverse_of_a_tiny_field(p, backend):
    field = Field(_kernel.Kernel({"F": prime_field_part(p, may_fold=True)}, backend), "F")
    squares = {a * a % p for a in range(p)}
    for a in range(1, p):
        assert field("inv", (a,))[0] * a % p == 1
        assert field("is_square", (a,)) == (a in squares)
        if a in squares:
            assert field("sqrt", (a,))[0] ** 2 % p == a
        else:
            with pytest.raises((OpcountError, ValueError), match="not a square"):
                field("sqrt", (a,))


def test_a_tower_with_too_large_a_residue_is_refused():
    curve = find_curve("BLS12-377")
    tower = (TowerLevel(2, -5 * 1000**2, 0), *curve.pairing.tower[1:])
    with pytest.raises(OpcountError, match="coefficients are too large"):
        field_parts(replace(curve, pairing=replace(curve.pairing, tower=tower)))


def check_extension(fields, oracle, rounds, roots):
    p, generator = oracle.p, random.Random(oracle.p)
    numbers = extremes(p, generator)
    largest = numbers[5]
    samples = [tuple(generator.choice(numbers) for _ in oracle.basis) for _ in range(rounds)]
    samples += [(largest,) * oracle.degree, (5,) + (0,) * (oracle.degree - 1)]
    samples += [tuple(generator.randrange(p) for _ in oracle.basis)]
    for a, b in zip(samples, samples[1:] + samples[:1], strict=True):
        x, y = oracle.element(a), oracle.element(b)
        for field in fields:
            assert oracle.element(field("add", a, b)) == x + y
            assert oracle.element(field("sub", a, b)) == x - y
            assert oracle.element(field("neg", a)) == -x
            assert oracle.element(field("mul", a, b)) == x * y
            assert oracle.element(field("mul", a, a)) == oracle.element(field("square", a)) == x * x
            assert oracle.element(field("inv", a)) * x == (1 if x else 0)
            if roots:
                assert oracle.element(field("sqrt", field("square", a))) in (x, -x)
                assert field("is_square", a) == (pari().kronecker(x.norm().lift(), p) >= 0)
    conjugate = x**p
    for field in fields:
        assert oracle.element(field("frobenius", a, 1)) == conjugate
        assert field("frobenius", field("frobenius", a, oracle.degree - 1), 1) == a


@pytest.mark.parametrize("name", PAIRING_CURVES)
def test_the_towers_of_the_catalogue(name):
    curve = find_curve(name)
    parts, tower, twist = field_parts(curve), curve.pairing.tower, curve.pairing.twist
    kernels = [_kernel.Kernel(parts, backend) for backend in BACKENDS]
    check_extension([Field(k, "kF") for k in kernels], TowerField(curve.p, tower), 1, roots=False)
    if twist and twist.field_degree > 1:
        oracle = TowerField(curve.p, twist_field_tower(tower, twist.field_degree))
        check_extension([Field(k, "eF") for k in kernels], oracle, 2, roots=True)


@pytest.mark.parametrize("degrees", [(2, 3, 2), (3, 2), (2, 2, 2), (5, 2)])
def test_the_largest_residues_leave_headroom(degrees):
    p = next(p for p in range(2**128 - 2**128 % 60 + 1, 0, -60) if pari().isprime(p))
    towers = (
        [TowerLevel(degrees[0], -c, 0), *(TowerLevel(d, 0, 1) for d in degrees[1:])]
        for c in range(2**16, 0, -1)
    )
    levels = next(tower for tower in towers if is_field(p, tower))
    oracle = TowerField(p, levels)
    parts = {
        "F": prime_field_part(p, may_fold=False),
        "eF": extension_part(p, "F", levels, 0, [{i: 1} for i in range(oracle.degree)]),
    }
    check_extension(
        [Field(_kernel.Kernel(parts, backend), "eF") for backend in BACKENDS], oracle, 8, roots=True
    )


@pytest.mark.parametrize("limbs", [1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 18, 19])
def test_quadratic_fields_with_and_without_spare_bits(limbs):
    for p in primes_of(limbs):
        for residues in ([-1], range(-3, -99, -2), range(3, 99, 2), range(2, 99, 2)):
            for c in [c for c in residues if p > 99 and is_field(p, [TowerLevel(2, c, 0)])][:1]:
                levels = [TowerLevel(2, c, 0)]
                parts = {
                    "F": prime_field_part(p, may_fold=False),
                    "eF": extension_part(p, "F", levels, 0, [{0: 1}, {1: 1}]),
                }
                fields = [Field(_kernel.Kernel(parts, backend), "eF") for backend in BACKENDS]
                check_extension(fields, TowerField(p, levels), 6, roots=limbs < 9)
