"""Mini-batches, and the count of updates."""

import pytest

from ann_core.batches import batch_slices, count_training_rows, count_updates


@pytest.mark.parametrize("published", [pytest.param(422, id="keras-steps-per-epoch")])
def test_the_steps_in_an_epoch_match_the_keras_mnist_example(published):
    assert count_updates(count_training_rows(60_000, 0.1), 128, epochs=1) == published


@pytest.mark.parametrize(("size", "lengths"), [(4, [4, 4, 2]), (5, [5, 5]), (64, [10])])
def test_batches_hold_every_row_once_and_in_order(size, lengths):
    batches = [range(10)[batch] for batch in batch_slices(10, size)]
    assert [len(batch) for batch in batches] == lengths
    assert [row for batch in batches for row in batch] == list(range(10))


def test_both_shares_are_of_all_the_rows():
    assert count_training_rows(1000, 0.2, 0.1) == 700


def test_batches_left_over_from_accumulating_make_an_update():
    # 11 batches, in groups of 4, 4 and 3.
    assert count_updates(105, 10, epochs=7, accumulated_batches=4) == 21


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: batch_slices(0, 4), "at least 1"),
        (lambda: batch_slices(10, 0), "at least 1"),
        (lambda: count_training_rows(10, 1.0), "share held out"),
        (lambda: count_training_rows(10, 0.6, 0.6), "no rows"),
        (lambda: count_updates(10, 2, -1), "0 or more"),
        (lambda: count_updates(10, 2, 1, 0), "accumulated"),
    ],
)
def test_what_makes_no_sense_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
