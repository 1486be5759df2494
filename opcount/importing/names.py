"""From a benchmark's name to one of our operations.

A name's phrase must be known in full: `G1 mul (constant time)` is left unused, not taken for `G1 mul`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from opcount.curves.spec import RsaSpec
from opcount.errors import OpcountError, suggest
from opcount.importing.curve_names import Subject, find_label
from opcount.importing.phrases import (
    FIELD,
    FIELD_LETTERS,
    MULTIPLY,
    OTHERS,
    POINTS,
    SCALAR_MUL,
    TARGET,
    Parts,
    take_apart,
    words_of,
)
from opcount.importing.records import Timing, Unit
from opcount.operations import CALL_PREFIX, OPERATIONS

# A pairing costs under 15 exponentiations in GT, and over 100 multiplications.
_PAIRING_OVER_TARGET_MUL = 40
# In ns or cycles: more than a product of scalars takes, and less than any multiple of a point.
_LEAST_EXPONENTIATION = 3000


@dataclass(frozen=True, slots=True)
class Meaning:
    """An operation at some arguments. Of several rows with one meaning, the lowest `rank` is used."""

    operation: str
    arguments: tuple[int, ...] = ()
    rank: int = 0

    def __str__(self) -> str:
        return self.operation + (f"({','.join(map(str, self.arguments))})" if self.arguments else "")


def parse_operation(text: str) -> Meaning:
    """One of our own names, such as `pairing` or `GROUP1_batch(16,0)`. The arguments may be left out."""
    found = re.fullmatch(r"(\w+)(?:\((\d{1,12}(?:,\d{1,12})*)\))?", text.replace(" ", ""), re.ASCII)
    if not found or not (found[1] in OPERATIONS or found[1].startswith(CALL_PREFIX)):
        remedy = suggest(text.partition("(")[0], OPERATIONS, "write it as in pairing or pairing_batch(10)")
        raise OpcountError(f"'{text}' is not an operation", remedy=remedy)
    meaning = Meaning(found[1], tuple(map(int, found[2].split(","))) if found[2] else (), -1)
    if meaning.arguments and (sized := with_size(meaning, None)):
        return sized
    if meaning.arguments:
        parameters = OPERATIONS[found[1]].parameters if found[1] in OPERATIONS else ()
        raise OpcountError(f"'{text}' has the wrong arguments", remedy=f"it takes ({','.join(parameters)})")
    return meaning


def with_size(meaning: Meaning, size: int | None) -> Meaning | None:
    """`meaning` with all its arguments, the size in a row's name among them, or None if they do not fit."""
    parameters = OPERATIONS[meaning.operation].parameters if meaning.operation in OPERATIONS else ()
    arguments = meaning.arguments or ((size,) if size and parameters else ())
    if parameters[-1:] == ("m",) and len(arguments) == len(parameters) - 1:
        arguments += (0,)
    return replace(meaning, arguments=arguments) if len(arguments) == len(parameters) else None


class Interpreter:
    """Reads the names of one file, since what `mul` means shows only beside its neighbours."""

    def __init__(self, timings: Sequence[Timing], subject: Subject, default_unit: Unit | None) -> None:
        self._subject = subject
        self._default_unit = default_unit
        self._parts = {(t.name, t.scope): take_apart(t.name, t.scope) for t in timings}
        self._bare_is_unclear = any(self._hints_at_a_field(timing) for timing in timings)
        self._names_its_package = any(find_label(timing.package) for timing in timings)
        self._present = {
            (parts.structure, POINTS[parts.phrase][0])
            for parts in self._parts.values()
            if parts.phrase in POINTS and not (parts.is_bare and self._bare_is_unclear)
        }
        self._prepares = any("preparation" in parts.words for parts in self._parts.values())
        self._target_mul_is_cheap = self._has_cheap_target_mul(timings)

    def _hints_at_a_field(self, timing: Timing) -> bool:
        """A bare `add` is the curve's, unless other rows say `point` or a bare `mul` is a field's."""
        parts = self._parts[timing.name, timing.scope]
        if parts.is_bare:
            return parts.phrase in MULTIPLY.split() and self._cost(timing) < _LEAST_EXPONENTIATION
        return parts.is_point and not parts.structure and parts.phrase in POINTS

    def _has_cheap_target_mul(self, timings: Sequence[Timing]) -> bool | None:
        """`mul` in GT is a product or an exponentiation. Only a pairing beside it shows which."""
        pairings, products = [], []
        for timing in timings:
            parts = self._parts[timing.name, timing.scope]
            if parts.structure == "TARGET" and parts.phrase in MULTIPLY.split():
                products.append(self._cost(timing))
            elif OTHERS.get(parts.phrase, ("",))[0] == "pairing" and not parts.size:
                pairings.append(self._cost(timing))
        return _PAIRING_OVER_TARGET_MUL * min(products) < min(pairings) if products and pairings else None

    def _cost(self, timing: Timing) -> float:
        """In ns or in cycles, which are near enough to tell a multiplication from an exponentiation."""
        unit = timing.unit or self._default_unit
        return float(timing.value * unit.scale) if unit else inf

    def meaning(self, timing: Timing) -> Meaning | str:
        """The row's operation, or the reason why it has none."""
        parts = self._parts[timing.name, timing.scope]
        if widest := self._scalar_width(timing.name):
            return widest
        meaning = _own_name(timing.name) or self._foreign(timing, parts)
        if meaning is None:
            if "element" in words_of(timing.name) and not timing.scope and parts.phrase in FIELD:
                return "neither its name nor a 'pkg:' line says whether its field is Fp or Fr"
            return "its name is not known"
        if doubt := self._doubt(timing, parts, meaning):
            return doubt
        if meaning.operation == "pairing" and (parts.size or 1) > 1:
            meaning = replace(meaning, operation="pairing_batch")
        sized = with_size(meaning, parts.size)
        if sized is None:
            return f"it does not state the size of its {meaning.operation}"
        takes_no_size = not sized.arguments and not sized.operation.startswith("RESIDUE")
        if takes_no_size and (parts.size or 1) > 1:
            return f"it is not one {sized.operation}"
        is_variant = takes_no_size and parts.size == 1  # mcl's `G1::add(1)`, beside `G1::add`
        return replace(sized, rank=sized.rank + 100 * parts.is_affine + is_variant)

    def _doubt(self, timing: Timing, parts: Parts, meaning: Meaning) -> str | None:
        """Why a row with a known name may yet time something else."""
        if parts.is_bare and self._bare_is_unclear:
            return "it does not say in which field or group"
        if self._names_its_package and not timing.label and meaning.operation != "hash":
            return f"its package, {timing.package}, may be another curve's"
        if meaning.operation.startswith("RESIDUE"):
            spec = self._subject.spec
            if isinstance(spec, RsaSpec) and parts.size not in (None, spec.modulus.bit_length()):
                return f"its {parts.size} is not the length of the modulus"
        elif parts.is_in_bits and parts.size and not meaning.operation.endswith("_squares"):
            return "its size is in bits"
        return None

    def _scalar_width(self, name: str) -> Meaning | None:
        """gnark-crypto times every eighth width; the last one stands in for a full-length scalar."""
        found = re.fullmatch(
            r"G([12])JacScalarMultiplication(?:/method=GLV|Method)/scalarwidth=(\d{1,4})", name
        )
        curve = self._subject.curve
        if found and curve and int(found[2]) > curve.r.bit_length() - 8:
            return Meaning(f"{self._group(f'GROUP{found[1]}')}_pow", rank=50)
        return None

    def _foreign(self, timing: Timing, parts: Parts) -> Meaning | None:
        if signature := re.fullmatch(r"(ecdsa|eddsa|rsa)\b.* (sign|verify)", timing.name.lower()):
            return Meaning(f"{CALL_PREFIX}{signature[1]}_{signature[2]}")
        if parts.structure == "TARGET" and parts.phrase == "msm" and re.search(r"msm[_/]Gt", timing.name):
            return Meaning("pairing_batch")  # zkalc's name for a product of pairings
        is_other = parts.structure == "" or (parts.structure, parts.phrase[:3]) in _BESIDE_A_STRUCTURE
        if is_other and parts.phrase in OTHERS:
            operation, rank = OTHERS[parts.phrase]
            if operation == "Miller_Loop" and self._prepares:
                operation = "Miller_Loop_fixed"  # arkworks and zkcrypto time it on prepared points
            return Meaning(operation, rank=rank)
        is_scalar_mul = not parts.structure and parts.phrase in SCALAR_MUL
        if is_scalar_mul and self._cost(timing) < _LEAST_EXPONENTIATION:
            return Meaning("INTEGER_mul")
        if parts.structure in ("scalar", "base", "extension", "RESIDUE"):
            return self._in_field(parts)
        if parts.structure or self._subject.is_pairing_free:
            return self._in_group(parts.structure or "GROUP", parts, timing.name)
        return None

    def _group(self, structure: str) -> str:
        if structure in ("GROUP", "GROUP1"):
            return "GROUP" if self._subject.is_pairing_free else "GROUP1"
        return structure

    def _in_group(self, structure: str, parts: Parts, name: str) -> Meaning | None:
        action, rank = (TARGET if structure == "TARGET" else POINTS).get(parts.phrase, ("", 0))
        has_add, has_pow = ((parts.structure, other) in self._present for other in ("mul", "pow"))
        if structure == "TARGET":
            # zkalc, arkworks and blstrs write GT additively; mcl's `GT::add` is the field's addition.
            is_additive = (has_add and not has_pow and not name.startswith("GT::")) or name.endswith("_Gt")
            if self._target_mul_is_cheap is not None:
                is_additive = not self._target_mul_is_cheap and (is_additive or not has_pow)
            if action == "mul" and not is_additive:
                return None
            if action == "times":
                action = "pow" if is_additive else "mul"
        elif action == "times":
            action = "mul" if has_pow and not has_add and "point" not in words_of(name) else "pow"
        group = self._group(structure)
        if action == "pair":
            return Meaning(f"{group}_batch", (2, 0), rank)
        if action == "pow" and (parts.size or 1) > 1:
            return None
        return Meaning(f"{group}_{action}", rank=rank) if action else None

    def _in_field(self, parts: Parts) -> Meaning | None:
        action, rank = FIELD.get(parts.phrase, ("", 0))
        if parts.structure == "scalar":
            return Meaning(f"INTEGER_{action}", rank=rank) if action not in ("", "square") else None
        if parts.structure == "RESIDUE":
            action = {"div": "inv"}.get(action, action)
            return (
                Meaning(f"RESIDUE_{action}", rank=rank) if action in ("mul", "square", "inv", "pow") else None
            )
        curve = self._subject.curve
        pairing = curve.pairing if curve else None
        if parts.structure == "extension" and pairing and parts.degree == pairing.embedding_degree:
            if parts.phrase in ("dbl", "double", "neg"):
                return None  # the field's own, which are not GT's
            action, rank = TARGET.get(parts.phrase, ("", 0))
            action = {"times": "mul", "square": "square", "inv": "inv"}.get(action, "")
            return Meaning(f"TARGET_{action}", rank=rank + 10) if action else None
        is_twist_field = pairing and pairing.twist and parts.degree == pairing.twist.field_degree
        if action not in FIELD_LETTERS or parts.phrase.startswith("div"):
            return None
        if parts.structure == "base" or is_twist_field:
            return Meaning(("F" if parts.structure == "base" else "eF") + FIELD_LETTERS[action], rank=rank)
        return None


# Names such as `precomputeG2` and `Fr fft` mention a structure without being its arithmetic.
_BESIDE_A_STRUCTURE = {
    ("TARGET", "pai"),
    ("GROUP2", "pre"),
    ("GROUP2", "pai"),
    ("scalar", "fft"),
    ("scalar", "ntt"),
}


def _own_name(name: str) -> Meaning | None:
    stem = re.sub(r"/\d+$", "", name)
    if stem.partition("(")[0].strip() not in OPERATIONS and not stem.startswith(CALL_PREFIX):
        return None
    try:
        return parse_operation(stem)
    except OpcountError:
        return None
