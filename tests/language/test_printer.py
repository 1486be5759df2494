from dataclasses import replace

import pytest
from support.parsing import body, csdl, psdl

import opcount
from opcount.language import find_scheme, parse, tree
from opcount.language.library import bundled_schemes
from opcount.language.printer import expression_text, to_csdl

CSDL_SCHEMES = [name for name, path in bundled_schemes().items() if path.suffix == ".csdl"]

AWKWARD = r"""
inline "a = 1; \\ note
print(\"x\\n\");";
group0 g; fixed group1 h;
H(char *m);
f(integer x, y) {
    for (integer i = 0, j = 2; i < j; i++, --j) if (x) { if (y) x = 1; } else continue;
    do x = (x - (y - 1)) * -(-y)^(x^2)^0.125; while ((x = y) ? (x, ) : ());
    return hash_to_group0("a\"\n") xor (x < y) == (y < x);
}"""


@pytest.mark.parametrize("name", CSDL_SCHEMES)
def test_the_library_survives_a_round_trip(name):
    program = parse(find_scheme(name))
    assert replace(csdl(to_csdl(program)), file=program.file) == program


def test_awkward_code_survives_a_round_trip():
    assert csdl(to_csdl(csdl(AWKWARD))) == csdl(AWKWARD)


def test_psdl_names_and_scopes_are_made_fit_for_c():
    program = psdl("def f(target, e):\n if e: list = Group1()\n return e(list, Group2())^e * target")
    printed = csdl(to_csdl(program))
    assert not printed.warnings
    assert body(printed) == "group1 list_; if (e_) { } return e(list_, some_group2)^e_ * target_;"


def test_a_held_value_is_printed_so_that_it_runs():
    program = psdl(
        "def test_f(): assert sum(sum(y for y in [x * i for x in (1, 2)][:]) for i in range(3)) == 9"
    )
    printed = opcount.parse_scheme(to_csdl(program), "printed.csdl")
    assert not printed.warnings
    assert [result.passed for result in printed.run("ed25519")] == [True]


def test_a_chain_keeps_its_order_whatever_its_operators():
    position = csdl("f() {}").functions[0].position
    a, b, c = (tree.Name(name, position=position) for name in "abc")
    assert (
        expression_text(tree.Chain(a, (("+", b), ("*", c), ("-", a)), position=position)) == "(a + b) * c - a"
    )
