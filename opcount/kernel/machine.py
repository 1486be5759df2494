"""One curve on one back end: every operation that a database prices, over opaque values."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager

from opcount._kernel import Kernel, Tape, Value
from opcount.curves.spec import CurveSpec, GroupSpec
from opcount.errors import OpcountError
from opcount.kernel.backends import choose_backend
from opcount.kernel.descriptor import describe, scalar_order
from opcount.kernel.groups import DEFAULT_TAG, Group, Pairings
from opcount.kernel.numbers import Bigints, Field, Scalars, Strings
from opcount.kernel.port import Port

__all__ = ["Machine", "Tape", "Value"]


class Machine:
    """Its values are immutable, and belong to it alone. Bad operands raise `OpcountError`.

    `groups` and `fields` hold what the curve has, by the names of `opcount.operations`. GROUP is GROUP1,
    and so is GROUP2 on a symmetric curve.
    """

    def __init__(self, spec: GroupSpec, backend: str | None = None, seed: int | None = None) -> None:
        self.spec = spec
        self.backend = choose_backend(backend)
        parts = describe(spec)
        self._port = port = Port(Kernel(parts, self.backend))
        self._pairings = Pairings(port, parts["pairing"]["power"]) if "pairing" in parts else None
        self.scalars = Scalars(port, scalar_order(spec), is_prime=not spec.factors)
        self.bigints = Bigints(port)
        self.strings = Strings(port)
        self.groups: dict[str, Group] = {}
        self.fields: dict[str, Field] = {}
        if isinstance(spec, CurveSpec):
            self.groups, self.fields = _curve_groups(port, spec), _curve_fields(port, spec)
        else:
            self.groups["RESIDUE"] = Group(port, "RESIDUE")
        self.seed(seed)

    def group(self, name: str) -> Group:
        if name not in self.groups:
            needed = {"RESIDUE": "rsa-3072", "GROUP": "ed25519"}.get(name, "bls12-381")
            raise OpcountError(f"{self.spec.name} has no {name}", remedy=f"use a curve such as {needed}")
        return self.groups[name]

    @property
    def pairings(self) -> Pairings:
        if self._pairings is None:
            raise OpcountError(f"{self.spec.name} has no pairing", remedy="use a curve such as bls12-381")
        return self._pairings

    def digest_to_scalar(self, digest: Value) -> Value:
        """A full-length scalar: the digest is stretched first if the order is longer than SHA-256's."""
        if self.scalars.bytes > 32:
            digest = self.strings.expand(digest, self.strings.constant(DEFAULT_TAG), self.scalars.bytes + 16)
        return self.scalars.from_bytes(digest)

    def seed(self, seed: int | None) -> None:
        """Restart the random generator, from the operating system when `seed` is None."""
        entropy = os.urandom(8) if seed is None else hashlib.sha256(hex(seed).encode()).digest()[:8]
        self._port.kernel.seed(int.from_bytes(entropy))

    def tape(self) -> Tape:
        return self._port.kernel.tape()

    @contextmanager
    def recording(self, tape: Tape | None) -> Iterator[None]:
        """Append the block's operations to a tape, or to none. An enclosing recording pauses meanwhile."""
        outer = self._port.tape
        self._port.route(tape)
        try:
            yield
        finally:
            self._port.route(outer)

    def nothing(self) -> None:
        """An empty step, by which to measure what replay itself costs."""
        self._port.truth("nothing")

    def multiplications(self) -> int:
        """Products and squares so far, in the base field or modulo N. It needs the back end `counting`."""
        return int(self._port.kernel.call(f"{'F' if self.fields else 'RESIDUE'}_multiplications"))


def _curve_groups(port: Port, spec: CurveSpec) -> dict[str, Group]:
    first = Group(port, "GROUP1")
    groups = {"GROUP": first, "GROUP1": first}
    if spec.pairing:
        second = groups["GROUP2"] = first if spec.pairing.is_symmetric else Group(port, "GROUP2")
        generators = [first.generator], [second.generator]
        groups["TARGET"] = Group(
            port, "TARGET", lambda: port.constant("pairing_product", *generators, [], [])
        )
    return groups


def _curve_fields(port: Port, spec: CurveSpec) -> dict[str, Field]:
    fields = {"F": Field(port, "F", spec.p, 1)}
    if spec.pairing:
        twist = spec.pairing.twist
        fields["eF"] = Field(port, "eF", spec.p, twist.field_degree) if twist else fields["F"]
    return fields
