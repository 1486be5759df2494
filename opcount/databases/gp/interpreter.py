"""The inside of the sandbox: one PARI that answers requests to run vetted GP and to read its values."""

from __future__ import annotations

import io
import sys
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NoReturn

import cypari2

from opcount.databases.gp.limits import OUTPUT_BYTES, STACK_BYTES
from opcount.databases.gp.statements import split_statements
from opcount.databases.gp.vetting import GUARD, SHOWN, Refusal, vet
from opcount.errors import OpcountError
from opcount.files.reading import Source

Reply = dict[str, Any]

_SUBSTITUTION_ROUNDS = 50

# `eval` also runs the strings inside a vector or a polynomial. Errors in a callback cannot be caught in
# Python, so whatever may fail is caught in GP.
_SETUP = f"""
default(realprecision, 38); default(nbthreads, 1); default(output, 1); default(secure, 1);
(vet, refuse, show) ->
    {GUARD} = (x -> if(type(x) == "t_STR", vet(x),
        setsearch(["t_COL", "t_MAT", "t_VEC"], type(x)), apply({GUARD}, x),
        setsearch(["t_FRAC", "t_INT", "t_REAL"], type(x)) || #strsplit(Str(x), "\\"") == 1, x,
        refuse()));
    {SHOWN} = (x -> if(#variables(x), show(variables(x))); x);
"""
_SUBSTITUTE = f"opcount_value -> simplify(eval({GUARD}(opcount_value)))"
# Compiling an assignment, without running it, fails just for the names that PARI reserves.
_IS_BUILTIN = 'name -> iferr(type(eval(Str("()->", name, "=0"))) != "t_CLOSURE", E, 1)'


class _Output(io.RawIOBase):
    def __init__(self, overflow: Callable[[str], NoReturn]) -> None:
        self.data = bytearray()
        self._total = 0
        self._overflow = overflow

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._total += len(data)
        if self._total > OUTPUT_BYTES:
            self._overflow(f"the sandbox stopped 'print' after {OUTPUT_BYTES // 2**20} MiB of output")
        self.data += data
        return len(data)


class Interpreter:
    """`abort` sends a last reply and ends the process. It is how a callback refuses, in mid-evaluation."""

    def __init__(self, abort: Callable[[Reply], NoReturn]) -> None:
        self._abort = abort
        self._output = _Output(self._refuse)
        sys.stdout = io.TextIOWrapper(self._output, errors="replace")
        self._pari = cypari2.Pari(size=8 * 2**20, sizemax=STACK_BYTES)
        self._pari.default("debugmem", 0)
        is_builtin = self._pari(_IS_BUILTIN)
        self._is_builtin: Callable[[str], bool] = cache(
            lambda name: bool(is_builtin(self._pari(f'"{name}"')))
        )
        if not self._is_builtin("getenv") or self._is_builtin("FM"):
            raise RuntimeError(
                "this PARI does not tell its own names from a user's, so nothing can be vetted"
            )
        self._as_string = self._pari("codes -> strchr(codes)")
        self._substitute = self._pari(_SUBSTITUTE)
        self._symbols: set[str] | None = None
        self._pari(" ".join(_SETUP.split()))(self._vet_string, self._refuse_hidden_string, self._check_shown)

    def answer(self, request: Reply) -> Reply:
        try:
            handlers: dict[str, Callable[..., Reply]] = {"run": self._run, "read": self._read}
            reply = handlers[request.pop("do")](**request)
        except Refusal as refusal:
            reply = {"refused": str(refusal), "name": refusal.name}
        except cypari2.PariError as error:
            reply = {"error": str(error)}
        except MemoryError:
            reply = {"error": "not enough memory"}
        printed, self._output.data = self._output.data, bytearray()
        return {**reply, "output": printed.decode(errors="replace")}

    def _run(self, text: str, echo: bool, symbols: list[str] | None) -> Reply:
        """With `symbols`, these are the only unbound names that may be printed."""
        self._symbols = None if symbols is None else set(symbols)
        value = self._pari(vet(text, self._is_builtin))
        if echo and value is not None:
            self._check_shown(value.variables())
            pretty = (
                self._pari("x -> Str(x)")(value) if value.type() not in ("t_STR", "t_MAT") else repr(value)
            )
            self._output.write(f"{pretty}\n".encode())
        return {}

    def _read(self, texts: list[str]) -> Reply:
        return {"values": [self._describe(text) for text in texts]}

    def _describe(self, text: str) -> Reply:
        if text.isidentifier() and self._is_builtin(text):
            return {"type": "builtin"}
        value = self._settled(self._pari(vet(text, self._is_builtin)))
        kind = value.type()
        if kind == "t_CLOSURE":
            return {"type": "function", "arity": int(value.arity()), "text": str(value)}
        if kind == "t_STR":
            return {"type": "string", "text": str(value)}
        terms = self._linear_form(value)
        if terms is None:
            names = [str(variable) for variable in value.variables()]
            return {"type": "other", "text": str(value)[:80], "names": names}
        exact = str(value) if kind in ("t_INT", "t_FRAC") and value.sizebyte() < 1000 else None
        return {"type": "linear", "terms": terms, "exact": exact}

    def _settled(self, value: Any) -> Any:
        """`eval` substitutes one level only, and a price may be written above those it uses."""
        value = self._pari(0) if value is None else value
        for _ in range(_SUBSTITUTION_ROUNDS):
            if value.type() not in ("t_POL", "t_RFRAC"):
                break
            before, value = value, self._substitute(value)
            if value == before and value.type() == before.type():
                break
        return value

    def _linear_form(self, value: Any) -> dict[str, float] | None:
        """The coefficient of each unbound name, and under "" the constant, if the value is such a sum."""
        terms = {}
        while value.type() == "t_POL" and value.poldegree() <= 1:
            if coefficient := value.polcoef(1):
                terms[str(value.variable())] = coefficient.simplify()
            value = value.polcoef(0)
        if value or not terms:
            terms[""] = value
        if any(
            term.type() not in ("t_INT", "t_FRAC", "t_REAL") or abs(term) > 1e300 for term in terms.values()
        ):
            return None
        return {name: float(term) for name, term in terms.items()}

    def _vet_string(self, string: Any) -> Any:
        try:
            statements = split_statements(Source("", str(string).replace("\n", " ")))
            vetted = vet("".join(statement.text for statement in statements), self._is_builtin)
        except Refusal as refusal:
            self._refuse(f"{refusal}, in a string given to eval")
        except (OpcountError, UnicodeError):
            self._refuse("a string given to eval is not complete GP")
        return self._as_string(list(vetted.encode()))

    def _refuse_hidden_string(self) -> NoReturn:
        self._refuse("the sandbox refuses 'eval' of a value that has strings inside it")

    def _check_shown(self, variables: Iterable[Any]) -> int:
        if self._symbols is not None and (unbound := sorted(set(map(str, variables)) - self._symbols)):
            self._abort({"unbound": unbound})
        return 0

    def _refuse(self, message: str) -> NoReturn:
        self._abort({"refused": message, "name": ""})
