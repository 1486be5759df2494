"""Carrying a `--price` into the GP text that uses it."""

from dataclasses import replace

from opcount.databases.gp.export import extended
from opcount.databases.gp.program import GpPrice, Program
from opcount.databases.pricelist import PriceList
from opcount.errors import OpcountError


def pin(program: Program, prices: PriceList, operation: str) -> tuple[PriceList, Program]:
    """Run the text again with the operation's new price, and take from it the prices that it still gives."""
    name = program.spelled(operation)
    if name == program.symbol:
        raise OpcountError(
            f"{name} is the unit of this database, so it cannot be given a price",
            prices.given[operation].position,
            f"assign it in a GP file that comes first, as in {name} = 40*ns;",
        )
    if name not in program.names:
        return prices, program
    if prices.given[operation].parameters:
        program = extended(program, prices)
    else:
        program = replace(program, pins=(*program.pins, (name, prices.quote(operation).cost)))
    changes = {
        other: definition._replace(body=definition.body._replace(value=replace(price, program=program)))
        for other, definition in prices.given.items()
        if isinstance(price := definition.body.value, GpPrice)
    }
    return prices.updated(changes), program
