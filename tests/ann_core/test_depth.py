import pytest

from ann_core import SIGMOID, TANH, dense, forward, predict
from ann_core.depth import gradient_at_input
from ann_core.slopes import slope_at


@pytest.mark.parametrize("activation", [SIGMOID, TANH], ids=lambda each: each.name)
def test_the_gradient_at_the_input_matches_finite_differences(activation):
    weights = [1.5, -0.8, 2.0, 0.6]
    network = [dense([[weight]], [0.1], activation) for weight in weights]
    slopes = [slope_at(each.z, activation).item() for each in forward(network, [0.3])]
    rise = (predict(network, [0.3 + 1e-6]) - predict(network, [0.3 - 1e-6])).item()
    assert gradient_at_input(3, weights, slopes) == pytest.approx(3 * rise / 2e-6)


def test_ten_sigmoids_at_their_steepest_leave_a_millionth():
    assert gradient_at_input(1, [1] * 10, slope_at([0] * 10, SIGMOID)) == 2**-20


def test_every_weight_needs_a_slope():
    with pytest.raises(ValueError, match="2 weights but 1 slopes"):
        gradient_at_input(1, [1, 2], [0.25])
