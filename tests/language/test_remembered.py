import pytest

from opcount.files.reading import read_source
from opcount.language import find_scheme, parse, remembered, tree


def places(program):
    return [(node.position, node.position.text) for node in tree.walk(program.params, program.functions)]


@pytest.mark.parametrize("name", ["ahnop", "bls-psdl", "range-boudot"])
def test_a_remembered_tree_is_the_parsed_one(name, monkeypatch):
    source = find_scheme(name)
    remembered.parse_file(source)
    monkeypatch.delattr(remembered, "parse")
    recalled, parsed = remembered.parse_file(source), parse(source)
    assert recalled == parsed and places(recalled) == places(parsed)


def test_an_edit_replaces_the_entry_and_warnings_survive(tmp_path, monkeypatch):
    monkeypatch.setenv("OPCOUNT_CACHE_DIR", str(tmp_path / "cache"))
    path = tmp_path / "scheme.csdl"
    for number in ("0.25", "0x" + "f" * 900):
        path.write_text(f"f() {{ return undeclared * {number}; }}")
        recalled, parsed = remembered.parse_file(read_source(path)), parse(read_source(path))
        assert recalled == parsed and recalled.warnings == parsed.warnings != ()
    assert len(list((tmp_path / "cache" / "trees").iterdir())) == 1
