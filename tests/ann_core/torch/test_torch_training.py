"""A whole network beside PyTorch: its outputs, its gradients and ten steps of each optimiser."""

import numpy as np
import pytest

from ann_core import (
    CROSS_ENTROPY,
    IDENTITY,
    RELU,
    SIGMOID,
    SOFTMAX,
    SQUARED_ERROR,
    TANH,
    backpropagate,
    dense,
    evaluate,
    predict,
)
from ann_core.optimisers import Adagrad, Adam, Descent, Momentum, RMSProp
from ann_core.training import train

torch = pytest.importorskip("torch", reason="optional: pip install torch")

SIZES = [(7, 5), (6, 7), (4, 6), (3, 4)]
TORCH_ACTIVATIONS = {
    IDENTITY: lambda z: z,
    RELU: torch.relu,
    SIGMOID: torch.sigmoid,
    SOFTMAX: lambda z: torch.softmax(z, dim=-1),
    TANH: torch.tanh,
}
HEADS = [
    (IDENTITY, SQUARED_ERROR),
    (SIGMOID, SQUARED_ERROR),
    (SOFTMAX, SQUARED_ERROR),
    (SIGMOID, CROSS_ENTROPY),
    (SOFTMAX, CROSS_ENTROPY),
]
OPTIMISERS = [
    (Descent(0.1), "SGD", {}),
    (Momentum(0.1, 0.8), "SGD", {"momentum": 0.8}),
    (Momentum(0.1, 0.8, nesterov=True), "SGD", {"momentum": 0.8, "nesterov": True}),
    # PyTorch does not dampen the first step. From rest, averaging only scales the rate by 1 − β.
    (Momentum(0.1, 0.8, averaged=True), "SGD", {"momentum": 0.8, "lr": 0.1 * 0.2}),
    (Adagrad(0.1), "Adagrad", {"eps": 1e-8}),
    (RMSProp(0.01, 0.9), "RMSprop", {"alpha": 0.9}),
    (Adam(0.01), "Adam", {}),
    (Adam(0.05, 0.7, 0.9, epsilon=0.01), "Adam", {"betas": (0.7, 0.9), "eps": 0.01}),
]


class Twins:
    """One random network and one batch, in both libraries."""

    def __init__(self, head, loss):
        rng = np.random.default_rng(0)
        self.loss = loss
        self.network = [
            dense(rng.normal(size=shape), rng.normal(size=shape[0]), activation)
            for shape, activation in zip(SIZES, (RELU, TANH, SIGMOID, head), strict=True)
        ]
        self.batch = rng.normal(size=(12, 5)), np.eye(3)[rng.integers(3, size=12)]
        self.tensors = [torch.tensor(each, requires_grad=True) for each in parts(self.network)]

    def torch_outputs_and_loss(self):
        signal, targets = map(torch.tensor, self.batch)
        functional = torch.nn.functional
        for n, layer in enumerate(self.network):
            z = functional.linear(signal, *self.tensors[2 * n : 2 * n + 2])
            signal = TORCH_ACTIVATIONS[layer.activation](z)
        if self.loss is SQUARED_ERROR:
            total = functional.mse_loss(signal, targets, reduction="sum") / 2
        elif layer.activation is SOFTMAX:
            total = functional.cross_entropy(z, targets, reduction="sum")
        else:
            total = functional.binary_cross_entropy_with_logits(z, targets, reduction="sum")
        return signal, total / len(targets)


def parts(layers):
    return [part for layer in layers for part in (layer.weights, layer.biases)]


def assert_agree(ours, theirs):
    for mine, tensor in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(mine, tensor.detach().numpy(), rtol=0, atol=1e-9)


@pytest.mark.parametrize(("head", "loss"), HEADS, ids=lambda each: each.name)
def test_outputs_loss_and_gradients_agree(head, loss):
    twins = Twins(head, loss)
    outputs, their_loss = twins.torch_outputs_and_loss()
    assert_agree([predict(twins.network, twins.batch[0])], [outputs])
    assert_agree([evaluate(twins.network, *twins.batch, loss)], [their_loss])
    assert_agree(
        parts(backpropagate(twins.network, *twins.batch, loss)),
        torch.autograd.grad(their_loss, twins.tensors),
    )


@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0.003, 0.02)])
@pytest.mark.parametrize(("optimiser", "name", "settings"), OPTIMISERS)
def test_ten_steps_of_training_agree(optimiser, name, settings, l1, l2):
    twins = Twins(SOFTMAX, CROSS_ENTROPY)
    theirs = getattr(torch.optim, name)(twins.tensors, **{"lr": optimiser.learning_rate} | settings)
    losses = []
    for _ in range(10):
        theirs.zero_grad()
        losses.append(twins.torch_outputs_and_loss()[1])
        penalty = sum(l1 * w.abs().sum() + l2 * w.square().sum() for w in twins.tensors[::2])
        (losses[-1] + penalty).backward()
        theirs.step()
    trained = train(twins.network, *twins.batch, CROSS_ENTROPY, optimiser, epochs=10, l1=l1, l2=l2)
    assert_agree(parts(trained.network), twins.tensors)
    assert_agree(trained.losses, losses)
