"""A benchmark's name as a structure (G1, Fr, ...), a phrase and a size; and the known phrases."""

from __future__ import annotations

import re
from dataclasses import dataclass

from opcount.importing.curve_names import without_label
from opcount.importing.records import plain_text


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
    "fixedbasescalarmultiplication constantfixedbasescalarmul mulbygenerator",
    "batch": "msm multiexp multiexponentiation multiscalarmul multiscalarmultiplication mulvec mulsimlot "
    "variablebasemsm pippenger multipow multiscalarvariablebasemultiplication",
    "pair": "mulsim expsim",
    "table_setup": "mulpre",
    "hash": "hash hashto hashandmapto hashtocurve hashtogroup hashingto hashing map hashtocurvesswusha256",
    "in_subgroup": "issubgroup subgroupcheck subgroup isvalidorder isvalid istorsionfree subgrouptest "
    "membership membershiptest membershipcheck subgroupmembership",
    "compress": "compress compression serializecompressed tocompressed writebin1",
    "decompress": "decompress decompression deserializecompressedunchecked fromcompressedunchecked readbin1",
    "eq": "cmp eq equal equality checkequality",
    "random": "rand random sample",
}
MULTIPLY = "mul mult multiply multiplication"
SCALAR_MUL = [f"scalar{word}" for word in MULTIPLY.split()]
POINTS = _vocabulary(
    mul="add addition groupoperation addmixed mixedaddition mixedadd",
    square="dbl double doubling sqr square squaring",
    div="sub subtraction",
    inv="neg negate negation",
    times=MULTIPLY,
    **_ANY_GROUP,
)
TARGET = _vocabulary(
    mul="add addition",
    square="cyclosquare sqrcyc cyclotomicsquare cyclotomicsquaring sqr square squaring dbl double",
    div="div division",
    inv="conjugate invcyc inv inverse inversion neg",
    times=MULTIPLY,
    **_ANY_GROUP,
)
FIELD = _vocabulary(
    add="add addition",
    sub="sub subtraction subtract",
    mul=MULTIPLY,
    square="sqr square squaring",
    div="div division inv inverse invert inversion",
    pow="exp pow exponentiation exponentiate",
    uminus="neg negate negation",
    random="rand random setrandom sample",
)
FIELD_LETTERS = {"add": "A", "mul": "M", "square": "S", "div": "I"}
OTHERS = _vocabulary(
    pairing="pairing fullpairing pair pcmap ppmap ppmapoatep singlepairing atepairing optimalatepairing "
    "bilinearpairing pairingfull bilinearmap",
    pairing_batch="multipairing multipair pairingproduct productpairings productpairing pairings pcmapsim "
    "ppmapsim ppmapsimoatep pairingmulti",
    Miller_Loop="millerloop miller ml millerlooppairing pairingmillerloop",
    Miller_Loop_fixed="precomputedml precomputedmillerloop millerloopfixedq millerloopprepared",
    Final_Exponentiation="finalexponentiation finalexp fe pcexp ppexp finalexponentiationpairing "
    "pairingfinalexponentiation pairingfinalexp finalexpo finalexpoexp",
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
        "with",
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
_POINT_WORDS = frozenset(["point", "projective", "affine", "jac", "jacobian"])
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
class Parts:
    structure: str
    degree: int
    words: tuple[str, ...]
    size: int | None
    is_affine: bool
    is_point: bool
    is_in_bits: bool

    @property
    def phrase(self) -> str:
        return "".join(self.words)

    @property
    def is_bare(self) -> bool:
        """Whether it is arithmetic, such as `add`, that names neither a field nor a point."""
        return not self.structure and not self.is_point and self.phrase in FIELD


def size_in(name: str) -> int | None:
    return take_apart(name, "").size


def words_of(name: str) -> list[str]:
    text = plain_text(without_label(name)).replace("SubGroup", "Subgroup")
    text = re.sub(r"\\math\w+|[${}\\]|#\d+$|(?<=\d)[,_](?=\d{3}(?!\d))", "", text)
    text = re.sub(r"(?<!\d)(2|10)(?:\^|\*\*)(\d\d?)(?!\d)", lambda m: str(int(m[1]) ** int(m[2])), text)
    text = re.sub(r"(?i)(?<![a-z])([gf])[_ ]([12tpqr])(?![a-z])", r"\1\2", text)
    text = re.sub(r"(?i)(?<![a-z])(z)_([pqr])(?![a-z])", r"\1\2", text)
    text = re.sub(r"(?i)(?<![a-z])(f[pq])\^", r"\1", re.sub(r"(?i)sha2?[-_ ]256", "sha256", text))
    text = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    text = re.sub(r"(?i)\b(scalar) field\b", "fr", re.sub(r"(?i)\bbase field\b", "fp", text))
    return re.findall(r"[a-z]+\d*|\d+", text.lower())


def take_apart(name: str, scope: str) -> Parts:
    words = [scope if word == "element" else word for word in words_of(name)]
    is_affine, is_in_bits = "affine" in words, "bits" in words
    is_point = not _POINT_WORDS.isdisjoint(words)
    numbers = [word for word in words if re.fullmatch(r"\d{1,12}", word)]
    # Criterion repeats a group's words in its members' names.
    words = [word for word in dict.fromkeys(words) if word and word not in _NOISE and word != "affine"]
    if words[:1] == ["scalar"] and "".join(words[1:]) in FIELD and "".join(words) not in POINTS:
        words[0] = "fr"
    structure, degree = "", 0
    for candidate, pattern in _STRUCTURES.items():
        if named := [word for word in words if re.fullmatch(pattern, word)]:
            structure, degree = candidate, int("0" + re.sub(r"\D", "", named[0]))
            words = [word for word in words if word not in (named[0], "ec", "group", "bn")]
            break
    words = [word for word in words if not re.fullmatch(r"k\d\d?", word)]  # RELIC's embedding degree
    size = None
    if len(numbers) == 1 and not {"bin", "dim", "naf"} & set(words):
        words.remove(numbers[0])
        size = int(numbers[0])
    return Parts(structure, degree, tuple(words), size, is_affine, is_point, is_in_bits)
