"""A scheme reads the same however it was saved or pasted."""

import pytest
from support.parsing import csdl, psdl, refusal

from opcount.errors import OpcountError
from opcount.language import find_scheme, parse

TEXTS = {
    "csdl": "// {comment}\ngroup1 g;\nf(integer α) {{\n\treturn g^(α - 1) * g * g; /* {comment}*/\n}}\n",
    "psdl": "# {comment}\ng = Group1()\ndef f(α=Integer()):\n\treturn g^(α - 1) * g * g # {comment}\n",
}
PASTED = str.maketrans({"-": "−", " ": "\xa0", "^": "ˆ", "(": "（"})
SAVINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
    # In Shift-JIS this character ends in a backslash, which must not continue the comment.
    "Shift-JIS": lambda text: text.encode().replace(b"note", "表".encode("shift_jis")),
    "Latin-1": lambda text: text.encode().replace(b"note", "Großschädlé".encode("latin-1")),
    "from a PDF": lambda text: text.replace("* g *", "· g ×").translate(PASTED).encode(),
}


@pytest.mark.parametrize("language", TEXTS)
@pytest.mark.parametrize("saving", SAVINGS)
def test_variants_give_the_clean_files_tree(tmp_path, language, saving):
    text = TEXTS[language].format(comment="note")
    path = tmp_path / f"my scheme.{language.upper()}"
    path.write_bytes(SAVINGS[saving](text))
    saved, clean = parse(find_scheme(path)), {"csdl": csdl, "psdl": psdl}[language](text)
    assert (saved.globals, saved.functions, saved.warnings) == (clean.globals, clean.functions, ())


def test_look_alike_letters_are_one_name():
    assert not csdl("f(integer µ) { return μ; }").warnings
    assert not psdl("def f(µ=Integer()): return μ").warnings


@pytest.mark.parametrize(("parser", "text"), [(csdl, "f(a) { a \ufffd a; }"), (psdl, "def f(a): a \ufffd a")])
def test_an_undecodable_byte_in_code_names_the_encoding(parser, text):
    assert "UTF-8" in refusal(parser, text).remedy


def test_a_file_wins_over_the_library_and_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bls").write_text("f() {}")
    (tmp_path / "kzg").mkdir()
    assert find_scheme("bls").text == "f() {}"
    assert "KZG" in find_scheme("kzg").text
    with pytest.raises(OpcountError, match="did you mean 'ahnop'"):
        find_scheme("anhop")
