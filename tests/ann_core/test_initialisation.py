import numpy as np
import pytest
from numpy.random import default_rng

from ann_core import CROSS_ENTROPY, IDENTITY, RELU, SIGMOID, backpropagate, predict, update_network
from ann_core.initialisation import HE, SMALL, XAVIER, constant_network, random_network, z_spread

INPUTS = default_rng(0).normal(size=(8, 3))
LABELS = [[1]] * 6 + [[0]] * 2


def trained_once(network):
    return update_network(network, backpropagate(network, INPUTS, LABELS, CROSS_ENTROPY), 0.5)


@pytest.mark.parametrize("uniform", [False, True])
@pytest.mark.parametrize(("scheme", "variance"), [(SMALL, 1e-4), (XAVIER, 2 / 500), (HE, 2 / 400)])
def test_weights_have_the_variance_of_their_scheme(scheme, variance, uniform):
    [layer] = random_network([400, 100], [RELU], default_rng(0), scheme, uniform)
    assert layer.weights.shape == (100, 400)
    assert (layer.weights**2).mean() == pytest.approx(variance, rel=0.03)
    assert (np.abs(layer.weights).max() <= np.sqrt(3 * variance)) == uniform
    assert not layer.biases.any()


def test_the_seed_decides_the_weights():
    first, again, other = (
        random_network([3, 2], [RELU], default_rng(seed))[0].weights.tolist() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_the_predicted_spread_of_z_is_the_one_measured():
    rng = default_rng(0)
    z = predict(random_network([100, 300], [IDENTITY], rng, XAVIER), rng.normal(0, 3, (200, 100)))
    assert z.std() == pytest.approx(z_spread(100, 300, XAVIER, input_deviation=3), rel=0.03)


# Stanford CS230, Fall 2018 midterm, Q1(d) and (e). Its key lets the first layer move at once, but
# that layer's gradient is multiplied by output weights of 0.
@pytest.mark.parametrize("sizes", [pytest.param([3, 4, 1], id="cs230-zero-init")])
def test_from_zero_the_first_layer_moves_only_at_the_second_step(sizes):
    network = constant_network(sizes, [SIGMOID, SIGMOID], 0)
    assert (predict(network, INPUTS) == 0.5).all()
    assert not trained_once(network)[0].weights.any()
    assert trained_once(trained_once(network))[0].weights.all()


def test_units_that_start_alike_stay_alike():
    network = constant_network([3, 4, 1], [SIGMOID, SIGMOID], 0.3, 0.1)
    for _ in range(20):
        network = trained_once(network)
    assert np.ptp(network[0].weights, axis=0).max() < 1e-12 < np.ptp(network[0].weights)


@pytest.mark.parametrize(
    ("sizes", "message"), [([3, 0], "size 1 or more"), ([3, 4, 1], "one for each layer")]
)
def test_sizes_that_do_not_fit_are_refused(sizes, message):
    with pytest.raises(ValueError, match=message):
        random_network(sizes, [RELU], default_rng(0))
