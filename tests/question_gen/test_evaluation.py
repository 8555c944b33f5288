"""Published examples, worked by the built-in templates."""

import pytest

from question_gen import COMPUTED, NoQuestion, questions_about


@pytest.mark.parametrize(
    ("metric", "expected"), [("precision", 0.3333), ("accuracy", 0.8988), ("recall", 0.0469)]
)
def test_the_metrics_of_a_default_model(metric, expected):
    givens = COMPUTED["confusion-metric"](tp=3, fp=6, fn=61, tn=592, metric=metric)
    assert givens.compute() == pytest.approx(expected, abs=5e-5)


def test_the_screening_test_in_dive_into_deep_learning():
    givens = COMPUTED["predictive-value"](
        prevalence=0.0015, sensitivity=1.0, specificity=0.99, result="positive"
    )
    assert "≈ 0.1306" in next(questions_about(givens, 0)).solution


@pytest.mark.parametrize(("yes", "no", "expected"), [(25, 5, 0.277778), (89, 411, 0.292632)])
def test_the_gini_impurity_of_a_node(yes, no, expected):
    counts = {"left_yes": yes, "left_no": no, "right_yes": 2 * yes, "right_no": 2 * no}
    givens = COMPUTED["gini-split"](**counts, measure="Gini impurity", asked="impurity")
    assert givens.compute() == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize(
    ("fn", "reason"), [(0.0, "numbers for which fp != fn"), (4.0, "step score divides by zero")]
)
def test_chosen_numbers_that_do_not_suit_are_refused_with_the_reason(fn, reason):
    givens = COMPUTED["confusion-metric"](tp=0.0, fp=0.0, fn=fn, tn=9.0, metric="precision")
    with pytest.raises(NoQuestion, match=reason):
        questions_about(givens, 0)
