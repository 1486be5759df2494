import json
from dataclasses import replace
from itertools import count
from math import prod

import pytest
import yaml

from opcount.curves import moduli
from opcount.curves.catalogue import curve_names, distinct_name, families, find_curve, list_curves
from opcount.curves.pari import pari
from opcount.curves.polynomials import in_pari
from opcount.curves.verification import first_fault
from opcount.errors import OpcountError


@pytest.mark.parametrize("name", curve_names())
def test_every_curve_is_what_it_claims(name):
    assert first_fault(find_curve(name)) is None


def test_the_catalogue_matches_the_published_parameters(shared):
    published = yaml.load((shared / "data" / "curves.yaml").read_bytes(), yaml.CBaseLoader)["curves"]
    assert len(published) == len(list_curves())
    for entry in published:
        curve = find_curve(entry["name"])
        assert (curve.p, curve.r, curve.t, curve.embedding_degree) == tuple(int(entry[k], 0) for k in "prtk")


@pytest.mark.parametrize("name", families())
def test_family_relations_vanish_modulo_r(name):
    family = families()[name]
    p, r, t = (in_pari(getattr(family.polynomials, key)) for key in "prt")
    assert (p + 1 - t) % r == 0
    assert sum(in_pari(c) * p**i for i, c in enumerate(family.relation)) % r == 0


def test_names_ignore_case_and_have_aliases():
    assert find_curve("bn254") is find_curve("BN254") is find_curve("ALT_BN128")
    with pytest.raises(OpcountError, match="did you mean 'bls12-381'"):
        find_curve("bls12381")


def test_a_borrowed_name_never_takes_a_built_in_curves_files():
    curve = find_curve("bn254")
    assert distinct_name(curve) == "bn254"
    assert distinct_name(find_curve("composite-80")) == "composite-80"
    assert distinct_name(replace(curve, name="../My Curve")) == "my-curve"
    for name in ("BLS12-381", "bn128", "rsa-2048", "composite-254"):
        assert distinct_name(replace(find_curve("bls12-377"), name=name)).startswith(f"{name.lower()}-")


def test_security_is_capped_by_the_size_of_r():
    assert find_curve("bls12-381").security_bits == 126
    assert find_curve("bls24-315").security_bits == 127


@pytest.mark.parametrize("bits", [64, 255, 1024, 2048, 3072])
def test_an_rsa_modulus_has_its_length_and_two_primes(bits):
    group = find_curve(f"RSA-{bits}")
    assert group.modulus.bit_length() == bits
    assert prod(group.factors) == group.modulus
    assert all(pari().ispseudoprime(factor) for factor in group.factors)


@pytest.mark.parametrize("bits", [100, 1024])
def test_a_composite_curve_has_its_order(bits):
    curve = find_curve(f"composite-{bits}")
    assert (curve.r.bit_length(), len(curve.factors), curve.t) == (bits, 2, 0)
    assert first_fault(curve) is None


@pytest.mark.slow
def test_the_shipped_moduli_are_what_the_searches_find():
    shipped = json.loads(moduli._SHIPPED.read_bytes())
    assert shipped["gaps"] == {bits: moduli.prime_gaps(int(bits)) for bits in shipped["gaps"]}
    for bits, cofactor in shipped["cofactors"].items():
        assert moduli.least_cofactor(find_curve(f"rsa-{bits}").modulus, count(4, 4)) == cofactor


@pytest.mark.parametrize("name", ["rsa-0", "rsa-100000", "composite-4096"])
def test_lengths_out_of_range_are_refused(name):
    with pytest.raises(OpcountError, match="choose from"):
        find_curve(name)


def test_show_reports_chains_and_cycles(cli):
    def related(name):
        (row,) = cli("curve", "show", name, "--format", "json").rows
        return row["inner"], row["outer"], row["cycle"]

    assert related("bls12-377") == ([], ["BW6-761", "SW6"], [])
    assert related("bw6-761") == (["BLS12-377"], [], [])
    assert related("mnt4-753") == ([], [], ["MNT6-753"])
    assert "y^2 = x^3 - 1" in cli("curve", "show", "bw6-761").out


def test_list_and_show_have_the_documented_keys(cli):
    keys = {"name", "family", "p", "r", "p_bits", "r_bits", "embedding_degree", "security"}
    rows = (
        cli("curve", "list", "--format", "json").rows
        + cli("curve", "show", "rsa-1024", "--format", "json").rows
    )
    assert all(keys <= row.keys() for row in rows)
