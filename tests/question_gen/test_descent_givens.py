"""Chosen givens for the families on gradient descent and overfitting."""

import pytest

from question_gen import FAMILIES, NoQuestion, questions_about

Batch, Rate, Valleys = (
    FAMILIES[id] for id in ("batch-gradient", "learning-rate-regime", "local-minimum-descent")
)
Updates, Stopping = FAMILIES["updates-per-training"], FAMILIES["early-stopping"]
Penalised, Regularised = FAMILIES["penalised-loss"], FAMILIES["regularised-update"]
Dropout = FAMILIES["dropout-scaling"]


@pytest.mark.parametrize(
    ("rate", "name"),
    [
        (0.1, "smooth"),
        (0.2, "one step"),
        (0.3, "oscillating"),
        (0.4, "bouncing"),
        (0.5, "diverging"),
    ],
)
def test_the_solution_names_the_regime(rate, name):
    assert f"**{name}**" in next(questions_about(Rate(2.5, 3.0, 4.0, rate), seed=0)).solution


@pytest.mark.parametrize(
    ("givens", "message"),
    [
        (Batch((1.0, 2.0), (1.0,), 0.5, 0.1, 1), "one target for each"),
        (Batch((1.0, 2.0), (1.0, 3.0), 0.5, 0.1, 0), "batch_size is 0"),
        (Rate(0.0, 3.0, 4.0, 0.1), "both above 0"),
        (Rate(2.0, 3.0, 3.0, 0.1), "minimum already"),
        (Rate(2.0, 3.0, 4.0, 0.1, 10**6), "from 1 to 10"),
        (Rate(1e6, 3.0, 4.0, 1e6, 10), "too large"),
        (Valleys((1.0, 5.0, 9.0), (0.5, 6.0, 0.5), 5.5, 0.1), "single valley"),
        (Valleys((1.0, 1.0, 2.0), (1.0, 5.0, 2.0), 3.0, 0.1), "corner"),
        (Valleys((1.0, 1.0, 2.0), (1.0, 5.0, 1.0), 2.0, 0.9), "overshoots"),
        (Updates(100, 0, 5), "batch_size is 0"),
        (Updates(100, 8, 5, 0.6, 0.4), "less than 1"),
        (Updates(101, 8, 5, 0.1), "whole number"),
        (Penalised(1.0, (1.0, 2.0), 0.5), "at least one above 0"),
        (Penalised(1.0, (1.0, 2.0), 0.5, 0.1, 0.0, ((1.0,),), (1.0,)), "does not fit"),
        (Regularised(0.0, (1.0,), 0.1, 0.2), "no slope"),
        (Dropout((1.0, 2.0), (1, 2), 0.2, (1.0, 2.0), 0.5), "1 to keep"),
        (Dropout((1.0, 2.0), (1, 0), 1.0, (1.0, 2.0), 0.5), "between 0 and 1"),
        (Stopping((0.5, 0.4), (0.6, 0.5), 2), "never stops"),
        (Stopping((0.5,), (0.6, 0.7), 1), "differ in length"),
    ],
)
def test_bad_givens_are_refused_with_a_remedy(givens, message):
    with pytest.raises(NoQuestion, match=message):
        next(questions_about(givens, seed=0))
