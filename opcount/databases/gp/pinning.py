"""Carrying a `--price` into the GP text that uses it."""

from dataclasses import replace

from opcount.databases.gp.export import extended
from opcount.databases.gp.program import GpPrice, Program
from opcount.databases.pricelist import PriceList


def pin(program: Program, prices: PriceList, operation: str) -> tuple[PriceList, Program]:
    """Run the text again with the operation's new price, and take from it the prices that it still gives."""
    name = program.spelled(operation)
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
