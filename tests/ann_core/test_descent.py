"""Descent on a parabola, between two valleys and through batches of examples."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core.parabola import (
    Parabola,
    Regime,
    descend_curve,
    rate_limit,
    regime,
    squared_error_parabola,
)
from ann_core.regression import fit_one_epoch
from ann_core.valleys import TwoValleys, next_turn, settle

NARROW, WIDE = Parabola(4, 1, 3), Parabola(0.5, 6, 0.5)
VALLEYS = TwoValleys(NARROW, WIDE)


@pytest.mark.parametrize(
    ("rate", "published"),
    [
        pytest.param(0.05, 3.486784401, id="d2l-gd-slow"),
        pytest.param(1.1, 61.917364224, id="d2l-gd-diverge"),
    ],
)
def test_ten_steps_on_x_squared_match_dive_into_deep_learning(rate, published):
    assert descend_curve(Parabola(1, 0), 10.0, rate, 10) == pytest.approx(published, abs=1e-8)


@pytest.mark.parametrize(
    ("rate", "expected", "after_one"),
    [
        (0.1, Regime.SMOOTH, 3.5),
        (0.2, Regime.ONE_STEP, 3.0),
        (0.3, Regime.OSCILLATING, 2.5),
        (0.4, Regime.BOUNCING, 2.0),
        (0.5, Regime.DIVERGING, 1.5),
    ],
)
def test_the_regime_describes_what_an_update_does(rate, expected, after_one):
    parabola = Parabola(2.5, 3)
    assert regime(parabola, rate) is expected
    assert descend_curve(parabola, 4.0, rate, 1) == pytest.approx(after_one)


def test_descent_converges_just_below_the_limit_and_diverges_just_above():
    parabola = squared_error_parabola(scale=1.5, input=-2, target=3)
    limit = rate_limit(parabola)
    assert limit == pytest.approx(1 / 6)
    assert descend_curve(parabola, 0.0, 0.99 * limit, 1000) == pytest.approx(-1.5)
    assert abs(descend_curve(parabola, 0.0, 1.01 * limit, 1000)) > 1e6


@pytest.mark.parametrize("start", np.linspace(-6, 12, 19).tolist())
def test_settling_agrees_with_running_many_updates(start):
    end = settle(VALLEYS, start, 0.05)
    assert end.weight == pytest.approx(descend_curve(VALLEYS, start, 0.05, 1000))
    assert end.loss == {1: 3, 6: 0.5}[end.weight]


def test_a_large_first_update_can_jump_the_ridge():
    assert settle(VALLEYS, 0.5, 0.05).weight == 1
    assert settle(VALLEYS, 0.5, 0.05, first_rate=1.0).weight == 6


@pytest.mark.parametrize("left", [NARROW, Parabola(0.5, 1, 3), Parabola(0.2, 1, 3)])
def test_the_ridge_is_where_the_parabolas_cross_between_the_minima(left):
    ridge = TwoValleys(left, WIDE).ridge()
    assert 1 < ridge < 6
    assert left.loss(ridge) == pytest.approx(WIDE.loss(ridge))


@pytest.mark.parametrize(("batch_size", "expected"), [(3, 14 / 30), (1, 0.672), (2, 0.64)])
def test_each_batch_starts_from_the_weight_that_the_last_one_left(batch_size, expected):
    # One at a time: 0 → 0.2 → 0.72 → 0.672. In twos: 0 → 0.4 → 0.64.
    fitted = fit_one_epoch([0], [[1], [2], [3]], [2, 3, 2], 0.1, batch_size)
    assert_allclose(fitted, [expected])


def test_many_epochs_reach_the_least_squares_line():
    inputs, targets = [[0, 1], [1, 1], [2, 1], [3, 1]], [1, 2, 2, 5]
    weights = [0, 0]
    for _ in range(600):
        weights = fit_one_epoch(weights, inputs, targets, 0.2, 4)
    assert_allclose(weights, np.polyfit([0, 1, 2, 3], targets, 1))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Parabola(0, 1), "no minimum"),
        (lambda: squared_error_parabola(1, 0, 1), "no effect"),
        (lambda: descend_curve(WIDE, 0.0, 0.1, -1), "0 or more"),
        (lambda: regime(WIDE, 0), "above 0"),
        (lambda: TwoValleys(WIDE, NARROW), "out of order"),
        (lambda: TwoValleys(Parabola(1, 5, 9), WIDE), "single valley"),
        (lambda: settle(VALLEYS, 2.0, 0.2), "below 0.125"),
        (lambda: next_turn(VALLEYS, 7.0, 1), "rises for ever"),
        (lambda: fit_one_epoch([0], [[1], [2]], [1], 0.1, 1), "one target for each"),
    ],
)
def test_what_makes_no_sense_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
