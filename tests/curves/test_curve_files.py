from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from opcount.curves.catalogue import find_curve
from opcount.curves.polynomials import parse_polynomial, polynomial_text
from opcount.curves.spec import Polynomial
from opcount.curves.writing import curve_text
from opcount.errors import OpcountError

SAMPLE = Path(__file__).parent / "formats" / "curve-version-1.yaml"


def test_the_version_1_sample_still_loads():
    curve = find_curve(SAMPLE)
    u = curve.seed
    assert curve.p == 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    assert (curve.name, curve.embedding_degree, curve.security_bits) == ("toy-bn", 12, 32)


@pytest.mark.parametrize("name", ["bn254", "te127", "mnt6-298", "composite-128"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_saved_curve_loads_unchanged(tmp_path, name, encoding):
    path = tmp_path / "my curve.YAML"
    path.write_text(curve_text(find_curve(name)), encoding=encoding, newline="\r\n")
    assert find_curve(path) == find_curve(name)


def test_a_file_written_by_hand_needs_six_keys(tmp_path):
    path = tmp_path / "small.yaml"
    path.write_text("p: 1009\nr: 991\ncofactor: 1\na: 0\nb: 0\ng1: {x: 1, y: 1}\n")
    with pytest.raises(OpcountError, match="singular"):
        find_curve(path)
    curve = find_curve("secp256k1")
    path.write_text(
        f"p: {curve.p}\nr: {curve.r}\ncofactor: 1\na: 0\nb: 7\ng1: {{x: {curve.g1[0]}, y: {curve.g1[1]}}}"
    )
    assert (find_curve(path).name, find_curve(path).t) == ("small", curve.t)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 2", "format version 2"),
        ("aaab\nr:", "aaad\nr:", "p is not prime"),
        ("\nb: 4", "\nb: 5", "cofactor \\* r points"),
        ("x: 0x17f1", "x: 0x17f2", "g1 is not a point"),
        ("x: [0x24aa", "x: [0x24ab", "g2 is not a point"),
        ("type: M", "type: D", "not the type D twist"),
        ("theta: w", "theta: v", "theta does not have degree 6"),
        ("theta: w", "theta: z", "not in the tower's basis"),
        ("c0: -1", "c0: 4", "reducible"),
        ("cofactor: 0x5d54", "cofactor: 0x5d55", "twist does not have"),
        ("relation: [-0xd201000000010000, -1]", "relation: [0, 0]", "degenerate"),
        ("seed: -0x", "seed: 0x", "polynomials do not give"),
        ("embedding_degree: 12", "embedding_degree: 6", "degree 12"),
        ("cofactor: 0x396c", "cofacter: 0x396c", "did you mean 'cofactor'"),
    ],
)
def test_a_damaged_file_is_refused_at_its_line(tmp_path, old, new, message):
    text = curve_text(find_curve("bls12-381"))
    assert old in text
    (path := tmp_path / "bad.yaml").write_text(text.replace(old, new))
    with pytest.raises(OpcountError, match=message) as refusal:
        find_curve(path)
    assert refusal.value.diagnostic.position.file == str(path)


@settings(max_examples=150)
@given(st.data())
def test_any_changed_value_gives_a_curve_or_a_message(tmp_path_factory, data):
    words = SAMPLE.read_text().replace(",", " ,").replace("]", " ]").replace("}", " }").split(" ")
    index = data.draw(st.integers(0, len(words) - 1))
    _, newline, rest = words[index].partition("\n")
    words[index] = (
        data.draw(st.sampled_from(["0", "1", "-1", "2", "6", "[]", "x", "u^999", "9" * 99])) + newline + rest
    )
    (path := tmp_path_factory.getbasetemp() / "changed.yaml").write_text(" ".join(words))
    with suppress(OpcountError):
        assert find_curve(path).r == find_curve(SAMPLE).r


@given(st.lists(st.integers(-99, 99), max_size=8), st.integers(1, 9), st.integers(1, 50))
def test_polynomials_survive_as_text(lower, leading, denominator):
    polynomial = Polynomial((*lower, leading), denominator)
    assert parse_polynomial(polynomial_text(polynomial)) == polynomial
