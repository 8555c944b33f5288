import pytest

from ann_core.arrays import array
from ann_core.perceptron import Perceptron, classify, train_perceptron


# UW-Madison CS540, May 2018 final. Its last weight is the bias, and its label 0 is −1 here.
@pytest.mark.parametrize("after", [pytest.param([1, 1, 0], id="wisconsin-perceptron")])
def test_a_published_update(after):
    weights, bias = train_perceptron(Perceptron(array([1, 1]), 1), [[0, 0]], [-1], 1)
    assert [*weights, bias] == after


def test_only_a_wrong_prediction_moves_the_weights():
    start = Perceptron(array([1, -1]), 0.5)
    weights, bias = train_perceptron(start, [[2, 1], [3, 2]], [1, -1], 0.5)
    assert [*weights, bias] == [-0.5, -2, 0]
    assert start.weights.tolist() == [1, -1]


def test_repeated_passes_learn_and():
    points, labels = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, -1, -1, 1]
    perceptron = Perceptron(array([0, 0]), 0)
    for _ in range(10):
        perceptron = train_perceptron(perceptron, points, labels, 1)
    assert [classify(perceptron.z(point)) for point in points] == labels


def test_binary_noise_does_not_move_a_point_off_the_boundary():
    assert classify(Perceptron(array([-0.1, -0.2]), 0.3).z([1, 1])) == 1


@pytest.mark.parametrize("labels", [[0], [1, 1]])
def test_labels_that_do_not_fit_are_refused(labels):
    with pytest.raises(ValueError, match="or −1 for each"):
        train_perceptron(Perceptron(array([1]), 0), [[1]], labels, 1)
