"""Backpropagation for one weight or bias, as it is worked by hand.

`backprop` finds every gradient at once. The same deltas are used here, and one product is formed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from numpy.typing import ArrayLike

from ann_core.arrays import Array
from ann_core.backprop import bias_gradient, layer_deltas, output_delta, weight_gradient
from ann_core.descent import update
from ann_core.layers import Dense, LayerPass, Network, forward
from ann_core.losses import Loss, targets_for
from ann_core.steps import step


class Parameter(NamedTuple):
    """Where a weight or a bias is in a network, counting from 0."""

    layer: int
    unit: int
    source: int | None = None
    """Which of the unit's inputs the weight multiplies. None means the unit's bias."""

    def value_in(self, layer: Dense) -> float:
        if self.source is None:
            return float(layer.biases[self.unit])
        return float(layer.weights[self.unit, self.source])


@step
def through_input(passed: LayerPass, delta: Array, parameter: Parameter) -> float:
    """The last link of the chain: ∂z/∂w is the input that w multiplies, and ∂z/∂b is 1."""
    if parameter.source is None:
        return float(bias_gradient(delta)[parameter.unit])
    return float(weight_gradient(delta, passed.inputs)[parameter.unit, parameter.source])


def parameter_gradient(
    network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss, parameter: Parameter
) -> float:
    """∂L/∂w or ∂L/∂b for one parameter."""
    return _gradient(*_start(network, inputs, targets, loss, parameter), parameter)


@step
def update_parameter(
    passes: Sequence[LayerPass], delta: Array, parameter: Parameter, learning_rate: float
) -> float:
    """The gradient goes back through the weights of the forward pass, before any has moved."""
    before = parameter.value_in(passes[parameter.layer].layer)
    return update(before, _gradient(passes, delta, parameter), learning_rate)


def parameter_after_update(
    network: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    loss: Loss,
    parameter: Parameter,
    learning_rate: float,
) -> float:
    """One parameter's value after one update by gradient descent."""
    passes, delta = _start(network, inputs, targets, loss, parameter)
    return update_parameter(passes, delta, parameter, learning_rate)


def _start(
    network: Network, inputs: ArrayLike, targets: ArrayLike, loss: Loss, parameter: Parameter
) -> tuple[list[LayerPass], Array]:
    """The forward pass, and the last layer's delta."""
    shapes = [each.weights.shape for each in network]
    layer, unit, source = parameter
    if not (
        0 <= layer < len(shapes)
        and 0 <= unit < shapes[layer][0]
        and 0 <= (source or 0) < shapes[layer][1]
    ):
        raise ValueError(
            f"There is no {parameter} in a network whose weights have shapes {shapes}. "
            "Count layers, units and sources from 0."
        )
    passes = forward(network, inputs)
    return passes, output_delta(passes[-1], targets_for(passes[-1], targets), loss)


def _gradient(passes: Sequence[LayerPass], delta: Array, parameter: Parameter) -> float:
    own = layer_deltas(passes[parameter.layer :], delta)[0]
    return through_input(passes[parameter.layer], own, parameter)
