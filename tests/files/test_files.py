import os

import pytest

from opcount import OpcountError
from opcount.files.cache import cached
from opcount.files.reading import read_source
from opcount.files.writing import refuse_to_overwrite, write_atomically


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_as_people_save_it(tmp_path, encoding, newline):
    (tmp_path / "a").write_bytes(f"param λ;{newline}x".encode(encoding))
    assert read_source(tmp_path / "a").text == "param λ;\nx"


def test_a_file_over_the_limit_is_refused(tmp_path):
    (tmp_path / "a").write_bytes(b" " * (2**20 + 1))
    with pytest.raises(OpcountError, match="limit of 1 MiB"):
        read_source(tmp_path / "a", limit=2**20)


@pytest.mark.parametrize(
    ("failure", "seen"),
    [(OSError(28, "No space left"), OpcountError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_keeps_the_old_file(tmp_path, monkeypatch, failure, seen):
    def fail(descriptor):
        raise failure

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(seen):
        write_atomically(tmp_path / "a", "new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"a": "old"}


def test_an_input_is_recognised_under_another_name(tmp_path):
    (tmp_path / "a").write_text("input")
    (tmp_path / "b").symlink_to("a")
    with pytest.raises(OpcountError, match="overwrite the input"):
        refuse_to_overwrite(tmp_path / "b", ["ahnop", tmp_path / "a"])


def test_a_damaged_or_unusable_cache_only_costs_time(tmp_path, monkeypatch):
    monkeypatch.setenv("OPCOUNT_CACHE_DIR", str(tmp_path))
    assert [cached("s", "key", lambda value=value: value) for value in (1234, 5678)] == [1234, 1234]
    (entry,) = (tmp_path / "s").iterdir()
    entry.write_bytes(entry.read_bytes().replace(b"\n1234", b"\n1235"))
    assert cached("s", "key", lambda: 1234) == 1234
    monkeypatch.setenv("OPCOUNT_CACHE_DIR", str(entry))
    assert cached("s", "key", lambda: 9) == 9
