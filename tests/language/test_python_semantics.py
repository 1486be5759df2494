"""PSDL's loops and comprehensions mean what they mean in Python, which serves as the oracle."""

import math
import textwrap

import pytest

import opcount

BODIES = [
    "return sum(i for i in range(2, n, 3))",
    "return sum([i * j for j, i in enumerate(range(n, -1, -2), 1)])",
    "return sum(i * j for i in range(n) for j in range(i) if j % 2 == 1)",
    "return prod(x + y for x, y in zip(a, reversed(a[1:])))",
    "return a[-1] + sum(a[:-2]) + len(a[1:3]) + len(a[2:9]) + len(a[3:1]) + n // 2 + int(n / 3)",
    "k = n + 1\nreturn sum(a[-k:]) + 100 * sum(a[:-k]) + len([Integer() for i in range(2, n)])",
    "return 1 if all(x > 1 for x in a) else 2 if any(x > n for x in a) else 3",
    "t = 0\nfor i in range(n):\n    n += 1\n    i += 2\n    t += i\nreturn t + n",
    "i = 50\nfor i in range(3, n): pass\nreturn i",
    "t = 0\nfor i in range(n):\n    for i in range(2): t += i\n    t += i\nreturn t",
    "t = 0\nfor i in range(n):\n    if i == 1: continue\n    elif i == 4: break\n    t += i\nreturn t",
    "t = 0\nfor x in a:\n    a = [0, 0]\n    t += x\nelse:\n    t += 100\nreturn t",
    "b = []\nfor i in range(1, n): b.append(i * i)\nb.append(7)\nreturn sum(b) + len(b)",
    "b = [[i + j for j in range(2)] for i in range(3)]\ni = 9\nx, y = b[2]\nx, y = y, x\nreturn x * i + y",
    "k = n - 5\nreturn sum(range(11, 0, k)) + 100 * sum(range(0, 9, k))",
    "k = 3 - n\nreturn sum(a[k:]) + 20 * sum(a[:k]) + 400 * sum(a[-n // 2 :]) + 8000 * sum(a[:-n])",
    "return sum(a[: -2 * n]) + 20 * sum(a[-n - 1 :]) + 400 * sum(i * x for i, x in enumerate(a, start=2))",
    "return sum([n + 1] * 3) + sum(2 * (n,)) + [x * n for x in a][-1] + (1 if 0 < n + 1 < 2 * n < 9 else 0)",
    "t = 1\nwhile 0 < t < n: t *= 2\nreturn t + 2 ** 3 ** 2 - -2 ** 2",
]


@pytest.mark.parametrize("body", BODIES)
def test_a_function_returns_what_python_returns(body):
    function = f"def f(n, a):\n{textwrap.indent(body, '    ')}\n"
    python = {"prod": math.prod, "Integer": int}
    exec(function, python)
    calls = [f"f({n}, [3, 1, 4, 5])" for n in (0, 1, 4, 7)]
    asserts = "".join(f"    assert {call} == {eval(call, python)}\n" for call in calls)
    (result,) = opcount.parse_scheme(f"{function}def test_f():\n{asserts}").run("ed25519", seed=1)
    assert result.passed, str(result.failure)
