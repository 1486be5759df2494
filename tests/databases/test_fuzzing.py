"""Whatever the text, the outcome is a result or a diagnostic. Set FUZZ_EXAMPLES for a longer run."""

import os
from contextlib import suppress
from math import inf

from hypothesis import given, settings
from hypothesis import strategies as st
from support.databases import FIXTURES

from opcount.databases import load_database
from opcount.databases.gp.export import export_gp
from opcount.databases.gp.statements import split_statements
from opcount.databases.gp.vetting import GUARD, Refusal, vet
from opcount.errors import OpcountError
from opcount.files.reading import Source

fuzz = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "60")))

FORMULA_WORDS = "FM FS Order k n m hash min ceil log2 sqrt eulerphi if else ns cycles 0 1 2.5 1e308 1e-320 "
FORMULA_WORDS += "( ) ( ) , + - * / ^ < == . % ± +- _ µ True lambda"
GP_WORDS = 'FM FS Mclk x get env eval print Str if vector default format 0 1 2. e "a" "getenv" " '
GP_WORDS += "( ) ( ) [ ] { } , ; = + - * / ^ \\ # ' ~ . -> /* */ é pairing_batch(n)="


def texts(words):
    return st.lists(st.sampled_from([*words.split(), " ", "\n"]), max_size=12).map("".join)


def exercise(database):
    for operation, arguments in (("FS", ()), ("GROUP1_bitexp", (3, 10**9, 1)), ("pairing_batch", (2,))):
        assert 0 <= database.quote(operation, arguments).cost < inf
    assert export_gp(database)


@fuzz
@given(st.sampled_from(["FS", "GROUP1_bitexp", "Miller_Loop"]), texts(FORMULA_WORDS))
def test_formulas(operation, text):
    with suppress(OpcountError):
        exercise(load_database("rv15-bn254").with_prices({operation: text}))


@fuzz
@given(st.integers(0, 1200), st.integers(0, 12), texts(FORMULA_WORDS + " : { } [ ] table model window"))
def test_damaged_yaml_databases(tmp_path_factory, start, length, text):
    sample = (FIXTURES / "version-1.yaml").read_text().replace("extends: ", f"extends: {FIXTURES}/")
    start = len(sample) - start
    path = tmp_path_factory.getbasetemp() / "damaged.yaml"
    path.write_text(sample[:start] + text + sample[start + length :])
    with suppress(OpcountError):
        exercise(load_database(path))


@fuzz
@given(texts(GP_WORDS))
def test_the_gp_checker_lets_no_forbidden_name_or_unguarded_eval_through(text):
    with suppress(OpcountError, Refusal):
        for statement in split_statements(Source("f", text)):
            code = " ".join(vet(statement.text, lambda name: name == "getenv").split('"')[::2])
            words = "".join(character if character.isalnum() else " " for character in code).split()
            assert "\\" in statement.text or "getenv" not in words
            assert "\\" in statement.text or words.count("eval") == code.count(f"eval({GUARD}(")


@fuzz
@given(texts(GP_WORDS))
def test_gp_databases(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "fuzzed.pdb"
    path.write_text(f"FM = 2;\nFS = {text}")
    with suppress(OpcountError):
        exercise(load_database(path))
