"""Pricing a formula on a database, and saying what the figure cannot be trusted for."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import fsum, inf
from typing import TYPE_CHECKING

from opcount.databases.database import USUAL_BYTES, Database
from opcount.databases.pricelist import Quote, is_free
from opcount.databases.rules import ROUGH_RULES
from opcount.errors import Diagnostic, OpcountError, Position
from opcount.estimating.estimate import Estimate, Item
from opcount.operations import GROUPS, OPERATIONS

if TYPE_CHECKING:
    from opcount.counting.formula import Formula, Use

# A rough rule is worth a warning once it accounts for this much of an estimate.
_ROUGH_SHARE = 0.05
# So is an exponent this many times as long as the group's order.
_OVERLONG = 1.1


def price(
    formula: Formula, database: Database, values: Mapping[str, int | Fraction] | None = None
) -> Estimate:
    """The cost of `formula`. A size takes its value from `values`, or else from the database's constants."""
    known = values or {}
    if unbound := formula.symbols - known.keys():
        known = {**_fallback_values(database, unbound), **known}
    return price_uses(formula.uses(known), database, formula.function, formula.symmetric_pairing)


def _fallback_values(database: Database, names: Iterable[str]) -> dict[str, int | Fraction]:
    values = {}
    for name in names:
        group = name.removesuffix("_bytes")
        if name in database.constants:
            values[name] = database.constants[name]
        elif name != group and group in USUAL_BYTES:
            values[name] = database.element_bytes(group) or USUAL_BYTES[group]
    return values


def price_uses(
    uses: Sequence[Use], database: Database, function: str = "", symmetric_pairing: Position | None = None
) -> Estimate:
    require_symmetry(symmetric_pairing, database)
    items = [_item(use, database) for use in uses]
    quotes = {item.quote for item in items}
    if any("group-as-g1" in quote.rules for quote in quotes) and any(map(_pairs, uses)):
        items = [_without_group_as_g1(item) for item in items]
        quotes = {item.quote for item in items}
    cost = sum(item.cost for item in items)
    if not cost < inf:
        raise OpcountError(f"the cost of {function or 'this'} is too large", remedy="check the sizes")
    unpriced = tuple(sorted({name for quote in quotes for name in quote.missing}))
    warnings = [unpriced_warning(name, _first_need(name, items)) for name in unpriced]
    if any(not quote.rules.isdisjoint(ROUGH_RULES) for quote in quotes):
        warnings.extend(_rough_warnings(items, cost, database))
    warnings.extend(_overlong_warnings(uses, database))
    return Estimate(
        function,
        database.name,
        float(cost),
        database.unit,
        unpriced,
        any(quote.extrapolated for quote in quotes),
        # One machine measured all the prices, so their errors are taken to move together.
        fsum(item.cost * item.quote.spread for item in items) / cost if cost else 0.0,
        any(quote.calibrated for quote in quotes),
        tuple(warnings),
        items,
    )


def require_symmetry(symmetric_pairing: Position | None, database: Database) -> None:
    if symmetric_pairing and not database.symmetric:
        raise OpcountError(
            f"this pairs two 'group' elements, and the database {database.name} is not symmetric",
            symmetric_pairing,
            "declare the arguments group1 and group2, or use a symmetric database such as host-ss1536",
        )


def _item(use: Use, database: Database) -> Item:
    if use.count < 0:
        raise OpcountError(f"{use.operation} is counted {use.count} times", use.position, "check the sizes")
    try:
        quote = database.quote(use.operation, use.arguments)
        return Item(use, quote, quote.cost and quote.cost * use.count)
    except OverflowError as error:
        raise OpcountError(
            f"the count of {use.operation} is too large", use.position, "check the sizes"
        ) from error
    except OpcountError as error:
        problem = error.diagnostic
        raise OpcountError(problem.message, problem.position or use.position, problem.remedy) from error


def _pairs(use: Use) -> bool:
    return use.operation.startswith("pairing")


def _without_group_as_g1(item: Item) -> Item:
    """Beside an asymmetric pairing, nothing says which source group `group` stands for."""
    operation = item.use.operation
    if "group-as-g1" not in item.quote.rules or is_free(operation):
        return item
    return Item(item.use, Quote(0.0, missing=frozenset([operation])), 0.0)


def _first_need(name: str, items: Sequence[Item]) -> Position:
    return next(item.use.position for item in items if name in item.quote.missing)


def unpriced_warning(name: str, position: Position) -> Diagnostic:
    """It names no database, so that a comparison of many prints it once."""
    return Diagnostic(
        "warning",
        f"there is no price for {name}, so the estimate is a lower bound",
        position,
        f"supply one with --price {_price_to_supply(name)}",
    )


def _price_to_supply(name: str) -> str:
    group, _, kind = name.partition("_")
    if group in GROUPS and kind.endswith(("batch", "bitexp")):
        return f"{group}_pow=VALUE"
    if group in GROUPS and kind in ("div", "square"):
        return f"{group}_mul=VALUE"
    if name in ("pairing_batch", "pairing_fixed_batch"):
        return "Miller_Loop=VALUE --price Final_Exponentiation=VALUE"
    if name in OPERATIONS and OPERATIONS[name].parameters:
        return f"'{name}({','.join(OPERATIONS[name].parameters)})=FORMULA'"
    return f"{name}=VALUE"


def _rough_warnings(items: Sequence[Item], total: float, database: Database) -> Iterator[Diagnostic]:
    for rule, meaning in ROUGH_RULES.items():
        affected = [item for item in items if _rests_on(item, rule)]
        if affected and sum(item.cost for item in affected) > _ROUGH_SHARE * total:
            use = max(affected, key=lambda item: item.cost).use
            yield Diagnostic(
                "warning",
                f"{database.name} prices {use.operation} only by a rough rule: {meaning}",
                use.position,
                "give the database the constant Order"
                if rule == "short-as-full"
                else f"supply a better price with --price {_price_to_supply(use.operation)}",
            )


def _overlong_warnings(uses: Sequence[Use], database: Database) -> Iterator[Diagnostic]:
    """On a curve, an implementation would reduce such an exponent."""
    order = database.constants.get("Order")
    overlong = (
        use
        for use in uses
        if use.operation.endswith("bitexp")
        and not use.operation.startswith("RESIDUE")
        and use.arguments[0] > _OVERLONG * (order or inf)
    )
    for position in dict.fromkeys(use.position for use in overlong):
        yield Diagnostic(
            "warning",
            "this exponent is longer than the group's order, and is priced without being reduced",
            position,
            "if it is reduced first, write bitexp(Order, ...) around the power",
        )


def _rests_on(item: Item, rule: str) -> bool:
    if rule not in item.quote.rules:
        return False
    # The multiplications that join a product are a trifle beside its exponentiations or pairings.
    if rule == "mul-from-pow":
        return not item.use.arguments
    return rule != "separate-pairings" or item.use.arguments[0] > 1
