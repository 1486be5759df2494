import gc

import pytest
from support.machines import machine

from opcount.errors import OpcountError


def sign_and_verify(m):
    first, second = m.group("GROUP1"), m.group("GROUP2")
    key = m.scalars.random()
    digest = first.hash(m.strings.random(32))
    public_key, signature = second.pow(second.generator, key), first.pow(digest, key)
    prepared = [(first.inv(signature), m.pairings.setup(second.generator))]
    return signature, m.pairings.product([(digest, public_key)], prepared)


def test_replay_does_the_recorded_work_and_changes_no_value():
    m = machine("bn254", "counting")
    m.group("GROUP1").generator, m.group("GROUP2").generator
    tape, before = m.tape(), m.multiplications()
    with m.recording(tape):
        signature, product = sign_and_verify(m)
    recorded = m.multiplications() - before
    coefficients = m.group("GROUP1").coefficients(signature)
    before = m.multiplications()
    assert tape.replay(2) > 0 and tape.replay(cpu_time=True, stop=4) >= 0 and tape.replay(start=4) > 0
    assert m.multiplications() - before == 3 * recorded > 0
    assert m.group("GROUP1").coefficients(signature) == coefficients
    assert m.group("TARGET").eq(product, m.group("TARGET").identity)


def test_replay_leaves_the_generator_where_it_was():
    def draws(replays):
        m = machine("rsa-512")
        tape = m.tape()
        with m.recording(tape):
            first = m.strings.random(8)
        m.strings.random(8)
        tape.replay(replays)
        return bytes(first), bytes(m.strings.random(8))

    assert draws(0) == draws(3)


def test_recordings_nest_and_skip_constants_and_failures():
    m = machine("rsa-512")
    outer, inner = m.tape(), m.tape()
    with m.recording(outer):
        one = m.scalars.constant(1)
        m.scalars.add(one, one)
        with m.recording(inner):
            m.scalars.mul(one, one)
        with m.recording(None):
            m.scalars.sub(one, one)
        with pytest.raises(OpcountError):
            m.scalars.div(one, m.scalars.constant(0))
        m.nothing()
    m.scalars.neg(one)
    assert outer.instructions() == ("INTEGER_add", "nothing")
    assert (inner.instructions(), len(inner)) == (("INTEGER_mul",), 1)


def test_a_tape_outlives_its_operands():
    m = machine("bn254")
    tape = m.tape()
    with m.recording(tape):
        values = [m.scalars.random() for _ in range(8)]
        last = m.scalars.fft(values)[-1]
        m.bigints.four_squares(m.scalars.lift(last))
    expected = m.scalars.to_int(last)
    values.clear()
    gc.collect()
    tape.replay(2)
    assert m.scalars.to_int(last) == expected


@pytest.mark.parametrize("options", [{"repetitions": -1}, {"start": -1}, {"stop": 1}, {"start": 1}])
def test_replay_refuses_steps_that_do_not_exist(options):
    with pytest.raises(OpcountError):
        machine("rsa-512").tape().replay(**options)
