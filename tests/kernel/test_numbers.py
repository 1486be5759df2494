import hashlib
import math
import operator
import random

import pytest
from support.machines import BACKENDS, awkward_numbers, machine

from opcount._kernel import Kernel
from opcount.curves.pari import pari
from opcount.errors import OpcountError


def signed_numbers(seed):
    generator = random.Random(seed)
    numbers = [0, 1, 2]
    for bits in (40, 64, 65, 128, 192, 500, 1500):
        numbers += [generator.getrandbits(bits), 2**bits - 1, *awkward_numbers(generator, bits, 3)]
    return numbers + [-number for number in numbers]


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("add", operator.add),
        ("sub", operator.sub),
        ("mul", operator.mul),
        ("div", operator.floordiv),
        ("mod", operator.mod),
        ("compare", lambda a, b: (a > b) - (a < b)),
    ],
)
def test_bigint_arithmetic_matches_python(name, reference):
    bigints = machine("rsa-512").bigints
    for a in signed_numbers(1):
        for b in signed_numbers(2):
            if b or name not in ("div", "mod"):
                assert int(getattr(bigints, name)(bigints.constant(a), bigints.constant(b))) == reference(
                    a, b
                )


def test_integer_square_roots_round_down():
    bigints = machine("rsa-512").bigints
    for root in map(abs, signed_numbers(3)):
        for number in (root, root**2, root**2 + 2 * root, abs(root**2 - 1)):
            assert int(bigints.isqrt(bigints.constant(number))) == math.isqrt(number)


def test_bigints_convert_to_and_from_bytes():
    m = machine("rsa-512")
    assert int(m.bigints.from_bytes(m.strings.constant(b"\xab\xcd\xef"), 12)) == 0xABC
    assert bytes(m.bigints.to_bytes(m.bigints.constant(-0x1234))) == b"\x01\x12\x34"
    assert max(int(m.bigints.random(67)).bit_length() for _ in range(50)) == 67


def has_three_squares(number):
    while number and number % 4 == 0:
        number //= 4
    return number % 8 != 7


def check_squares(bigints, number):
    value = bigints.constant(number)
    roots = [int(root) for root in bigints.four_squares(value)]
    assert (len(roots), sum(root**2 for root in roots), min(roots) >= 0) == (4, number, True)
    if has_three_squares(number):
        roots = [int(root) for root in bigints.three_squares(value)]
        assert (len(roots), sum(root**2 for root in roots), min(roots) >= 0) == (3, number, True)
    else:
        with pytest.raises(OpcountError, match="not a sum of three squares"):
            bigints.three_squares(value)


def test_small_and_special_numbers_are_sums_of_squares():
    bigints = machine("rsa-512").bigints
    special = [9634, 21679, 3**200, 2 * 3**200, 3**201, 2**301, 7 * 4**100, 2**256 - 1]
    for number in [*range(3000), *range(2**32 - 100, 2**32 + 300), *range(2**64 - 20, 2**64 + 40), *special]:
        check_squares(bigints, number)


@pytest.mark.parametrize("backend", BACKENDS)
def test_long_numbers_are_sums_of_squares(backend):
    generator = random.Random(4)
    for number in [*(generator.getrandbits(300) for _ in range(16)), generator.getrandbits(900)]:
        check_squares(machine("rsa-512", backend).bigints, number)


@pytest.mark.parametrize("name", ["bn254", "secp256k1", "rsa-512"])
@pytest.mark.parametrize("backend", BACKENDS)
def test_scalar_arithmetic_matches_python(name, backend):
    m = machine(name, backend)
    scalars, order = m.scalars, m.scalars.order
    numbers = [*signed_numbers(5)[::4], order - 1, order, scalars.to_int(scalars.random())]
    for a in numbers:
        x = scalars.reduce(m.bigints.constant(a))
        assert int(scalars.lift(scalars.neg(x))) == -a % order
        assert bytes(scalars.to_bytes(x)) == (a % order).to_bytes(scalars.bytes)
        assert scalars.to_int(scalars.from_bytes(m.strings.constant(abs(a).to_bytes(200)))) == abs(a) % order
        for b in numbers[::3]:
            y = scalars.constant(b)
            results = [scalars.to_int(apply(x, y)) for apply in (scalars.add, scalars.sub, scalars.mul)]
            assert results == [(a + b) % order, (a - b) % order, a * b % order]
            assert scalars.eq(x, y) == ((a - b) % order == 0)
            if math.gcd(b, order) == 1:
                assert scalars.to_int(scalars.div(x, y)) == a * pow(b, -1, order) % order
                assert scalars.to_int(scalars.pow(y, m.bigints.constant(a))) == pow(b, a, order)
            else:
                with pytest.raises(OpcountError, match=r"by zero|shares a factor"):
                    scalars.div(x, y)


@pytest.mark.parametrize("n", [1, 2, 4, 64])
def test_a_transform_evaluates_the_polynomial_at_the_roots_of_unity(n):
    scalars = machine("bn254").scalars
    coefficients = [scalars.random() for _ in range(n)]
    numbers = [scalars.to_int(coefficient) for coefficient in coefficients]
    root = pari().Mod(scalars.root_of_unity(n), scalars.order)
    assert root**n == 1 and (n == 1 or root ** (n // 2) == -1)
    values = scalars.fft(coefficients)
    expected = [int(pari().Polrev(numbers).subst("x", root**i)) for i in range(n)]
    assert [scalars.to_int(value) for value in values] == expected
    assert [scalars.to_int(value) for value in scalars.ifft(values)] == numbers


@pytest.mark.parametrize("n", [0, 3, 128])
def test_a_transform_needs_a_root_of_unity(n):
    scalars = machine("secp256k1").scalars
    with pytest.raises(OpcountError, match="a power of two, up to 64"):
        scalars.fft([scalars.random()] * n)


@pytest.mark.parametrize("backend", BACKENDS)
def test_sha256_matches_hashlib(backend):
    strings = machine("rsa-512", backend).strings
    for length in [*range(140), 1000, 4096]:
        data = random.Random(length).randbytes(length)
        pieces = [strings.constant(data[: length // 3]), strings.constant(data[length // 3 :])]
        assert bytes(strings.hash(pieces)) == hashlib.sha256(data).digest()
        assert strings.eq(strings.join(pieces), strings.constant(data))


def expand_message_xmd(message, tag, length):
    """RFC 9380, sections 5.3.1 and 5.3.3."""
    tag = hashlib.sha256(b"H2C-OVERSIZE-DST-" + tag).digest() if len(tag) > 255 else tag
    tag += bytes([len(tag)])
    first = hashlib.sha256(bytes(64) + message + length.to_bytes(2) + b"\0" + tag).digest()
    blocks = [bytes(32)]
    for index in range(1, -(-length // 32) + 1):
        mixed = bytes(map(operator.xor, first, blocks[-1]))
        blocks.append(hashlib.sha256(mixed + bytes([index]) + tag).digest())
    return b"".join(blocks[1:])[:length]


@pytest.mark.parametrize("tag", [b"", b"tag", b"t" * 255, b"t" * 256])
@pytest.mark.parametrize("length", [0, 31, 128, 8160])
def test_expansion_follows_the_rfc(tag, length):
    strings = machine("rsa-512").strings
    expanded = strings.expand(strings.constant(b"abc"), strings.constant(tag), length)
    assert bytes(expanded) == expand_message_xmd(b"abc", tag, length)


def test_the_generator_is_chacha20():
    # RFC 8439, appendix A.1: the first two blocks under the zero key.
    stream = bytes(Kernel({}, "portable").call("random_bytes", 72))
    assert (stream[:8].hex(), stream[64:].hex()) == ("76b8e0ada0f13d90", "9f07e7be5551387a")


def test_a_seed_repeats_the_draws():
    m = machine("rsa-512")

    def draw(seed):
        m.seed(seed)
        return bytes(m.strings.random(16)), m.scalars.to_int(m.scalars.random())

    assert draw(-7) == draw(-7)
    assert len({draw(seed) for seed in (-7, 7, 2**100, None, None)}) == 5


@pytest.mark.parametrize("name", ["bn254", "rsa-512"])
def test_digests_become_scalars_of_full_length(name):
    m = machine(name)
    scalars = [m.digest_to_scalar(m.strings.hash([m.strings.random(4)])) for _ in range(20)]
    assert max(map(m.scalars.to_int, scalars)) > m.scalars.order // 2
