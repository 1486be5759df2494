"""One pair of checks, written in every way that we can think of."""

# ruff: noqa: E501

import pytest
from support.batches import assert_equivalent, database, final_exponentiations, plan

from opcount import OpcountError, parse_scheme
from opcount.batching import BatchOptions, compare_batches, derive_batch

# The honest input has a = g^x, b = g^y, A = h^x, B = h^y, u[i] = g^w[i] and U[i] = h^w[i].
FRAME = """
param n = 2;
group1 g; group2 h; integer calls = 0;
%s
int verify(group1 a, group1 b, group2 A, group2 B, group1 u[n], group2 U[n], integer x, target T) { %s }
test_honest() {
    integer x = random(), y = random(), w[n] = array(i, 0, n, random());
    group1 u[n] = array(i, 0, n, g^w[i]);
    group2 U[n] = array(i, 0, n, h^w[i]);
    verify(g^x, g^y, h^x, h^y, u, U, x, e(g, h)^(x * y));
}
"""
ONE, TWO, EACH = "e(a, h) == e(g, A)", "e(b, h) == e(g, B)", "e(u[i], h) == e(g, U[i])"
LOOP = "for (integer i = 0; i < n; i++)"
SAME = "bool same(group1 P, group2 Q) { return e(P, h) == e(g, Q); }"


def are_neighbours(first, second):
    return first[:-1] == second[:-1] and second[-1] == first[-1] + 1


def scheme_of(body):
    helpers, _, body = body.rpartition("@")
    return parse_scheme(FRAME % (helpers, body), "case.csdl")


# Each of these comes down to e(., h) * e(g, .), under one final exponentiation.
BATCHABLE = {
    "chain": f"return {ONE} && {TWO};",
    "early returns": f"if (e(a, h) != e(g, A)) return 0; if (!({TWO})) return false; return 1;",
    "de morgan": "if (e(a, h) != e(g, A) || e(b, h) != e(g, B)) return 0; return 1;",
    "accepting branch": f"if ({ONE} && {TWO}) return 1; return 0;",
    "nested branches": f"if ({ONE}) {{ if ({TWO}) return 1; }} return 0;",
    "branch that returns a check": f"if ({ONE}) return {TWO}; else return 0;",
    "else": f"if (!({ONE})) return 0; else if ({TWO}) {{ integer r = 1; return r; }} return 0;",
    "flag": "int ok, r; ok = (1 == e(a, h) * e(g^-1, A)) && (1 == e(b, h) / e(g, B)); if (ok) r = 1; else r = 0; return r;",
    "flag compared": f"int ok = {ONE}, r = 0; if (ok == 1) {{ if (({TWO}) != false) r = 1; }} return r;",
    "flag refined": f"bool ok = {ONE}; if (ok) ok = {TWO}; return ok;",
    "bitwise flag": f"int ok = 1; ok &= {ONE}; ok = ok * ({TWO}); return ok;",
    "choice": f"return {ONE} ? ({TWO} ? 1 : 0) : 0;",
    "error code": "if (e(a, h) != e(g, A)) return -1; if (e(b, h) != e(g, B)) return -1; return 0;",
    "named values": "target l = e(a, h), r = e(g, A); if (l != r) return 0; l = e(b, h); r = e(g, B); return l == r;",
    "two names": "group1 G = g; list key = (h, A); group2 H, K; (H, K) = key; return e(a, H) == e(G, K) && e(b, key[0]) == e(g, B);",
    "reassigned": f"if (!({ONE})) return 0; a = b; A = B; return {ONE};",
    "swapped": f"if (!({ONE})) return 0; (a, b) = (b, a); (A, B) = (B, A); return {ONE};",
    "helper": f"{SAME} @ return same(a, A) && same(b, B);",
    "helper with guards": "int ok(group1 P, group2 Q) { if (P == 1) return 0; if (e(P, h) != e(g, Q)) return 0; return 1; } @ if (!ok(a, A)) return 0; return ok(b, B);",
    "helper in GT": "target q(group1 P, group2 Q) { return e(P, h) / e(g, Q); } @ return q(a, A) == 1 && 1 == q(b, B);",
    "helper that hides a global": "bool same(group1 h, group2 g2) { return e(h, G2()) == e(g, g2); } group2 G2() { return h; } @ return same(a, A) && same(b, B);",
    "exponents": "return e(g, h)^x == e(g, A) && e(a, h) == e(g^x, h) && e(b^2, h)^3 == e(g, B^6);",
    "loop": f"{LOOP} if (!({EACH})) return 0; return {ONE};",
    "loop with a flag": f"bool ok = {ONE}; {LOOP} ok = ok && {EACH}; return ok;",
    "loop that clears a flag": f"int ok = 1; {LOOP} if (!({EACH})) ok = 0; return ok;",
    "loop that breaks": f"int ok = {ONE}; {LOOP} if (!({EACH})) {{ ok = 0; break; }} return ok;",
    "loop that breaks to a guard": f"bool ok = true; {LOOP} if (!({EACH})) {{ ok = false; break; }} if (!ok) return 0; return {ONE};",
    "loop that raises a flag": f"bool bad = false; {LOOP} bad = bad || !({EACH}); return !bad;",
    "loop with continue": f"{LOOP} {{ if ({EACH}) continue; return 0; }} return 1;",
    "loop downwards": "integer i; for (i = n; i >= 1; i--) if (e(u[i - 1], h) != e(g, U[i - 1])) return 0; return 1;",
    "loop that may be empty": f"for (integer i = 3; i < n; i++) if (!({EACH})) return 0; return {ONE} && {TWO};",
    "loop by twos": f"for (integer i = 0; i < n; i += 2) if (!({EACH})) return 0; return 1;",
    "bound first": f"for (integer i = 0; n > i; i++) if (!({EACH})) return 0; return 1;",
    "while": f"integer i = 0; while (i < n) {{ if (!({EACH})) return 0; i++; }} return 1;",
    "loop over a length": f"for (integer i = 0; i < len(u); i++) if (!({EACH})) return 0; return 1;",
    "nested loops": f"{LOOP} for (integer k = 0; k < n; k++) if (e(u[i] * u[k], h) != e(g, U[i] * U[k])) return 0; return 1;",
    "short loop": "group1 u2[2] = (a, b); group2 U2[2]; U2[0] = A; U2[1] = B; for (int i = 0; i < 2; i++) if (e(u2[i], h) != e(g, U2[i])) return 0; return 1;",
    "helper with a loop": f"{SAME} bool every(group1 u[n], group2 U[n]) {{ {LOOP} if (!same(u[i], U[i])) return false; return true; }} @ return every(u, U) && same(a, A);",
    "accumulated product": f"target t = 1; {LOOP} {{ t = t * e(u[i], h); t /= e(g, U[i]); }} return t == 1 && {ONE};",
    "product inside a loop": f"target t = product(i, 0, n, e(u[i], h) / e(g, U[i])); {LOOP} if (t * e(u[i], h) != e(g, U[i])) return 0; return 1;",
    "filled array": f"target t[n]; {LOOP} t[i] = e(u[i], h); for (integer k = 0; k < n; k++) if (t[k] != e(g, U[k])) return 0; return 1;",
    "array filled piecemeal": f"group1 v[n + 1]; v[0] = a; {LOOP} v[i + 1] = u[i]; {LOOP} if (e(v[i + 1], h) != e(g, U[i])) return 0; return e(v[0], h) == e(g, A);",
    "running power": f"group1 s = 1; group2 S = 1; integer p = 1; {LOOP} {{ s *= u[i]^p; S *= U[i]^p; p *= x; }} return e(s, h) == e(g, S) && {TWO};",
    "branch on a base": f"group1 c; if (a == g^x) c = a * b; else c = a^2; return e(c, h) == e(g, A * B) && {TWO};",
    "own randomness": f"integer r = random(); return e(a * b^r, h) == e(g, A * B^r) && {TWO};",
    "own short randomness": f"integer<64> r = random(); return e(a * b^r, h) == e(g, A * B^r) && {TWO};",
    "short challenge": f"integer<64> c = hash_to_integer(a); return e(a * b^c, h) == e(g, A * B^c) && {TWO};",
    "side effect first": f"calls = calls + 1; group1 c = a; return e(c, h) == e(g, A) && {TWO};",
    "other checks": f"if (!in_subgroup(a) || a != g^x) return 0; return {ONE} && b != 1 && {TWO};",
    "named codes": f"int BAD = 0, GOOD = 1; @ {LOOP} if (!({EACH})) return BAD; if (!({ONE})) return BAD; return GOOD;",
    "result set before returning": f"int r; {LOOP} if (!({EACH})) {{ r = 0; return r; }} r = {ONE}; return r;",
    "globals as scratch space": f"int ok; group1 c; @ c = a; ok = e(c, h) == e(g, A) && {TWO}; return ok;",
    "asserts": f"assert({ONE}); assert({TWO}); return 1;",
}


@pytest.mark.parametrize("body", BATCHABLE.values(), ids=BATCHABLE)
def test_equations_are_found(body):
    comparison = assert_equivalent(scheme_of(body), related=are_neighbours, strategies=["full"])
    assert plan(comparison, "full").counts["pairings"] == 2
    assert final_exponentiations(plan(comparison, "full")) == 1


# Beside two equations that can be batched, something that cannot; and the reason given.
KEPT = {
    "or": (f"return {ONE} && {TWO} && (T == e(a, B) || T == e(a, A));", "one side of an ||"),
    "or of helpers": (f"{SAME} @ return {ONE} && {TWO} && (same(u[0], U[0]) || same(u[1], U[1]));", "||"),
    "not": (f"return {ONE} && {TWO} && e(u[0], h) != e(g, U[1]);", "must fail"),
    "not both": (f"return {ONE} && {TWO} && !(e(u[0], h) == e(g, U[1]) && T == e(a, B));", "must fail"),
    "branch": (
        f"if (!({ONE})) return 0; if (u[0] != g) {{ if (T != e(a, B)) return 0; }} return {TWO};",
        "branch",
    ),
    "branch with a result": (
        f"group1 c = a; if (u[0] != g) {{ if (T != e(a, B)) return 0; c = b; }} return {ONE} && e(c, h) == e(g, B);",
        "branch",
    ),
    "early acceptance": (
        f"if (T != e(a, B)) return 0; if (a != g^x) return 1; return {ONE} && {TWO};",
        "something else",
    ),
    "acceptance before": (f"if (T != e(a, B)) return 1; return {ONE} && {TWO};", "something else"),
    "other code": (
        f"if (!({ONE}) || !({TWO})) return 0; if (T != e(a, B)) return 2; return 1;",
        "something else",
    ),
    "hashed": (f"bytes d = hash(e(a, B)); return {ONE} && {TWO} && d == hash(T);", "other than"),
    "counted": (
        f"integer good = 0; {LOOP} good += {EACH}; return {ONE} && {TWO} && good >= n - 1;",
        "other than",
    ),
    "any of a loop": (
        f"bool found = false; {LOOP} if (e(u[i], h) == e(g, U[0])) found = true; return found && {ONE} && {TWO};",
        "other than",
    ),
    "dependent trips": (
        f"group1 s = 1; group2 S = 1; {LOOP} {{ s *= u[i]; S *= U[i]; if (e(s, h) != e(g, S)) return 0; }} return {ONE} && {TWO};",
        "depend on one another",
    ),
    "triangle": (
        f"{LOOP} for (integer k = 0; k <= i; k++) if (e(u[i], U[k]) != e(u[k], U[i])) return 0; return {ONE} && {TWO};",
        "length differs",
    ),
    "fractional bound": (
        f"for (integer i = 0; i < sqrt(n); i++) if (!({EACH})) return 0; return {ONE} && {TWO};",
        "whole number",
    ),
    "side effect": (f"if (T != e(a, B)) return 0; calls++; return {ONE} && {TWO};", "side effect"),
    "stored argument": (
        f"clear(group1 v[n]) {{ v[0] = g; }} @ if (e(u[0], h) != e(g, U[0])) return 0; clear(u); return {ONE} && {TWO} && u[0] == g;",
        "side effect",
    ),
    "unused": (f"bool ignored = T == e(a, B); return {ONE} && {TWO};", "other than"),
    "two ways out": (
        f"if (!({ONE} && {TWO})) return 0; if (a == g^x) return T == e(a, B); return T != e(a, B);",
        "branch",
    ),
}


@pytest.mark.parametrize(("body", "reason"), KEPT.values(), ids=KEPT)
def test_the_rest_stays_with_its_reason(body, reason):
    comparison = assert_equivalent(scheme_of(body), related=are_neighbours, strategies=["none", "full"])
    assert any(reason in kept.reason for kept in comparison.kept), comparison.kept
    saved = plan(comparison, "none").counts["pairings"] - plan(comparison, "full").counts["pairings"]
    assert saved == 2


MANY = [
    "chain",
    "helper with guards",
    "loop that clears a flag",
    "loop over a length",
    "filled array",
    "running power",
    "own randomness",
    "own short randomness",
    "short challenge",
    "asserts",
]


@pytest.mark.parametrize("case", MANY)
def test_instances_share_two_pairings(case):
    comparison = assert_equivalent(
        scheme_of(BATCHABLE[case]), sizes={"n": 2}, instances=2, strategies=["full"]
    )
    assert plan(comparison, "full").formulas["pairings"] == 2


@pytest.mark.parametrize("case", ["or", "branch with a result", "early acceptance", "side effect"])
def test_instances_keep_what_cannot_be_batched(case):
    comparison = assert_equivalent(scheme_of(KEPT[case][0]), sizes={"n": 2}, instances=2, strategies=["full"])
    assert comparison.kept


@pytest.mark.parametrize(("bad", "good"), [(-1, 0), (1, 0), (-1, 1), (2, 1)])
def test_instances_do_not_take_an_error_code_for_acceptance(bad, good):
    scheme = scheme_of(f"if (!({ONE})) return {bad}; return {good};")
    with pytest.raises(OpcountError, match="code other than 0"):
        derive_batch(scheme, "verify", "g2", options=BatchOptions(instances=2))


def test_a_constant_in_gt_is_raised_once():
    scheme = scheme_of(f"return {ONE} && T == e(a, B);")
    many = assert_equivalent(scheme, sizes={"n": 2}, instances=2, shared=("T", "B"), strategies=["g2"])
    assert plan(many, "g2").formulas["exp_gt"] == 1


def test_a_global_known_to_be_a_pairing_is_also_priced_as_one():
    scheme = scheme_of("target Z = e(g, h); @ return e(a, h) == Z^x && e(b, h) == e(g, B);")
    assert plan(assert_equivalent(scheme, strategies=["best"]), "best").counts["exp_gt"] == 0


PSDL = """
n = Param(3)
g, h = Group1(), Group2()
def _same(P, Q):
    return e(P, h) == e(g, Q)
def verify(key=(Group2(), Group2()), u=Array(Group1(), n), U=Array(Group2(), n), a=Group1()):
    A, unused = key
    t = 1
    for i in range(n):
        if not _same(u[i], U[i]):
            return False
        t *= e(u[i], h)
    left = []
    for V in U:
        left.append(e(g, V))
    checks = [_same(a, A)]
    checks.append(t == prod(left))
    return all(checks)
def test_honest():
    w = [random() for i in range(n)]
    assert verify((h^w[0], h), [g^x for x in w], [h^x for x in w], g^w[0])
"""


@pytest.mark.parametrize("instances", [None, 2])
def test_psdl_is_emitted_as_csdl(instances):
    comparison = assert_equivalent(parse_scheme(PSDL, "case.psdl"), instances=instances, strategies=["full"])
    assert plan(comparison, "full").formulas["pairings"] == 2


IDIOMS = {
    "raise": "for i in range(n):\n        if e(u[i], h) != e(g, U[i]): raise ValueError('bad')\n    return True",
    "raise or go on": "if e(a, h) != e(g, A): raise ValueError\n    elif e(u[0], h) != e(g, U[0]): raise ValueError",
    "chained": "return e(a, h) == e(g, A) == e(g, h)^x",
    "listed pairs": "return e(a, h) == e(g, A) and 1 == prod(e(P, Q) for P, Q in [(a^x, h), (1/g, A^x)])",
    "inline list": "return e(a, h) == e(g, A) and prod(e(p, h) for p in [y^x for y in u]) == e(g^x, prod(U))",
    "int and str": "return all(e(u[i], h)^hash(str(a)) == e(g, U[i])^hash(f'{a}') for i in range(int(n/2*2)))",
    "joined lists": "return prod(e(p, h) for p in u + [a]) == e(g, prod(U + [A])) and e(a, h) == e(g, A)",
}
SAGE_FRAME = """
n = Param(2)
g, h = Group1(), Group2()
def verify(a=Group1(), A=Group2(), u=Array(Group1(), n), U=Array(Group2(), n), x=Integer()):
    %s
def test_honest():
    x, w = random(), [random() for i in range(n)]
    verify(g^x, h^x, [g^k for k in w], [h^k for k in w], x)
"""


@pytest.mark.parametrize("body", IDIOMS.values(), ids=IDIOMS)
def test_equations_are_found_in_the_idioms_of_python(body):
    comparison = assert_equivalent(parse_scheme(SAGE_FRAME % body, "case.psdl"), strategies=["full"])
    assert plan(comparison, "full").counts["pairings"] == 2


@pytest.mark.parametrize(
    "body",
    [
        "t = []\n    _add(t, a)\n    return e(prod(t), h) == e(g, A)\ndef _add(t, x): t.append(x)",
        "return all(e(u[i], h) == e(g, U[i]) for i in range(n) if i < n/3)",
    ],
)
def test_what_csdl_would_read_otherwise_is_not_emitted(body):
    with pytest.raises(OpcountError, match="written in CSDL"):
        derive_batch(parse_scheme(SAGE_FRAME % body, "case.psdl"), "verify", "full")


def test_a_hashed_parameter_whose_default_is_a_number_draws_a_warning():
    body = "return e(_H(x), h) == e(g, A)\ndef _H(m=0): return hash_to_group1(m)"
    comparison = compare_batches(
        parse_scheme(SAGE_FRAME % body, "case.psdl"), "verify", [database("bd17-bn-128")]
    )
    assert any("hashed as an integer" in warning.message for warning in comparison.warnings)


ZIPPED = """
n = Param(2)
g, h = Group1(), Group2()
def verify(u=Array(Group1(), n), U=Array(Group2(), n), V=Array(Group2(), n)):
    return all(e(a, h) == e(g, A) for a, A in zip(u, U)) and all(e(a, h)^2 == e(g, A) for a, A in zip(u, V))
def test_honest():
    w = [random() for i in range(n)]
    assert verify([g^x for x in w], [h^x for x in w], [h^(2 * x) for x in w])
    assert not verify([g, g, g], [h, h, h^5], [h^2, h^2, h^2])
"""


@pytest.mark.parametrize("many", [{}, {"instances": 2, "shared": ("u",)}])
def test_an_array_that_is_zipped_twice_is_one_base(many):
    scheme = parse_scheme(ZIPPED, "zipped.psdl")
    row = plan(assert_equivalent(scheme, strategies=["g1"], **many), "g1")
    assert row.counts["pairings"] == len(["g", "u[0]", "u[1]"])
    assert all(result.passed for result in row.scheme.run("bn254"))


SYMMETRIC = """
group g;
bool verify(group a, group b, group c) { return e(a, g) == e(g, b) && e(g, c) == e(a, b) && e(b, a) == e(c, g); }
test_honest() { integer x = random(); assert(verify(g^x, g^x, g^(x * x))); }
"""


def test_a_symmetric_pairing_may_take_a_base_on_either_side(tmp_path):
    prices = tmp_path / "symmetric.yaml"
    prices.write_text(
        "unit: ms\nsymmetric: true\nconstants: {Order: 256}\nprices: {pairing: 5, GROUP1_pow: 1, GROUP1_mul: 0.01, TARGET_mul: 0.01}\n"
    )
    comparison = assert_equivalent(
        parse_scheme(SYMMETRIC), on=database(str(prices)), curve="ss1536", strategies=["full"]
    )
    assert plan(comparison, "full").counts["pairings"] == 2


STYLE_OF_2019 = """
inline "n = 10; if_prob = 1/2;";
integer n;
group0 g; group1 h;
verify(list pk, list message, list signature) {
    group0 M, Z, R, S; group1 H, A, T; int ok, r;
    (H, A) = pk; (Z, R, S, T) = signature;
    ok = (1 == e(Z, h) * e(R, A) * product(n, e(M, H)))
      && (1 == e(R, T) * e(S^-1, h))
      && (1 == e(undeclared, T) * e(g, A));
    if (ok, r = 1, r = 0);
    return r;
}
"""


@pytest.mark.parametrize(("instances", "pairings"), [(None, "n + 3"), (5, "n + M + 2")])
def test_a_counting_only_product_keeps_its_pairings(instances, pairings):
    options = BatchOptions(instances=instances, shared=("pk",) * bool(instances))
    comparison = compare_batches(
        parse_scheme(STYLE_OF_2019), "verify", [database("bd17-bn-128")], options=options
    )
    row = plan(comparison, "g2")
    assert row.counts["pairings"] == eval(pairings, {"n": 10, "M": instances})
    assert parse_scheme(row.source()).estimate("verify", database("bd17-bn-128")).cost == pytest.approx(
        row.cost
    )


RETYPED = """
g = Group2()
def verify(pk=Group2(), m=str(), s=Group1()):
    m = hash_to_group1(m)
    return e(s, g) == e(m, pk)
def test_signature():
    x = random()
    m = random_bytes(32)
    assert verify(g^x, m, hash_to_group1(m)^x)
"""


def test_a_psdl_variable_may_change_its_type():
    comparison = assert_equivalent(parse_scheme(RETYPED, "retyped.psdl"), strategies=["full"])
    assert not parse_scheme(plan(comparison, "full").source()).check()
