from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import (
    ACTIVATIONS,
    CROSS_ENTROPY,
    SIGMOID,
    SOFTMAX,
    SQUARED_ERROR,
    backpropagate,
    dense,
    evaluate,
    forward,
    update_network,
)

ENDINGS = [(name, SQUARED_ERROR) for name in ACTIVATIONS]
ENDINGS += [("sigmoid", CROSS_ENTROPY), ("softmax", CROSS_ENTROPY)]


def slopes(network, index, part, loss_of, h=1e-6):
    """Central differences for one layer's weights or biases."""
    values = getattr(network[index], part)

    def nudged(nudge):
        layer = replace(network[index], **{part: values + nudge.reshape(values.shape)})
        return loss_of([*network[:index], layer, *network[index + 1 :]])

    rises = [nudged(nudge) - nudged(-nudge) for nudge in h * np.eye(values.size)]
    return np.reshape(rises, values.shape) / (2 * h)


@pytest.mark.parametrize("batch", [(), (5,)], ids=["one example", "batch"])
@pytest.mark.parametrize("hidden", ACTIVATIONS)
@pytest.mark.parametrize(("last", "loss"), ENDINGS, ids=lambda each: getattr(each, "name", each))
def test_gradients_match_finite_differences(batch, hidden, last, loss):
    rng = np.random.default_rng(0)
    network = [
        dense(rng.normal(size=(units, before)), rng.normal(size=units), ACTIVATIONS[name])
        for before, units, name in [(3, 4, hidden), (4, 3, hidden), (3, 2, last)]
    ]
    inputs, targets = rng.normal(size=(*batch, 3)), rng.dirichlet([1, 1], size=batch)
    for index, gradient in enumerate(backpropagate(network, inputs, targets, loss)):
        for part in ("weights", "biases"):
            expected = slopes(
                network, index, part, lambda net: evaluate(net, inputs, targets, loss)
            )
            assert_allclose(getattr(gradient, part), expected, rtol=1e-5, atol=1e-7)


def test_mazur_one_step_reproduces():
    """The figures are those of Matt Mazur, "A Step by Step Backpropagation Example"."""
    network = [
        dense([[0.15, 0.20], [0.25, 0.30]], [0.35, 0.35], SIGMOID),
        dense([[0.40, 0.45], [0.50, 0.55]], [0.60, 0.60], SIGMOID),
    ]
    inputs, targets = [0.05, 0.10], [0.01, 0.99]
    hidden, output = forward(network, inputs)
    gradients = backpropagate(network, inputs, targets, SQUARED_ERROR)
    updated = update_network(network, gradients, learning_rate=0.5)
    for ours, published in [
        (hidden.outputs, [0.593269992, 0.596884378]),
        (output.outputs, [0.75136507, 0.772928465]),
        (evaluate(network, inputs, targets, SQUARED_ERROR), 0.298371109),
        (gradients[1].weights[0, 0], 0.082167041),
        (gradients[0].weights[0, 0], 0.000438568),
        (updated[0].weights, [[0.149780716, 0.19956143], [0.24975114, 0.29950229]]),
        (updated[1].weights, [[0.35891648, 0.408666186], [0.51130127, 0.561370121]]),
    ]:
        assert_allclose(ours, published, rtol=0, atol=1e-8)
    assert network[0].weights[0, 0] == 0.15


@pytest.mark.parametrize("activation", [SIGMOID, SOFTMAX])
def test_cross_entropy_stays_finite_when_the_network_is_sure_and_wrong(activation):
    network = [dense([[1000], [-1000]], [0, 0], activation)]
    assert evaluate(network, [1], [0, 1], CROSS_ENTROPY) == pytest.approx(2000)
    assert_allclose(backpropagate(network, [1], [0, 1], CROSS_ENTROPY)[0].biases, [1, -1])
