import numpy as np
import pytest
from numpy.testing import assert_allclose

from ann_core import RELU, SIGMOID, TANH, dense, predict
from ann_core.counting import count_trainable
from ann_core.initialisation import HE, XAVIER, weight_spread
from ann_core.normalisation import batch_norm, layer_norm, normalise

torch = pytest.importorskip("torch", reason="optional: pip install torch")
nn, functional = torch.nn, torch.nn.functional

normal = np.random.default_rng(0).normal
BATCH, GAMMA, BETA = normal(size=(6, 4)), normal(size=4), normal(size=4)


def assert_agree(ours, theirs):
    assert_allclose(ours, theirs.detach().numpy(), rtol=0, atol=1e-9)


def test_the_forward_pass():
    theirs = nn.Sequential(
        nn.Linear(4, 5), nn.ReLU(), nn.Linear(5, 3), nn.Tanh(), nn.Linear(3, 2), nn.Sigmoid()
    ).double()
    ours = [
        dense(layer.weight.tolist(), layer.bias.tolist(), activation)
        for layer, activation in zip(theirs[::2], (RELU, TANH, SIGMOID), strict=True)
    ]
    assert_agree(predict(ours, BATCH), theirs(torch.tensor(BATCH)))


def test_batch_normalisation_in_training_and_after_it():
    batch, gamma, beta = map(torch.tensor, (BATCH, GAMMA, BETA))
    theirs = functional.batch_norm(batch, None, None, gamma, beta, training=True)
    assert_agree(batch_norm(BATCH, GAMMA, BETA), theirs)
    theirs = functional.batch_norm(batch, batch[0], batch[1] ** 2, gamma, beta)
    assert_agree(normalise(BATCH, BATCH[0], BATCH[1] ** 2, GAMMA, BETA), theirs)


def test_layer_normalisation():
    batch, gamma, beta = map(torch.tensor, (BATCH, GAMMA, BETA))
    assert_agree(layer_norm(BATCH, GAMMA, BETA), functional.layer_norm(batch, [4], gamma, beta))


@pytest.mark.parametrize(
    ("initialise", "scheme", "measure"),
    [
        (nn.init.xavier_normal_, XAVIER, "deviation"),
        (nn.init.xavier_uniform_, XAVIER, "limit"),
        (nn.init.kaiming_normal_, HE, "deviation"),
        (nn.init.kaiming_uniform_, HE, "limit"),
    ],
)
def test_the_spread_of_starting_weights(initialise, scheme, measure):
    # From one seed, their weights are a standard draw times their spread.
    weights = torch.empty(3, 7, dtype=torch.float64)
    torch.manual_seed(0)
    theirs = initialise(weights.clone())
    torch.manual_seed(0)
    standard = weights.uniform_(-1, 1) if measure == "limit" else weights.normal_()
    assert_agree(standard.numpy() * weight_spread(7, 3, scheme, measure), theirs)


def test_the_trainable_count():
    theirs = nn.Sequential(
        nn.Linear(9, 7),
        nn.BatchNorm1d(7),
        nn.Linear(7, 5),
        nn.BatchNorm1d(5),
        nn.Dropout(0.4),
        nn.Linear(5, 2),
    )
    theirs[:2].requires_grad_(False)
    trained = sum(each.numel() for each in theirs.parameters() if each.requires_grad)
    assert count_trainable([9, 7, 5, 2], [1, 2], {2: 0.4}, frozen=1) == trained
