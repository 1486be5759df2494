"""`Scheme`: the public face of one scheme file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING

from opcount.counting.facts import Facts
from opcount.counting.formula import Formula
from opcount.counting.session import Session
from opcount.counting.shapes import Returned, returned_values
from opcount.errors import Diagnostic, OpcountError, Position, suggest
from opcount.files.reading import decode
from opcount.language import find_scheme, parse, tree
from opcount.language.remembered import parse_file
from opcount.semantics.values import Constant
from opcount.symbolic import Rational
from opcount.symbolic.size import simplest

if TYPE_CHECKING:
    from opcount.databases import Database
    from opcount.estimating import Estimate
    from opcount.execution import TestResult

Sizes = Mapping[str, Rational | float]

_MAX_SESSIONS = 32


def load_scheme(name_or_path: str | Path) -> Scheme:
    """A bundled scheme by name, a CSDL or PSDL file, or standard input for `-`."""
    return Scheme(parse_file(find_scheme(name_or_path)))


def parse_scheme(text: str, name: str = "scheme") -> Scheme:
    """A scheme from CSDL or PSDL text. `name` stands for its file in messages."""
    return Scheme(parse(decode(name, text.encode(errors="replace"))))


@dataclass(frozen=True)
class Scheme:
    """A parsed scheme. Keyword arguments of its methods give sizes their values, as `--set` does."""

    program: tree.Program = field(repr=False)

    def __repr__(self) -> str:
        return f"Scheme({self.name}: {', '.join(self.functions)})"

    @property
    def name(self) -> str:
        """The file's stem."""
        name = Path(self.program.file).name
        return name[: -len(".sage.py")] if name.lower().endswith(".sage.py") else Path(name).stem.strip("<>")

    @property
    def functions(self) -> tuple[str, ...]:
        """The functions that are reported by default: all that have a body, but for `test_*` and `_*`."""
        return tuple(name for name in self._defined if not name.startswith(("test_", "_")))

    @property
    def tests(self) -> tuple[str, ...]:
        return tuple(name for name in self._defined if name.startswith("test_"))

    @cached_property
    def sizes(self) -> Mapping[str, Rational | None]:
        """The names that can be set, each with its default if it has one that is a plain number."""
        return dict.fromkeys(sorted(self._facts.settable)) | self._defaults({})

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """What the front end found. `check` finds more."""
        return self.program.warnings

    def check(self) -> tuple[Diagnostic, ...]:
        """The errors, warnings and notes of every function, in source order."""
        from opcount.counting.advice import advice

        found = [*self.warnings, *advice(self.program)]
        try:
            session = self._session(self._defaults({}), {})
            for name in filterfalse(self._facts.is_private, self._defined):
                try:
                    found += session.formula(self.program.by_name[name]).warnings
                except OpcountError as error:
                    found.append(error.diagnostic)
        except OpcountError as error:
            found.append(error.diagnostic)
        return tuple(sorted(dict.fromkeys(found), key=lambda diagnostic: diagnostic.position or Position("")))

    def count(self, function: str, /, **sizes: Rational | float) -> Formula:
        """The function's operations, symbolic in each size that is not given."""
        return self._formula(function, self._session(self._checked(sizes), {}))

    def count_at(
        self, function: str, sizes: Sizes, constants: Mapping[str, Rational] | None = None
    ) -> Formula:
        """The operations with every size at its value, as `values` finds it."""
        given = self._checked(sizes)
        return self._formula(function, self._session(self._defaults(given) | given, constants or {}))

    def values(self, sizes: Sizes, constants: Mapping[str, Rational] | None = None) -> dict[str, Rational]:
        """Each size's value: as given, else its default, else from `inline` text, else from `constants`."""
        given = self._checked(sizes)
        return {**(constants or {}), **self._inline_numbers, **self._defaults(given), **given}

    def estimate(
        self, function: str, database: Database | str | Path, /, **sizes: Rational | float
    ) -> Estimate:
        """The function's cost on a database, which may be given by name or path."""
        from opcount.databases import load_database
        from opcount.estimating import price

        if isinstance(database, str | Path):
            database = load_database(database)
        database = database.for_program(self.program)
        formula = self.count_at(function, sizes, database.constants)
        return price(formula, database, database.constants)

    def returned(self, function: str, /, **sizes: Rational | float) -> tuple[Returned, ...]:
        """What each value that the function returns is made of, and the warnings that bear on that."""
        node = self._function(function)
        return returned_values(node, *self._session(self._checked(sizes), {}).result(node))

    def security_loss(self, **sizes: Rational | float) -> Rational | None:
        """The bits that the scheme's proof loses, or None if it does not say."""
        values = self.values(sizes)
        loss = self._session(values, {}).globals().globals.values.get("security_loss")
        return loss.exact.evaluate(values) if isinstance(loss, Constant) else None

    def run(
        self,
        curve: str | Path,
        /,
        seed: int | None = None,
        tests: Sequence[str] | None = None,
        **sizes: Rational | float,
    ) -> tuple[TestResult, ...]:
        """Execute the `test_*` functions, or those named, on the kernel. A `seed` repeats a run."""
        from opcount.execution import run_tests

        names = [self._function(name).name for name in tests or self.tests]
        return run_tests(self.program, curve, names, self.values(sizes), seed)

    @cached_property
    def _facts(self) -> Facts:
        return Facts(self.program)

    @cached_property
    def _defined(self) -> tuple[str, ...]:
        return tuple(function.name for function in self.program.functions if function.body is not None)

    @cached_property
    def _inline_numbers(self) -> Mapping[str, Rational]:
        if not self.program.inlines:
            return {}
        from opcount.databases import inline_numbers

        return inline_numbers(self.program.inlines)

    @cached_property
    def _sessions(self) -> dict[object, Session]:
        return {}

    @cached_property
    def _symmetric_pairing(self) -> Position | None:
        if not self._facts.may_pair_symmetrically:
            return None
        session = Session(self._facts, self._defaults({}), self._inline_numbers)
        for name in self._defined:
            with suppress(OpcountError):  # it is reported when that function is asked for
                session.formula(self.program.by_name[name])
        return session.symmetric_pairing

    def _session(self, sizes: Mapping[str, Rational], constants: Mapping[str, Rational]) -> Session:
        """Databases that agree on the names that the scheme mentions share one count."""
        known = {**constants, **self._inline_numbers}
        fallbacks = {name: value for name, value in known.items() if name in self._facts.settable}
        key = (frozenset(sizes.items()), frozenset(fallbacks.items()))
        if key not in self._sessions:
            if len(self._sessions) >= _MAX_SESSIONS:
                self._sessions.clear()
            self._sessions[key] = Session(self._facts, sizes, fallbacks)
        return self._sessions[key]

    def _defaults(self, given: Mapping[str, Rational]) -> dict[str, Rational]:
        return {name: value for name, value in self._all_defaults.items() if name not in given}

    @cached_property
    def _all_defaults(self) -> dict[str, Rational]:
        return Session(self._facts, {}, {}).param_defaults()

    def _formula(self, function: str, session: Session) -> Formula:
        formula = session.formula(self._function(function))
        return replace(formula, symmetric_pairing=session.symmetric_pairing or self._symmetric_pairing)

    def _function(self, name: str) -> tree.Function:
        if name in self.program.by_name and name not in self._defined:
            raise OpcountError(
                f"'{name}' has no body that can be counted: it is the operation call_{name}",
                self.program.by_name[name].position,
                f"price it with --price call_{name}=VALUE, or write its body in the scheme's own terms",
            )
        if name not in self._defined:
            raise OpcountError(
                f"{self.name} defines no function '{name}'",
                remedy=suggest(name, self._defined, f"choose among: {', '.join(self._defined)}"),
            )
        return self.program.by_name[name]

    def _checked(self, sizes: Sizes) -> dict[str, Rational]:
        checked: dict[str, Rational] = {}
        for name, value in sizes.items():
            if name not in self._facts.settable:
                params = ", ".join(param.name for param in self.program.params) or "none"
                remedy = suggest(name, self._facts.settable, f"its `param` sizes are: {params}")
                raise OpcountError(f"{self.name} has no size '{name}'", remedy=remedy)
            try:
                checked[name] = value if isinstance(value, int) else simplest(Fraction(str(value)))
            except ValueError:
                raise OpcountError(f"the size '{name}' must be a number", remedy=f"write {name}=10") from None
            if checked[name] < 0:
                raise OpcountError(f"the size '{name}' is negative", remedy="give it a value of at least 0")
        if checked and self.program.inlines:
            from opcount.databases.gp.inline import check_overrides

            if any(self._inline_numbers.get(name) != value for name, value in checked.items()):
                check_overrides(self.program.inlines, checked, self._facts.names)
        return checked
