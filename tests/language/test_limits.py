import pytest
from support.parsing import csdl, psdl, refusal

from opcount.files.locations import cache_folder
from opcount.language import tree
from opcount.language.grammars import load_parser
from opcount.language.printer import to_csdl

NESTED = {
    "brackets": lambda depth: "(" * depth + "x" + ")" * depth,
    "signs": lambda depth: "- " * depth + "x",
    "powers": lambda depth: "x^" * depth + "x",
    "indices": lambda depth: "x" + "[0]" * depth,
    "calls": lambda depth: "f(" * depth + "x" + ")" * depth,
}
FRAMES = [(csdl, "f(x) {{ return {}; }}"), (psdl, "def f(x): return {}")]


@pytest.mark.parametrize(("parser", "frame"), FRAMES)
@pytest.mark.parametrize("shape", NESTED)
def test_expressions_nest_up_to_the_limit(parser, frame, shape):
    assert to_csdl(parser(frame.format(NESTED[shape](95))))
    assert "100 levels" in refusal(parser, frame.format(NESTED[shape](1500))).message


@pytest.mark.parametrize(
    ("parser", "text"),
    [
        (csdl, "f(x) {" + "if (x) ; else " * 1500 + "; }"),
        (csdl, "f(x) " + "{" * 1500 + "}" * 1500),
        (csdl, "f(x) { switch (x) {" + "case 1: x; " * 1500 + "} }"),
        (psdl, "def f(x):\n if x: pass\n" + " elif x: pass\n" * 1500),
        (psdl, "def f(x):\n" + "".join(" " * depth + "if x:\n" for depth in range(1, 200))),
        (psdl, "".join(f"a{i} = a{i + 1}\n" for i in range(1500)) + "def f(x=a0): pass"),
    ],
    ids=["else-if", "blocks", "cases", "elif", "indentation", "aliases"],
)
def test_statements_nest_up_to_the_limit(parser, text):
    assert "100 levels" in refusal(parser, text).message


@pytest.mark.parametrize(("parser", "frame"), FRAMES)
@pytest.mark.parametrize(
    "number", ["9" * 3001, "1e999999999", "0x" + "f" * 5000], ids=["long", "power", "hex"]
)
def test_constants_are_limited(parser, frame, number):
    assert "3000 digits" in refusal(parser, frame.format(number)).message


@pytest.mark.parametrize(("parser", "frame"), FRAMES)
def test_the_number_of_tokens_is_limited(parser, frame, monkeypatch):
    monkeypatch.setattr("opcount.language.grammars.MAX_TOKENS", 1000)
    assert parser(frame.format(" * ".join("x" * 490)))
    assert "1,000 names" in refusal(parser, frame.format(" * ".join("x" * 510))).message


def test_what_doubles_at_each_step_is_refused_or_held():
    shapes = "a0 = Group1()\n" + "".join(f"a{i + 1} = (a{i}, a{i})\n" for i in range(40))
    assert "shape" in refusal(psdl, shapes + "def f(x=a40): pass").message
    assert sum(1 for _ in tree.walk(psdl("def f(a): return a" + "[-1]" * 40).functions)) < 200_000
    falls = "switch (x) { case 0: " + "if (x) { if (x) break; } " * 40 + "}"
    assert "falls through" in refusal(csdl, f"f(x) {{ {falls} }}").message


def test_a_damaged_cache_is_rebuilt():
    load_parser.cache_clear()
    expected = csdl("f(x) { return x^2; }")
    tables = list((cache_folder() / "grammar").iterdir())
    for path in tables:
        path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    load_parser.cache_clear()
    assert tables and csdl("f(x) { return x^2; }") == expected
