"""The lanes' algorithms, on plain C lanes everywhere and on the real ones where the CPU has them."""

import pytest
from support.groups import Subject

from opcount.kernel.backends import available_backends

LANE_BACKENDS = ["ifma-emulated", *{"ifma"} & set(available_backends())]

# 4, 5, 6, 8, 10, 12, 13, 18 and 24 limbs; P-256 and SS1536 have no spare bit.
CURVES = [
    "bn254",
    "p-256",
    "bls24-315",
    "bls12-381",
    "bn462",
    "bls48-581",
    "bw6-761",
    "sw6",
    "bls24-1089",
    "ss1536",
]


@pytest.mark.parametrize("backend", LANE_BACKENDS)
@pytest.mark.parametrize("name", CURVES)
def test_a_large_product_with_some_equal_and_opposite_points(name, backend):
    s = Subject((name, "GROUP1"), backend)
    bases, logarithms = s.progression(250)
    exponents = [s.random.getrandbits(24) for _ in bases]
    bases += bases[:20] + [s.group.inv(base) for base in bases[20:40]]
    logarithms += logarithms[:20] + [-each for each in logarithms[20:40]]
    exponents += exponents[:40]
    s.assert_product(s.group.bitexp(bases, s.bigints(exponents)), logarithms, exponents)
