import pytest

from ann_core.counting import count_parameters, count_running_statistics, count_trainable


@pytest.mark.parametrize(
    ("sizes", "biases", "published"),
    [
        # Stanford CS231n notes, neural-networks-1.
        pytest.param([3, 4, 2], True, 26, id="cs231n-3-4-2"),
        pytest.param([3, 4, 4, 1], True, 41, id="cs231n-3-4-4-1"),
        # A GATE-style item on cdquestions.com.
        pytest.param([30, 4, 3, 1], False, 135, id="gate-no-bias"),
        # CSC171 course notes.
        pytest.param([784, 256, 128, 10], True, 235_146, id="mnist-235146"),
        # Study notes on Nielsen's network (attributed from memory).
        pytest.param([784, 30, 10], True, 23_860, id="nielsen-784-30-10"),
    ],
)
def test_published_counts_reproduce(sizes, biases, published):
    assert count_parameters(sizes, biases) == published


# Stack Overflow question 42521005.
@pytest.mark.parametrize(
    "published", [pytest.param((2_139_728, 1024, 2_140_752), id="keras-batchnorm-count")]
)
def test_running_statistics_are_stored_but_not_trained(published):
    trainable = count_trainable([4096, 512, 80], normalised=[1])
    [stored] = count_running_statistics([512])
    assert (trainable, stored, trainable + stored) == published


def test_a_frozen_layer_takes_its_normalisation_with_it():
    assert count_trainable([10, 8, 4, 1], normalised=[1, 2], frozen=1) == 36 + 8 + 5


def test_dropout_changes_no_count():
    assert count_trainable([10, 8, 4, 1], dropout={0: 0.2, 2: 0.5}) == 129


@pytest.mark.parametrize(
    ("extras", "message"),
    [
        ({"frozen": 2}, "last unfrozen"),
        ({"frozen": -1}, "layers 1 to 2"),
        ({"normalised": [3]}, "Normalise only those"),
        ({"dropout": {1: 1.0}}, "below 1"),
        ({"dropout": {7: 0.5}}, "number of a layer"),
    ],
)
def test_extras_that_do_not_fit_are_refused(extras, message):
    with pytest.raises(ValueError, match=message):
        count_trainable([3, 4, 2], **extras)
