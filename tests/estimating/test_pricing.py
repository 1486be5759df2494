from fractions import Fraction

import pytest
from pytest import approx
from support.databases import FIXTURES, failure, with_prices

from opcount.counting.formula import Formula, Term, Use
from opcount.databases import load_database
from opcount.errors import Position
from opcount.estimating import price, price_uses
from opcount.symbolic import Size


def use(operation, *arguments, count=1, line=1):
    return Use(operation, arguments, count, Position("s.csdl", line))


def products(*sizes):
    return [use("pairing_batch", size) for size in sizes]


def short(group, *sizes):
    return [use(f"{group}_bitexp", 128, size, 0) for size in sizes]


# Abe, Hoshino and Ohkubo's Tables 2 and 3: the operations of their verifiers, and their estimates in Mclk.
SHAPES = {
    "none": products(13, *[4] * 14),
    "g2": products(34) + short("GROUP1", 13, 6, 4, 3, *[2] * 12, *[1] * 6),
    "full": products(26) + short("GROUP1", 13, 6, 4, 3, *[2] * 6) + short("GROUP2", 8, 4, 2, 2, 2),
}
TABLE_2 = {"bls24": 3927, "kss32": 4149, "kss36": 3802, "bls42": 3349, "bls48": 2334}
TABLE_3 = {
    "none": {"kss18": 111.2, "kss16": 96.5, "bls12": 141.1, "bn": 206.7},
    "g2": {"kss18": 46.1, "kss16": 38.4, "bls12": 70.1, "bn": 103.3},
    "full": {"kss18": 39.9, "kss16": 35.4, "bls12": 56.7, "bn": 82.1},
}


def test_table_2():
    costs = {curve: price_uses(SHAPES["none"], load_database(f"kiyo17-{curve}")).cost for curve in TABLE_2}
    assert costs == approx(TABLE_2, rel=0.002)


@pytest.mark.parametrize("row", TABLE_3)
def test_table_3(row):
    costs = {
        curve: price_uses(SHAPES[row], load_database(f"bd17-{curve}-128")).cost for curve in TABLE_3[row]
    }
    assert costs == approx(TABLE_3[row], rel=0.015)


def test_five_numbers_and_a_unit_give_a_whole_estimate(tmp_path):
    five = (
        "GROUP1_pow: 50",
        "GROUP2_pow: 100",
        "TARGET_pow: 200",
        "Miller_Loop: 200",
        "Final_Exponentiation: 300",
    )
    uses = [use("GROUP1_batch", 2, 1), use("GROUP2_mul"), use("pairing_batch", 3), use("TARGET_eq")]
    estimate = price_uses(uses, with_prices(tmp_path, *five, header="unit: us"))
    assert (estimate.cost, estimate.unpriced, estimate.warnings) == (approx(1000, rel=0.005), (), ())


def test_an_estimate_that_leans_on_a_rough_rule_says_so(tmp_path):
    [warning] = price_uses([use("GROUP1_mul", count=99)], with_prices(tmp_path, "GROUP1_pow: 50")).warnings
    assert "rough rule" in warning.message
    assert "--price GROUP1_mul=" in warning.remedy


def test_an_unpriced_operation_makes_a_lower_bound_and_names_its_line():
    estimate = price_uses([use("pairing_batch", 1), use("GROUP1_hash", line=7)], load_database("bd17-bn-128"))
    [warning] = estimate.warnings
    assert (estimate.unpriced, warning.position.line, str(estimate)) == (("GROUP1_hash",), 7, "≥ 4.005 Mclk")
    assert "--price GROUP1_hash=" in warning.remedy


def test_group_is_g1_only_where_nothing_is_paired():
    database, power = load_database("kiyo17-bls48"), use("GROUP_batch", 1, 0)
    assert price_uses([power], database).cost == approx(3.344536)
    assert price_uses([power, use("pairing_batch", 1)], database).unpriced == ("GROUP_batch",)
    assert "not symmetric" in failure(price_uses, [], database, "f", Position("s.csdl", 3)).message


def test_the_explanation_adds_up_by_operation_and_by_line():
    uses = [
        use("GROUP1_batch", 2, 0, count=3, line=1),
        use("GROUP1_div", count=Fraction(1, 2), line=1),
        use("GROUP1_batch", 2, 0, line=2),
        use("pairing_batch", 1, line=3),
        use("INTEGER_assign", line=4),
    ]
    estimate = price_uses(uses, load_database(FIXTURES / "version-1.yaml"))
    operations = [(share.label, share.count, share.cost) for share in estimate.by_operation()]
    assert operations == [
        ("pairing_batch(1)", 1, 500),
        ("GROUP1_batch(2,0)", 4, 320),
        ("GROUP1_div", 0.5, approx(0.2)),
    ]
    assert [(share.position.line, share.cost) for share in estimate.by_line()] == [
        (3, 500),
        (1, approx(240.2)),
        (2, 80),
    ]
    assert {"div-from-mul", "product-from-parts"} <= estimate.rules.keys()
    assert (estimate.calibrated, estimate.extrapolated) == (True, False)
    assert estimate.spread == approx((320 * 0.03 + 0.2 * 0.02) / 820.2)


def test_a_size_comes_from_the_values_or_else_the_database():
    term = Term(
        "GROUP1_bitexp", (Size.symbol("Sep"), Size.of(1), Size.of(0)), Size.symbol("n"), Position("s")
    )
    formula, database = Formula("f", (term,)), load_database("kiyo17-bls48")
    assert price(formula, database, {"n": 10**9}).cost == approx(1e9 * 3.344536 * 256 / 518)
    assert price(formula, database, {"n": 1, "Sep": 518}).cost == approx(3.344536)


@pytest.mark.parametrize(
    "huge", [use("pairing_batch", 10**400), use("FM", count=10**400), use("pairing", count=10**308)]
)
def test_a_cost_too_large_for_a_float_is_an_error(huge):
    assert "too large" in failure(price_uses, [huge], load_database("bd17-bn-128")).message


def test_an_estimate_and_a_database_display_as_tables():
    database = load_database("bd17-bn-128")
    assert "12068*FM" in database._repr_html_()
    assert "f on bd17-bn-128: 4.005 Mclk" in price_uses(products(1), database, "f")._repr_html_()


def test_a_price_is_asked_for_with_all_its_arguments():
    assert "(n, m)" in failure(load_database("bd17-bn-128").cost, "GROUP1_batch", 1).message
