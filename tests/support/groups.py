"""The kernel's groups beside oracles that share no code with them: PARI, and the affine Edwards law."""

import random
from functools import cache, cached_property

import pytest

from opcount.curves import generating
from opcount.curves.algebra import TowerField
from opcount.curves.catalogue import curve_names, find_curve
from opcount.curves.groups.subgroup import first_subgroup, second_subgroup
from opcount.kernel.machine import Machine

# Curves on which no derivation was tuned. The small ones meet every exceptional case of the formulas.
GENERATED = {
    "toy-bn": lambda: generating.family_member("BN", -2),
    "toy-bls12": lambda: generating.family_member("BLS12", 4),
    "toy-mnt6": lambda: generating.family_member("MNT6", -12),
    "toy-quartic": lambda: generating.cocks_pinch(137, 8, 1),
    "toy-composite": lambda: generating.composite_order([11, 23]),
    "cocks-pinch-k2": lambda: generating.cocks_pinch(2**61 - 1, 2, 3),
    "cocks-pinch-k10": lambda: generating.cocks_pinch(2**61 - 1, 10, 7),
}


@cache
def spec_of(name):
    return GENERATED[name]() if name in GENERATED else find_curve(name)


@cache
def machine_of(name, backend=None):
    return Machine(spec_of(name), backend, seed=1)


def _kinds(spec):
    if not spec.pairing:
        return ["GROUP1"]
    return ["GROUP1", "GROUP2", "TARGET"] if spec.pairing.twist else ["GROUP1", "TARGET"]


def cases(names, curves_only=False):
    """Parameters for the `subject` of a test: each group of each curve."""
    return [
        pytest.param((name, kind), id=f"{name}-{kind}")
        for name in names
        for kind in _kinds(spec_of(name))
        if not (curves_only and kind == "TARGET")
    ]


EVERY_CURVE = (*curve_names(), "composite-1024", *GENERATED)

# One curve for each shape of formula.
EACH_SHAPE = ("bn254", "bls12-381", "mnt4-298", "kss16-330", "p-256", "te127", "toy-bls12", "toy-composite")


class Subject:
    """One group of one machine, with integers for exponents."""

    def __init__(self, case, backend=None):
        self.name, self.kind = case
        self.machine = machine_of(self.name, backend)
        self.spec = self.machine.spec
        self.group = self.machine.group(self.kind)
        self.r = self.spec.r
        self.random = random.Random(repr(case))

    def bigints(self, numbers):
        return [self.machine.bigints.constant(number) for number in numbers]

    def scalars(self, numbers):
        return [self.machine.scalars.constant(number % self.r) for number in numbers]

    def plain(self, base, exponent):
        return self.group.plain_batch([base], self.bigints([exponent]))

    def power(self, exponent):
        """Of the generator, by the plain method."""
        return self.plain(self.group.generator, exponent % self.r)

    def progression(self, count):
        """Cheap bases, and their logarithms: the Fibonacci sequence from two short random powers."""
        logarithms = [self.random.getrandbits(24) for _ in range(2)]
        bases = [self.power(each) for each in logarithms]
        while len(bases) < count:
            logarithms.append((logarithms[-1] + logarithms[-2]) % self.r)
            bases.append(self.group.mul(bases[-1], bases[-2]))
        return bases[:count], logarithms[:count]

    def assert_product(self, result, logarithms, exponents):
        expected = self.power(sum(x * e for x, e in zip(logarithms, exponents, strict=True)))
        assert self.group.coefficients(result) == self.group.coefficients(expected)

    @cached_property
    def oracle(self):
        if self.kind == "TARGET":
            return TargetOracle(self.spec)
        if self.spec.form == "edwards":
            return EdwardsOracle(self.spec)
        pairing = self.spec.pairing
        second = self.kind == "GROUP2"
        return CurveOracle(
            second_subgroup(self.spec, pairing, pairing.twist) if second else first_subgroup(self.spec)
        )


# An oracle works on the kernel's flat coefficients.
class CurveOracle:
    def __init__(self, subgroup):
        self.field, self.cofactor = subgroup.field, subgroup.cofactor
        self.curve = self.field.curve(subgroup.a, subgroup.b)

    def _point(self, flat):
        half = len(flat) // 2
        return [self.field.element(flat[:half]), self.field.element(flat[half:])] if flat else [0]

    def _flat(self, point):
        return [*self.field.flat(point[0]), *self.field.flat(point[1])] if len(point) == 2 else []

    def mul(self, a, b):
        return self._flat(self.curve.elladd(self._point(a), self._point(b)))

    def pow(self, a, exponent):
        return self._flat(self.curve.ellmul(self._point(a), exponent))

    def points(self):
        return map(self._flat, self.field.points(self.curve))


class EdwardsOracle:
    def __init__(self, spec):
        self.p, self.a, self.d, self.cofactor = spec.p, spec.a, spec.b, spec.cofactor

    def mul(self, first, second):
        (x1, y1), (x2, y2), p = first or (0, 1), second or (0, 1), self.p
        t = self.d * x1 * x2 * y1 * y2
        x, y = (x1 * y2 + y1 * x2) * pow(1 + t, -1, p), (y1 * y2 - self.a * x1 * x2) * pow(1 - t, -1, p)
        return [x % p, y % p] if (x % p, y % p) != (0, 1) else []

    def pow(self, a, exponent):
        result = []
        for bit in bin(abs(exponent))[2:]:
            result = self.mul(result, result)
            result = self.mul(result, a) if bit == "1" else result
        return [-result[0] % self.p, result[1]] if result and exponent < 0 else result

    def points(self):
        field = TowerField(self.p, ())
        for y in range(2, self.p):
            square = field.element((y * y - 1,)) / (self.d * y * y - self.a)
            if square.issquare():
                yield [field.flat(square.sqrt())[0], y]


class TargetOracle:
    def __init__(self, spec):
        self.field = TowerField(spec.p, spec.pairing.tower)

    def mul(self, a, b):
        return list(self.field.flat(self.field.element(a) * self.field.element(b)))

    def pow(self, a, exponent):
        return list(self.field.flat(self.field.element(a) ** exponent))
