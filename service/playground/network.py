"""A small classifier, trained in one go and pictured every few epochs, for a client to play."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from ann_core.activations import ACTIVATIONS, RELU, SIGMOID
from ann_core.arrays import Array
from ann_core.initialisation import HE, XAVIER, random_network
from ann_core.layers import Network, forward, predict
from ann_core.losses import CROSS_ENTROPY, evaluate
from ann_core.optimisers import Adagrad, Adam, Descent, Momentum, Optimiser, RMSProp
from ann_core.training import train
from service.playground import data_sets
from service.playground.boundary import zero_segments
from service.playground.models import Examples, Frame, NetworkResult, NetworkSettings

EPOCHS, EPOCHS_A_FRAME = 200, 5
TRAINING_EXAMPLES, VALIDATION_EXAMPLES, BATCH_SIZE = 120, 60, 30
DIVERGED_LOSS = 100
"""Guessing scores 0.69."""

OPTIMISERS: dict[str, Callable[[float], Optimiser[Any]]] = {
    each.__name__.lower(): each for each in (Descent, Momentum, Adagrad, RMSProp, Adam)
}

_AXIS = np.linspace(-data_sets.REACH, data_sets.REACH, 29)
GRID = np.dstack(np.meshgrid(_AXIS, _AXIS))

Data = tuple[Array, Array]
"""Inputs and their targets."""


def run(settings: NetworkSettings) -> NetworkResult:
    # The examples ignore the seed, so that any two runs can be compared.
    rng = np.random.default_rng(0)
    training = data_sets.draw(settings.data_set, TRAINING_EXAMPLES, rng)
    validation = data_sets.draw(settings.data_set, VALIDATION_EXAMPLES, rng)
    first = _untrained(settings)
    frames = [
        _frame(epoch, network, training, validation)
        for epoch, network in _stages(first, training, settings)
    ]
    return NetworkResult(
        training=_examples(*training),
        validation=_examples(*validation),
        reach=data_sets.REACH,
        parameters=sum(layer.weights.size + layer.biases.size for layer in first),
        frames=frames,
        diverged=frames[-1].epoch < EPOCHS,
    )


def _untrained(settings: NetworkSettings) -> Network:
    hidden = ACTIVATIONS[settings.activation]
    return random_network(
        [2, *[settings.units] * settings.hidden_layers, 1],
        [*[hidden] * settings.hidden_layers, SIGMOID],
        np.random.default_rng(settings.seed),
        HE if hidden is RELU else XAVIER,
    )


def _stages(
    network: Network, training: Data, settings: NetworkSettings
) -> Iterator[tuple[int, Network]]:
    """The network at the start and after every few epochs, unless and until it diverges."""
    optimiser = OPTIMISERS[settings.optimiser](settings.learning_rate)
    networks = [network]
    with suppress(ValueError):  # a weight or the loss is no longer finite
        train(
            network,
            *training,
            CROSS_ENTROPY,
            optimiser,
            epochs=EPOCHS,
            batch_size=BATCH_SIZE,
            seed=settings.seed,
            after_epoch=networks.append,
        )
    for epoch in range(0, len(networks), EPOCHS_A_FRAME):
        with np.errstate(over="ignore", invalid="ignore"):
            loss = evaluate(networks[epoch], *training, CROSS_ENTROPY)
        if not loss < DIVERGED_LOSS:
            return
        yield epoch, networks[epoch]


def _frame(epoch: int, network: Network, training: Data, validation: Data) -> Frame:
    inputs, targets = validation
    last = forward(network, GRID.reshape(-1, 2))[-1]
    shape = GRID.shape[:2]
    return Frame(
        epoch=epoch,
        training_loss=evaluate(network, *training, CROSS_ENTROPY),
        validation_loss=evaluate(network, *validation, CROSS_ENTROPY),
        validation_accuracy=np.mean(predict(network, inputs).round() == targets),
        percentages=(100 * last.outputs).round().astype(int).reshape(shape).tolist(),
        # Traced through z and not the chance, whose curve would put kinks in a straight line.
        boundary=zero_segments(GRID, last.z.reshape(shape)).round(3).tolist(),
    )


def _examples(inputs: Array, targets: Array) -> Examples:
    return Examples(inputs=inputs.round(3).tolist(), classes=targets.ravel().astype(int).tolist())
