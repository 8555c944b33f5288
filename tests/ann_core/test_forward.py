import pytest
from numpy.testing import assert_allclose

from ann_core import (
    ACTIVATIONS,
    CROSS_ENTROPY,
    RELU,
    SIGMOID,
    SOFTMAX,
    SQUARED_ERROR,
    count_parameters,
    dense,
    evaluate,
    neuron,
    predict,
    update_repeatedly,
)


def test_a_neuron_weighs_adds_and_activates():
    assert neuron([0.5, 2.0], [0.4, -0.3], 0.1, SIGMOID) == pytest.approx(0.4255575)


def test_a_relu_network_computes_xor():
    network = [dense([[1, 1], [1, 1]], [0, -1], RELU), dense([[1, -2]], [0])]
    assert predict(network, [[0, 0], [0, 1], [1, 0], [1, 1]]).tolist() == [[0], [1], [1], [0]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [("sigmoid", [0, 1]), ("tanh", [-1, 1]), ("relu", [0, 1e300]), ("softmax", [0, 1])],
)
def test_activations_do_not_overflow(name, expected):
    assert_allclose(ACTIVATIONS[name].function([-1e300, 1e300]), expected)


def test_parameters_are_weights_and_biases():
    assert count_parameters([10, 8, 4, 1]) == 129
    assert count_parameters([784, 16, 16, 10]) == 13_002


def test_each_update_has_its_own_gradient_and_a_decayed_rate():
    assert update_repeatedly(1.0, [2.0, -4.0], 0.1, decay=0.25) == pytest.approx(1 - 0.2 + 0.1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: dense([[1, 2]], [0, 0]), "one bias for each unit"),
        (lambda: neuron([1, 2], [1], 0, RELU), "one weight for each input"),
        (lambda: predict([], [1]), "at least one layer"),
        (lambda: count_parameters([3, 0]), "size 1 or more"),
        (lambda: evaluate([dense([[1]], [0])], [[1], [2]], [1, 2], SQUARED_ERROR), "one target"),
        (lambda: evaluate([dense([[1]], [0])], [1], [1], CROSS_ENTROPY), "needs probabilities"),
        (lambda: evaluate([dense([[1]], [0], SOFTMAX)], [1], [2], CROSS_ENTROPY), "add up to 1"),
    ],
)
def test_what_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
