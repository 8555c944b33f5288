import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import RELU, SIGMOID, SOFTMAX, TANH, neuron
from ann_core.activations import leaky_relu
from ann_core.slopes import input_slopes, slope_at

STEP = 1e-6
EVERY_ACTIVATION = pytest.mark.parametrize(
    "activation", [SIGMOID, TANH, RELU, leaky_relu(0.1)], ids=lambda each: each.name
)


# Stanford CS230, Fall 2018 midterm, Q2(l).
@pytest.mark.parametrize("slopes", [pytest.param((0.25, 1), id="cs230-slopes-at-zero")])
def test_published_slopes(slopes):
    assert (slope_at(0, SIGMOID), slope_at(0, TANH)) == pytest.approx(slopes, abs=1e-15)


@EVERY_ACTIVATION
def test_a_slope_matches_a_finite_difference(activation):
    z = np.array([-3.0, -0.4, 0.2, 2.5])
    rise = activation.function(z + STEP) - activation.function(z - STEP)
    assert_allclose(slope_at(z, activation), rise / (2 * STEP), atol=1e-8)


@EVERY_ACTIVATION
def test_each_input_moves_the_output_by_the_slope_times_its_weight(activation):
    x, rest = np.array([0.5, 2.0]), ([0.4, -0.3], 0.1, activation)
    rises = [neuron(x + nudge, *rest) - neuron(x - nudge, *rest) for nudge in STEP * np.eye(2)]
    assert_allclose(input_slopes(x, *rest), np.array(rises) / (2 * STEP), atol=1e-8)


def test_a_leaky_relu_keeps_a_share_of_what_is_negative():
    assert_allclose(leaky_relu(0.1).function([-2, 3]), [-0.2, 3])


def test_what_has_no_slope_or_no_sense_is_refused():
    with pytest.raises(ValueError, match="no single slope"):
        slope_at([1, 2], SOFTMAX)
    with pytest.raises(ValueError, match="from 0 to below 1"):
        leaky_relu(1.5)
