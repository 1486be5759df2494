import pytest
from support.groups import EACH_SHAPE, EVERY_CURVE, Subject, cases

from opcount.errors import OpcountError
from opcount.kernel.groups import TableLayout


@pytest.mark.parametrize("case", cases(EVERY_CURVE))
def test_a_table_for_short_exponents_also_serves_long_ones(case):
    s = Subject(case)
    bases, logarithms = s.progression(2)
    tables = [s.group.table_setup(base, bits=8) for base in bases]
    for exponents in ([255, -128], [0, s.r - 1], [3**30, 1]):
        s.assert_product(s.group.fixed_bitexp(tables, s.bigints(exponents)), logarithms, exponents)


@pytest.mark.parametrize(
    "layout",
    [TableLayout(), TableLayout(1), TableLayout(4, 2, 3), TableLayout(4, 4, 2), TableLayout(7, 10**12)],
    ids=str,
)
@pytest.mark.parametrize("case", cases(EACH_SHAPE))
def test_each_layout(case, layout):
    s = Subject(case)
    bases, logarithms = s.progression(2)
    tables = [s.group.table_setup(base, layout=layout) for base in (*bases, s.group.identity)]
    for exponents in ([s.r // 2, s.r // 2 + 1, 1], [s.random.randrange(s.r) for _ in tables]):
        s.assert_product(s.group.fixed_batch(tables, s.scalars(exponents)), [*logarithms, 0], exponents)


def test_tables_of_different_shapes_in_one_product():
    s = Subject(("bn254", "GROUP1"))
    bases, logarithms = s.progression(60)
    layouts = [TableLayout(2 + i % 3, 1 + i % 5) for i in range(len(bases))]
    tables = [s.group.table_setup(base, layout=each) for base, each in zip(bases, layouts, strict=True)]
    exponents = [s.random.randrange(s.r) for _ in tables]
    s.assert_product(s.group.fixed_batch(tables, s.scalars(exponents)), logarithms, exponents)


@pytest.mark.parametrize(("coordinates", "addition"), [(2, 8), (3, 7)])
@pytest.mark.parametrize(("spacing", "doublings"), [(2, 4), (4, 12)])
@pytest.mark.parametrize("k", [127, 255])
def test_the_radix_16_tables_of_franck_and_grossschaedl(k, spacing, doublings, coordinates, addition):
    s = Subject((f"te{k}", "GROUP1"), "counting")
    digits = (k + 1) // 4
    table = s.group.table_setup(s.group.generator, layout=TableLayout(4, spacing, coordinates))
    assert table.size // 32 * 32 == digits // spacing * 8 * coordinates * (k + 1) // 8
    scalar = s.scalars([int("1" * (digits - 1), 16)])  # no digit is zero but the top one
    before = s.machine.multiplications()
    s.group.fixed_batch([table] * 3, scalar * 3)
    first_entry, runs_of_doublings = 1, spacing - 1
    expected = first_entry + (3 * (digits - 1) - 1) * addition + 7 * doublings + runs_of_doublings
    assert s.machine.multiplications() - before == expected


@pytest.mark.parametrize("layout", [TableLayout(17), TableLayout(2**62), TableLayout(coordinates=4)], ids=str)
def test_impossible_layouts_are_refused(layout):
    group = Subject(("ed25519", "GROUP1")).group
    with pytest.raises(OpcountError):
        group.table_setup(group.generator, layout=layout)


def test_a_table_too_large_for_memory_is_refused():
    group = Subject(("bn462", "TARGET")).group
    with pytest.raises(OpcountError, match="256 MiB"):
        group.table_setup(group.generator, layout=TableLayout(16))


def test_entries_of_two_and_three_coordinates_do_not_mix():
    s = Subject(("te127", "GROUP1"))
    tables = [s.group.table_setup(s.group.generator, layout=TableLayout(coordinates=n)) for n in (2, 3)]
    with pytest.raises(OpcountError, match="same number of coordinates"):
        s.group.fixed_batch(tables, s.scalars([1, 1]))
