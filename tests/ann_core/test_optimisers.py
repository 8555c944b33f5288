from functools import reduce

import numpy as np
import pytest

from ann_core.optimisers import (
    Adagrad,
    Adam,
    Descent,
    Momentum,
    RMSProp,
    accumulate_squares,
    optimise,
)

EVERY_OPTIMISER = [Descent(0.1), Momentum(0.1), Adagrad(0.1), RMSProp(0.1), Adam(0.1)]
D2L_VALLEY = ([-5.0, -2.0], [0.2, 4.0])  # 0.1x₁² + 2x₂²
KERAS_BOWL = ([10.0], [1.0])  # x² / 2


@pytest.mark.parametrize(
    ("optimiser", "problem", "updates", "published"),
    [
        # Dive into Deep Learning, chapter "Optimization Algorithms".
        pytest.param(Momentum(0.6, 0.5), D2L_VALLEY, 20, [0.007188, 0.002553], id="d2l-momentum"),
        pytest.param(
            Adagrad(0.4, epsilon=1e-6, epsilon_inside_root=True),
            D2L_VALLEY,
            20,
            [-2.382563, -0.158591],
            id="d2l-adagrad",
        ),
        # The docstrings of Keras's optimisers.
        pytest.param(
            RMSProp(0.1, 0.9, epsilon=1e-7), KERAS_BOWL, 1, [9.683772], id="keras-rmsprop"
        ),
        pytest.param(Adam(0.1, epsilon=1e-7), KERAS_BOWL, 1, [9.9], id="keras-adam"),
    ],
)
def test_published_descents_are_reproduced(optimiser, problem, updates, published):
    weights, curvatures = map(np.array, problem)
    state = optimiser.start()
    for _ in range(updates):
        gradient = curvatures * weights
        state = optimiser.remember(state, gradient)
        weights = optimiser.move(weights, gradient, state)
    assert weights == pytest.approx(published, abs=6e-7)


@pytest.mark.parametrize("values", [pytest.param([10, 10], id="coursera-ewma")])
def test_bias_correction_restores_a_constant(values):
    """From a quiz of Coursera's Deep Learning Specialization."""
    adam = Adam(0.1, first_decay=0.5)
    state = reduce(adam.remember, values, adam.start())
    assert (state.first, adam.corrected_first(state)) == pytest.approx((7.5, 10))


@pytest.mark.parametrize(
    ("optimiser", "state", "expected"),
    [
        (Descent(0.5), None, 1 - 0.5 * 3),
        (Momentum(0.5, 0.8), 2, 1 - 0.5 * 4.6),
        (Momentum(0.5, 0.8, averaged=True), 2, 1 - 0.5 * 2.2),
        (Momentum(0.5, 0.8, nesterov=True), 2, 1 - 0.5 * (0.8 * 4.6 + 3)),
        (Adagrad(0.5, epsilon=1), accumulate_squares([-4, 0]), 1 - 0.5 * 3 / 6),
        (Adagrad(0.5, epsilon=11, epsilon_inside_root=True), 16, 1 - 0.5 * 3 / 6),
        (RMSProp(0.5, 0.8, epsilon=0), 2.75, 1 - 0.5 * 3 / 2),
    ],
)
def test_one_update_from_a_given_state_matches_hand_working(optimiser, state, expected):
    assert optimise(optimiser, 1, [3], state) == pytest.approx(expected)


@pytest.mark.parametrize("optimiser", EVERY_OPTIMISER, ids=repr)
def test_an_array_moves_as_its_elements_would_alone_and_is_not_overwritten(optimiser):
    weights, gradients = np.array([1.0, -2.0]), np.array([[0.5, 3.0], [-1.0, 2.0], [0.2, 0.0]])
    alone = [optimise(optimiser, weights[n], gradients[:, n]) for n in range(2)]
    assert optimise(optimiser, weights, gradients) == pytest.approx(alone)
    assert (weights.tolist(), gradients[0].tolist()) == ([1, -2], [0.5, 3])


@pytest.mark.parametrize("optimiser", EVERY_OPTIMISER, ids=repr)
def test_a_weight_with_no_gradient_stays_put(optimiser):
    assert optimise(optimiser, 2, [0, 0]) == 2


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Descent(0), "learning_rate is 0"),
        (lambda: Adam(float("nan")), "learning_rate is nan"),
        (lambda: Momentum(0.1, 1), "momentum is 1"),
        (lambda: Adagrad(0.1, epsilon=-1), "epsilon is -1"),
        (lambda: RMSProp(0.1, -0.5), "decay is -0.5"),
        (lambda: Adam(0.1, 1.5), "first_decay is 1.5"),
        (lambda: Adam(0.1, 0.9, 1), "second_decay is 1"),
        (lambda: optimise(Descent(0.1), [1, 2], [3, 4]), "one gradient for each weight"),
    ],
)
def test_what_cannot_work_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
