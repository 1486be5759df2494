import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from support.databases import failure, with_prices

from opcount.databases import load_database
from opcount.databases.expressions import cost
from opcount.databases.pricelist import Definition, PriceList
from opcount.operations import OPERATIONS

BASIC = ("GROUP1_pow: 100", "GROUP1_mul: 1", "TARGET_mul: 2", "Miller_Loop: 300", "Final_Exponentiation: 500")


@pytest.mark.parametrize(
    ("operation", "arguments", "expected", "rule"),
    [
        ("GROUP1_batch", (3, 1), 303, "batch-from-pow"),
        ("GROUP1_bitexp", (64, 2, 0), 51, "short-from-full"),
        ("GROUP1_fixed_batch", (2, 0), 201, "fixed-as-variable"),
        ("GROUP1_fixed_bitexp", (128, 1, 0), 50, "fixed-as-variable"),
        ("GROUP1_div", (), 1, "div-from-mul"),
        ("GROUP_batch", (1, 1), 101, "group-as-g1"),
        ("pairing_batch", (3,), 1404, "product-from-parts"),
        ("pairing_fixed_batch", (3, 2), 1404, "fixed-as-variable"),
        ("GROUP1_in_subgroup", (), 100, "subgroup-from-pow"),
    ],
)
def test_a_missing_price_is_derived_by_a_named_rule(tmp_path, operation, arguments, expected, rule):
    quote = with_prices(tmp_path, *BASIC).quote(operation, arguments)
    assert (quote.cost, quote.missing) == (approx(expected), frozenset())
    assert rule in quote.rules


def test_what_no_rule_covers_is_missing_unless_it_is_free(tmp_path):
    database = with_prices(tmp_path, *BASIC)
    for name in ("GROUP1_hash", "GROUP_hash", "GROUP2_mul", "RESIDUE_inv", "call_prf"):
        assert database.quote(name).missing == {name}
    assert (
        database.quote("INTEGER_mul") == database.quote("GROUP_assign") == (0, 0, False, set(), set(), False)
    )


def test_a_partly_priced_product_names_the_part(tmp_path):
    quote = with_prices(tmp_path, "Miller_Loop: 3", "TARGET_mul: 1").quote("pairing_batch", (2,))
    assert (quote.cost, quote.missing) == (7, {"Final_Exponentiation"})


def test_fixed_arguments_use_their_own_loop(tmp_path):
    database = with_prices(tmp_path, *BASIC, "Miller_Loop_fixed: 200")
    assert database.cost("pairing_fixed_batch", 3, 2) == 1204


def test_the_second_group_is_the_first_only_on_a_symmetric_curve(tmp_path):
    assert with_prices(tmp_path, *BASIC, header="unit: us\nsymmetric: yes").cost("GROUP2_batch", 1, 0) == 100
    assert with_prices(tmp_path, *BASIC).quote("GROUP2_batch", (1, 0)).missing


def test_a_curve_s_order_is_not_the_length_of_a_residue_s_exponent(tmp_path):
    quote = with_prices(tmp_path, *BASIC, "RESIDUE_pow: 7000").quote("RESIDUE_bitexp", (3072, 1, 0))
    assert (quote.cost, "short-as-full" in quote.rules) == (7000, True)


RELATED = [name for name in OPERATIONS if name.startswith(("GROUP1", "GROUP_", "pairing", "Miller", "Final"))]


@settings(max_examples=150)
@given(st.sets(st.sampled_from(RELATED), max_size=6), st.booleans(), st.booleans())
def test_no_set_of_prices_makes_costly_work_silently_free(names, has_order, symmetric):
    worth = {"pairing": 50, "pairing_batch": 50}
    given_prices = {
        name: Definition(OPERATIONS[name].parameters, cost(worth.get(name, 10)), "") for name in names
    }
    prices = PriceList(given_prices, {"Order": 256} if has_order else {}, "us", symmetric=symmetric)
    for name, operation in OPERATIONS.items():
        quote = prices.quote(name, (2.0,) * len(operation.parameters))
        assert quote.cost > 0 or quote.missing or operation.free or "free-inverse" in quote.rules, name


class TestOverrides:
    def test_a_price_reaches_the_formulas_that_use_it(self):
        database = load_database("bd17-bn-128").with_prices({"FM": "450 cycles"})
        assert database.cost("Miller_Loop") == approx(12068 * 450e-6)

    @pytest.mark.parametrize("name", ["bd17-bn-128", "kiyo17-bls48"])
    @pytest.mark.parametrize(
        ("single", "product"), [("GROUP1_pow", "GROUP1_batch"), ("pairing", "pairing_batch")]
    )
    def test_a_single_price_is_what_a_product_of_one_then_costs(self, name, single, product):
        database = load_database(name).with_prices([f"{single}=7"])
        assert database.cost(product, *(1, 0)[: len(OPERATIONS[product].parameters)]) == approx(7)

    def test_a_table_is_rescaled_and_keeps_its_shape(self, tmp_path):
        database = with_prices(tmp_path, *BASIC, "GROUP1_batch: {table: {1000: 20000}}")
        assert database.with_prices({"GROUP1_pow": 50}).cost("GROUP1_batch", 1000, 1) == approx(10_001)

    def test_the_parts_of_a_pairing_move_a_table_of_products(self, tmp_path):
        database = with_prices(tmp_path, *BASIC, "pairing: 800", "pairing_batch: {table: {10: 2500}}")
        changed = database.with_prices({"Miller_Loop": 150, "Final_Exponentiation": 100})
        assert (changed.cost("pairing_batch", 1), changed.cost("pairing_batch", 10)) == approx((250, 1100))

    def test_a_bare_number_is_in_the_unit_then_in_force(self):
        database = load_database("kiyo17-bls48")
        assert database.in_unit("ms").with_prices({"call_f": 2}).cost("call_f") == approx(2)
        assert database.with_prices({"call_f": 2.2}).in_unit("ms").cost("call_f") == approx(1)

    @pytest.mark.parametrize(
        ("price", "words"),
        [("GROUP1_hsah=1", "GROUP1_hash"), ("prf=1", "call_prf"), ("FM=-1", "negative"), ("FM=1ms", "clock")],
    )
    def test_a_bad_price_is_refused(self, price, words):
        assert words in str(failure(load_database("bd17-bn-128").with_prices, [price]))


def test_units_convert_only_where_that_is_known():
    assert load_database("rv15-bn254").in_unit("us").cost("Miller_Loop") == approx(3_820_000 / 1700)
    assert load_database("bd17-bn-128").in_unit("cycles").cost("FM") == approx(225)
    assert "no clock rate" in failure(load_database("bd17-bn-128").in_unit, "ms").message


def test_a_table_of_products_starts_at_the_sum_of_a_pairings_parts(tmp_path):
    database = with_prices(tmp_path, *BASIC, "pairing_batch: {table: {16: 3800}}")
    assert [database.cost("pairing_batch", n) for n in (1, 2)] == approx([300 + 500, 800 + 3000 / 15])


def test_a_new_pairing_price_reaches_every_loop_of_a_product(tmp_path):
    database = with_prices(tmp_path, *BASIC).with_prices({"pairing": 80})
    assert database.cost("pairing_batch", 3) == approx(3 * 30 + 50 + 2 * 2)
