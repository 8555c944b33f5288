"""Training: many small updates, each on one mini-batch, over several epochs.

Each epoch shuffles the examples and cuts them into batches. For each batch there is a forward
pass, a backward pass and one update by the optimiser. The seed decides the shuffles and the
dropout masks, so the same call always gives the same network.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from math import isfinite
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.backprop import Gradient, backward
from ann_core.batches import batch_slices
from ann_core.dropout import draw_mask, dropout, keep_probability
from ann_core.layers import Dense, LayerPass, Network, forward
from ann_core.losses import Loss, evaluate, targets_for
from ann_core.optimisers import Optimiser
from ann_core.regularisation import penalised_gradients
from ann_core.stopping import Verdict, early_stopping


@dataclass(frozen=True, eq=False)
class Validation:
    """Held-out examples, on which the loss is measured after each epoch."""

    inputs: ArrayLike
    targets: ArrayLike
    patience: int | None = None
    """If given, stop after so many epochs in a row with no improvement, and keep the best."""
    min_gain: float = 0.0


@dataclass(frozen=True, eq=False)
class Training:
    network: list[Dense]
    losses: list[float]
    """For each epoch, the mean loss of its examples as they were trained on, with no penalty."""
    validation_losses: list[float]
    kept_epoch: int
    """The epoch that `network` is from, counted from 1: the best if stopping early, or the last."""


def train(
    network: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss,
    optimiser: Optimiser[Any],
    *,
    epochs: int,
    batch_size: int | None = None,
    seed: int = 0,
    l1: float = 0.0,
    l2: float = 0.0,
    drop_probability: float = 0.0,
    validation: Validation | None = None,
    after_epoch: Callable[[Network], object] = lambda network: None,
) -> Training:
    """A trained copy of the network, and how its loss fell.

    Inputs and targets have a row for each example. Without a batch size, they are all one batch.
    Dropout applies to every hidden layer. `after_epoch` is given the network as each epoch ends.
    """
    if epochs < 1:
        raise ValueError(f"There are {epochs} epochs. Give at least 1.")
    inputs, targets = _examples(inputs, targets)
    held_out = _examples(validation.inputs, validation.targets) if validation else None
    batches = batch_slices(len(inputs), len(inputs) if batch_size is None else batch_size)
    rng = np.random.default_rng(seed)
    learner = _Learner(network, loss, optimiser, l1, l2, drop_probability, rng)

    kept, kept_epoch = learner.network, 0
    losses: list[float] = []
    validation_losses: list[float] = []
    for epoch in range(1, epochs + 1):
        order = rng.permutation(len(inputs))
        losses.append(learner.epoch(inputs[order], targets[order], batches))
        after_epoch(learner.network)
        if held_out:
            validation_losses.append(evaluate(learner.network, *held_out, loss))
        verdict = Verdict(stop=False, best_epoch=epoch, last_epoch=epoch)
        if validation and validation.patience is not None:
            verdict = early_stopping(validation_losses, validation.patience, validation.min_gain)
        if verdict.best_epoch == epoch:
            kept, kept_epoch = learner.network, epoch
        if verdict.stop:
            break
    return Training(kept, losses, validation_losses, kept_epoch)


class _Learner:
    """A network in training, with its optimiser's state. Each update makes a new network."""

    def __init__(
        self,
        network: Network,
        loss: Loss,
        optimiser: Optimiser[Any],
        l1: float,
        l2: float,
        drop_probability: float,
        rng: np.random.Generator,
    ) -> None:
        if not network:
            raise ValueError("A network needs at least one layer.")
        keep_probability(drop_probability)  # refuses a bad one, even with no hidden layer to drop
        self.network, self.loss, self.optimiser = list(network), loss, optimiser
        self.l1, self.l2, self.drop_probability, self.rng = l1, l2, drop_probability, rng
        # The optimiser sees all the parameters as one array, and so runs once for each batch.
        self.parameters, self.state = _flatten(network), optimiser.start()

    def epoch(self, inputs: Array, targets: Array, batches: Sequence[slice]) -> float:
        """Update once for each batch, and give the mean loss from just before those updates."""
        z, outputs = np.empty_like(targets), np.empty_like(targets)
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            for batch in batches:
                last = self.update(inputs[batch], targets[batch])
                z[batch], outputs[batch] = last.z, last.outputs
            # A loss reads only these two, so one call does for the whole epoch.
            terms = self.loss.terms(replace(last, z=z, outputs=outputs), targets)
            mean_loss = float(terms.sum() / len(targets))
        if not (isfinite(mean_loss) and np.isfinite(self.parameters).all()):
            raise ValueError(
                "Training diverged: the loss or a weight is no longer finite. "
                "Lower the learning rate, or scale the inputs to about ±1."
            )
        return mean_loss

    def update(self, inputs: Array, targets: Array) -> LayerPass:
        """Learn from one batch, and give the last layer's pass."""
        gradient, last = self.gradient(inputs, targets)
        self.state = self.optimiser.remember(self.state, gradient)
        self.parameters = self.optimiser.move(self.parameters, gradient, self.state)
        self.network = _unflatten(self.parameters, self.network)
        return last

    def gradient(self, inputs: Array, targets: Array) -> tuple[Array, LayerPass]:
        """The penalised loss's gradient for every parameter, and the last layer's pass."""
        passes, masks = self.forward(inputs)
        last = passes[-1]
        gradients = backward(passes, self.loss.delta(last, targets_for(last, targets)), masks)
        return _flatten(penalised_gradients(self.network, gradients, self.l1, self.l2)), last

    def forward(self, inputs: Array) -> tuple[list[LayerPass], list[Array] | None]:
        """The forward pass, and what dropout multiplied each hidden layer's outputs by."""
        if not self.drop_probability:
            return forward(self.network, inputs), None
        passes, masks = forward(self.network[:1], inputs), []
        for layer in self.network[1:]:
            outputs = passes[-1].outputs
            kept = draw_mask(self.rng, outputs.shape, self.drop_probability)
            masks.append(dropout(np.ones_like(outputs), kept, self.drop_probability))
            passes += forward([layer], outputs * masks[-1])
        return passes, masks


def _examples(inputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
    inputs, targets = array(inputs), array(targets)
    if inputs.ndim != 2 or targets.ndim != 2 or len(inputs) != len(targets) or not len(inputs):
        raise ValueError(
            f"Inputs of shape {inputs.shape} and targets of shape {targets.shape} are not "
            "examples. Give each a row for every example, such as [[0], [1]] for two targets."
        )
    if not (np.isfinite(inputs).all() and np.isfinite(targets).all()):
        raise ValueError("Some inputs or targets are not finite. Fill in or remove those rows.")
    return inputs, targets


def _flatten(layers: Iterable[Dense | Gradient]) -> Array:
    return np.concatenate([part for each in layers for part in (each.weights, each.biases)], None)


def _unflatten(parameters: Array, like: Network) -> list[Dense]:
    """Layers in the shapes of `like`, whose weights and biases are views of the parameters."""
    network, end = [], 0
    for layer in like:
        start, middle = end, end + layer.weights.size
        end = middle + layer.biases.size
        weights = parameters[start:middle].reshape(layer.weights.shape)
        network.append(Dense(weights, parameters[middle:end], layer.activation))
    return network
