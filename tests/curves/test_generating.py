import pytest

from opcount.curves import generating
from opcount.curves.catalogue import families, find_curve
from opcount.curves.generating.seeds import Interval, adic_suffixes, sparse_seeds, weight
from opcount.curves.pari import pari
from opcount.errors import OpcountError

BLS12_377_SEED = 0x8508C00000000001


def assert_sound(curve, k):
    """By counting points, which the constructions never do."""
    assert pari().ellinit([curve.a, curve.b], curve.p).ellcard() == curve.cofactor * curve.r
    assert pari().Mod(curve.p, curve.r).znorder() == curve.embedding_degree == k


def test_the_search_finds_bw6_761_from_the_seed_alone():
    found, published = generating.bw6(BLS12_377_SEED), find_curve("bw6-761")
    assert (found.p, found.r, found.b, found.polynomials) == (
        published.p,
        published.r,
        published.b,
        published.polynomials,
    )


@pytest.mark.parametrize("name", ["bn254", "bls12-381", "kss16-339", "kss18-348", "bls24-315"])
def test_a_published_seed_gives_the_published_curve(name):
    published = find_curve(name)
    curve = generating.family_member(published.family, published.seed)
    assert (curve.p, curve.r, curve.b) == (published.p, published.r, published.b)
    assert curve.pairing.twist.cofactor == published.pairing.twist.cofactor
    assert curve.security_bits is None


def test_an_mnt_seed_with_a_small_discriminant_gets_its_equation():
    assert_sound(generating.family_member("MNT6", -12), 6)


def test_a_search_meets_its_size_and_two_adicity():
    curve = generating.search_family("bls12", p_bits=381, two_adicity=32)
    assert curve.p.bit_length() == 381
    assert (curve.r - 1) % 2**32 == 0
    assert weight(curve.seed) <= weight(find_curve("bls12-381").seed)


@pytest.mark.parametrize("name", ["BN", "BLS12", "KSS18"])
@pytest.mark.parametrize("two_adicity", [1, 5])
def test_the_enumeration_of_seeds_agrees_with_brute_force(name, two_adicity):
    r = families()[name].polynomials.r
    seeds = list(sparse_seeds([Interval(100, 400), Interval(-700, -90)], adic_suffixes(r, two_adicity)))
    modulus = 2**two_adicity if two_adicity > 1 else 1
    assert sorted(seeds) == [
        u for u in (*range(-700, -89), *range(100, 401)) if (r(u) - 1).numerator % modulus == 0
    ]


@pytest.mark.parametrize(("k", "discriminant"), [(2, 3), (4, 1), (8, -4), (16, 2)])
def test_cocks_pinch(k, discriminant):
    r = 12289
    curve = generating.cocks_pinch(r, k, discriminant)
    assert curve.r == r
    assert pari().core(4 * curve.p - curve.t**2) == pari().core(abs(discriminant))
    assert_sound(curve, k)


def test_an_odd_embedding_degree_gives_a_curve_with_no_pairing():
    curve = generating.cocks_pinch(12289, 3)
    assert_sound(curve, 3)
    assert curve.pairing is None
    assert "G1 alone" in curve.note


def test_brezing_weng_rediscovers_bls12_and_the_papers_degree_8_family():
    assert generating.brezing_weng_family(12, 3).polynomials == families()["BLS12"].polynomials
    polynomials = generating.brezing_weng_family(8, 3).polynomials
    assert (len(polynomials.p.coefficients) - 1, len(polynomials.r.coefficients) - 1) == (10, 8)


@pytest.mark.parametrize(("k", "discriminant"), [(4, 1), (6, 3), (8, 1), (10, 1)])
def test_brezing_weng_members(k, discriminant):
    assert_sound(generating.search_family(generating.brezing_weng_family(k, discriminant), r_bits=144), k)


def test_composite_order():
    curve = generating.composite_order(1000003 * 1000033)
    assert curve.factors == (1000003, 1000033)
    assert pari().ellinit([-1, 0], curve.p).ellorder(list(curve.g1)) == curve.r


def test_a_search_reports_progress_and_stops_at_its_limit():
    reports = []
    budget = generating.Budget(0.3, lambda *report: reports.append(report))
    with pytest.raises(OpcountError, match="raise --limit"):
        list(budget.spend_on(range(10**12), "seeds"))
    assert all("seeds tried" in text and 0 < share <= 1 for text, share in reports)


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        ("bls12 --seed 0x8508c00000000", 1, "modulo 3"),
        ("bls12 --seed 0xd201000000010002", 1, "not prime"),
        ("bls12 --bits 381 --r-bits 100", 1, "no BLS12 seed"),
        ("bls12 --bits 381 --two-adicity 300", 1, "2-adicity"),
        ("bls48 --bits 100", 1, "all were tried"),
        ("mnt4 --bits 300", 1, "discriminants too large"),
        ("bw6 --seed 0x8508c00000000001 --lifts 1,1", 1, "no prime p"),
        ("cocks-pinch -r 12289 -k 5", 1, "does not divide r - 1"),
        ("cocks-pinch -r 12289 -k 6 -D 11", 1, "not a square"),
        ("cocks-pinch -r 12288 -k 6", 1, "not an odd prime"),
        ("cocks-pinch -r 12289 -k 0", 1, "out of range"),
        ("brezing-weng -k 12 -D 1009 --bits 400", 1, "degree is over"),
        ("composite -N 1000", 1, "odd N"),
        ("cocks-pinch -k 6", 2, "needs -r"),
        ("bn --seed 5 --bits 64", 2, "does not go with --seed"),
        ("bls13 --seed 5", 2, "did you mean"),
    ],
)
def test_impossible_parameters_get_the_reason(cli, tmp_path, words, status, reason):
    outcome = cli("curve", "generate", *words.split(), "-o", tmp_path / "curve.yaml")
    assert (outcome.status, reason in outcome.err) == (status, True), outcome.err
    assert not any(tmp_path.iterdir())


def test_the_command_writes_a_file_and_never_replaces_one_unasked(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ("curve", "generate", "BLS12", "--seed", "-2^64+2^62-2^60-2^57-2^48-2^16", "--format", "json")
    (row,) = cli(*words).rows
    assert find_curve(row["path"]).p == row["p"] == find_curve("bls12-381").p
    assert row["security"] is None
    assert cli(*words, "--security", "100").status == 1
    assert cli(*words, "--security", "100", "-o", "mine.yaml").rows[0]["security"] == 100
