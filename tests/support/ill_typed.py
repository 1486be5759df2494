"""Seeded programs that parse but pay no heed to types."""

import random

from opcount.language.tree import BUILTINS

HEAD = """
param n = 3; param m; group1 g, A[n]; fixed group2 v; target t; group s; residue c;
integer a; bigint<40> z; bytes y; list l; group1 D(integer); U();
"""
NAMES = ["n", "n", "g", "g", "A", "v", "t", "s", "c", "a", "z", "y", "l", "x", "p", "i", "u", "m"]
ATOMS = [*NAMES, "0", "1", "2", "-1", "0.5", "true", '"text"', "random()"]
OPERATORS = ["*", "*", "^", "^", "/", "+", "-", "%", "<<", ">>", "&", "|", "xor", "==", "!=", "<", "&&", "||"]
TYPES = ["group1", "integer", "bigint", "bigint<n>", "integer<8>", "bool", "bytes", "list", "auto"]


def ill_typed_program(seed):
    source = random.Random(seed)
    pick = source.choice

    def expression(depth=2):
        if depth == 0 or source.random() < 0.3:
            return pick(ATOMS)
        a, b, c = (expression(depth - 1) for _ in range(3))
        name = pick(list(BUILTINS))
        arguments = ", ".join([a, b, c][: BUILTINS[name][0]])
        forms = [f"({a} {pick(OPERATORS)} {b})"] * 5 + [f"{name}({arguments})"] * 3
        forms += [
            f"({a}, {b})",
            f"({a})[{b}]",
            f"({a} ? {b} : {c})",
            f"{pick('-!~')}({a})",
            f"{pick('hDU')}({a})",
        ]
        forms += [
            f"{pick(['product', 'sum', 'array'])}(j, 0, {pick(['n', '2', a])}, {b})",
            f"product({a}, {b})",
        ]
        return pick(forms)

    def statement(depth=2, in_loop=False):
        target = pick([*NAMES[2:-1], "A[i]", "l[0]", "(x, u)", "x[0]"])
        forms = [f"{target} = {expression()};"] * 3 + [f"{expression()};", f"return {expression()};"]
        if depth:
            inner, body = (
                statement(depth - 1, in_loop),
                statement(depth - 1, True) + statement(depth - 1, True),
            )
            forms += [
                f"if ({expression()}) {{ {inner} }}",
                f"for (i = 0; i < {expression(1)}; i++) {{ {body} }}",
            ]
            forms += [f"do {{ {body} }} while (expected(2, {expression(1)}));"]
        return pick(forms + ["break;", "continue;"] * in_loop)

    return f"""{HEAD}
        h({pick(TYPES[:-1])} p) {{ {statement(1)} }}
        test_f() {{ {pick(TYPES)} x = {expression(1)}; integer i = 0; {statement()} {statement()} }}"""
