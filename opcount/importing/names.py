"""From a benchmark's name to one of our operations.

A name is reduced to a structure (G1, Fr, ...), a phrase and a size. The phrase must be known in full:
`G1 mul (constant time)` is left unused rather than taken for `G1 mul`.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from opcount.errors import OpcountError, suggest
from opcount.importing.curve_names import Subject, without_label
from opcount.importing.records import Timing, Unit, plain_text
from opcount.operations import CALL_PREFIX, OPERATIONS


@dataclass(frozen=True, slots=True)
class Meaning:
    """An operation at some arguments. Of several rows with one meaning, the lowest `rank` is used."""

    operation: str
    arguments: tuple[int, ...] = ()
    rank: int = 0

    def __str__(self) -> str:
        return self.operation + (f"({','.join(map(str, self.arguments))})" if self.arguments else "")


def _vocabulary(**phrases: str) -> dict[str, tuple[str, int]]:
    """Phrases in order of preference."""
    return {word: (key, rank) for key, words in phrases.items() for rank, word in enumerate(words.split())}


_ANY_GROUP = {
    "pow": "exp exponentiation pow power scalarmul scalarmult scalarmultiplication scalarmultiplicationglv "
    "mulscalar smul variablebasescalarmul variablebasescalarmultiplication "
    "constantvariablebasescalarmul "
    "variablebaseexponentiation ecdh expwindowed2dimglv exp2nafcyclotomic expcyc cyclotomicexp",
    "fixed_pow": "mulfix mulgen expgen multiplyg mulbase basemul basemult scalarbasemult fixedbase fixedpow "
    "scalarmultiplicationbase fixedbasemul fixedbaseexp fixedbaseexponentiation fixedbasescalarmul "
    "fixedbasescalarmultiplication constantfixedbasescalarmul",
    "batch": "msm multiexp multiexponentiation multiscalarmul multiscalarmultiplication mulvec mulsimlot "
    "variablebasemsm pippenger multipow multiscalarvariablebasemultiplication",
    "pair": "mulsim expsim",
    "table_setup": "mulpre",
    "hash": "hash hashto hashandmapto hashtocurve hashtogroup hashingto hashing map hashtocurvesswusha256",
    "in_subgroup": "issubgroup subgroupcheck subgroup isvalidorder isvalid istorsionfree subgrouptest "
    "membership membershiptest membershipcheck subgroupmembership check",
    "compress": "compress compression serializecompressed tocompressed writebin1",
    "decompress": "decompress decompression deserializecompressedunchecked fromcompressedunchecked readbin1",
    "eq": "cmp eq equal equality checkequality",
    "random": "rand random sample",
}
_MULTIPLY = "mul mult multiply multiplication"
_SCALAR_MUL = [f"scalar{word}" for word in _MULTIPLY.split()]
_POINTS = _vocabulary(
    mul="add addition groupoperation addmixed mixedaddition mixedadd",
    square="dbl double doubling sqr square squaring",
    div="sub subtraction",
    inv="neg negate negation",
    times=_MULTIPLY,
    **_ANY_GROUP,
)
_TARGET = _vocabulary(
    mul="add addition",
    square="cyclosquare sqrcyc cyclotomicsquare cyclotomicsquaring sqr square squaring dbl double",
    div="div division",
    inv="conjugate invcyc inv inverse inversion neg",
    times=_MULTIPLY,
    **_ANY_GROUP,
)
_FIELD = _vocabulary(
    add="add addition",
    sub="sub subtraction subtract",
    mul=_MULTIPLY,
    square="sqr square squaring",
    div="div division inv inverse invert inversion",
    pow="exp pow exponentiation exponentiate",
    uminus="neg negate negation",
    random="rand random setrandom sample",
)
_FIELD_LETTERS = {"add": "A", "mul": "M", "square": "S", "div": "I"}
_OTHERS = _vocabulary(
    pairing="pairing fullpairing pair pcmap ppmap ppmapoatep singlepairing atepairing optimalatepairing "
    "bilinearpairing pairingfull bilinearmap",
    pairing_batch="multipairing multipair pairingproduct productpairings productpairing pairings pcmapsim "
    "ppmapsim ppmapsimoatep",
    Miller_Loop="millerloop miller ml millerlooppairing pairingmillerloop",
    Miller_Loop_fixed="precomputedml precomputedmillerloop millerloopfixedq millerloopprepared",
    Final_Exponentiation="finalexponentiation finalexp fe pcexp ppexp finalexponentiationpairing "
    "pairingfinalexponentiation pairingfinalexp",
    pairing_setup="precompute precomputelines preparation preparationpairing pairingpreparation prepare",
    hash="sha256 hashsha256 hash",
    fft="fft ntt",
    INTEGER_div="invert",
)
_NOISE = frozenset(
    [
        "bench",
        "benches",
        "benchmark",
        "edwards",
        "bm",
        "core",
        "arithmetic",
        "serialization",
        "for",
        "of",
        "in",
        "on",
        "a",
        "one",
        "the",
        "time",
        "projective",
        "jac",
        "jacobian",
        "assign",
        "points",
        "point",
        "pairs",
        "bases",
        "terms",
        "elements",
        "bytes",
        "bits",
        "size",
        "n",
        "operation",
        "operations",
        "op",
        "method",
        "blst",
        "blstrs",
        "ark",
        "arkworks",
        "zkcrypto",
        "mcl",
        "relic",
    ]
)
# A pairing costs under 15 exponentiations in GT, and over 100 multiplications.
_PAIRING_OVER_TARGET_MUL = 40
# In ns or cycles: more than a product of scalars takes, and less than any multiple of a point.
_LEAST_EXPONENTIATION = 3000
_STRUCTURES = {
    "GROUP1": r"g1|ep|e1|p1",
    "GROUP2": r"g2|ep[2-8]|p2",
    "TARGET": r"gt|g3|target",
    "scalar": r"fr|ff|zp|zr|zq",
    "base": r"fp|fq",
    "extension": r"(?:fp|fq|e)\d{1,2}",
    "GROUP": r"ec|g|group|ed|curve",
    "RESIDUE": r"mod|modular",
}


@dataclass(frozen=True, slots=True)
class _Parts:
    structure: str
    degree: int
    words: tuple[str, ...]
    size: int | None
    is_affine: bool

    @property
    def phrase(self) -> str:
        return "".join(self.words)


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


def size_in(name: str) -> int | None:
    return _take_apart(name, "").size


def _words(name: str) -> list[str]:
    text = plain_text(without_label(name)).replace("SubGroup", "Subgroup")
    text = re.sub(r"\\math\w+|[${}\\]|#\d+$|(?<=\d)[,_](?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<!\d)(2|10)(?:\^|\*\*)(\d\d?)(?!\d)", lambda m: str(int(m[1]) ** int(m[2])), text)
    text = re.sub(r"(?i)(?<![a-z])([gf])[_ ]([12tpqr])(?![a-z])", r"\1\2", text)
    text = re.sub(r"(?i)(?<![a-z])(z)_([pqr])(?![a-z])", r"\1\2", text)
    text = re.sub(r"(?i)(?<![a-z])(f[pq])\^", r"\1", re.sub(r"(?i)sha2?[-_ ]256", "sha256", text))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    text = re.sub(r"(?i)\b(scalar) field\b", "fr", re.sub(r"(?i)\bbase field\b", "fp", text))
    return re.findall(r"[a-z]+\d*|\d+", text.lower())


def _take_apart(name: str, scope: str) -> _Parts:
    words = [scope if word == "element" else word for word in _words(name)]
    is_affine = "affine" in words
    # Criterion repeats a group's words in its members' names.
    words = [word for word in dict.fromkeys(words) if word and word not in _NOISE and word != "affine"]
    if words[:1] == ["scalar"] and "".join(words[1:]) in _FIELD and "".join(words) not in _POINTS:
        words[0] = "fr"
    structure, degree = "", 0
    for candidate, pattern in _STRUCTURES.items():
        if named := [word for word in words if re.fullmatch(pattern, word)]:
            structure, degree = candidate, int("0" + re.sub(r"\D", "", named[0]))
            words = [word for word in words if word not in (named[0], "ec", "group", "bn")]
            break
    words = [word for word in words if not re.fullmatch(r"k\d\d?", word)]  # RELIC's embedding degree
    numbers = [word for word in words if re.fullmatch(r"\d{1,12}", word)]
    size = None
    if len(numbers) == 1 and not {"bin", "dim", "naf"} & set(words):
        words.remove(numbers[0])
        size = int(numbers[0])
    return _Parts(structure, degree, tuple(words), size, is_affine)


class Interpreter:
    """Reads the names of one file, since what `mul` means shows only beside its neighbours."""

    def __init__(self, timings: Sequence[Timing], subject: Subject, default_unit: Unit | None) -> None:
        self._subject = subject
        self._default_unit = default_unit
        self._parts = {(t.name, t.scope): _take_apart(t.name, t.scope) for t in timings}
        self._present = {
            (parts.structure, _POINTS[parts.phrase][0])
            for parts in self._parts.values()
            if parts.phrase in _POINTS
        }
        self._prepares = any("preparation" in parts.words for parts in self._parts.values())
        self._target_is_a_field = self._has_cheap_target_mul(timings)

    def _has_cheap_target_mul(self, timings: Sequence[Timing]) -> bool:
        """zkalc's `mul_Gt` is an exponentiation for most libraries, but a product for gnark-crypto."""
        pairings, products = [], []
        for timing in timings:
            parts = self._parts[timing.name, timing.scope]
            if parts.structure == "TARGET" and parts.phrase in _MULTIPLY.split():
                products.append(self._cost(timing))
            elif _OTHERS.get(parts.phrase, ("",))[0] == "pairing" and not parts.size:
                pairings.append(self._cost(timing))
        return _PAIRING_OVER_TARGET_MUL * min(products, default=inf) < min(pairings, default=0)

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
            if "element" in _words(timing.name) and not timing.scope:
                return "no 'pkg:' line says whether its field is Fp or Fr"
            return "its name is not known"
        if meaning.operation == "pairing" and (parts.size or 1) > 1:
            meaning = replace(meaning, operation="pairing_batch")
        sized = with_size(meaning, parts.size)
        if sized is None:
            return f"it does not state the size of its {meaning.operation}"
        takes_no_size = not sized.arguments and not sized.operation.startswith("RESIDUE")
        if takes_no_size and (parts.size or 1) > 1:
            return f"it is not one {sized.operation}"
        return replace(sized, rank=sized.rank + 100 * parts.is_affine)

    def _scalar_width(self, name: str) -> Meaning | None:
        """gnark-crypto times every eighth width; the last one stands in for a full-length scalar."""
        found = re.fullmatch(
            r"G([12])JacScalarMultiplication(?:/method=GLV|Method)/scalarwidth=(\d{1,4})", name
        )
        curve = self._subject.curve
        if found and curve and int(found[2]) > curve.r.bit_length() - 8:
            return Meaning(f"{self._group(f'GROUP{found[1]}')}_pow", rank=50)
        return None

    def _foreign(self, timing: Timing, parts: _Parts) -> Meaning | None:
        if signature := re.fullmatch(r"(ecdsa|eddsa|rsa)\b.* (sign|verify)", timing.name.lower()):
            return Meaning(f"{CALL_PREFIX}{signature[1]}_{signature[2]}")
        if parts.structure == "TARGET" and parts.phrase == "msm" and re.search(r"msm[_/]Gt", timing.name):
            return Meaning("pairing_batch")  # zkalc's name for a product of pairings
        is_other = parts.structure == "" or (parts.structure, parts.phrase[:3]) in _BESIDE_A_STRUCTURE
        if is_other and parts.phrase in _OTHERS:
            operation, rank = _OTHERS[parts.phrase]
            if operation == "Miller_Loop" and self._prepares:
                operation = "Miller_Loop_fixed"  # arkworks and zkcrypto time it on prepared points
            return Meaning(operation, rank=rank)
        is_scalar_mul = not parts.structure and parts.phrase in _SCALAR_MUL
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

    def _in_group(self, structure: str, parts: _Parts, name: str) -> Meaning | None:
        action, rank = (_TARGET if structure == "TARGET" else _POINTS).get(parts.phrase, ("", 0))
        has_add, has_pow = ((parts.structure, other) in self._present for other in ("mul", "pow"))
        if structure == "TARGET":
            # zkalc and arkworks write GT additively; mcl's `GT::add` is the field's addition.
            is_additive = (has_add and not has_pow and "::" not in name) or name.endswith("_Gt")
            is_additive &= not self._target_is_a_field
            if action == "mul" and not is_additive:
                return None
            if action == "times":
                action = "pow" if is_additive else "mul"
        elif action == "times":
            action = "mul" if has_pow and not has_add else "pow"
        group = self._group(structure)
        if action == "pair":
            return Meaning(f"{group}_batch", (2, 0), rank)
        if action == "pow" and (parts.size or 1) > 1:
            return None
        return Meaning(f"{group}_{action}", rank=rank) if action else None

    def _in_field(self, parts: _Parts) -> Meaning | None:
        action, rank = _FIELD.get(parts.phrase, ("", 0))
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
            action, rank = _TARGET.get(parts.phrase, ("", 0))
            action = {"times": "mul", "square": "square", "inv": "inv"}.get(action, "")
            return Meaning(f"TARGET_{action}", rank=rank + 10) if action else None
        is_twist_field = pairing and pairing.twist and parts.degree == pairing.twist.field_degree
        if action not in _FIELD_LETTERS or parts.phrase.startswith("div"):
            return None
        if parts.structure == "base" or is_twist_field:
            return Meaning(("F" if parts.structure == "base" else "eF") + _FIELD_LETTERS[action], rank=rank)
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
