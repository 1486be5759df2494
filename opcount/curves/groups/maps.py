"""The constants of the maps from a field to a curve (RFC 9380): see native/group/hashing.c."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from opcount.curves.groups.recipes import Recipe, cheapest_recipe
from opcount.curves.groups.subgroup import Subgroup
from opcount.curves.pari import pari
from opcount.curves.spec import Element

MapConstants = dict[str, list[Element]]


@dataclass(frozen=True, slots=True)
class Suite:
    """A standard that maps to y^2 = x^3 + a*x + b, and from there by an isogeny of odd prime degree.

    The isogeny is Vélu's, followed by (x, y) -> (x / scale^2, y / scale^3); its degree is |scale|.
    """

    a: Element
    b: Element
    z: Element
    scale: int
    clearing: Recipe


_U = -0xD201000000010000
_BLS12_381_PRIME = (_U - 1) ** 2 * (_U**4 - _U**2 + 1) // 3 + _U

# RFC 9380, section 8.8, by the b of the curve y^2 = x^3 + b. G2 is over Fp[i], with i^2 = -1.
_BLS12_381_SUITES = {
    (4,): Suite(
        (0x144698A3B8E9433D693A02C96D4982B0EA985383EE66A8D8E8981AEFD881AC98936F8DA0E0F97F5CF428082D584C1D,),
        (0x12E2908D11688030018B12E8753EEE3B2016C1F0F24F4070A0B9C14FCEF35EF55A23215A316CEAA5D1CC48E98E172BE0,),
        (11,),
        11,
        cheapest_recipe((1 - _U,), _U),
    ),
    (4, 4): Suite((0, 240), (1012, 1012), (-2, -1), -3, cheapest_recipe((_U**2 - _U - 1, _U - 1, 2), _U)),
}


def standard_suite(group: Subgroup) -> Suite | None:
    is_standard_field = group.spec.p == _BLS12_381_PRIME and group.field.top**2 in (0, -1)
    return _BLS12_381_SUITES.get(group.b) if is_standard_field and not any(group.a) else None


def map_constants(group: Subgroup) -> MapConstants:
    if group.spec.form == "edwards":
        constants = _elligator(group)
    else:
        suite = standard_suite(group)
        constants = _simplified_swu(group, suite) if suite else _shallue_van_de_woestijne(group)
    one = group.field.element((1,))
    return {name: [group.field.flat(one * value) for value in values] for name, values in constants.items()}


def _small_elements(group: Subgroup) -> Iterable[Any]:
    """1, -1, 2, -2, ... as the RFC searches, then elements outside the prime field."""
    integers = (group.field.element((sign * size,)) for size in range(1, 256) for sign in (1, -1))
    return chain(integers, (group.field.top + step for step in count()))


def _shallue_van_de_woestijne(group: Subgroup) -> dict[str, list[Any]]:
    a, b = group.field.element(group.a), group.field.element(group.b)

    def cubic(x: Any) -> Any:
        return x**3 + a * x + b

    def radicand(z: Any) -> Any:
        return -cubic(z) * (3 * z**2 + 4 * a)

    z = next(
        z
        for z in _small_elements(group)
        if radicand(z) != 0 and radicand(z).issquare() and (cubic(z).issquare() or cubic(-z / 2).issquare())
    )
    root = radicand(z).sqrt()
    if next(filter(None, group.field.flat(root))) % 2:
        root = -root
    return {
        "cubic": [b, a, 0, 1],
        "constants": [z, cubic(z), -z / 2, root, -4 * cubic(z) / (3 * z**2 + 4 * a)],
    }


def _simplified_swu(group: Subgroup, suite: Suite) -> dict[str, list[Any]]:
    a, b, z = (group.field.element(value) for value in (suite.a, suite.b, suite.z))
    curve = group.field.curve(suite.a, suite.b)
    # The kernel is the one subgroup of its order whose points have their x in the field.
    roots = curve.elldivpol(abs(suite.scale)).polrootsmod()
    kernel = pari().vecprod([pari().Pol([1, -root]) for root in roots])
    x_top = curve.ellisogeny(kernel)[1][0]
    y_top = x_top.deriv() * kernel - 2 * x_top * kernel.deriv()
    return {
        "cubic": [b, a, 0, 1],
        "constants": [z, -b / a, b / (z * a)],
        "x_top": [value / suite.scale**2 for value in x_top.Vecrev()],
        "y_top": [value / suite.scale**3 for value in y_top.Vecrev()],
        "kernel": list(kernel.Vecrev()),
    }


def _elligator(group: Subgroup) -> dict[str, list[Any]]:
    """The Montgomery form is K*t^2 = s^3 + J*s^2 + s."""
    a, d = group.field.element(group.a), group.field.element(group.b)
    j, k = 2 * (a + d) / (a - d), 4 / (a - d)
    z = next(z for z in _small_elements(group) if not z.issquare())
    return {"cubic": [0, 1 / k**2, j / k, 1], "constants": [z, -j / k, k]}
