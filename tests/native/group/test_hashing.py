import json

import pytest
from support.groups import EVERY_CURVE, Subject, cases

G2_TAG = b"QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_"

# RFC 9380, appendix J.10.1: the message, then x0, x1, y0 and y1.
G2_VECTORS = {
    b"": [
        0x0141EBFBDCA40EB85B87142E130AB689C673CF60F1A3E98D69335266F30D9B8D4AC44C1038E9DCDD5393FAF5C41FB78A,
        0x05CB8437535E20ECFFAEF7752BADDF98034139C38452458BAEEFAB379BA13DFF5BF5DD71B72418717047F5B0F37DA03D,
        0x0503921D7F6A12805E72940B963C0CF3471C7B2A524950CA195D11062EE75EC076DAF2D4BC358C4B190C0C98064FDD92,
        0x12424AC32561493F3FE3C260708A12B7C620E7BE00099A974E259DDC7D1F6395C3C811CDD19F1E8DBF3E9ECFDCBAB8D6,
    ],
    b"abc": [
        0x02C2D18E033B960562AAE3CAB37A27CE00D80CCD5BA4B7FE0E7A210245129DBEC7780CCC7954725F4168AFF2787776E6,
        0x139CDDBCCDC5E91B9623EFD38C49F81A6F83F175E80B06FC374DE9EB4B41DFE4CA3A230ED250FBE3A2ACF73A41177FD8,
        0x1787327B68159716A37440985269CF584BCB1E621D3A7202BE6EA05C4CFE244AEB197642555A0645FB87BF7466B2BA48,
        0x00AA65DAE3C8D732D10ECD2C50F8A1BAF3001578F71C694E03866E9F3D49AC1E1CE70DD94A733534F106D4CEC0EDDD16,
    ],
}


@pytest.mark.parametrize(("suffix", "method"), [("ro", "hash"), ("nu", "encode")])
def test_rfc_9380_in_g1(shared, suffix, method):
    suite = json.loads((shared / "data" / "vectors" / f"rfc9380_bls12-381_g1_{suffix}.json").read_text())
    s = Subject(("bls12-381", "GROUP1"))
    for vector in suite["cases"]:
        message, tag = (s.machine.strings.constant(text.encode()) for text in (vector["msg"], suite["dst"]))
        point = getattr(s.group, method)(message, tag)
        assert s.group.coefficients(point) == [int(vector["expected"][axis], 16) for axis in "xy"]


@pytest.mark.parametrize("message", G2_VECTORS)
def test_rfc_9380_in_g2(message):
    s = Subject(("bls12-381", "GROUP2"))
    point = s.group.hash(*map(s.machine.strings.constant, (message, G2_TAG)))
    assert s.group.coefficients(point) == G2_VECTORS[message]


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_a_hash_is_an_element_of_the_subgroup(case):
    s = Subject(case)
    is_toy = s.r < 2**16
    images = [s.group.hash(s.machine.strings.constant(b"%d" % i)) for i in range(300 if is_toy else 2)]
    assert all(s.group.eq(s.plain(image, s.r), s.group.identity) for image in images)
    flats = {tuple(s.group.coefficients(image)) for image in images}
    assert len(flats) > (50 if is_toy else 1)
    assert all(s.group.in_subgroup(s.group.constant(flat)) for flat in flats if flat)
