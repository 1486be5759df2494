import pytest

import opcount
from opcount.language import list_schemes
from opcount.language.tree import Kind

NAMES = [entry.name for entry in list_schemes()]

# Exponentiations in (G1, G2) for key generation and signing, the signature's size, and the verifier's
# equations and pairings: counted by hand from the constructions, and Table 5 of the Opcount paper.
STRUCTURE_PRESERVING = {
    "ahnop": (("25", "n + 12"), ("n + 19", "12"), (13, 12), ("15", "n + 59")),
    "ghkp": (("2", "n + 7"), ("2*n + 14", "8"), (8, 6), ("9", "n + 29")),
    "kpw": (("0", "n + 6"), ("2*n + 6", "1"), (6, 1), ("3", "n + 11")),
    "jr": (("0", "n + 6"), ("2*n + 9", "1"), (5, 1), ("2", "n + 8")),
}


def summary(scheme, function, *keys):
    counts = opcount.load_scheme(scheme).count(function).summary()
    return tuple(str(counts[key]) for key in keys)


def curve_for(name):
    return "rsa-1024" if name.startswith("range-") else "composite-512" if name == "bgn" else "bn254"


@pytest.mark.parametrize("name", NAMES)
def test_each_scheme_is_clean_and_passes_its_tests(name):
    scheme = opcount.load_scheme(name)
    assert scheme.check() == ()
    small = {"R": 64, "ln": 1024} if name.startswith("range-") else {"n": 4} if "n" in scheme.sizes else {}
    results = scheme.run(curve_for(name), seed=1, **small)
    assert results and all(result.passed for result in results)


@pytest.mark.parametrize("name", STRUCTURE_PRESERVING)
def test_structure_preserving_signatures_have_their_papers_shapes(name):
    keygen, sign, size, verify = STRUCTURE_PRESERVING[name]
    assert summary(name, "keygen", "exp_g1", "exp_g2") == keygen
    assert summary(name, "sign", "exp_g1", "exp_g2") == sign
    assert summary(name, "verify", "final_exponentiations", "pairings") == verify
    (signature,) = opcount.load_scheme(name).returned("sign")
    assert (signature.elements[Kind.GROUP1], signature.elements[Kind.GROUP2]) == size


@pytest.mark.parametrize(
    ("name", "function", "key", "count"),
    [
        ("bls", "verify_aggregate", "pairings", "n + 1"),
        ("groth16", "verify", "pairings", "3"),
        ("groth16", "prove", "exp_g2", "n + 1"),
        ("kzg", "open", "exp_g1", "n"),
        ("cp-abe", "decrypt", "pairings", "n + 2"),
        ("groth-sahai", "verify", "pairings", "2*m + 4*n + 16"),
        ("range-lipmaa", "prove", "exp_residue", "44"),
        ("range-lipmaa", "verify", "exp_residue", "38"),
    ],
)
def test_counts_known_from_the_papers(name, function, key, count):
    assert summary(name, function, key) == (count,)


@pytest.mark.parametrize("name", ["ahnop", "bls"])
def test_both_spellings_give_equal_formulas(name):
    def terms(scheme, function):
        return {
            (term.operation, term.arguments): term.count for term in scheme.count(function).merged().terms
        }

    csdl, psdl = opcount.load_scheme(name), opcount.load_scheme(f"{name}-psdl")
    assert csdl.functions == psdl.functions
    assert csdl.security_loss() == psdl.security_loss()
    for function in csdl.functions:
        assert terms(csdl, function) == terms(psdl, function)


def test_the_command_lists_the_library(cli):
    rows = cli("schemes", "--format", "json").rows
    assert {"name": "kzg", "subject": "commitments"}.items() <= rows[0].items()
    assert [row["name"] for row in rows] == NAMES
    assert "jor and ajor" in cli("schemes").out


def test_the_command_gives_a_file_to_start_from(cli, tmp_path):
    copy = tmp_path / "mine.csdl"
    assert cli("schemes", "bls", "-o", copy).status == 0
    assert copy.read_text() == cli("schemes", "bls").out
    assert opcount.load_scheme(copy).functions == opcount.load_scheme("bls").functions
    assert cli("schemes", "jor").status == 1
