"""The schemes, functions, sizes and databases that a caller names, checked against each other."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from opcount.counting.facts import Facts
from opcount.errors import Diagnostic, OpcountError, suggest
from opcount.operations import CALL_PREFIX
from opcount.scheme import Scheme, load_scheme
from opcount.symbolic import Rational

if TYPE_CHECKING:
    from opcount.databases import Database

Schemes: TypeAlias = Scheme | str | Path | Iterable[Scheme | str | Path]
Databases: TypeAlias = "Database | str | Path | Iterable[Database | str | Path]"
Names: TypeAlias = str | Sequence[str]
Sizes: TypeAlias = Mapping[str, Rational]

_BARE_NUMBER = re.compile(r" *[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)? *")


@dataclass(frozen=True, eq=False)
class Subject:
    """One function of one scheme, with the sizes that apply to it. `label` tells namesakes apart."""

    scheme: Scheme
    label: str
    function: str
    sizes: Sizes


def as_schemes(schemes: Schemes) -> list[Scheme]:
    items = [schemes] if isinstance(schemes, Scheme | str | Path) else schemes
    distinct = {id(item) if isinstance(item, Scheme) else item: item for item in items}
    return [item if isinstance(item, Scheme) else load_scheme(item) for item in distinct.values()]


def as_databases(
    databases: Databases, prices: Mapping[str, str] | None = None, unit: str | None = None
) -> list[Database]:
    from opcount.databases import Database, load_databases

    loaded: list[Database] = []
    for item in [databases] if isinstance(databases, Database | str | Path) else databases:
        loaded += [item] if isinstance(item, Database) else load_databases(item)
    if not loaded:
        raise OpcountError("no database is named", remedy="name one from 'opcount pdb list'")
    if prices:
        is_mixed = len({database.unit for database in loaded}) > 1
        loaded = [priced(database, prices, unit, is_mixed) for database in loaded]
    return [database.in_unit(unit) for database in loaded] if unit else loaded


def priced(
    database: Database, prices: Mapping[str, str], unit: str | None, is_mixed: bool = False
) -> Database:
    """With `prices`, and a warning for each bare number that may have been meant in another unit."""
    database = database.with_prices(prices)
    if unit == database.unit or not (unit or is_mixed):
        return database
    doubts = (
        Diagnostic(
            "warning",
            f"{database.name} reads the price {operation}={price} in its own unit, {database.unit}",
            remedy=f"give the number a unit, as in {price}{unit or database.unit}",
        )
        for operation, price in prices.items()
        if _BARE_NUMBER.fullmatch(str(price)) and float(price)
    )
    return replace(database, warnings=(*database.warnings, *doubts))


def distinct_labels(names: Iterable[str]) -> list[str]:
    """Files in two folders may share a name: the second `x` becomes `x (2)`."""
    seen: Counter[str] = Counter()
    labels = []
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return labels


def select(schemes: Schemes, functions: Names, sizes: Sizes | None) -> tuple[list[Subject], list[Diagnostic]]:
    """Each scheme's share of the functions and sizes, and warnings. A name that no scheme has is an error."""
    loaded, sizes = as_schemes(schemes), sizes or {}
    wanted = [functions] if isinstance(functions, str) else list(dict.fromkeys(functions))
    for size in sizes:
        require_size(loaded, size)
    for function in wanted:
        require_function(loaded, function)
    subjects: list[Subject] = []
    warnings: list[Diagnostic] = []
    for scheme, label in zip(loaded, distinct_labels(scheme.name for scheme in loaded), strict=True):
        own = [name for name in wanted if has_function(scheme, name)] if wanted else scheme.functions
        subjects += [Subject(scheme, label, function, sizes_of(scheme, sizes)) for function in own]
        warnings += scheme.warnings
        if not own:
            lack = (
                "has no " + " or ".join(f"'{name}'" for name in wanted)
                if wanted
                else "has no function to report"
            )
            warnings.append(
                Diagnostic("warning", f"{label} {lack}", remedy="name one of its functions with -f")
            )
    return subjects, warnings


def without_helpers(
    subjects: Iterable[Subject], attempt: Callable[[Subject], object], notes: list[Diagnostic]
) -> list[Subject]:
    """Leaves out, with a note, each function that others call and that fails only for want of arguments."""

    def works(subject: Subject) -> bool:
        try:
            attempt(subject)
        except OpcountError:
            return False
        return True

    kept = []
    for subject in subjects:
        program, name = subject.scheme.program, subject.function
        function = program.by_name[name]
        unset = sizes_of(subject.scheme, dict.fromkeys((each.name for each in function.parameters), 1))
        if (
            unset
            and any(name in called for caller, called in Facts(program).callees.items() if caller != name)
            and not works(subject)
            and works(replace(subject, sizes={**unset, **subject.sizes}))
        ):
            message = f"'{name}' is left out, since its cost depends on its arguments; its callers include it"
            notes.append(Diagnostic("note", message, function.position, f"add --set {min(unset)}=VALUE"))
        else:
            kept.append(subject)
    return kept


def idle_prices(
    prices: Mapping[str, str] | None, subjects: Iterable[Subject], databases: Iterable[Database] = ()
) -> Iterator[Diagnostic]:
    """A warning for each supplied price that no other uses, and each `call_NAME` that no scheme declares."""
    programs = [subject.scheme.program for subject in subjects]
    inline = {word for each in programs for text in each.inlines for word in re.findall(r"\w+", text.text)}
    for database in databases if prices else ():
        from opcount.databases.database import idle_overrides

        for name in idle_overrides(database, inline):
            message = f"{database.name} works out no operation from {name}, so that price changes nothing"
            yield Diagnostic("warning", message, remedy="price the operations themselves, such as GROUP1_pow")
    for operation in prices or ():
        name = operation.removeprefix(CALL_PREFIX)
        functions = [program.by_name[name] for program in programs if name in program.by_name]
        if name == operation or any(function.body is None for function in functions):
            continue
        unused = f"the price of {operation} is not used"
        if functions:
            message = f"{unused}: '{name}' has a body, so it is counted"
            yield Diagnostic("warning", message, functions[0].position, "replace the body by ; to price it")
        else:
            known = [known for program in programs for known in program.by_name]
            remedy = suggest(name, known, "check the name")
            yield Diagnostic("warning", f"{unused}: no scheme declares '{name}'", remedy=remedy)


def sizes_of(scheme: Scheme, sizes: Sizes) -> dict[str, Rational]:
    return {name: value for name, value in sizes.items() if name in scheme.sizes}


def has_function(scheme: Scheme, name: str) -> bool:
    function = scheme.program.by_name.get(name)
    return function is not None and function.body is not None


def require_function(schemes: Sequence[Scheme], name: str) -> None:
    if not any(has_function(scheme, name) for scheme in schemes):
        _refuse(schemes, "function", name, [known for scheme in schemes for known in scheme.functions])


def require_size(schemes: Sequence[Scheme], name: str) -> None:
    if not any(name in scheme.sizes for scheme in schemes):
        _refuse(schemes, "size", name, [param.name for scheme in schemes for param in scheme.program.params])


def _refuse(schemes: Sequence[Scheme], kind: str, name: str, known: list[str]) -> None:
    owner = f"{schemes[0].name} has no" if len(schemes) == 1 else "none of the schemes has a"
    declaration = f"declare it as 'param {name};'" if kind == "size" else "define it"
    choices = f"the {kind}s are {', '.join(dict.fromkeys(known))}" if known else declaration
    raise OpcountError(f"{owner} {kind} '{name}'", remedy=suggest(name, known, choices))
