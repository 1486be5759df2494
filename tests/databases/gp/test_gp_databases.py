from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest
from pytest import approx
from support.databases import FIXTURES, failure, from_text, gp, gp_float, needs_gp

from opcount.databases import inline_numbers, list_databases, load_database
from opcount.databases.gp.export import export_gp
from opcount.databases.gp.spelling import gp_name
from opcount.errors import Position
from opcount.files.locations import saved_databases
from opcount.language.tree import Inline
from opcount.operations import OPERATIONS

PAIR = f"{FIXTURES / 'curve.pdb'},{FIXTURES / 'common.pdb'}"


def from_gp(folder, text):
    return from_text(folder, text, "own.pdb")


def inline(text):
    return [Inline(text, position=Position("scheme.csdl", 10, 9))]


def test_two_files_in_the_2019_manner_are_one_database():
    database = load_database(PAIR)
    assert (database.unit, database.security, database.symmetric) == ("Mclk", 128, False)
    assert database.cost("Miller_Loop") == approx(5.4)
    assert database.cost("pairing_batch", 3) == approx(0.054 * (300 + 50 + 2))
    assert database.cost("GROUP1_batch", 1, 1) == approx((128 + 2 * (26 + 4) + 1) * 0.009)
    assert database.in_unit("cycles").cost("GROUP1_div") == approx(9000)


def test_the_paper_s_numbering_is_recognised(tmp_path):
    database = from_gp(tmp_path, "GROUP0_mul = 2; GROUP1_mul = 3;\nGROUP0_batch(n,m) = 100*n + m*GROUP0_mul;")
    assert [
        database.cost("GROUP1_mul"),
        database.cost("GROUP2_mul"),
        database.cost("GROUP1_batch", 2, 1),
    ] == [2, 3, 202]
    assert not database.converts_to("Mclk")


def test_databases_do_not_see_each_other(tmp_path):
    first = from_gp(tmp_path, "base = 5;\nGROUP1_batch(n,m) = n*base;")
    second = from_gp(tmp_path, "base = 7;\nGROUP1_batch(n,m) = n*base;")
    assert (first.cost("GROUP1_batch", 2, 0), second.cost("GROUP1_batch", 2, 0)) == (10, 14)


def test_a_database_loads_off_the_main_thread_beside_another_pari():
    from opcount.curves.pari import pari

    pari()("FM = 1000")
    with ThreadPoolExecutor(3) as pool:
        costs = list(pool.map(lambda _: load_database(PAIR).cost("FI"), range(3)))
    pari()("kill(FM)")
    assert costs == approx([0.006] * 3)


def test_an_unbound_operation_is_missing_and_any_other_unbound_name_an_error(tmp_path):
    database = from_gp(
        tmp_path, "FM = 2;\npairing_batch(n) = 10*n + Final_Exponentiation;\nFS = 1;\nFI = 3*FN + 1;"
    )
    quote = database.quote("pairing_batch", (2,))
    assert (quote.cost, quote.missing) == (20, {"Final_Exponentiation"})
    problem = failure(database.cost, "FI")
    assert ("'FN'" in problem.message, problem.position.line) == (True, 4)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("FS = 1/0;", "impossible inverse"),
        ("FS = 1 +* 2;", "syntax error"),
        ("FS = f(2);", "not a function"),
        ("FS = min(2*Mclk, 3*Mclk);", "min"),
        ('FS = "dear";', "not a cost"),
        ("FS = FM^2;", "not a cost"),
        ("FS = FM + 3;", "without the database's unit"),
        ("FS = -FM;", "comes to -2 Mclk"),
        ("FS = (1 +\n2);", "braces"),
        ("{ FS = 1;", "never closed"),
        ("/* FS = 1;", "never closed"),
        ("I = 3;", "variable name expected"),
    ],
)
def test_a_gp_error_names_the_file_and_line(tmp_path, text, words):
    problem = failure(lambda: from_gp(tmp_path, f"\\\\ a comment\nFM = 2*Mclk;\n{text}").cost("FS"))
    assert words in problem.message
    assert (problem.position.file, problem.position.line) == (str(tmp_path / "own.pdb"), 3)


def test_a_price_reaches_the_gp_that_uses_it():
    database = load_database(PAIR).with_prices({"FM": 0.002, "GROUP2_pow": 5})
    assert database.cost("pairing_batch", 1) == approx(150 * 54 * 0.002)
    assert database.cost("GROUP2_batch", 1, 0) == approx(5)


def test_inline_text_gives_numbers():
    text = "if_prob = 1/4; batch_quality = 2^7;\nfor_statement(a,b,c,body) = 10*body;\nlater = if(Sep, 1, 2);"
    assert inline_numbers(inline(text)) == {"if_prob": Fraction(1, 4), "batch_quality": 128}


@pytest.mark.parametrize("spec", ["bd17-bn-128", PAIR])
def test_inline_text_sees_the_database_and_may_price(spec):
    plain = load_database(spec)
    database = plain.with_inline(inline("quality = Sep/2;\ncall_prf = 3*GROUP1_mul;"))
    assert database.constants["quality"] == 64
    assert database.cost("call_prf") == approx(3 * plain.cost("GROUP1_mul"))
    assert database.with_prices({"call_prf": 1}).cost("call_prf") == 1
    assert plain.quote("call_prf").missing


def calls():
    samples = {"k": (0, 1, 100, 3000), "n": (0, 1, 3, 5000), "m": (0, 1, 1, 0), "f": (0, 1, 2, 7)}
    for name, operation in OPERATIONS.items():
        columns = [samples.get(parameter, (0, 1, 100, 5000)) for parameter in operation.parameters]
        yield from ((name, arguments) for arguments in (list(zip(*columns, strict=True)) or [()]))


# Tests are collected before they turn away from the user's saved databases.
BUNDLED = [name for name in list_databases() if not (saved_databases() / f"{name}.yaml").exists()]


@needs_gp
@pytest.mark.parametrize("spec", [*BUNDLED, FIXTURES / "version-1.yaml"], ids=str)
def test_real_gp_gives_our_price_for_every_operation_of_an_export(spec):
    database = load_database(spec)
    texts = [
        gp_name(name, False) + (f"({str(arguments)[1:-1].rstrip(',')})" if arguments else "")
        for name, arguments in calls()
    ]
    printed = gp(export_gp(database) + "".join(f"print(1.0*{text});\n" for text in texts))
    assert [*map(gp_float, printed.splitlines())] == approx([database.quote(*call).cost for call in calls()])


@pytest.mark.parametrize(
    "spec", ["kiyo17-bls48", FIXTURES / "version-1.yaml", PAIR], ids=["model", "tables", "gp"]
)
@pytest.mark.parametrize("paper_numbering", [False, True])
def test_an_export_reads_back_with_its_unit_and_its_gaps(tmp_path, spec, paper_numbering):
    database = load_database(spec)
    again = from_gp(tmp_path, export_gp(database, paper_numbering))
    assert (again.unit, again.symmetric) == (database.unit, database.symmetric)
    assert [again.quote(*call).cost for call in calls()] == approx(
        [database.quote(*call).cost for call in calls()]
    )
    assert again.quote("GROUP2_hash").missing == {"GROUP2_hash"}


def test_the_version_1_export_keeps_its_meaning():
    database = load_database(FIXTURES / "version-1.gp")
    assert database.in_unit("cycles").cost("GROUP1_pow") == approx(100_000)
    assert database.quote("GROUP1_hash").missing


def test_a_value_for_mclk_names_the_unit(tmp_path):
    assert from_gp(tmp_path, "Mclk = 10^6;\nFM = 0.5*Mclk;").in_unit("Mclk").cost("FM") == approx(0.5)


def test_a_helper_that_needs_arguments_is_not_the_operation_of_its_name(tmp_path):
    text = "pairing(n) = 9*n;\npairing_batch(n) = pairing(n) + 1;\nGROUP1_pow(k = 8) = { 2*k };"
    assert from_gp(tmp_path, text).costs().items() >= {"pairing": 10, "GROUP1_pow": 16}.items()
