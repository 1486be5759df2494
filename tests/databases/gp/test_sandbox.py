"""Every file named here lies in the test's own temporary folder."""

import pytest
from support.databases import failure, from_text

from opcount.databases import inline_numbers
from opcount.databases.gp import sandbox
from opcount.errors import Position
from opcount.language.tree import Inline


def load(folder, text):
    return from_text(folder, f"FM = 1;\n{text}\n".replace("FILE", str(folder / "mark")), "own.pdb")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('system("touch FILE");', "system"),
        ('FS = extern("touch FILE");', "extern"),
        ('externstr("touch FILE");', "externstr"),
        ('write("FILE", 1);', "write"),
        ('fileopen("FILE", "w");', "fileopen"),
        ('read("FILE");', "read"),
        ('readstr("FILE");', "readstr"),
        ("\\r FILE", "\\r"),
        ('getenv("OPCOUNT_TEST");', "getenv"),
        ('strexpand("$OPCOUNT_TEST");', "strexpand"),
        ("input();", "input"),
        ("psploth(x = 0, 1, x);", "psploth"),
        ('install("f", "l");', "install"),
        ('get env("OPCOUNT_TEST");', "getenv"),
        ('get/**/env("OPCOUNT_TEST");', "getenv"),
        ('get/ * * /env("OPCOUNT_TEST");', "/*"),
        ('get\\\nenv("OPCOUNT_TEST");', "getenv"),
        ("never_called() = getenv;", "getenv"),
        ('call("getenv", ["OPCOUNT_TEST"]);', "call"),
        ("alias(f, getenv);", "alias"),
        ("iferr(1, E, 2);", "iferr"),
        ("default(secure, 0);", "secure"),
        ('default(logfile, "FILE");', "logfile"),
        ("default(formats, 1);", "formats"),
        ('eval("getenv(\\"OPCOUNT_TEST\\")");', "getenv"),
        ('eval(Str("get", "env(1)"));', "getenv"),
        ("eval(strchr([103, 101, 116, 32, 101, 110, 118]));", "getenv"),
        ('eval("eval(Str(\\"get\\", \\"env(1)\\"))");', "getenv"),
        ('eval([1, ["getenv(1)"]]);', "getenv"),
        ('eval(Pol(["getenv(1)", 1]));', "eval"),
        ('eval(List(["getenv(1)"]));', "eval"),
        ('apply(eval, ["getenv(1)"]);', "eval"),
        ("opcount_guard = (x -> x);", "opcount_guard"),
        ("FS = vector(10^10);", "vector"),
        ("FS = 2^2^36;", "memory"),
        ("while(1, print(vector(10^5)));", "print"),
    ],
)
def test_what_is_not_computation_is_refused_by_name_and_line(tmp_path, text, name):
    problem = failure(load, tmp_path, text)
    assert name in problem.message
    assert "sandbox" in problem.message
    assert (problem.position.file, problem.position.line) == (str(tmp_path / "own.pdb"), 2)
    assert not (tmp_path / "mark").exists()


def test_endless_recursion_is_stopped(tmp_path):
    assert failure(load, tmp_path, "f(n) = f(n + 1);\nFS = f(0);").position.line == 3


def test_a_string_left_in_a_price_is_not_run_when_the_price_is_read(tmp_path):
    assert "eval" in failure(load, tmp_path, 'FS = Pol(["getenv(1)", 1]);').message


def test_the_deadline_stops_a_loop_and_the_database_stays_usable(tmp_path, monkeypatch):
    database = load(tmp_path, "pairing_batch(n) = while(n > 1, ); 5;")
    monkeypatch.setattr(sandbox, "DEADLINE_SECONDS", 0.3)
    problem = failure(database.cost, "pairing_batch", 2)
    assert ("stopped pairing_batch(2)" in problem.message, problem.position.line) == (True, 2)
    monkeypatch.undo()
    assert database.cost("pairing_batch", 1) == 5


@pytest.mark.slow
@pytest.mark.parametrize("text", ["while(1, );", "L = List(); while(1, listput(L, vector(10^5, i, i)));"])
def test_the_process_s_own_limits_stop_it(tmp_path, text):
    problem = failure(load, tmp_path, text)
    assert ("while" in problem.message, problem.position.line) == (True, 2)


def test_inline_text_is_refused_at_its_place_in_the_scheme():
    text = 'a = 1;\n{ f() =\n  2 + getenv("OPCOUNT_TEST") }'
    position = failure(inline_numbers, [Inline(text, position=Position("s.csdl", 5, 9))]).position
    assert (position.file, position.line, position.column) == ("s.csdl", 7, 7)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('FS = eval("1 + 2");', 3),
        ('f(s) = my(i = 4); eval(s);\nFS = f("i + 1");', 5),
        ('FS = #Vec(concat(["ab", Str(1, "c")]));', 4),
        ('FS = vecsum(eval(["1", 2]));', 3),
        ('print("system(\\"x\\") \\\\ /* not code"); FS = 7 \\ 2;', 3),
        ("system_cost = 2; FS = system_cost * 1.e1 + 0x10 + 1E+1;", 46),
        ('default(realprecision, 50); default("format", "f.2");\n\\p 20\nFS = 1;\nquit;\nFS = 2;', 1),
    ],
)
def test_harmless_gp_runs(tmp_path, text, value):
    assert load(tmp_path, text).cost("FS") == value


@pytest.mark.parametrize(
    ("text", "words"),
    [("a=1\n" * 20_000, "20000 statements"), ("1+" * 100_001, "200000 tokens"), ("(" * 201, "200 deep")],
    ids=["statements", "tokens", "nesting"],
)
def test_text_past_a_limit_is_refused(tmp_path, text, words):
    assert words in failure(load, tmp_path, text).message
