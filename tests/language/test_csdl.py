from fractions import Fraction

import pytest
from support.parsing import body, csdl, refusal, warnings

import opcount
from opcount.language import tree
from opcount.language.tree import Kind, Type


def expression(text):
    program = csdl(f"f(a, b, c, g) {{ return {text}; }}")
    return program.functions[0].body[0].value


def declared(text):
    return csdl(f"param n; {text} f() {{}}").globals[-1].type


@pytest.mark.parametrize(
    ("written", "bracketed"),
    [
        ("g^a^b", "g^(a^b)"),
        ("a * g^b", "a * (g^b)"),
        ("-a^b", "-(a^b)"),
        ("g^-1 * a", "(g^(-1)) * a"),
        ("g^a[1]", "g^(a[1])"),
        ("a (+) b & c", "a xor (b & c)"),
        ("a xor b == c", "a xor (b == c)"),
        ("a || b && !c", "a || (b && (!c))"),
        ("a or b and not c", "a || (b && (!c))"),
        ("a ? b : c ? g : 1", "a ? b : (c ? g : 1)"),
        ("a + b << c", "(a + b) << c"),
        ("a = b = c", "a = (b = c)"),
        ("g ^= a + b", "g = g^(a + b)"),
        ("a *= b + c", "a = a * (b + c)"),
        ("a (+)= b", "a = a xor b"),
        ("a xor_eq b", "a = a xor b"),
        ("--a", "a = a - 1"),
        ("(unsigned long) a + +b", "a + b"),
        ("*a", "a[0]"),
    ],
)
def test_precedence_and_shorthands(written, bracketed):
    assert expression(written) == expression(bracketed)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0x1fUL", 31),
        ("017", 15),
        ("1e6", 10**6),
        (".25f", Fraction(1, 4)),
        ("'a'", 97),
        (r"'\n'", 10),
        ("0", 0),
    ],
)
def test_numbers(text, value):
    assert expression(text).value == value


def test_a_long_product_is_flat():
    assert len(expression(" * ".join(["e(a, b)"] * 2000)).rest) == 1999


def test_brackets_with_commas_are_lists():
    assert [len(expression(text).items) for text in ("((a, b), c)", "(a,)", "()")] == [2, 1, 0]
    assert isinstance(expression("(a)"), tree.Name)


def test_types():
    n = expression("n")
    assert declared("static const unsigned long int x;") == Type(Kind.INTEGER)
    assert declared("char *id;") == declared("void *id;") == Type(Kind.BYTES)
    assert declared("char id[n];") == declared("bytes<n> id;") == Type(Kind.BYTES, n)
    assert declared("fixed group2 a, M[n][];") == Type(Kind.GROUP2, None, (n, None), fixed=True)
    assert declared("typedef bigint<n> row[n]; row *x;") == Type(Kind.BIGINT, n, (None, n))
    shape = declared("typedef list(bool ok, list(residue[n])) Key; Key ok;")
    assert shape.items == (Type(Kind.BOOL), Type(Kind.LIST, items=(Type(Kind.RESIDUE, None, (n,)),)))


def test_new_words_are_still_names():
    text = "integer param, sum, bytes, fixed, bool; bytes = param * (bytes * 2); f(bytes, bool < fixed);"
    program = csdl(f"f(integer bigint, bytes m) {{ {text} }}")
    assert body(program) == text
    assert csdl("f(list(bool) bytes, integer x) {}").functions[0].parameters[0].name == "bytes"
    assert csdl("f() { auto bytes, c; }").functions[0].local_names == {"bytes", "c"}
    assert program.functions[0].parameters[1].type == Type(Kind.BYTES)


def test_a_special_form_is_hidden_only_where_its_name_is_declared():
    program = csdl("group1 g; f() { integer e; return g^e; } h(group2 v) { return e(g, v); }")
    assert program.by_name["h"].body[0].value.name == "e"
    assert "variable" in refusal(csdl, "f(a) { integer e; e(a, a); }").message
    assert isinstance(csdl("product(a) {} f() { product(1); }").by_name["f"].body[0].expression, tree.Call)


def test_prototypes():
    program = csdl(
        """integer random(); group1 hash(char *); target e(group1, group2); H(); integer later(void);
        f(a) { group2 local(int, ...); random(); hash(a); e(a, a); H(a, a); local(a, a); later(); }
        integer later() { return 1; }"""
    )
    assert [(each.name, each.body is None) for each in program.functions] == [
        ("H", True),
        ("f", False),
        ("local", True),
        ("later", False),
    ]
    assert body(program).startswith("random(); hash_to_group1(a); e(a, a); H(a, a);")
    assert not program.warnings


def test_old_style_parameters():
    assert csdl("f(a, b) integer b; group1 a; {}") == csdl("f(group1 a, integer b) {}")


def test_the_papers_numbering():
    old = csdl("group0 g; group1 h; f() { random_group0(); random_group1(); }")
    new = csdl("group1 g; group2 h; f() { random_group1(); random_group2(); }")
    assert (old.globals, old.functions, old.paper_numbering) == (new.globals, new.functions, True)
    assert not csdl("/* group0 */ group2 h; f() {}").paper_numbering


def test_inline_text_keeps_its_lines_and_comments():
    program = csdl(
        'inline "\n q = 128; \\\\ bits\n print(\\"a\\n\\");\\n"; f() { inline "r = 1;"; return q + r + Sep; }'
    )
    assert [inline.text for inline in program.inlines] == [
        '\n q = 128; \\\\ bits\n print("a\\n");\n',
        "r = 1;",
    ]
    assert (program.inlines[0].position.line, program.inlines[0].position.column) == (1, 9)
    assert not program.warnings


def test_a_block_shadows_by_renaming():
    program = csdl("group1 g; f(integer x) { { integer x = x + 1, g = x; } return g^x; }")
    assert body(program) == "integer x_2 = x + 1; integer g_2 = x_2; return g^x;"
    assert program.functions[0].local_names == {"x", "x_2", "g_2"}
    assert body(csdl("f(i, a) { product(i, 0, i, a[i]); }")) == "product(i_2, 0, i, a[i_2]);"


def test_sloppy_files_are_read_with_warnings():
    program = csdl("f(integer ok) { integer r, r; if (ok, r = 1, r = 0); x = y; return r, x; }")
    assert warnings(program) == [
        "'r' is declared again",
        "every part of this condition is evaluated, and only the last is tested",
        "'x' is not declared",
        "'y' is not declared",
        "a list needs round brackets",
    ]
    assert program.functions[0].local_names == {"ok", "r", "x"}


def test_a_call_with_other_arguments_than_declared_is_a_warning():
    assert warnings(csdl("p() {} q(a) {} f(g) { p(g); q(); }")) == [
        "'p' takes 0 arguments, not 1",
        "'q' takes 1 argument, not 0",
    ]


def test_enumerations_and_addresses():
    scheme = opcount.parse_scheme(
        """enum sizes { A, B = 4, C, };
        void grow(int *n) { *n += C; }
        f(group g) { int n = A; grow(&n); return product(i, 0, n, g^random()); }
        test_f() { int n = 1; grow(&n); assert(n == 6); }"""
    )
    assert scheme.count("f").summary()["exp_group"] == 5
    assert scheme.run("ed25519")[0].passed


def test_loops_keep_their_headers_for_the_hook():
    loop = csdl("f(n, i, j) { for (i = 0, j = 1;\n i<n; i++) ; do ; while (j); }").functions[0].body
    assert (loop[0].texts, len(loop[0].setup)) == (("i = 0, j = 1", "i<n", "i++"), 2)
    assert [each.tests_first for each in loop] == [True, False]


def test_a_switch_executes_what_it_falls_through():
    cases = "case 0: case 1: a = 1; default: if (b) break; a = 2; case 3: a = 3; break; case 4: return;"
    rest = "if (b) { } else { a = 2; a = 3; }"
    assert body(csdl(f"f(k, a, b) {{ switch (k) {{ {cases} }} }}")) == (
        f"if (k == 0 || k == 1) {{ a = 1; {rest} }} else if (k == 3) a = 3; "
        f"else if (k == 4) return; else {rest}"
    )


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("", 1, "no function"),
        ("f() {} /* open", 8, "never closed"),
        ('inline "x = 1;', 8, "never closed"),
        ("f() { x = 1 }", 12, "expected ';'"),
        ("f() { x = (1; }", 13, "')'"),
        ("f() { x = ; }", 11, "an expression"),
        ("f() { if (x) {", 14, "never closed"),
        ("f() { grup1 x; }", 7, "'group1'"),
        ("f(x) { hsah(x); }", 8, "'hash'"),
        ("f(g, v) { E(g, v); }", 11, "'e'"),
        ("f(g) { e(g); }", 8, "takes 2 arguments, not 1"),
        ("f(g) { sizeof(int); }", 8, "no 'sizeof'"),
        ("f(g) { again: f(g); }", 13, "no labels"),
        ("f(g) { product(g, g, g); }", 8, "product(i, 0, n"),
        ("f() {} f() {}", 8, "already defined"),
        ("f(a, a) {}", 6, "two parameters"),
        ("param n; integer n; f() {}", 18, "already defined"),
        ("group0 g; group2 h; f() {}", 11, "group0"),
        ("f(a) { a + 1 = 2; }", 14, "=="),
        ("f(a, i) { a[i++] *= 2; }", 11, "more than once"),
        ("f() { break; }", 7, "not inside a loop"),
        ("f() { static int calls; }", 7, "between calls"),
        ("f(a) { a = &a; }", 12, "an address"),
        ("f(a) { a.b; }", 9, "no structures"),
        ("f() { goto end; }", 7, "no 'goto'"),
        ("#define N 10", 1, "param"),
        ("fixed integer x; f() {}", 1, "group element"),
        ("group1<8> g; f() {}", 1, "no length"),
        ("f(x) { return x²; }", 16, "U+00B2"),
        ("f() { return 09; }", 14, "octal"),
    ],
)
def test_refusals_point_at_the_fault(text, column, words):
    diagnostic = refusal(csdl, text)
    assert diagnostic.position.column == column
    assert words in diagnostic.message + diagnostic.remedy
