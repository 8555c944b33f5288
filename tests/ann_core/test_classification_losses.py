import math

import numpy as np
import pytest

from ann_core.classification_losses import (
    binary_cross_entropy,
    categorical_cross_entropy,
    hinge_loss,
)


# TensorFlow 2.3 API docs, BinaryCrossentropy. Keras's "sum" averages each row first.
@pytest.mark.parametrize(
    ("p", "y"), [pytest.param([[0.6, 0.4], [0.4, 0.6]], [[0, 1], [0, 0]], id="keras-bce")]
)
def test_a_published_binary_cross_entropy(p, y):
    rows = list(map(binary_cross_entropy, p, y))
    assert binary_cross_entropy(p, y) == pytest.approx(0.815, abs=0.0005)
    assert [*rows, sum(rows)] == pytest.approx([0.916, 0.714, 1.63], abs=0.0005)
    assert binary_cross_entropy(p, y, "sum") == pytest.approx(3.2596978)


# Raschka, "LLMs from scratch", chapter 5: the log-probabilities of six true tokens.
TOKEN_LOGS = [-9.5042, -10.3796, -11.3677, -11.4798, -9.7764, -12.2561]


@pytest.mark.parametrize("logs", [pytest.param(TOKEN_LOGS, id="raschka-token-loss")])
def test_a_published_categorical_cross_entropy(logs):
    rows = [[p, 1 - p] for p in np.exp(logs)]
    assert categorical_cross_entropy(rows, [0] * 6) == pytest.approx(10.794, abs=5e-5)


# Stanford CS231n notes, "Linear classification".
@pytest.mark.parametrize("scores", [pytest.param([13, -7, 11], id="cs231n-hinge")])
def test_a_published_hinge_loss(scores):
    assert hinge_loss(scores, 0, margin=10) == 8


def test_hinge_loss_adds_over_classes_and_averages_over_examples():
    assert hinge_loss([[3, 5, -2], [1, 2, 1.5]], [0, 2]) == (3 + 0 + 0.5 + 1.5) / 2


def test_equal_logits_cost_the_log_of_the_number_of_classes():
    assert categorical_cross_entropy([4] * 10, 3, from_logits=True) == pytest.approx(math.log(10))


def test_huge_logits_give_a_finite_loss():
    assert binary_cross_entropy([1e4, -1e4], [0, 0], "sum", from_logits=True) == 1e4
    assert categorical_cross_entropy([1e4, 0], 1, from_logits=True) == 1e4


def test_certainty_costs_nothing_if_right_and_everything_if_wrong():
    assert binary_cross_entropy([1, 0], [1, 0]) == categorical_cross_entropy([0, 1], 1) == 0
    assert binary_cross_entropy([1], [0]) == categorical_cross_entropy([0, 1], 0) == math.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: binary_cross_entropy([0.2], [-1]), "0 or 1"),
        (lambda: binary_cross_entropy([1.2], [1]), "set from_logits"),
        (lambda: binary_cross_entropy([0.2, 0.3], [1]), "one target for each"),
        (lambda: categorical_cross_entropy([0.2, 0.3], 0), "add up to 1"),
        (lambda: categorical_cross_entropy([0.2, 0.8], 2), "from 0 to 1"),
        (lambda: hinge_loss([[1, 2], [3, 4]], [0]), "one for each example"),
    ],
)
def test_what_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_one_chance_in_eight_is_three_bits():
    assert categorical_cross_entropy([0.125, 0.875], 0, bits=True) == pytest.approx(3)
