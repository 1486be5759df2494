"""`--price`: prices laid over a database.

A database may price `GROUP1_batch` with no reference to `GROUP1_pow`. A new `GROUP1_pow` would then change
no estimate, so such prices are rescaled to follow it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from opcount.databases.entries import formula_definition, read_head, unknown_operation
from opcount.databases.expressions import Expression, apply, cost, number, parameter, with_plain_factors
from opcount.databases.formulas import names_in
from opcount.databases.pricelist import Definition, PriceList
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.operations import CALL_PREFIX, GROUPS, OPERATIONS

_EXPONENTIATIONS = [*GROUPS, *(f"{group}_fixed" for group in GROUPS)]
_PRODUCTS = ("pairing_batch", "pairing_fixed_batch")
_FOLLOWERS = {
    "Miller_Loop": ("pairing", *_PRODUCTS),
    "Final_Exponentiation": ("pairing", *_PRODUCTS),
    "pairing": _PRODUCTS,
    **{f"{prefix}_pow": (f"{prefix}_batch", f"{prefix}_bitexp") for prefix in _EXPONENTIATIONS},
}
_PAIRING_PARTS = ("Miller_Loop", "Miller_Loop_fixed", "Final_Exponentiation")
_PROBE = {"k": 128.0, "n": 2.0, "m": 0.0, "f": 1.0}

SINGLE_OF_PRODUCT = {
    "pairing_batch": "pairing",
    **{f"{prefix}_batch": f"{prefix}_pow" for prefix in _EXPONENTIATIONS},
}


class Override(NamedTuple):
    """`unit` is that of a bare number in `text`."""

    name: str
    parameters: tuple[str, ...]
    text: str
    unit: str
    position: Position


def read_overrides(prices: Mapping[str, object] | Iterable[str], unit: str) -> tuple[Override, ...]:
    """As in a scheme, prices that mention GROUP0 use the 2019 paper's numbering."""
    given = [f"{head}={value}" for head, value in prices.items()] if isinstance(prices, Mapping) else prices
    lines = [given] if isinstance(given, str) else list(given)
    paper_numbering = any("GROUP0_" in line for line in lines)
    if paper_numbering and any("GROUP2_" in line for line in lines):
        raise OpcountError("these prices mention both GROUP0 and GROUP2", remedy="keep to one numbering")
    overrides = []
    for line in lines:
        renumbered = re.sub(r"\bGROUP([01])(_\w+)", _renumbered, line) if paper_numbering else line
        head, equals, text = renumbered.partition("=")
        position = Position("--price", 1, 1, line)
        if not equals:
            raise OpcountError("this price has no value", position, "write it as in GROUP1_hash=60us")
        value_position = Position("--price", 1, len(head) + 2, line)
        overrides.append(Override(*read_head(head, position), text, unit, value_position))
    return tuple(overrides)


def _renumbered(name: re.Match[str]) -> str:
    ours = f"GROUP{int(name[1]) + 1}{name[2]}"
    return ours if ours in OPERATIONS else name[0]


def numbering_warnings(overrides: Sequence[Override], database: str) -> tuple[Diagnostic, ...]:
    """On a database in the paper's numbering, GROUP1 alone could mean either source group."""
    if any(re.search("GROUP[02]_", override.position.text) for override in overrides):
        return ()
    return tuple(
        Diagnostic(
            "warning",
            f"{name} is taken to price the first source group, which {database} calls GROUP0",
            position,
            "write GROUP0 for the first source group, or GROUP2 for the second",
        )
        for name, *_, position in overrides
        if name.startswith("GROUP1_") and name in OPERATIONS
    )


def apply_overrides(
    prices: PriceList,
    overrides: Sequence[Override],
    propagate: Callable[[PriceList, str], PriceList],
    helpers: Iterable[str] = (),
) -> PriceList:
    """`propagate` carries a new price into the GP text that uses it; `helpers` are that text's own names."""
    latest = {override.name: override for override in overrides}
    known = {*prices.given, *helpers}.union(*(names_in(override.text) for override in overrides))
    definitions = {}
    for name, (_, parameters, text, unit, position) in latest.items():
        if name in prices.constants or not (
            name in OPERATIONS or name in known or name.startswith(CALL_PREFIX)
        ):
            raise unknown_operation(name, Position("--price", 1, 1, position.text), list(prices.given))
        if name in prices.given and name not in OPERATIONS:
            parameters = _helper_parameters(latest[name], prices.given[name])
        definitions[name] = formula_definition(text, position, prices.scope(parameters, unit))
    leaders = [name for name in _FOLLOWERS if name in definitions]
    others = [name for name in definitions if name not in leaders]
    prices.updated(definitions).check(list(definitions))
    prices = prices.updated({name: definitions[name] for name in others})
    for name in others:
        prices = propagate(prices, name)
    for name in leaders:
        before, prices = prices, propagate(prices.updated({name: definitions[name]}), name)
        if name == "pairing" and definitions.keys().isdisjoint(_PAIRING_PARTS):
            prices = _scale_parts(before, prices)
        followers = [each for each in _FOLLOWERS[name] if each in prices.given and each not in definitions]
        for follower in sorted(
            followers, key=lambda each: len(before.given[each].body.prices() & {*followers})
        ):
            prices = _follow(before, prices, name, follower)
    return prices


def _helper_parameters(override: Override, old: Definition) -> tuple[str, ...]:
    if override.parameters and len(override.parameters) != len(old.parameters):
        remedy = f"it takes {len(old.parameters)}"
        raise OpcountError(f"these are not the parameters of {override.name}", override.position, remedy)
    return override.parameters or old.parameters


def _follow(before: PriceList, after: PriceList, leader: str, follower: str) -> PriceList:
    probe = tuple(_PROBE[name] for name in OPERATIONS[follower].parameters)
    if after.quote(follower, probe).cost != before.quote(follower, probe).cost:
        return after
    old, new = _price_in_force(before, leader), after.quote(leader).cost
    definition = after.given[follower]
    if not old:
        raise OpcountError(
            f"the database prices {follower} without {leader}, so this would change nothing",
            after.given[leader].position,
            f"give a price for {follower}",
        )
    if leader == "Final_Exponentiation":
        body = apply("+", definition.body, cost(new - old))
    elif leader == "Miller_Loop":
        final = cost(_price_in_force(before, "pairing") - old)
        body = apply("+", _scaled(new / old, apply("-", definition.body, final)), final)
    else:
        body = _scaled_product(new / old, follower, definition)
    single = tuple(1.0 if name == "n" else _PROBE[name] for name in OPERATIONS[follower].parameters)
    if after.quote(follower, single).cost != before.quote(follower, single).cost:
        # A product of one already uses the new price, and must not be rescaled as well.
        length = parameter(definition.parameters[OPERATIONS[follower].parameters.index("n")])
        body = apply("if", apply("==", length, number(1)), definition.body, body)
    text = f"{definition.text}, rescaled to the new {leader}"
    return after.updated({follower: definition._replace(body=body, text=text)})


def _scale_parts(before: PriceList, after: PriceList) -> PriceList:
    """A product that a rule builds from loops would otherwise take the new price for one pairing only."""
    old, new = before.quote("pairing"), after.quote("pairing").cost
    if "pairing_batch" in after.given or after.given["pairing"].body.prices() or old.missing or not old.cost:
        return after
    return after.updated(
        {
            name: after.given[name]._replace(
                body=cost(before.quote(name).cost * new / old.cost),
                text=f"{after.given[name].text}, rescaled to the new pairing",
            )
            for name in _PAIRING_PARTS
            if name in after.given
        }
    )


def _price_in_force(prices: PriceList, operation: str) -> float:
    """What an estimate would have paid: a product of one, where that differs from the single price."""
    for product, single in SINGLE_OF_PRODUCT.items():
        if single == operation and product in prices.given:
            return prices.quote(product, (1.0, 0.0)[: len(OPERATIONS[product].parameters)]).cost
    return prices.quote(operation).cost


def _scaled(factor: float, tree: Expression) -> Expression:
    return apply("*", number(factor), tree)


def _scaled_product(factor: float, operation: str, definition: Definition) -> Expression:
    if "m" not in OPERATIONS[operation].parameters:
        return _scaled(factor, definition.body)
    factors = definition.parameters[-1]
    bare = _scaled(factor, definition.body.substitute({factors: number(0)}))
    return with_plain_factors(bare, operation, parameter(factors))
