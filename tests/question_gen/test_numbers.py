from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from question_gen.numbers import added, equals, fixed, in_units, near_tie, number


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.425, 2, "0.43"),
        (1.005, 2, "1.01"),
        (-0.425, 2, "−0.43"),
        (2.5, 0, "3"),
        (-0.004, 2, "0.00"),
        (13002, 0, "13,002"),
        (10**20 + 1, 0, "100,000,000,000,000,000,001"),
    ],
)
def test_a_half_rounds_away_from_zero_and_zero_has_no_sign(value, decimals, text):
    assert fixed(value, decimals) == text


def test_values_that_show_as_zero_are_equal():
    assert in_units(-0.004, 2) == in_units(0.003, 2) == 0


@given(st.integers(0, 10**9))
def test_rounding_agrees_with_exact_fractions(ten_thousandths):
    expected = floor(Fraction(ten_thousandths, 100) + Fraction(1, 2))
    assert in_units(ten_thousandths / 10_000, 2) == expected


def test_a_negative_term_is_bracketed():
    assert added([-0.2, -0.3, 0.1]) == "−0.2 + (−0.3) + 0.1"


def test_working_is_exact_where_it_can_be_and_says_where_it_is_not():
    assert number(0.1 + 0.2 - 0.3) == "0"
    assert equals(0.1 + 0.2) == "= 0.3"
    assert equals(2 / 3) == "≈ 0.6667"
    assert equals(1 / 3000) == "≈ 0.0003333"


def test_a_value_that_a_calculator_might_round_either_way_is_a_near_tie():
    assert near_tie(0.42499, 2)
    assert not near_tie(0.4256, 2)
