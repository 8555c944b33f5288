import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from question_gen.templates.formulas import Scope, TemplateError, holds
from question_gen.templates.functions import FUNCTIONS
from question_gen.templates.texts import compile_text

VALUES = {"x": 3.0, "w": -0.5, "third": 1 / 3, "way": "up^"}


def scope():
    return Scope("step z", ["x", "w", "third"], {"way": ["up^", "down"]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 * x^2 + 1", 19),
        ("-x^2", -9),
        ("2^3^2", 512),
        ("2 × x − 1", 5),
        ("7 // 2 + 7 % 2", 4),
        ("1 < x <= 3 and not w > 0", 1),
        ("0.1 + 0.2 == 0.3", 1),
        ('5 if way == "up^" else 1 / 0', 5),
        ('way not in ("up^", "down")', 0),
        ("1if x else 2", 1),
        ("ln(e) + cos(pi)", 0),
        ("round(0.425, 2)", 0.43),
        ("std(2, 4, 4, 4, 5, 5, 7, 9)", 2),
        ("normal_cdf(1.959964)", 0.975),
        ("sigmoid(w)", 1 / (1 + math.exp(0.5))),
        ("leaky_relu(w, 0.1) + relu(w)", -0.05),
        ("softmax(ln(3), 0)", 0.75),
        ("entropy(4, 4, 0)", 1),
        ("binary_cross_entropy(0.2, 0)", -math.log(0.8)),
        ("revised_probability(0.5, 3)", 0.75),
        ("update(1, 2, 0.1)", 0.8),
        ("output_size(32, 5, 2, 1)", 15),
        ("count_updates(100, 32, 3)", 12),
        ("count_parameters(784, 128, 10)", 101_770),
    ],
)
def test_a_formula_has_its_usual_value(text, expected):
    assert scope().formula(text)(VALUES) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x.real", "may hold only"),
        ("[x for x in (1, 2)]", "may hold only"),
        ("(lambda: 1)()", "may hold only"),
        ("'a' * 9", "may hold only"),
        ("1 << 9", "may hold only"),
        ("2j", "may hold only"),
        ("max(*x, 1)", "may hold only"),
        ("9" * 400, "may hold only"),
        ("open('notes.txt')", "no function open"),
        ("log(x)", "Use ln"),
        ("sqrt(1, 2)", "takes 1 number, not 2"),
        ("thrid", "Perhaps you meant third"),
        ("way + 1", "can only be compared"),
        ("way == 'left'", "one of its choices"),
        ("2x", "not a formula"),
        ("x # 2", "not a formula"),
        ("(" * 240 + "x" + ")" * 240, "not a formula"),
        ("-" * 400 + "x", "nested over 40"),
        ("x+" * 300 + "x", "over 500 characters"),
    ],
)
def test_anything_else_is_refused_by_its_place(text, reason):
    with pytest.raises(TemplateError, match=f"^step z: .*{reason}"):
        scope().formula(text)


@pytest.mark.parametrize("text", ["9^9^9^9", "w^0.5", "exp(1000)", "x / 0", "output_size(2.5, 1)"])
def test_a_condition_with_no_value_does_not_hold(text):
    assert not holds(scope().formula(f"{text} != 1"), VALUES)


@pytest.mark.parametrize("name", FUNCTIONS)
@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data())
def test_a_function_gives_a_number_or_an_error_that_causes_a_redraw(name, data):
    function = FUNCTIONS[name]
    numbers = st.floats() | st.integers(-2, 9).map(float)
    given = data.draw(st.lists(numbers, min_size=function.least, max_size=function.most))
    values = {f"n{index}": each for index, each in enumerate(given)}
    formula = Scope("", values, {}).formula(f"{name}({', '.join(values)})")
    assert holds(formula, values) in (True, False)


def test_the_manual_lists_every_function():
    manual = (Path(__file__).parents[2] / "docs/templates.md").read_text("utf-8")
    assert [name for name in FUNCTIONS if f"`{name}" not in manual] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{x}} − {{(w)}} {{= x}}, {{= third}}", "3 − (−0.5) = 3, ≈ 0.3333"),
        (r"$\frac{{{x}}}{e^{w}}$ {0} %s", r"$\frac{3}{e^{w}}$ {0} %s"),
        ('{{ way }} {{"it\'s #1" if w < 0 else x}}', "up^ it's #1"),
    ],
)
def test_placeholders_are_filled_and_other_braces_left(text, expected):
    assert compile_text(text, scope())(VALUES) == expected


@pytest.mark.parametrize("text", ["{{y}}", "{{x.real}}", "{{1 / x}}", "{{}}", "{{x}}" * 101])
def test_a_placeholder_that_could_fail_is_refused(text):
    with pytest.raises(TemplateError):
        compile_text(text, scope())
