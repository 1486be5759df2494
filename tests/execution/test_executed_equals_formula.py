"""What a run performs is what the formula says."""

from dataclasses import replace
from functools import cache

import pytest
from support.counts import counted, tallied
from support.random_programs import random_program

import opcount
from opcount.curves.catalogue import find_curve
from opcount.kernel.machine import Machine
from opcount.language import tree
from opcount.language.library import bundled_schemes


@cache
def constants_of(curve):
    machine = Machine(find_curve(curve))
    order = getattr(machine.spec, "modulus", machine.scalars.order)
    sizes = {f"{name}_bytes": group.bytes for name, group in machine.groups.items()}
    return sizes | {"INTEGER_bytes": machine.scalars.bytes, "Order": order.bit_length()}


def check_agreement(scheme, curve, sizes):

    values = scheme.values(sizes, constants_of(curve))
    for result in scheme.run(curve, seed=1, **sizes):
        assert result.passed, result.failure
        performed = tallied((*operation, times) for operation, times in result.operations.items())
        symbolic = scheme.count(result.test)
        for formula in (scheme.count_at(result.test, sizes), *[symbolic] * symbolic.holds_at(values)):
            assert counted(formula, values) == performed


def honest_only(scheme):
    """A verifier stops early on tampered input, while the formula is for honest input."""

    def is_refusal(node):
        return (
            isinstance(node, tree.Builtin)
            and node.name == "assert"
            and isinstance(node.arguments[0], tree.Unary)
        )

    functions = [
        replace(
            function, body=tuple(line for line in function.body if not any(map(is_refusal, tree.walk(line))))
        )
        for function in scheme.program.functions
    ]
    return opcount.Scheme(replace(scheme.program, functions=tuple(functions)))


def curve_for(name):
    return "rsa-1024" if name.startswith("range-") else "composite-1024" if name == "bgn" else "bn254"


@pytest.mark.parametrize("name", bundled_schemes())
def test_each_bundled_function_performs_its_formula(name):
    scheme = honest_only(opcount.load_scheme(name))
    natural = next((param.name for param in scheme.program.params if param.name in ("n", "R")), None)
    for value in (2, 8) if natural == "n" else (40, 100) if natural else (None,):
        sizes = {natural: value} if natural else {}
        check_agreement(scheme, curve_for(name), sizes)


SIZES = ({"n": 5, "m": 3}, {"n": 1, "m": 2}, {"n": 8, "m": 1})


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 400))]
)
def test_random_programs(seed):
    scheme = opcount.parse_scheme(random_program(seed))
    for sizes in SIZES:
        check_agreement(scheme, "bn254", sizes)
