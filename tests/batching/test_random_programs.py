"""Seeded random verifiers with branches, loops, flags and helpers: a batch returns what its source does."""

# ruff: noqa: E501

from random import Random

import pytest
from support.batches import assert_equivalent

from opcount import OpcountError, parse_scheme

FRAME = """
param n = 2;
group1 g; group2 h; integer seen = 0;
bool same(group1 P, group2 Q) { if (P == 1) return false; return e(P, h) == e(g, Q); }
target ratio(group1 P, group2 Q) { return e(P, h) / e(g, Q); }
int inner(group1 a, group1 b, group2 A, group2 B, group1 u[n], group2 U[n], integer x) { %s }
int verify(group1 a, group1 b, group2 A, group2 B, group1 u[n], group2 U[n], integer x) { %s }
test_honest() {
    integer x = random(), y = random(), w[n] = array(i, 0, n, random());
    verify(g^x, g^y, h^x, h^y, array(i, 0, n, g^w[i]), array(i, 0, n, h^w[i]), x);
}
"""
LOCALS = "int ok = 1, code = 0; target t = 1; group1 c = a, v[n] = u, p[2] = (a, b); group2 C = A, V[n] = U, P[2] = (A, B);"


class Writer:
    def __init__(self, seed):
        self.random = Random(seed)
        self.indices = []
        self.calls_inner = False

    def pick(self, *options):
        choice = self.random.choice(options)
        return choice() if callable(choice) else choice

    def pair(self):
        """Elements of G1 and G2 with one logarithm, on honest input."""
        indexed = [(f"{one}[{i}]", f"{one.upper()}[{i}]") for i in self.indices for one in "uuv"]
        one, two = self.pick(
            ("a", "A"),
            ("b", "B"),
            ("c", "C"),
            ("c", "C"),
            ("u[0]", "U[0]"),
            ("v[1]", "V[1]"),
            ("p[1]", "P[1]"),
            *indexed,
        )
        form = self.pick("{}", "{}", "{}", "{}", "({}^x)", "({}^-2)", "({0} * {0})")
        return form.format(one), form.format(two)

    def condition(self, depth=2):
        one, two = self.pair()
        atoms = [f"e({one}, h) == e(g, {two})"] * 4 + [
            f"same({one}, {two})",
            f"ratio({one}, {two}) == 1",
            "ok",
            "ok == 1",
            "t == 1",
        ]
        atoms += ["a == g^x", f"t * e({one}, h) == e(g, {two})", "code == 0", f"e({one}, B) == e(b, {two})"]
        atoms += ["inner(a, c, A, C, v, V, x)"] * self.calls_inner
        if depth == 0 or self.random.random() < 0.6:
            return f"({self.pick(*atoms)})"
        parts = [self.condition(depth - 1) for _ in range(3)]
        return self.pick(
            *["({} && {})"] * 6, "({} || {})", "!(!{} || !{})", "({} ? {} : {})", "({} ? {} : 0)", "(!{})"
        ).format(*parts)

    def statement(self, depth):
        one, two = self.pair()
        simple = [
            *[lambda: f"if (!{self.condition()}) return {self.pick(0, 0, 0, 0, 0, 0, 1, 2)};"] * 4,
            lambda: f"ok = ok && {self.condition()};",
            lambda: f"ok = {self.condition()};",
            lambda: (
                f"if (!{self.condition()}) {self.pick('ok = 0', 'ok = 0', 'code = 2', 'code++', 'ok = 1')};"
            ),
            f"t = t * e({one}, h) / e(g, {two});",
            f"t = {self.pick('t^x * ', 't / ', '')}ratio({one}, {two});",
            f"c = {one}; C = {two};",
            f"c *= {one}; C *= {two};",
            f"p[1] = {one}; P[1] = {two};",
            "(a, c) = (c, a); (A, C) = (C, A);",
            *[f"v[{i}] = {one}; V[{i}] = {two};" for i in ["1", *self.indices]],
        ]
        if self.random.random() < 0.02:
            return self.pick("seen++;", f"return {self.condition()};", f"u[0] = {one}; U[0] = {two};")
        if depth == 0 or self.random.random() < 0.65:
            return self.pick(*simple)
        return self.pick(
            lambda: self.loop(depth),
            lambda: self.loop(depth),
            lambda: (
                f"if {'(' + self.condition() + ')'} {{ {self.block(depth - 1)} }} else {{ {self.pick('', 'return 0;', lambda: self.block(depth - 1))} }}"
            ),
        )

    def loop(self, depth):
        index = "ijk"[len(self.indices)]
        header = self.pick(
            "integer @ = 0; @ < n; @++",
            "integer @ = 0; @ < n; @++",
            "integer @ = 1; @ < n; @++",
            "integer @ = n - 1; @ >= 0; @--",
            "integer @ = 0; @ < 2; @++",
        )
        self.indices.append(index)
        body = self.block(depth - 1)
        self.indices.pop()
        return f"for ({header.replace('@', index)}) {{ {body} }}"

    def block(self, depth, most=2):
        return "\n".join(self.statement(depth) for _ in range(self.random.randint(1, most)))

    def function(self, most):
        ending = self.pick(
            "return ok && t == 1 && {};",
            "return ok && {};",
            "if (ok && {}) return 1; return 0;",
            "if (!{}) return 0; return code + 1;",
        )
        return f"{LOCALS}\n{self.block(2, most)}\n{ending.format(self.condition())}"

    def source(self):
        inner = self.function(2)
        self.calls_inner = True
        return FRAME % (inner, self.function(5))


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, 150))]
)
def test_a_batch_returns_what_its_source_does(seed):
    scheme = parse_scheme(Writer(seed).source(), "random.csdl")
    try:
        scheme.count("verify")
    except OpcountError:
        pytest.skip("the source itself cannot be counted")
    many = {"instances": 2, "shared": ("b", "B")} if seed % 4 == 3 else {}
    try:
        assert_equivalent(
            scheme, strategies=["full"], related=lambda a, b: b[-1] - a[-1] == 1, must_differ=False, **many
        )
    except OpcountError as error:
        if not many or "code other than 0" not in str(error):
            raise
        pytest.skip("the instances of this verifier have no joint result")
