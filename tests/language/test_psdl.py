import pytest
from support.parsing import body, csdl, psdl, refusal, warnings

import opcount
from opcount.files.reading import Source
from opcount.language import parse
from opcount.language.tree import Kind, Type

SAGE = '''
import hashlib
from sage.all import *
inline("""
if_prob = 1/2; \\\\ a comment
""")
p = next_prime(2^100)
K.<w> = GF(p^2)
E = EllipticCurve(K, [0, 1])

class Target:
    def __init__(self, *parts): self.parts = {1: lambda x: x}

def Group1(point=None): return point or E.random_point()
def e(P, Q): return P.weil_pairing(Q, p)

g, h = Group1(E.random_point()), Group2()
CIPHERTEXT = (Group1(), Group1())

def H(m=str()):
    digest = Group1(int(hashlib.sha256(m).hexdigest(), 16) * g)
    return digest

def dec(x=Integer(), c=CIPHERTEXT):
    """Decrypts."""
    (a, b) = c
    print "decrypting %s" % a.xy(),
    return e(b * a^(-x ^^ 10) * H("m"), h)

for i in range(3): print dec(ZZ.random_element(), (g, g))
'''

PREPARSED = """
from sage.all_cmdline import *   # import sage library
_sage_const_10 = Integer(10); _sage_const_0p5 = RealNumber('0.5'); _sage_const_2 = Integer(2)
K = GF(p**_sage_const_2 , names=('w',)); (w,) = K._first_ngens(1)
def f(g=Group1(), x=Integer()):
    for i in (ellipsis_range(_sage_const_2 ,Ellipsis,_sage_const_10 )):
        g **= x ^ _sage_const_10
    return probability(_sage_const_0p5 , x)
"""


def statements(text):
    return body(psdl("def f(a, b, n):\n" + "".join(f"    {line}\n" for line in text.split("\n"))))


def test_a_file_that_sage_can_run():
    program = psdl(SAGE)
    assert [each.name for each in program.functions] == ["H", "dec"]
    assert (program.by_name["H"].body, program.by_name["H"].result) == (None, Type(Kind.GROUP1))
    assert warnings(program) == ["'H' calls into Sage ('sha256'), so it is the operation call_H"]
    assert body(program, "dec") == 'auto a, b; (a, b) = c; return e(b * a^(-x xor 10) * H("m"), h);'
    assert program.by_name["dec"].parameters[1].type.items == (Type(Kind.GROUP1),) * 2
    assert [(each.name, each.type.kind) for each in program.globals] == [("h", Kind.GROUP2)]
    assert program.inlines[0].text == "\nif_prob = 1/2; \\\\ a comment\n"


def test_the_preparsed_form_equals_its_source():
    source = """def f(g=Group1(), x=Integer()):
        for i in [2..10]: g ^= x ^^ 10
        return probability(0.5, x)"""
    assert psdl(PREPARSED) == psdl(source)


def test_the_text_is_never_executed(tmp_path):
    marker = tmp_path / "marker"
    psdl(f"open({str(marker)!r}, 'w')\ndef f(x=Integer()): return x")
    assert not marker.exists()


@pytest.mark.parametrize(
    ("text", "is_psdl"),
    [(SAGE, True), (PREPARSED, True), ("/*\ndef f(x):\n*/ f() { return 1^2; }", False)],
    ids=["sage", "preparsed", "csdl"],
)
def test_the_language_is_detected(text, is_psdl):
    assert parse(Source("<stdin>", text)).functions == (psdl if is_psdl else csdl)(text).functions


def test_the_additions_lower_to_the_same_tree():
    python = """
n = Param(100)
k = Param()
g = Group1(fixed=True)
def f(M=Array(Group1(), n, k), r=Integer(bits=128), m=BigInt(bits=k), c=Residue(), d=bytes(32), ok=bool()):
    s = BigInt(m * m, bits=k)
    for i in range(1, n):
        if probability(1/4, ok): continue
        elif not ok and r != 0: break
    while expected(3, ok): assert ok, "a {}".format(1)
    return g^sum(r for j in range(n)) * prod(M[j][0] for j in range(2, n)) * product(n, bitexp(8, g^r))
"""
    c = """
param n = 100, k; fixed group1 g;
f(group1 M[n][k], integer<128> r, bigint<k> m, residue c, bytes<32> d, bool ok) {
    bigint<k> s = m * m;
    for (integer i = 1; i < n; i++) if (probability(1/4, ok)) continue; else if (!ok && r != 0) break;
    while (expected(3, ok)) assert(ok);
    return g^sum(j, 0, n, r) * product(j, 2, n, M[j][0]) * product(n, bitexp(8, g^r));
}"""
    first, second = psdl(python), csdl(c)
    assert (first.params, first.globals, first.functions) == (second.params, second.globals, second.functions)


@pytest.mark.parametrize(
    ("python", "c"),
    [
        ("return a[-1], a[1, 2], ~a, 0 < n <= 5", "return (a[len(a) - 1], a[1][2], 1 / a, 0 < n && n <= 5);"),
        ("return a if n else pow(b, n // 2)", "return n ? a : b^(floor(n / 2));"),
        ("return prod(a)", "return product(index_1, 0, len(a), a[index_1]);"),
        ("return a[1:-2]", "return array(index_1, max(0, 1), min(len(a), len(a) - 2), a[index_1]);"),
        ("return [a] * n", "return array(index_1, 0, n, a);"),
        ("return sum(i for i in range(n) if i % 2)", "return sum(i, 0, n, i % 2 ? i : 0);"),
        ("return [n for n in range(n)]", "return array(index_1, 0, n, index_1);"),
        (
            "return [i for i in range(n, 0, -2)]",
            "return array(index_1, 0, floor((n + 1) / 2), n - index_1 * 2);",
        ),
        (
            "return prod(x^y for x, y in zip(a, reversed(b)))",
            "return product(index_1, 0, min(len(a), len(b)), a[index_1]^b[(len(b) - 1) - index_1]);",
        ),
        (
            "for i, x in enumerate(a): b *= x^i",
            "auto i, x; for (integer index_1 = 0; index_1 < len(a); index_1++) "
            "{ i = index_1; x = a[index_1]; b *= x^i; }",
        ),
        (
            "a = []\nfor i in range(1, n): a.append(b^i)",
            "a = (); for (integer i = 1; i < n; i++) a[i - 1] = b^i;",
        ),
        ("if a: raise ValueError(b.name)", "if (a) { assert(false); return; }"),
    ],
)
def test_python_idioms(python, c):
    assert statements(python) == c


@pytest.mark.parametrize(
    ("python", "c"),
    [
        ("for i in range(n): n += 1", "auto held_1 = n; for (integer i = 0; i < held_1; i++) n += 1;"),
        ("for i in range(n): i += 1", "index_1 < n; index_1++) { i = index_1; i += 1; }"),
        ("for i in range(n): pass\nreturn i", "index_1 < n; index_1++) i = index_1; return i;"),
    ],
)
def test_a_loop_keeps_pythons_meaning_where_cs_differs(python, c):
    assert statements(python).endswith(c)


def test_all_is_a_loop_that_returns_early():
    program = psdl("g = Group1()\ndef f(a, n): return all(a[i] == g for i in range(n))")
    helper = program.functions[0].name
    assert helper.startswith("_")
    assert body(program) == f"return {helper}(n, a);"
    assert body(program, helper).endswith("i++) { if (!(a[i] == g)) return false; } return true;")


def test_defaults_and_named_arguments():
    program = psdl("g = Group1()\ndef h(x=Integer(), k=3, j=5, base=g): pass\ndef f(): h(k=4)")
    x, k, j, base = program.by_name["f"].body[0].expression.arguments
    assert (x, k.value, j.value, base.name) == (None, 4, 5, "g")


@pytest.mark.parametrize("default", ["0", "Integer(0)", "SK", "-2^8", "KEY_FIRST"])
def test_a_number_as_a_default_is_a_type_unless_a_size_is_needed(default):
    scheme = opcount.parse_scheme(
        f"""SK = Integer(0)\nKEY = (Integer(1), 2)\nKEY_FIRST, other = KEY\nP = Group()
def f(x={default}, key=KEY, k=5): return P^x, P^key[0], product(k, P^key[1])"""
    )
    assert str(scheme.count("f")) in (
        "2*GROUP_batch(1,0) + GROUP_batch(5,0)",
        "GROUP_batch(5,0) + 2*GROUP_batch(1,0)",
    )


def test_helpers_in_plain_python_do_not_stop_the_count():
    program = psdl("def _h(*a): pass\ndef _g(): yield 1\ndef H(m): return Integer(ord(m))\ndef f(): pass")
    assert [(each.name, each.body) for each in program.functions] == [("H", None), ("f", ())]
    assert [message[:15] for message in warnings(program)] == [
        "'_h' is skipped",
        "'_g' is skipped",
        "'H' calls into ",
    ]
    assert "'yield'" in refusal(psdl, "def _g(): yield 1\ndef f(): _g()").message


def test_sloppy_files_are_read_with_warnings():
    program = psdl("  def f(): pass\n  def f(g=Group1(), x=0, y=ZZ.random_element()): return g^x * z")
    assert warnings(program) == [
        "'f' replaces its definition on line 1",
        "'z' is not declared",
    ]


def test_a_rebound_array_takes_its_new_length():
    scheme = opcount.parse_scheme("def f(a=Array(Group1(), 8)):\n a = a[:3]\n return prod(a)")
    assert str(scheme.count("f")) == "2*GROUP1_mul"


def test_strings():
    written = ["'''a'b\n'''", '"""−"“ """', r"'a\'' " + 'r"\\n"', "b''"]
    values = psdl(f"def f(): return {', '.join(written)}").functions[0].body[0].value.items
    assert [each.value for each in values] == ["a'b\n", '−"“ ', "a'\\n", ""]


def test_an_operation_has_the_type_of_the_constructors_it_returns():
    result = psdl("def f(m): return Integer(m.hex(), 16, bits=8), Target(m)").functions[0].result
    assert [(item.kind, item.length and item.length.value) for item in result.items] == [
        (Kind.INTEGER, 8),
        (Kind.TARGET, None),
    ]


def test_calls_that_do_not_match_and_hidden_forms_are_warned_of():
    assert warnings(psdl("def bitexp(k, x): return x\ndef f(x): bitexp(x); bitexp(x, x, x)")) == [
        "this definition hides the special form 'bitexp', so its body is what is counted",
        "'bitexp' needs a value for 'x'",
        "'bitexp' takes 2 arguments, not 3",
    ]


def test_python_2_parameters_and_the_middle_of_a_comparison():
    text = "def f((g, h)=(Group1(), Group2()), t=Target()): return e(g, h) == e(g, h) == t"
    assert opcount.parse_scheme(text).count("f").summary()["pairings"] == 2


def test_a_star_import_may_bring_any_name_but_a_near_miss():
    assert psdl("from mine import *\ndef f(x): return twiddle(x)").functions[0].body is None
    assert "'hash'" in refusal(psdl, "from mine import *\ndef f(x): return hsah(x)").remedy


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("# nothing", 1, "no function"),
        ("def f(x):\n    return hsah(x)", 2, "'hash'"),
        ("def *f(x): return x.y", 1, "expected a name"),
        ("def f(x):\n    x = 1; if x", 2, "must start its line"),
        ("def f(x)\n    return x", 1, "expected ':'"),
        ("def f(x):\nreturn x", 1, "no body"),
        ("def f(x):\n    x = 1\n  return x", 3, "indented"),
        ("def f(x):\n    return (x,\n", 2, "never closed"),
        ('def f(x):\n    """open\n', 2, "never closed"),
        ("def f(x):\n    return x +", 2, "an expression"),
        ("def f(x):\n    return lambda: x", 2, "'lambda' cannot be counted"),
        ("def f(x):\n    try: pass\n    except: pass", 2, "'try' cannot be counted"),
        ("def f(x):\n    return [y for y in x if y]", 2, "no 'if'"),
        ("def f(x):\n    y = []\n    for i in x:\n        if i: y.insert(0, i)", 4, "Array"),
        ("def f(x):\n    f(y=x)", 2, "'y'"),
        ("def f(x=Group1(bits=3)): pass", 1, "fixed=True"),
        ("n = 2\nn += 1\ndef f(): return n", 2, "not run"),
    ],
)
def test_refusals_point_at_the_fault(text, line, words):
    diagnostic = refusal(psdl, text)
    assert diagnostic.position.line == line
    assert words in diagnostic.message + diagnostic.remedy


@pytest.mark.parametrize(
    ("parameter", "value"),
    [("str()", "hash_to_group1(x)"), ("Group1()", "e(x, Group2())"), ("Integer()", "Group2()^x")],
)
def test_a_variable_takes_the_type_of_its_new_value(parameter, value):
    reused, fresh = (
        opcount.parse_scheme(f"def f(x={parameter}):\n    {name} = {value}\n    return {name}^Integer()\n")
        for name in "xy"
    )
    assert str(reused.count("f")) == str(fresh.count("f"))
    assert not reused.check()


def test_a_default_may_call_a_later_function_by_keyword():
    text = """
def f(x=later(b=Group2())):
    return x^Integer()
def later(a=Group1(), b=Group2()):
    return a
"""
    scheme = opcount.parse_scheme(text)
    assert (str(scheme.count("f")), scheme.check()) == ("GROUP1_batch(1,0)", ())


def test_an_empty_default_is_only_a_type():
    scheme = opcount.parse_scheme(
        'def f(m=""):\n    return hash(m)\ndef g(L=[]):\n    return [x^Integer() for x in L]\n'
        "def h():\n    return g(Array(Group1(), 7))\n"
    )
    assert (str(scheme.count("f")), str(scheme.count("g"))) == ("hash(32)", "7*GROUP1_batch(1,0)")


def test_any_serves_as_a_guard_without_a_warning():
    text = "def f(L=Array(Group1(), 3)):\n    return not any(not in_subgroup(x) for x in L)\n"
    assert not opcount.parse_scheme(text).check()
