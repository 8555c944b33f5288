from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import RELU, SIGMOID, SQUARED_ERROR, TANH, backpropagate, dense, evaluate, forward
from ann_core.backprop import backward
from ann_core.chain_rule import Parameter, parameter_after_update, parameter_gradient

# Matt Mazur, "A Step by Step Backpropagation Example".
MAZUR = [
    dense([[0.15, 0.20], [0.25, 0.30]], [0.35, 0.35], SIGMOID),
    dense([[0.40, 0.45], [0.50, 0.55]], [0.60, 0.60], SIGMOID),
]
EXAMPLE = ([0.05, 0.10], [0.01, 0.99], SQUARED_ERROR)


def mazur_weights_after_one_update():
    moved = [
        parameter_after_update(MAZUR, *EXAMPLE, Parameter(*at), 0.5) for at in np.ndindex(2, 2, 2)
    ]
    return np.reshape(moved, (2, 2, 2))


def mazur_one_step():
    gradients = [parameter_gradient(MAZUR, *EXAMPLE, Parameter(layer, 0, 0)) for layer in (1, 0)]
    return [*gradients, *mazur_weights_after_one_update().flat]


def mazur_loss_after_step():
    moved = zip(MAZUR, mazur_weights_after_one_update(), strict=True)
    return [evaluate([replace(layer, weights=weights) for layer, weights in moved], *EXAMPLE)]


def gate_question():
    """GATE DA 2025, question 42. With a target 1 below the output, ∂L/∂w is the output's slope."""
    network = [dense([[1, 1], [1, -1]], [0, 0], RELU), dense([[4, -1]], [0], RELU)]
    outputs = forward(network, [2, 3])[-1].outputs
    example = (network, [2, 3], outputs - 1, SQUARED_ERROR)
    a, f = Parameter(0, 0, 0), Parameter(1, 0, 1)
    return [*outputs, parameter_gradient(*example, a), parameter_gradient(*example, f)]


MAZUR_FIGURES = [0.082167041, 0.000438568]
MAZUR_FIGURES += [0.149780716, 0.19956143, 0.24975114, 0.29950229]
MAZUR_FIGURES += [0.35891648, 0.408666186, 0.51130127, 0.561370121]


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        pytest.param(mazur_one_step, MAZUR_FIGURES, id="mazur-one-step"),
        # Mazur prints 0.291027924, having gone back through weights that were already updated.
        pytest.param(mazur_loss_after_step, [0.291027774], id="mazur-loss-after-step"),
        pytest.param(gate_question, [20, 8, 0], id="gate-da-2025-q42"),
    ],
)
def test_worked_examples_reproduce(work, expected):
    assert_allclose(work(), expected, rtol=0, atol=1e-8)


def random_network(rng):
    sizes = [(3, 4), (4, 3), (3, 2)]
    return [dense(rng.normal(size=(n, m)), rng.normal(size=n), TANH) for m, n in sizes]


def test_each_parameter_has_the_gradient_that_a_whole_backward_pass_gives_it():
    rng = np.random.default_rng(0)
    example = (random_network(rng), rng.normal(size=(5, 3)), rng.normal(size=(5, 2)), SQUARED_ERROR)
    for layer, gradient in enumerate(backpropagate(*example)):
        for unit, source in np.ndindex(gradient.weights.shape):
            weight = parameter_gradient(*example, Parameter(layer, unit, source))
            bias = parameter_gradient(*example, Parameter(layer, unit))
            assert_allclose([weight, bias], [gradient.weights[unit, source], gradient.biases[unit]])


@pytest.mark.parametrize("at", [(2, 0, 0), (0, 2, 0), (0, 0, 2), (-1, 0, 0), (0, 0, -1)])
def test_a_parameter_outside_the_network_is_refused(at):
    with pytest.raises(ValueError, match="There is no Parameter"):
        parameter_gradient(MAZUR, *EXAMPLE, Parameter(*at))


def test_the_gradient_goes_back_through_dropout_masks():
    rng = np.random.default_rng(1)
    network, inputs = random_network(rng), rng.normal(size=3)
    masks = [np.array([2.0, 0, 2, 0]), np.array([0, 2.0, 2])]

    def masked_passes(first):
        passes = forward([first], inputs)
        for layer, mask in zip(network[1:], masks, strict=True):
            passes += forward([layer], passes[-1].outputs * mask)
        return passes

    def total_z(nudge):
        return masked_passes(replace(network[0], biases=network[0].biases + nudge))[-1].z.sum()

    expected = [(total_z(nudge) - total_z(-nudge)) / 2e-6 for nudge in 1e-6 * np.eye(4)]
    passes = masked_passes(network[0])
    assert_allclose(backward(passes, np.ones(2), masks)[0].biases, expected, atol=1e-7)
    with pytest.raises(ValueError, match="1 masks for 2 hidden layers"):
        backward(passes, np.ones(2), masks[:1])
