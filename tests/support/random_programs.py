"""Seeded random CSDL programs that run: loops, branches on sizes, calls, arrays and short scalars."""

import random

HEAD = """
param n = 5; param m = 3;
group1 g; fixed group1 G; group2 v; fixed group2 V;
"""
LOCALS = """
    group1 P = g, Q = G, A[40]; group2 W = v; integer x = random(), y = 1, s = 0, c = 0, X[40];
    integer r = random_bits(64); bigint<40> z = random_bits(40);
    for (integer q = 0; q < 40; q++) { A[q] = g; X[q] = x; }
"""


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.indices = []
        self.helpers = []
        self.depth = 0
        self.fresh = 0

    def pick(self, *options):
        option = self.random.choice(options)
        return option() if callable(option) else option

    def atom(self):
        return self.pick("n", "m", "1", "2", "3", *self.indices, *self.indices)

    def size(self):
        a, b = self.atom(), self.atom()
        return self.pick(
            a, a, a, f"{a} + {b}", f"{a} - {b}", f"{a} / 2", f"min({a}, {b})", f"{a} % 3", "min(c, 9)"
        )

    def condition(self):
        simple = f"{self.size()} {self.pick('<', '<=', '==', '!=', '>')} {self.atom()}"
        return self.pick(
            simple, simple, simple, lambda: f"{simple} {self.pick('&&', '||')} {self.condition()}"
        )

    def entry(self, array):
        return f"{array}[{self.pick('0', '1', *(f'({index} + 40) % 40' for index in self.indices))}]"

    def scalar(self):
        return self.pick(
            "x", "x", "y", "s", "r", "z", "2", "-1", self.atom, lambda: self.entry("X"),
            lambda: f"({self.scalar()} {self.pick('+', '*')} {self.pick('x', 'r', '3')})",
            lambda: f"({self.condition()} ? x : {self.pick('r', 'y', '1')})",
        )  # fmt: skip

    def over(self, form, body):
        bounds = f"{self.pick('0', '0', '1', self.atom)}, {self.size()}"
        index = self.open_index()
        text = f"{form}({index}, {bounds}, {body()})"
        self.indices.pop()
        return text

    def open_index(self):
        self.fresh += 1
        self.indices.append(f"i{self.fresh}")
        return self.indices[-1]

    def base(self):
        return self.pick("g", "G", "P", "Q", lambda: self.entry("A"))

    def factor(self):
        return self.pick(self.base, lambda: f"{self.base()}^{self.scalar()}", lambda: f"{self.base()}^x")

    def element(self):
        return self.pick(
            self.factor,
            lambda: f"{self.factor()} {self.pick('*', '/')} {self.factor()}",
            lambda: f"({self.factor()} * {self.factor()})^{self.scalar()}",
            lambda: f"{self.base()} * {self.over('product', self.factor)}",
            lambda: (
                f"{self.random.choice(self.helpers)}({self.atom()}, {self.base()})" if self.helpers else "g"
            ),
        )

    def pairing(self):
        return f"e({self.factor()}, {self.pick('v', 'V', 'W')})"

    def assignment(self):
        return self.pick(
            lambda: f"{self.pick('P', 'Q', self.entry('A'))} = {self.element()};",
            lambda: f"P *= {self.factor()};",
            lambda: f"g^x * {self.element()};",
            lambda: f"{self.pick('y', 's', self.entry('X'))} = {self.scalar()};",
            lambda: f"y *= {self.entry('X')};",
            "y = y * x;", "s += r;", "c++;", "c += 2;", "W = V;", "W = W^x;", "Q = G;", "(P, Q) = (Q, P);",
            lambda: f"x = x + {self.over('sum', lambda: 'x * ' + self.scalar())};",
            lambda: f"{self.pairing()} * {self.over('product', self.pairing)};" if self.depth < 2 else "c++;",
        )  # fmt: skip

    def loop(self):
        limit = self.size().replace("min(c, 9)", "m")
        i = self.open_index()
        header = self.pick(
            f"{i} = 0; {i} < {limit}; {i}++",
            f"{i} = 0; {i} < {limit}; {i}++",
            f"{i} = 1; {i} <= {limit}; {i} += 2",
            f"{i} = {limit}; {i} > 0; {i}--",
            f"{i} = 1; {i} < {limit}; {i} *= 2",
            f"{i} = {limit}; {i} > 1; {i} /= 2",
        )
        jump = self.pick(
            "", "", "", lambda: f"if ({self.condition()}) {self.pick('break', 'continue', 'return P')};"
        )
        parts = [self.block(), jump]
        self.random.shuffle(parts)
        self.indices.pop()
        return f"for (integer {header}) {{ {' '.join(parts)} }}"

    def branch(self):
        return f"if ({self.condition()}) {{ {self.block()} }}" + self.pick(
            "", lambda: f" else {{ {self.block()} }}"
        )

    def block(self):
        self.depth += 1
        kinds = [self.assignment] * 2 + ([self.loop, self.loop, self.branch] if self.depth < 3 else [])
        statements = [self.pick(*kinds) for _ in range(self.random.randint(1, 3))]
        self.depth -= 1
        return "\n    ".join(statements)

    def program(self):
        text = HEAD
        if self.random.random() < 0.5:
            self.indices, self.depth = ["size"], 1
            body = f"{LOCALS}    P = B; {self.block()}\n    return P^x;"
            text += f"group1 helper(integer size, group1 B) {{{body}\n}}\n"
            self.indices, self.depth, self.helpers = [], 0, ["helper"]
        return text + f"test_random() {{{LOCALS}    {self.block()}\n    P^y * Q^s; g^c; e(P, W);\n}}\n"


def random_program(seed):
    return Generator(seed).program()
