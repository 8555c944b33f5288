from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from question_gen.numbers import fixed
from question_gen.typed import Numeric, Unclear, read


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        (".43", "number", "0.43"),
        ("0,43", "number", "0.43"),
        ("0,430", "number", "0.43"),
        (",43", "number", "0.43"),
        ("43%", "probability", "0.43"),
        ("42,6 %", "probability", "0.426"),
        ("42,556%", "probability", "0.42556"),
        ("−0.3", "number", "-0.3"),
        ("– 0.3", "number", "-0.3"),
        ("+2.", "number", "2"),
        (" ≈ 0.43. ", "number", "0.43"),
        ("3/4", "number", "0.75"),
        ("-1.5 / 4", "number", "-0.375"),
        ("1.5E-3", "number", "0.0015"),
        ("1.234", "number", "1.234"),
        ("1,234.5", "number", "1234.5"),
        ("1.234,5", "number", "1234.5"),
        ("０．４３", "number", "0.43"),
        ("13,002", "count", "13002"),
        ("13.002", "count", "13002"),
        ("13,000", "count", "13000"),
        ("13\u202f002", "count", "13002"),
        ("13’002", "count", "13002"),
        ("1,30,002", "count", "130002"),
        ("124.439.808", "count", "124439808"),
        ("129.0", "count", "129"),
    ],
)
def test_numbers_are_read_as_people_type_them(text, unit, value):
    assert read(text, unit) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "unit", "says"),
    [
        ("1,234", "number", "could be 1234 or 1.234"),
        ("13.000", "count", "could be 13000 or 13"),
        ("43%", "number", "no % sign"),
        ("1 1/2", "number", "oddly grouped"),
        ("0.4.3", "number", "oddly grouped"),
        ("0.4, 0.5", "number", "oddly grouped"),
        ("3/0", "number", "divides by zero"),
        *((text, "number", "not one number") for text in ("", "-", "nan", "2+2", "2²", "1e999")),
    ],
)
def test_an_unclear_number_is_asked_for_again(text, unit, says):
    with pytest.raises(Unclear, match=says):
        read(text, unit)


@settings(derandomize=True, database=None, max_examples=500)
@given(st.floats(-1e9, 1e9), st.integers(0, 5))
def test_the_key_typed_as_it_is_printed_is_right(exact, decimals):
    key = Numeric(exact, decimals, "number") if decimals else Numeric(round(exact), 0, "count")
    assert key.accepts(read(fixed(key.exact, decimals), key.unit))


@settings(derandomize=True, database=None, max_examples=1000)
@given(st.text("0123456789.,' /%e-−٣", max_size=12), st.sampled_from(["number", "count"]))
def test_any_text_gives_a_number_or_a_request_to_retype(text, unit):
    try:
        value = read(text, unit)
    except Unclear:
        return
    assert isinstance(value, Fraction)


@pytest.mark.parametrize(
    ("typed", "right"),
    [("0.43", True), ("0.4349", True), ("0.435", True), ("0.44", False), ("0.4", False)],
)
def test_a_value_is_right_within_the_stated_precision(typed, right):
    assert Numeric(0.4349, 2, "number").accepts(Fraction(typed)) is right


def test_a_count_must_be_exact():
    assert not Numeric(129, 0, "count").accepts(Fraction("129.2"))
