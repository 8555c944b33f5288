import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import RELU, SIGMOID, dense, predict
from ann_core.collapsing import coefficient, collapse


def test_the_collapsed_layer_computes_what_the_network_does():
    normal = np.random.default_rng(0).normal
    network = [
        dense(normal(size=(5, 3)), normal(size=5)),
        dense(normal(size=(4, 5)), normal(size=4)),
        dense(normal(size=(2, 4)), normal(size=2), SIGMOID),
    ]
    inputs = normal(size=(6, 3))
    assert_allclose(predict([collapse(network)], inputs), predict(network, inputs))


def test_the_later_layer_multiplies_from_the_left():
    network = [dense([[1, 2], [3, 4]], [1, -1]), dense([[0, 1], [5, 2]], [10, 20])]
    assert [coefficient(network, 1, source) for source in (0, 1, None)] == [11, 18, 23]


@pytest.mark.parametrize(
    ("network", "message"),
    [
        ([], "at least one layer"),
        ([dense([[1]], [0], RELU), dense([[1]], [0])], "Only the last layer"),
        ([dense([[1]], [0]), dense([[1, 2]], [0])], "one weight for each input"),
    ],
)
def test_what_cannot_collapse_is_refused(network, message):
    with pytest.raises(ValueError, match=message):
        collapse(network)
