from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.databases import failure

from opcount.errors import OpcountError
from opcount.files.reading import Source
from opcount.files.yaml import check_format, parse_yaml, read_yaml


def parse(text):
    return parse_yaml(Source("f.yaml", text))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e6", 10**6),
        ("1.0e6", 10**6),
        ("010", 10),
        ("1.10", Fraction(11, 10)),
        ("0x1f", 31),
        ("'1_000'", 1000),
    ],
)
def test_numbers_mean_what_they_look_like(text, value):
    assert parse(f"x: {text}").mapping()["x"].number() == value


def test_text_is_never_reinterpreted():
    assert [node.text() for node in parse("[no, 1:30, ~, 2020-01-01]").sequence()] == [
        "no",
        "1:30",
        "~",
        "2020-01-01",
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nx: 1,5", 2, "comma"),
        ("x: {1: 1,5, 2: 3}", 1, "comma"),
        ("x: 1\nx: 2", 2, "duplicate key 'x', first on line 1"),
        ("a: &big [1]\nx: *big", 2, "aliases"),
        ("x:\n\ty: 1", 2, "tab"),
        ("x: " + "[" * 5000, 1, "nest"),
        ("x: 1\n---\nx: 2", 3, "second"),
        ("# nothing\n", 1, "empty"),
        ("a: 1\nx: \x01", 2, "character"),
        ("x: [1,\n", 1, "not valid YAML"),
        ("x: nan", 1, "should be a number"),
    ],
)
def test_faults_are_named_with_their_line(text, line, words):
    problem = failure(lambda: parse(text).mapping()["x"].number())
    assert words in problem.message
    assert (problem.position.line, bool(problem.remedy)) == (line, True)


def test_an_unknown_key_gets_the_nearest_name():
    assert failure(parse("untis: ms").fields, (), ("units", "name")).remedy == "did you mean 'units'?"


def test_a_newer_format_is_refused_by_name():
    assert (
        "study is in format version 2" in failure(check_format, parse("format: 2\nnovel: 1"), "study").message
    )


@given(st.text(alphabet="ab1:,-[]{}&*!?|>'\"#%\n \t\x00é", max_size=30))
def test_any_text_gives_a_node_or_a_diagnostic(text):
    try:
        assert parse(text).value != ""
    except OpcountError as error:
        assert error.diagnostic.position.file == "f.yaml"


def test_a_cached_file_keeps_its_positions_and_follows_edits(tmp_path):
    path = tmp_path / "cached.yaml"
    for text, line in (("a:\n  b: [1, x]\n", 2), ("a:\n  b: [1, x]\n", 2), ("\na:\n  b: [1, x]\n", 3)):
        path.write_text(text)
        inner = read_yaml(path).mapping()["a"].mapping()["b"]
        assert (inner.key.line, inner.key.column, inner.sequence()[1].position.column) == (line, 3, 10)
