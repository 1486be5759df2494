import pytest
from support.groups import EACH_SHAPE, EVERY_CURVE, Subject, cases

from opcount.errors import OpcountError


def decompress(s, data):
    return s.group.decompress(s.machine.strings.constant(data))


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_compression_round_trips(case):
    s = Subject(case)
    element = s.power(11)
    for each in (element, s.group.inv(element), s.group.identity):
        assert s.group.eq(s.group.decompress(s.group.compress(each)), each)


@pytest.mark.parametrize(
    ("case", "size", "start"),
    [
        (("bls12-381", "GROUP1"), 48, "97f1d3a73197d794"),  # Zcash
        (("bls12-381", "GROUP2"), 96, "93e02b6052719f60"),
        (("bn254", "GROUP1"), 32, "80" + "00" * 30 + "01"),
        (("secp256k1", "GROUP1"), 33, "0279be667ef9dcbb"),  # SEC 2
        (("p-256", "GROUP1"), 33, "036b17d1f2e12c42"),
        (("ed25519", "GROUP1"), 32, "58" + "66" * 31),  # RFC 8032
    ],
)
def test_generators_have_their_standard_encodings(case, size, start):
    group = Subject(case).group
    data = bytes(group.compress(group.generator))
    assert (len(data), data.hex()[: len(start)]) == (size, start)


def test_a_target_element_takes_half_its_coefficients():
    assert Subject(("bls12-381", "TARGET")).group.bytes == 6 * 48


@pytest.mark.parametrize("case", cases(EACH_SHAPE))
def test_bytes_are_refused_unless_they_are_the_one_encoding_of_something(case):
    s = Subject(case)
    valid = [bytes(s.group.compress(each)) for each in (s.power(11), s.group.identity)]
    for data in (b"", valid[0][:-1], valid[0] + b"\0", b"\xff" * len(valid[0])):
        with pytest.raises(OpcountError):
            decompress(s, data)
    for original in valid:
        for bit in (*range(8), *range(8 * len(original) - 8, 8 * len(original))):
            data = (int.from_bytes(original) ^ 1 << bit).to_bytes(len(original))
            try:
                element = decompress(s, data)
            except OpcountError:
                continue
            assert bytes(s.group.compress(element)) == data


def test_a_decompressed_target_element_of_norm_one_is_not_thereby_a_member():
    s = Subject(("bn254", "TARGET"))
    assert not s.group.in_subgroup(decompress(s, b"\1" * s.group.bytes))


def test_minus_one_has_no_encoding():
    s = Subject(("mnt4-298", "TARGET"))
    with pytest.raises(OpcountError, match="not in the target group"):
        s.group.compress(s.group.constant([s.spec.p - 1, 0, 0, 0]))
