"""The unit that a table's heading or title gives, with its multiplier."""

import re
from decimal import Decimal

from opcount.errors import OpcountError, Position
from opcount.importing.records import Unit, find_unit

_POWERS = {"k": 3, "kilo": 3, "thousand": 3, "m": 6, "mega": 6, "million": 6, "billion": 9}
_WORD = re.compile(r"10(?:\^|\*\*)[{(]?-?\d+|1e-?\d+|\d+(?:[, ]000)+s?|[^\s()\[\]{}$_/,;:.×*·]+")
_FILLERS = frozenset(["in", "of", "x", "\\times", "cpu", "count", "counts"])
_PHRASE_ENDS = frozenset(["", "on", "at", "for", "with", "using", "per", "averaged", "measured"])
_RATE = re.compile(r"/ ?s(ec)?\b|per (milli|micro)?sec|\bop\w* ?(/|per) ?\w?s\b|throughput", re.IGNORECASE)
_TOTAL = re.compile(r"\bfor \d[\d,]* (run|iter|op|exec|call|rep)", re.IGNORECASE)
_AVERAGE = re.compile(r"av[eg]|mean|median", re.IGNORECASE)


def require_single_time(heading: str, position: Position) -> None:
    if _RATE.search(heading):
        raise OpcountError(f"'{heading}' is a rate", position, "give the time of one operation")
    if _TOTAL.search(heading) and not _AVERAGE.search(heading):
        raise OpcountError(f"'{heading}' is a total", position, "give the time of one operation")


def unit_in(heading: str) -> Unit | None:
    """The one unit that a heading names, as in `time (ms)`, `time_us` or `cycles (×10^3)`."""
    spaced = re.sub(r"\bx(?=1)", " ", heading.lower().replace("−", "-"))
    words = [word for word in _WORD.findall(spaced) if word not in _FILLERS]
    units = {unit for word in words if (unit := find_unit(word))}
    if len(units) != 1:
        return None
    unit = units.pop()
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        # A number may count something else, as in `ms (1000 runs)` or `n = 1000`.
        stands_alone = after in _PHRASE_ENDS and not before.endswith("=")
        is_plain = word.isdigit() or len(word) == 1
        multiplies = find_unit(after) or (stands_alone and (find_unit(before) or not is_plain))
        if multiplies and (power := _power_of_ten(word)):
            return Unit(unit.base, unit.scale * Decimal(10) ** power)
    return unit


def _power_of_ten(word: str) -> int | None:
    if found := re.fullmatch(r"(?:10(?:\^|\*\*)[{(]?|1e)(-?\d\d?)", word):
        return int(found[1])
    if re.fullmatch(r"10{0,2}([, ]?000){1,3}s?", word):
        return word.count("0")
    return _POWERS.get(word) or _POWERS.get(word.removesuffix("s") if len(word) > 2 else "")
