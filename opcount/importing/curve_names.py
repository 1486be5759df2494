"""Curves as other libraries spell them, and the choice of one curve's rows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opcount.curves.catalogue import curve_names, find_curve
from opcount.curves.spec import CurveSpec, GroupSpec
from opcount.errors import Diagnostic, OpcountError, Position

CUSTOM_PREFIX = "custom:"

_PAIRING_FRIENDLY = r"(?:bls|b|kss|k)[-_ ]?(?:12|16|18|24|32|36|42|48)|(?:bw|cp|mnt)[-_]?[46]|bn|ss"
_SPELLINGS = re.compile(
    rf"""(?<![a-z0-9])(?:
        (?:ed[-_]?on[-_]?)?(?:{_PAIRING_FRIENDLY})[-_ ]?p?\d{{3,4}}(?:b|_[12])?
      | alt[-_]?bn128 | bn[-_]?snark1 | sec[pt]\d{{3}}[kr]\d | secg[-_]k256 | prime256v1
      | (?:nist[-_ ]?[pkb]|p)-?(?:163|192|224|233|256|283|384|409|521|571) | brainpoolp\d{{3}}[rt]1
      | (?:ed|x|curve|edwards)[-_]?(?:25519|448) | ristretto(?:255)? | rsa[-_ ]?\d{{3,5}}(?:\ bits)?
      | (?:baby[-_]?)?jubjub | bandersnatch | pallas | vesta | grumpkin | sw6 | k256 | sm2
    )(?![a-z0-9])""",
    re.IGNORECASE | re.VERBOSE,
)
_MODULAR = re.compile(r"mod_?(?:exp|pow|mul|inv|sq|add|sub)[a-z]*[/_ ](\d{3,5})$", re.IGNORECASE)
_SYNONYMS = {
    "bn254": "altbn128 bnsnark1 bn128 bn256",
    "p256": "nistp256 secp256r1 prime256v1",
    "secp256k1": "k256 secgk256",
    "ed25519": "x25519 curve25519 edwards25519 ristretto ristretto255",
    "sw6": "cp6782",
    "ed448": "x448",
}
_CANONICAL = {synonym: name for name, synonyms in _SYNONYMS.items() for synonym in synonyms.split()}


@dataclass(frozen=True, slots=True)
class Subject:
    """The curve of an import. `labels` are its names in the file; `spec` is None outside the catalogue."""

    name: str
    spec: GroupSpec | None
    labels: frozenset[str]

    @property
    def curve(self) -> CurveSpec | None:
        return self.spec if isinstance(self.spec, CurveSpec) else None

    @property
    def is_pairing_free(self) -> bool:
        if self.curve:
            return self.curve.pairing is None
        return bool(find_label(self.name)) and not re.match(_PAIRING_FRIENDLY, self.name, re.IGNORECASE)


def find_label(text: str) -> str | None:
    """The curve or modulus that `text` names, as it is spelt there."""
    if found := _SPELLINGS.search(text):
        return found[0]
    modular = _MODULAR.search(text)
    return f"rsa-{modular[1]}" if modular else None


def without_label(text: str) -> str:
    return _SPELLINGS.sub(" ", text)


def _squeezed(label: str) -> str:
    return re.sub(r"[^a-z0-9]|bits$", "", label.lower())


def _identity(label: str) -> str:
    name = _squeezed(find_label(label) or label)
    for relic, usual in ((r"^b(\d\d)p", r"bls\1"), (r"^k(\d\d)p", r"kss\1"), (r"^(bn|ss)p(?!256)", r"\1")):
        name = re.sub(relic, usual, name)
    return _CANONICAL.get(name, name.removeprefix("nist") if name.startswith("nistp") else name)


def choose_subject(wanted: str | None, labels: Sequence[str], position: Position) -> Subject:
    """The curve named by `wanted`, or else the only one in the file."""
    listed = ", ".join(dict.fromkeys(labels))
    if wanted is None:
        if len({_identity(label) for label in labels}) != 1:
            problem = f"holds several curves: {listed}" if labels else "does not name its curve"
            raise OpcountError(f"the file {problem}", position, "say which with --curve")
        wanted = labels[0]
    name = wanted.removeprefix(CUSTOM_PREFIX)
    spec = _catalogued(name) if name == wanted else None
    matching = [label for label in labels if _identity(label) == _identity(spec.name if spec else name)]
    if not spec and not matching and name == wanted:
        try:
            spec = find_curve(name)
        except OpcountError as error:
            found = error.diagnostic
            remedy = f"{found.remedy} (for a curve outside the catalogue, write {CUSTOM_PREFIX}{name})"
            raise OpcountError(
                found.message, found.position, found.remedy if found.position else remedy
            ) from error
        matching = [label for label in labels if _identity(label) == _identity(spec.name)]
    if labels and not matching and not any(map(find_label, labels)):
        raise OpcountError(
            f"the table has figures under several headings: {listed}",
            position,
            "keep one column of times; if they are curves, pass one of them to --curve",
        )
    if labels and not matching:
        raise OpcountError(
            f"the file measures {listed}, not {name}", position, "pass one of those to --curve"
        )
    # mcl has both BN254 and BN_SNARK1, and OpenSSL both X25519 and Ed25519: only the former pair compete.
    exact = [
        label for label in matching if _squeezed(label) == _squeezed(name) and _identity(name) == "bn254"
    ]
    return Subject(spec.name if spec else name, spec, frozenset(exact or matching))


def doubtful_curve(wanted: str | None, subject: Subject, position: Position) -> Iterator[Diagnostic]:
    if subject.spec and {_squeezed(name) for name in ([wanted] if wanted else subject.labels)} == {"bn256"}:
        message = "bn256 is taken as BN254, as in halo2curves, but Cloudflare's and Go's is a 256-bit curve"
        yield Diagnostic("warning", message, position, f"pass --curve bn254 or --curve {CUSTOM_PREFIX}bn256")


def _catalogued(name: str) -> GroupSpec | None:
    if not find_label(name) or "/" in name or "." in name:
        return None
    identity = _identity(name)
    if modulus := re.fullmatch(r"rsa(\d+)", identity):
        return find_curve(f"rsa-{modulus[1]}")
    return next((find_curve(known) for known in curve_names() if _squeezed(known) == identity), None)
