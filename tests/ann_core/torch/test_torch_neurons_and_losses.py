import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import RELU, SIGMOID, TANH
from ann_core.activations import leaky_relu, log_softmax, sigmoid, softmax
from ann_core.classification_losses import (
    binary_cross_entropy,
    categorical_cross_entropy,
    hinge_loss,
)
from ann_core.logistic import predicted_probability
from ann_core.probabilities import class_probabilities
from ann_core.regression_losses import squared_error
from ann_core.slopes import slope_at

torch = pytest.importorskip("torch", reason="optional: pip install torch")
functional, tensor = torch.nn.functional, torch.tensor

RNG = np.random.default_rng(0)
Z, TARGETS = RNG.normal(0, 3, (2, 6, 4))
CLASSES = RNG.integers(0, 4, 6)
LABELS = (TARGETS > 0).astype(float)


def agree(ours, theirs):
    assert_allclose(ours, theirs.detach().numpy(), rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (SIGMOID, torch.sigmoid),
        (TANH, torch.tanh),
        (RELU, torch.relu),
        (leaky_relu(0.2), lambda z: functional.leaky_relu(z, 0.2)),
    ],
)
def test_activations_and_their_slopes(ours, theirs):
    z = tensor(Z, requires_grad=True)
    theirs(z).sum().backward()
    agree(ours.function(Z), theirs(z))
    agree(slope_at(Z, ours), z.grad)


@pytest.mark.parametrize("temperature", [0.001, 0.5, 1, 4])
def test_softmax(temperature):
    agree(class_probabilities(Z, temperature), tensor(Z / temperature).softmax(-1))
    agree(log_softmax(Z / temperature), tensor(Z / temperature).log_softmax(-1))


def test_logistic_regression():
    agree(
        predicted_probability(Z, TARGETS[0], 0.3), (tensor(Z) @ tensor(TARGETS[0]) + 0.3).sigmoid()
    )


@pytest.mark.parametrize("reduction", ["mean", "sum"])
class TestLosses:
    def test_squared_error(self, reduction):
        theirs = functional.mse_loss(tensor(Z), tensor(TARGETS), reduction=reduction)
        agree(squared_error(Z, TARGETS, reduction), theirs)

    def test_binary_cross_entropy(self, reduction):
        theirs = functional.binary_cross_entropy_with_logits(
            tensor(Z), tensor(LABELS), reduction=reduction
        )
        agree(binary_cross_entropy(Z, LABELS, reduction, from_logits=True), theirs)
        agree(binary_cross_entropy(sigmoid(Z), LABELS, reduction), theirs)

    def test_categorical_cross_entropy(self, reduction):
        theirs = functional.cross_entropy(tensor(Z), tensor(CLASSES), reduction=reduction)
        agree(categorical_cross_entropy(Z, CLASSES, reduction, from_logits=True), theirs)
        agree(categorical_cross_entropy(softmax(Z), CLASSES, reduction), theirs)

    def test_hinge_loss(self, reduction):
        theirs = functional.multi_margin_loss(
            tensor(Z), tensor(CLASSES), margin=1.5, reduction=reduction
        )
        # PyTorch also divides by the number of classes.
        agree(hinge_loss(Z, CLASSES, 1.5, reduction), theirs * Z.shape[1])
