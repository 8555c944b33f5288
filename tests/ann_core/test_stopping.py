"""Early stopping."""

from math import nan

import pytest

from ann_core.stopping import Verdict, early_stopping

LOSSES = [0.9, 0.7, 0.8, 0.6, 0.7, 0.65, 0.5, 0.55]


@pytest.mark.parametrize(
    ("patience", "expected"),
    [(1, Verdict(True, 2, 3)), (2, Verdict(True, 4, 6)), (3, Verdict(False, 7, 8))],
)
def test_training_stops_after_so_many_epochs_in_a_row_with_no_new_low(patience, expected):
    assert early_stopping(LOSSES, patience) == expected


@pytest.mark.parametrize("loss", [0.5, nan])
def test_a_tie_or_a_loss_that_is_not_a_number_is_no_improvement(loss):
    assert early_stopping([0.5, loss], 1) == Verdict(True, 1, 2)


def test_a_fall_of_exactly_the_minimum_gain_is_not_enough():
    assert early_stopping([0.52, 0.50], 1, min_gain=0.02).stop


def test_small_falls_add_up_to_an_improvement():
    assert early_stopping([0.50, 0.48, 0.46], 2, min_gain=0.03) == Verdict(False, 3, 3)


def test_before_any_epoch_there_is_no_best():
    assert early_stopping([], 2) == Verdict(False, 0, 0)


@pytest.mark.parametrize(("patience", "gain", "message"), [(0, 0, "patience"), (1, -1, "gain")])
def test_what_makes_no_sense_is_refused(patience, gain, message):
    with pytest.raises(ValueError, match=message):
        early_stopping(LOSSES, patience, gain)
