from pathlib import Path

import pytest
from pytest import approx
from support.databases import FIXTURES, gp, gp_float, needs_gp

import opcount
from opcount.legacy.filter import filter_formulas

HERE = Path(__file__).parent / "fixtures"
OLD, SCRIPT = HERE / "old.csdl", HERE / "script.gp"
FILES = (FIXTURES / "curve.pdb", FIXTURES / "common.pdb")
PAIR = ",".join(map(str, FILES))

LINEAR = """
dec(list key, list c) {
    integer x1, x2;
    group0 u1, u2, u3, M;
    (x1, x2) = key;
    (u1, u2, u3) = c;
    M = u3 * u1^(-x1) * u2^(-x2);
    return M;
}
"""
LINEAR_FORMULA = (
    "call_dec = GROUP0_assign + GROUP0_batch(2,1) + 2*INTEGER_uminus + 2*LIST_LITERAL_assign"
    " + LIST_VARIABLE_assign ;\n"
)


def test_the_paper_s_linear_decryption_term_for_term(cli):
    assert cli(stdin=LINEAR).out == LINEAR_FORMULA
    assert cli("count", "-", "--format", "gp", stdin=LINEAR).out == LINEAR_FORMULA


def test_the_parts_come_in_order_and_the_files_byte_for_byte(capfdbinary, monkeypatch, tmp_path):
    from opcount.cli import main

    scheme = tmp_path / "scheme"
    scheme.write_text(
        'inline "a = 1;"; group1 g; f(integer x) { return h(x); } group1 h(integer x) { return g^x; }'
    )
    (tmp_path / "pre.pdb").write_bytes(b"\\\\ \x93\xfa\x96\x7b\r\nFM = 1;")
    (tmp_path / "post.gp").write_bytes(b"quit\n")
    with scheme.open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        assert main([str(tmp_path / "pre.pdb"), "-p", "-v", "-t", str(tmp_path / "post.gp")]) == 0
    comment, *lines = capfdbinary.readouterr().out.split(b"\n")
    assert comment == b"\\\\ \x93\xfa\x96\x7b\r"
    starts = [
        "FM = 1;",
        "OPCOUNT_VERSION = 1.",
        "a = 1;",
        "call_h = ",
        "call_f = ",
        'print("f = "',
        'print("h = "',
        "quit",
    ]
    assert [line.decode()[: len(start)] for line, start in zip(lines, starts, strict=False)] == starts


def test_formulas_use_only_the_2019_vocabulary(cli):
    scheme = """
        fixed group1 g; fixed group2 q;
        f(group1 a, group1 b, integer x) {
            return (a / b, g^(x / random()), e(a, q), a == b, hash_to_group1("m"));
        }
    """
    terms = cli(stdin=scheme).out.removeprefix("call_f = ").removesuffix(" ;\n").split(" + ")
    expected = "GROUP1_batch(1,0) GROUP1_hash GROUP1_mul INTEGER_mul LIST_VARIABLE_assign pairing_batch(1)"
    assert terms == expected.split()


def test_what_cannot_be_counted_goes_to_the_file_s_hooks(cli):
    out = cli(stdin=OLD.read_text()).out
    assert 'for_statement("","!done","",GROUP1_assign + GROUP1_batch(1,0)' in out
    assert 'if_statement("x == done",GROUP1_assign + GROUP1_batch(2,0),0)' in out
    assert "GROUP1_bitexp(batch_quality,2,0)" in out


def test_the_filter_runs_no_inline_text_and_prints_nothing_on_an_error(cli):
    assert 'getenv("OPCOUNT_TEST")' in cli(stdin='inline "getenv(\\"OPCOUNT_TEST\\");"; f() {}').out
    failed = cli(FILES[0], stdin="f() { return hsah(1); }")
    assert (failed.status, failed.out) == (1, "")


@needs_gp
def test_a_script_prints_what_the_pipeline_does(cli):
    pipeline = gp(cli(*FILES, "-t", SCRIPT, stdin=OLD.read_text()).out)
    assert cli("estimate", OLD, "--pdb", PAIR, "--cmd", SCRIPT).out == pipeline
    # By hand: 4 * 189 + 1 steps of 0.009 Mclk, and 3 * 188 + 248 / 2 of them.
    assert "commit   6.81\n" in pipeline
    assert "retry = 6.19 Mclk\n" in pipeline


def test_a_script_runs_on_a_yaml_database_with_sizes_and_prices(cli, tmp_path):
    (tmp_path / "s.gp").write_text("print(eval(call_verify_aggregate));")
    command = ("estimate", "bls", "--pdb", "kiyo17-bls48", "--set", "n=3", "--cmd", tmp_path / "s.gp")
    expected = 4 * 16.784921 + 3 * 0.228318 + 77.594998 + 3.344536
    bound, whole = cli(*command), cli(*command, "--price", "GROUP1_hash=2")
    assert (gp_float(bound.out), "no price for GROUP1_hash" in bound.err) == (approx(expected), True)
    assert (gp_float(whole.out), whole.err) == (approx(expected + 6), "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('print("verify = ", eval(call_verfy));', "call_verfy"),
        ('print("verify = " call_verfy "!");', "call_verfy"),
        ('printf("%s", Str("v", call_verfy / 1e6));', "call_verfy"),
        ("call_verfy", "call_verfy"),
        ("print(1 / 0);", "impossible inverse"),
        ('print(getenv("OPCOUNT_TEST"));', "getenv"),
    ],
)
def test_a_script_that_cannot_print_a_number_fails_at_its_line(cli, tmp_path, line, words):
    (tmp_path / "s.gp").write_text(f'print("first");\n{line}')
    outcome = cli("estimate", OLD, "--pdb", PAIR, "--cmd", tmp_path / "s.gp")
    assert (outcome.status, outcome.out, words in outcome.err, "s.gp:2:" in outcome.err) == (
        1,
        "",
        True,
        True,
    )


@needs_gp
def test_a_size_named_like_something_of_gp_s_keeps_its_own_value(cli):
    scheme = (
        "param sigma = 3; param Sep = 5; param λ = 7; f(group1 h) { return Repeat(sigma * Sep * λ, h * h); }"
    )
    formulas = cli("count", "-", "--format", "gp", stdin=scheme).out
    assert gp(f"Sep = 128; GROUP1_mul = 1; LIST_VARIABLE_assign = 0;\n{formulas}print(call_f)") == "105\n"


def test_set_and_price_prevail_over_inline_text(cli, tmp_path):
    (tmp_path / "s.gp").write_text("print(call_f);")
    scheme = 'inline "times = 2; call_prf = 5;"; integer prf(); void f() { Repeat(times, prf()); }'
    command = ("estimate", "-", "--pdb", "rv15-bn254", "--cmd", tmp_path / "s.gp")
    assert cli(*command, stdin=scheme).out == "10\n"
    assert cli(*command, "--set", "times=3", "--price", "call_prf=7", stdin=scheme).out == "21\n"
    assert "did you mean 'times'" in cli("--set", "time=3", stdin=scheme).err


@pytest.mark.parametrize(
    "price", ["FM=0.002", "GROUP1_pow=1", "Miller_Loop=2", "pairing=3", "GROUP1_bitexp(k,n,m)=k*n*FM"]
)
def test_a_price_moves_a_script_and_an_estimate_alike(cli, tmp_path, price):
    (tmp_path / "s.gp").write_text("print(eval(call_verify / Mclk));")
    command = ("estimate", OLD, "--pdb", PAIR, "--price", price)
    [row] = cli(*command, "-f", "verify", "--format", "json").rows
    assert gp_float(cli(*command, "--cmd", tmp_path / "s.gp").out) == approx(row["cost"])
    assert row["cost"] != approx(22.059)


def test_a_psdl_loop_of_unknown_length_goes_to_the_hook(cli):
    out = cli(stdin="def f(items=list(), s=Group1()):\n    for j in items:\n        s = s*s\n").out
    assert out.startswith('call_f = for_statement("j","items",GROUP1_assign + GROUP1_mul')
    assert out.endswith(",0) ;\n")


def both_ways(cli, tmp_path, database, *options, scheme="void f(group0 g, integer x) { g^x; }"):
    """The cost of f by `estimate` and by a script, and the warnings of the first."""
    (tmp_path / "old.pdb").write_text(database)
    (tmp_path / "s.gp").write_text("print(eval(call_f) * 1.0);")
    command = ("estimate", "-", "--pdb", tmp_path / "old.pdb", *options)
    table = cli(*command, "--format", "json", stdin=scheme)
    script = cli(*command, "--cmd", tmp_path / "s.gp", stdin=scheme)
    return table.rows[0]["cost"], gp_float(script.out), table.err


@pytest.mark.parametrize(
    "database",
    [
        "GROUP0_mul = 1;\nGROUP0_batch(n, m, w) = w = 7; n*w;",
        "pairing(n) = 7*n;\nGROUP0_batch(n, m) = pairing(n);\npairing_batch(n) = n;",
        "GROUP0_mul = 1;\nGROUP0_batch(n, m) = 7*n;\nGROUP1_batch(n, m) = n*misspelt;",
    ],
    ids=["a spare parameter", "a helper with an operation's name", "a flaw in an unused price"],
)
def test_a_sloppy_database_gives_what_gp_would(cli, tmp_path, database):
    assert both_ways(cli, tmp_path, database)[:2] == (7, 7)


@pytest.mark.parametrize(("name", "warned"), [("GROUP0_pow", False), ("GROUP1_pow", True)])
def test_a_price_that_only_a_product_of_one_uses_is_applied_once(cli, tmp_path, name, warned):
    database = "GROUP0_pow = 10; GROUP0_mul = 1;\nGROUP0_batch(n, m) = if(n == 1, GROUP0_pow, 8*n);"
    scheme = "void f(group0 g, integer x) { g^x; g^x * g^x; }"
    estimated, printed, warnings = both_ways(cli, tmp_path, database, "--price", f"{name}=30", scheme=scheme)
    assert (estimated, printed, "first source group" in warnings) == (30 + 3 * 16, 30 + 3 * 16, warned)


def test_a_script_may_divide_a_yaml_database_s_costs_by_mclk(cli, tmp_path):
    (tmp_path / "s.gp").write_text("print(eval(1.0 * call_f / Mclk));")
    command = ("estimate", "-", "--pdb", "rv15-bn254", "--price", "call_p=2.5e6", "--cmd", tmp_path / "s.gp")
    assert gp_float(cli(*command, stdin="void p(); void f() { p(); }").out) == 2.5


@needs_gp
@pytest.mark.parametrize(
    ("preamble", "cost"), [("", 4), ("if_prob = 1/4;", 2), ("if_statement(c,a,b) = a;", 8)]
)
def test_a_branch_is_weighed_even_if_the_scheme_has_no_hook(cli, preamble, cost):
    outcome = cli("-p", stdin="void p(); void f(bool c) { if (c) p(); }")
    assert gp(f"call_p = 8;\n{preamble}\n{outcome.out}") == f"f = {cost}\n"
    assert "left to if_statement" in outcome.err


def test_a_helper_that_has_no_cost_without_its_argument_stops_no_script(cli, tmp_path):
    scheme = "group0 g; integer x; void p(integer n) { product(n, g^x); } void f() { p(2); p(9); }"
    (tmp_path / "old.pdb").write_text("GROUP0_batch(n, m) = min(10*n, 50);")
    (tmp_path / "s.gp").write_text("print(call_f);")
    command = ("estimate", "-", "--pdb", tmp_path / "old.pdb", "--cmd", tmp_path / "s.gp")
    assert cli(*command, stdin=scheme).out == "70\n"
    (tmp_path / "s.gp").write_text("print(call_p);")
    assert cli(*command, stdin=scheme).status == 1


def test_a_size_that_inline_text_builds_on_is_not_set_alone():
    inline = "n = 5; k = n + 1; m = 2*k; hook(x) = x; m = n;"
    scheme = opcount.parse_scheme(f'inline "{inline}"; group1 g; f() {{ return product(m + n, g); }}')
    assert str(scheme.count("f", n=5)) == "16*GROUP1_mul"
    assert str(scheme.count("f", n=3, m=8)) == "10*GROUP1_mul"
    for count in (lambda: scheme.count("f", n=3), lambda: filter_formulas(scheme.program, {"n": 3})):
        with pytest.raises(opcount.OpcountError, match="'m' is computed from 'n'"):
            count()
