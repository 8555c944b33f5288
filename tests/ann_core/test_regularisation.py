"""L1 and L2 penalties, and their gradients."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ann_core import Gradient, dense
from ann_core.regularisation import (
    penalised_gradient,
    penalised_gradients,
    penalised_loss,
    penalty,
    penalty_gradient,
    regularised_descent,
)

NETWORK = [dense([[1, -2], [0.5, 0]], [9, 9]), dense([[-3, 1]], [9])]


@pytest.mark.parametrize("published", [pytest.param([1, 0.25], id="cs231n-l2")])
def test_l2_prefers_spread_weights_as_in_the_cs231n_notes(published):
    assert [penalty(weights, l2=1) for weights in ([1, 0, 0, 0], [0.25] * 4)] == published


def test_every_weight_is_penalised_and_no_bias():
    assert penalised_loss(2, NETWORK, l1=0.1, l2=0.2) == pytest.approx(2 + 0.75 + 3.05)


@pytest.mark.parametrize(("l1", "l2"), [(0.3, 0), (0, 0.7), (0.3, 0.7), (0, 0)])
def test_the_gradient_matches_central_differences(l1, l2):
    weights = np.random.default_rng(0).normal(size=(2, 3))
    nudges = 1e-6 * np.eye(6).reshape(6, 2, 3)
    slopes = [(penalty(weights + h, l1, l2) - penalty(weights - h, l1, l2)) / 2e-6 for h in nudges]
    assert_allclose(penalty_gradient(weights, l1, l2), np.reshape(slopes, (2, 3)), atol=1e-8)


def test_the_biases_gradients_are_left_alone_and_a_zero_weight_is_not_pulled():
    ones = [Gradient(np.ones_like(each.weights), np.ones_like(each.biases)) for each in NETWORK]
    hidden, _ = penalised_gradients(NETWORK, ones, l1=0.5)
    assert_array_equal(hidden.weights, [[1.5, 0.5], [1.5, 1]])
    assert_array_equal(hidden.biases, [1, 1])


def test_with_no_pull_from_the_data_l2_shrinks_by_a_factor_and_l1_by_an_amount():
    assert regularised_descent(-2.0, [0, 0], 0.1, l2=0.5) == pytest.approx(-2 * 0.9**2)
    assert regularised_descent(-2.0, [0, 0], 0.1, l1=0.5) == pytest.approx(-1.9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: penalty([1], l1=-0.1), "0 or more"),
        (lambda: penalty_gradient([1], l2=float("nan")), "0 or more"),
        (lambda: penalised_gradient([1, 2], [1], l2=0.1), "one gradient for each"),
    ],
)
def test_what_makes_no_sense_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
