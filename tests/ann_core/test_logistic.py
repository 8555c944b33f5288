import math

import pytest
from numpy.testing import assert_allclose

from ann_core import SIGMOID, neuron
from ann_core.logistic import (
    log_odds,
    odds_ratio,
    predicted_odds,
    predicted_probability,
    revised_probability,
)

MODEL = ([0.8, -0.3], -1.2)
FIRST, SECOND = [1.5, 2.0], [2.5, 0.5]


# "Neural networks in finance" course exercises, digital-ai-finance.github.io.
@pytest.mark.parametrize(
    ("given", "z", "output"),
    [pytest.param(([1.2, 0.8, 0.6], [0.5, 0.3, 0.4], -0.5), 0.58, 0.641, id="finance-neuron")],
)
def test_a_published_sigmoid_neuron_is_a_logistic_regression(given, z, output):
    assert log_odds(*given) == pytest.approx(z)
    assert neuron(*given, SIGMOID) == pytest.approx(output, abs=0.0005)
    assert predicted_probability(*given) == pytest.approx(output, abs=0.0005)


def test_each_case_of_a_batch_has_its_own_odds():
    assert_allclose(predicted_odds([FIRST, SECOND], *MODEL), [math.exp(-0.6), math.exp(0.65)])


def test_an_odds_ratio_carries_one_case_to_the_other_without_the_intercept():
    ratio = odds_ratio(FIRST, SECOND, MODEL[0])
    assert ratio == pytest.approx(math.exp(1.25))
    revised = revised_probability(predicted_probability(FIRST, *MODEL), ratio)
    assert revised == pytest.approx(1 / (1 + math.exp(-0.65)))


def test_a_probability_does_not_overflow():
    assert predicted_probability([[-1e6], [1e6]], [1], 0).tolist() == [0, 1]


def test_what_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="finite odds"):
        revised_probability(1, 2)
    with pytest.raises(ValueError, match="the same features"):
        odds_ratio([1, 2], [1], [1, 1])
