"""Penalties, dropout, batches and descent on a line, against PyTorch."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core.batches import batch_slices
from ann_core.dropout import dropout
from ann_core.regression import fit_one_epoch
from ann_core.regularisation import penalty, penalty_gradient, regularised_update

torch = pytest.importorskip("torch", reason="optional: pip install torch")

WEIGHTS = np.array([[0.7, -1.3, 0.0], [2.1, 0.4, -0.2]])


def assert_agrees(ours, theirs):
    assert_allclose(ours, theirs.detach().numpy(), rtol=0, atol=1e-9)


def test_the_penalty_and_its_gradient():
    weights = torch.tensor(WEIGHTS, requires_grad=True)
    theirs = 0.3 * weights.abs().sum() + 0.7 * weights.square().sum()
    theirs.backward()
    assert_agrees(penalty(WEIGHTS, 0.3, 0.7), theirs)
    assert_agrees(penalty_gradient(WEIGHTS, 0.3, 0.7), weights.grad)


def test_ten_updates_with_weight_decay_of_twice_l2():
    ours, theirs = WEIGHTS, torch.tensor(WEIGHTS, requires_grad=True)
    optimiser = torch.optim.SGD([theirs], lr=0.1, weight_decay=0.6)
    for gradient in np.random.default_rng(0).normal(size=(10, 2, 3)):
        ours = regularised_update(ours, gradient, 0.1, l2=0.3)
        theirs.grad = torch.tensor(gradient)
        optimiser.step()
        assert_agrees(ours, theirs)


@pytest.mark.parametrize("training", [True, False])
def test_dropout_with_the_same_mask(training):
    torch.manual_seed(0)
    activations = np.random.default_rng(0).normal(size=(6, 8))
    theirs = torch.nn.functional.dropout(torch.tensor(activations), 0.3, training)
    assert_agrees(dropout(activations, (theirs != 0).numpy(), 0.3, training), theirs)


@pytest.mark.parametrize("batch_size", [1, 4, 10])
def test_an_epoch_on_a_linear_model(batch_size):
    rng = np.random.default_rng(0)
    inputs, targets = rng.normal(size=(10, 3)), rng.normal(size=10)
    weights = torch.tensor(WEIGHTS[0], requires_grad=True)
    optimiser = torch.optim.SGD([weights], lr=0.1)
    examples = torch.utils.data.TensorDataset(torch.tensor(inputs), torch.tensor(targets))
    loader = torch.utils.data.DataLoader(examples, batch_size)
    for x, y in loader:
        optimiser.zero_grad()
        (torch.nn.functional.mse_loss(x @ weights, y) / 2).backward()
        optimiser.step()
    assert len(batch_slices(10, batch_size)) == len(loader)
    assert_agrees(fit_one_epoch(WEIGHTS[0], inputs, targets, 0.1, batch_size), weights)
