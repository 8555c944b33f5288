"""Inverted and classic dropout."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ann_core.dropout import draw_mask, dropout


@pytest.mark.parametrize(
    ("training", "inverted", "expected"),
    [
        (True, True, [2.5, 0, 5]),
        (False, True, [2, 3, 4]),
        (True, False, [2, 0, 4]),
        (False, False, [1.6, 2.4, 3.2]),
    ],
)
def test_each_scheme_scales_in_one_phase(training, inverted, expected):
    assert_allclose(dropout([2, 3, 4], [1, 0, 1], 0.2, training, inverted), expected)


@pytest.mark.parametrize("inverted", [True, False])
def test_test_time_gives_the_mean_of_training(inverted):
    activations = np.tile([1.0, -2.0], (100_000, 1))
    mask = draw_mask(np.random.default_rng(0), activations.shape, 0.3)
    trained, tested = (dropout(activations, mask, 0.3, phase, inverted) for phase in (True, False))
    assert mask.mean() == pytest.approx(0.7, abs=0.005)
    assert_allclose(trained.mean(axis=0), tested[0], rtol=0.01)


def test_a_seed_fixes_the_mask():
    assert_array_equal(*(draw_mask(np.random.default_rng(5), (4, 9), 0.5) for _ in range(2)))


@pytest.mark.parametrize(
    ("mask", "probability", "message"),
    [([1, 0], 1, "drop probability"), ([1, 0], -0.1, "drop probability"), ([1], 0.2, "one entry")],
)
def test_what_makes_no_sense_is_refused(mask, probability, message):
    with pytest.raises(ValueError, match=message):
        dropout([1, 2], mask, probability)
