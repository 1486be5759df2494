"""Size expressions, against the same arithmetic on Python's numbers."""

import math
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from opcount.symbolic import Size, SizeError, functions, numbers
from opcount.symbolic.bounds import is_nonnegative
from opcount.symbolic.sums import sum_over

N = Size.symbol("n")
INDEX = functions.index("_i", N)

OPERATORS = [
    (lambda x, y: x + y, lambda x, y: x + y),
    (lambda x, y: x - y, lambda x, y: x - y),
    (lambda x, y: x * y, lambda x, y: x * y),
    (functions.minimum, min),
    (functions.maximum, max),
    (lambda x, y: functions.floor(x * Fraction(1, 3)) + y, lambda x, y: x // 3 + y),
    (lambda x, y: functions.ceil(x * Fraction(1, 2)) - y, lambda x, y: -(-x // 2) - y),
    (lambda x, y: functions.compare("<", x, y), lambda x, y: int(x < y)),
    (lambda x, y: functions.compare("==", x, y), lambda x, y: int(x == y)),
    (lambda x, y: functions.bit_length(x) + y, lambda x, y: x.bit_length() + y),
]
LEAVES = st.one_of(
    st.integers(-3, 6).map(lambda c: (Size.of(c), lambda n, i: c)),
    st.just((N, lambda n, i: n)),
    st.just((INDEX, lambda n, i: i)),
    st.just((functions.power(Size.of(2), INDEX), lambda n, i: 2**i)),
)


def combined(operator, left, right):
    return operator[0](left[0], right[0]), lambda n, i: operator[1](left[1](n, i), right[1](n, i))


EXPRESSIONS = st.recursive(
    LEAVES, lambda inner: st.builds(combined, st.sampled_from(OPERATORS), inner, inner), max_leaves=6
)
PYTHON = {"floor": math.floor, "ceil": math.ceil, "log2": math.log2, "sqrt": math.sqrt}


@settings(max_examples=200)
@given(EXPRESSIONS)
def test_simplifying_summing_and_printing_keep_the_value(expression):
    size, plain = expression
    total = sum_over(INDEX.atom_or_fail(), size)
    for n in (1, 2, 5, 9):
        values = [plain(n, i) for i in range(n)]
        assert [size.evaluate({"n": n, "_i": i}) for i in range(n)] == values
        assert total.evaluate({"n": n}) == total.substitute({"n": n}) == sum(values)
        assert eval(str(total), PYTHON | {"n": n}) == pytest.approx(sum(values))
        assert min(values) >= 0 or not is_nonnegative(size)


def test_a_printed_quotient_is_exact_in_floating_point():
    assert str(functions.floor((N - 1) * Fraction(1, 3))) == "floor((n - 1)/3)"


def test_sympy_gets_plain_symbols_and_no_negative_sums():
    assert (Size.symbol("lambda") * Size.symbol("I")).to_sympy() == sympy.Symbol("lambda") * sympy.Symbol("I")
    index = functions.index("_i", N - 5)
    total = sum_over(index.atom_or_fail(), functions.bit_length(index)).to_sympy()
    assert [total.subs("n", n).doit() for n in (2, 9)] == [0, 5]


def test_names_stay_text_in_latex_and_python():
    assert (Size.symbol("a_b") + Size.symbol("λ")).to_latex() == r"\mathit{a\_b} + \lambda"
    assert (2 * Size.symbol("lambda")).to_json() == "2*lambda_"


def test_rounding_a_logarithm_or_a_root_is_exact_next_to_whole_values():
    assert [math.ceil(numbers.log2(2**200 + step)) for step in (-1, 0, 1)] == [200, 200, 201]
    assert [math.floor(numbers.sqrt(10**60 + step)) for step in (-1, 0, 1)] == [10**30 - 1, 10**30, 10**30]


def test_a_huge_power_has_a_length_but_no_value():
    huge = functions.power(Size.of(2), Size.of(10**9))
    assert functions.bit_length(huge) == 10**9 + 1
    with pytest.raises(SizeError, match="limit"):
        huge.evaluate({})
