import pytest
from numpy.testing import assert_allclose

from ann_core import SIGMOID, dense, forward


# Brownlee, "backpropagation from scratch" (attributed from memory).
@pytest.mark.parametrize(
    ("hidden", "outputs"),
    [
        pytest.param(
            [0.7105668883115941], [0.6629970129852887, 0.7253160725279748], id="brownlee-forward"
        )
    ],
)
def test_a_published_forward_pass_reproduces(hidden, outputs):
    network = [
        dense([[0.13436424411240122, 0.8474337369372327]], [0.763774618976614], SIGMOID),
        dense(
            [[0.2550690257394217], [0.4494910647887381]],
            [0.49543508709194095, 0.651592972722763],
            SIGMOID,
        ),
    ]
    first, last = forward(network, [1, 0])
    assert_allclose([*first.outputs, *last.outputs], [*hidden, *outputs], rtol=0, atol=1e-12)
