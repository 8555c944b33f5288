import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core.normalisation import (
    OVER_EXAMPLES,
    OVER_FEATURES,
    batch_norm,
    layer_norm,
    normalise_one,
)

BATCH = np.random.default_rng(0).normal(3, 2, (5, 4))


# Raschka, "LLMs from scratch", chapter 4, which divides this variance by n − 1.
@pytest.mark.parametrize(
    "published",
    [pytest.param([0.6159, 1.4126, -0.8719, 0.5872, -0.8719, -0.8719], id="raschka-normalise")],
)
def test_a_published_row_reproduces_once_its_divisor_is_allowed_for(published):
    [row] = layer_norm([[0.226, 0.347, 0, 0.2216, 0, 0]], epsilon=0)
    assert_allclose(row[:2], [0.6747907127169092, 1.5474270814958115])
    assert_allclose(row * np.sqrt(5 / 6), published, atol=0.0005)


@pytest.mark.parametrize(("norm", "axis"), [(batch_norm, 0), (layer_norm, 1)])
def test_the_outputs_have_mean_beta_and_deviation_gamma(norm, axis):
    outputs = norm(BATCH, 2, -1, epsilon=0)
    assert_allclose(outputs.mean(axis), -1)
    assert_allclose(outputs.std(axis), 2)


@pytest.mark.parametrize(
    ("norm", "axis"), [(batch_norm, OVER_EXAMPLES), (layer_norm, OVER_FEATURES)]
)
def test_one_entry_agrees_with_the_whole_batch(norm, axis):
    whole = norm(BATCH, [1, 2, 3, 4], [5, 6, 7, 8])
    assert normalise_one(BATCH, 3, 1, axis, 2, 6) == pytest.approx(whole[3, 1])


def test_a_large_offset_costs_no_precision():
    assert_allclose(batch_norm([[1e12 - 1], [1e12 + 1]], epsilon=0), [[-1], [1]])


def test_epsilon_lets_equal_values_through():
    assert_allclose(layer_norm([[7, 7, 7]], beta=0.5), 0.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: batch_norm([1, 2]), "a row for each example"),
        (lambda: layer_norm(BATCH, gamma=[1, 2]), "one γ and one β"),
        (lambda: layer_norm([[7, 7]], epsilon=0), "all alike"),
        (lambda: batch_norm(BATCH, epsilon=-1e-9), "at least 0"),
    ],
)
def test_what_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
