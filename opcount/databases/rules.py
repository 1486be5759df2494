"""The rules that derive a missing price from the prices that a database gives.

Two operations may each derive from the other, but a rule that runs against the usual direction applies only
when its source is given outright, so rules never go round in a circle.
"""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from opcount.operations import GROUPS

RULES = {
    "batch-from-pow": "n bases cost n exponentiations, and the multiplications that join them",
    "pow-from-batch": "one exponentiation or pairing is a product of one",
    "full-from-short": "a full exponent has as many bits as the group order",
    "short-from-full": "a k-bit exponent costs k / Order of a full one",
    "fixed-as-variable": "a fixed base or pairing argument costs what a variable one does",
    "div-from-mul": "a division costs one multiplication, and for a residue the inversion too",
    "square-from-mul": "a squaring costs one multiplication",
    "free-inverse": "inverting a point or a pairing value is free",
    "group-as-g1": "'group' is G1",
    "same-group": "the source groups of a symmetric or pairing-free curve are one group",
    "pairing-from-parts": "a pairing is a Miller loop and a final exponentiation",
    "product-from-parts": "each further pairing of a product adds a Miller loop and a multiplication in GT",
    "fixed-loops": "each fixed argument replaces a Miller loop by one whose lines are ready",
}

# These can be far from the truth, so an estimate that leans on one says so.
ROUGH_RULES = {
    "mul-from-pow": "a multiplication costs 1 / Order of an exponentiation (1 / 256 without Order)",
    "pow-from-mul": "an exponentiation is Order squarings and Order / 2 multiplications",
    "short-as-full": "without Order, an exponent of any length costs what a full one does",
    "subgroup-from-pow": "a subgroup check costs one exponentiation",
    "separate-pairings": "a product of n pairings costs n whole pairings",
}

_USUAL_ORDER = 256
# A row for 255 bits serves an order of 256, but one for 64 says little about it.
_NEARLY_FULL = 0.9
_TWINS = {"GROUP": ["GROUP1"], "GROUP1": ["GROUP"]}
_SYMMETRIC_TWINS = {**_TWINS, "GROUP2": ["GROUP1", "GROUP"]}
_ARGUMENTS = {"pow": "", "batch": "(n, m)", "bitexp": "(k, n, m)"}


# Whether a rule applies, its name and its formula. The first that applies is taken.
_Candidates = Iterator[tuple[object, str, str]]


class Derivation(NamedTuple):
    rule: str
    formula: str


class Rules(NamedTuple):
    """The rules for a database that gives these prices and constants.

    `tabled_bits` is the longest exponent for which a `bitexp` table has the product being derived.
    """

    given: Collection[str]
    constants: Mapping[str, int | Fraction]
    symmetric: bool
    tabled_bits: float = 0.0

    def derive(self, operation: str) -> Derivation | None:
        group, _, kind = operation.partition("_")
        candidates = self._in_group(group, kind) if group in GROUPS else self._outside_groups(operation)
        return next((Derivation(rule, formula) for applies, rule, formula in candidates if applies), None)

    def _gives(self, prefix: str, *kinds: str) -> bool:
        return any(f"{prefix}_{kind}" in self.given for kind in kinds)

    def _exponentiates(self, prefix: str) -> bool:
        return self._gives(prefix, "pow", "batch", "bitexp")

    def _order(self, group: str) -> str | None:
        """The name of a full exponent's length. Beside a curve, `Order` says nothing of a residue."""
        if group == "RESIDUE" and any(map(self._exponentiates, ("GROUP1", "GROUP"))):
            return "(8 * RESIDUE_bytes)" if "RESIDUE_bytes" in self.constants else None
        return "Order" if "Order" in self.constants else None

    def _is_tabled_in_full(self, order: str | None) -> bool:
        if order is None:
            return False
        bits = self.constants["Order"] if order == "Order" else 8 * self.constants["RESIDUE_bytes"]
        return self.tabled_bits >= _NEARLY_FULL * bits

    def _in_group(self, group: str, kind: str) -> _Candidates:
        """A group with no exponentiation of its own borrows a twin's prices; rough rules come last."""
        twins = _SYMMETRIC_TWINS if self.symmetric else _TWINS
        rule = "group-as-g1" if group == "GROUP" and not self.symmetric else "same-group"
        arguments = _ARGUMENTS.get(kind.removeprefix("fixed_"), "")
        is_own = self._exponentiates(group) or (
            kind.startswith("fixed") and self._exponentiates(f"{group}_fixed")
        )
        for twin in () if is_own else twins.get(group, ()):
            priced = self._gives(twin, kind) or (self._exponentiates(twin) and self.derive(f"{twin}_{kind}"))
            yield priced, rule, f"{twin}_{kind}{arguments}"
        yield from self._fixed(group, kind) if kind.startswith("fixed_") else self._variable(group, kind)
        for twin in twins.get(group, ()):
            yield self._gives(twin, kind), rule, f"{twin}_{kind}{arguments}"
        order = self._order(group)
        if kind == "mul":
            yield self._has_pow(group), "mul-from-pow", f"{group}_pow / {order or _USUAL_ORDER}"
        elif kind == "in_subgroup":
            yield self._has_pow(group) and group != "RESIDUE", "subgroup-from-pow", f"{group}_pow"

    def _has_pow(self, group: str) -> bool:
        from_others = self._order(group) and self._gives(group, "bitexp", "mul")
        return bool(self._gives(group, "pow", "batch") or from_others)

    def _variable(self, group: str, kind: str) -> _Candidates:
        has_mul = self._gives(group, "mul") or self._has_pow(group)
        if kind in ("pow", "batch", "bitexp") and self._has_pow(group):
            yield from self._exponentiation(group, group, kind)
            yield kind == "pow", "pow-from-mul", f"{self._order(group)} * ({group}_square + {group}_mul / 2)"
        elif kind == "div":
            inversion = " + RESIDUE_inv" if group == "RESIDUE" and self._gives(group, "inv") else ""
            yield has_mul, "div-from-mul", f"{group}_mul{inversion}"
        elif kind == "square":
            yield has_mul, "square-from-mul", f"{group}_mul"
        elif kind == "inv":
            yield group != "RESIDUE", "free-inverse", "0"

    def _fixed(self, group: str, kind: str) -> _Candidates:
        prefix, kind = f"{group}_fixed", kind.removeprefix("fixed_")
        if self._gives(prefix, "pow", "batch") or (self._gives(prefix, "bitexp") and self._order(group)):
            yield from self._exponentiation(group, prefix, kind)
        known = self._has_pow(group) or self._gives(group, kind)
        yield known, "fixed-as-variable", f"{group}_{kind}{_ARGUMENTS[kind]}"

    def _exponentiation(self, group: str, prefix: str, kind: str) -> _Candidates:
        order, joins = self._order(group), f"(n - 1 + m) * {group}_mul"
        from_short = order and self._gives(prefix, "bitexp")
        if kind == "pow":
            yield self._gives(prefix, "batch"), "pow-from-batch", f"{prefix}_batch(1, 0)"
            yield from_short, "full-from-short", f"{prefix}_bitexp({order}, 1, 0)"
        elif kind == "batch":
            from_short = from_short and not self._gives(prefix, "pow")
            yield from_short, "full-from-short", f"{prefix}_bitexp({order}, n, m)"
            separate = f"n * {prefix}_pow + {joins}"
            tabled = f"{prefix}_bitexp({order}, n, m) if n > 1 else {separate}"
            yield self._is_tabled_in_full(order), "full-from-short", tabled
            yield True, "batch-from-pow", separate
        else:
            yield not order, "short-as-full", f"{prefix}_batch(n, m)"
            shared = f"k / {order} * {prefix}_batch(n, 0) + m * {group}_mul"
            yield self._gives(prefix, "batch"), "short-from-full", shared
            yield True, "short-from-full", f"n * k / {order} * {prefix}_pow + {joins}"

    def _outside_groups(self, operation: str) -> _Candidates:
        whole, product = "pairing" in self.given, "pairing_batch" in self.given
        loop, fixed_loop = "Miller_Loop" in self.given, "Miller_Loop_fixed" in self.given
        final = "Final_Exponentiation" in self.given
        has_loop = loop or (whole and final)
        if operation == "pairing":
            yield product, "pow-from-batch", "pairing_batch(1)"
            yield loop or final, "pairing-from-parts", "Miller_Loop + Final_Exponentiation"
        elif operation == "Miller_Loop":
            yield whole and final, "pairing-from-parts", "pairing - Final_Exponentiation"
        elif operation == "Final_Exponentiation":
            yield whole and loop, "pairing-from-parts", "pairing - Miller_Loop"
        elif operation == "Miller_Loop_fixed":
            yield has_loop, "fixed-as-variable", "Miller_Loop"
        elif operation == "pairing_batch":
            yield loop or final, "product-from-parts", "pairing + (n - 1) * (Miller_Loop + TARGET_mul)"
            yield whole, "separate-pairings", "n * pairing + (n - 1) * TARGET_mul"
        elif operation == "pairing_fixed_batch":
            # Loops that share their squarings cost less than n loops, and save less in proportion.
            saving = "f * (Miller_Loop - Miller_Loop_fixed)"
            if product:
                saving += " * min(1, (pairing_batch(n) - pairing + Miller_Loop) / (n * Miller_Loop))"
            yield fixed_loop and has_loop, "fixed-loops", f"pairing_batch(n) - {saving}"
            yield whole or loop or final or product, "fixed-as-variable", "pairing_batch(n)"
        elif operation in ("FS", "eFS"):
            yield f"{operation[:-1]}M" in self.given, "square-from-mul", f"{operation[:-1]}M"
