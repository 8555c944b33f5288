"""Starting weights: random, so that units differ, and of a size that keeps signals steady.

A unit adds up one term for each input, and the variances of independent terms add. So a scheme
shrinks the variance of the weights as the layer widens. Fan-in is a layer's number of inputs, and
fan-out its number of units.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import sqrt
from typing import Literal

import numpy as np

from ann_core.activations import Activation
from ann_core.counting import check_sizes
from ann_core.layers import Dense, dense
from ann_core.steps import step

Measure = Literal["variance", "deviation", "limit"]
"""Of spread: the variance, the standard deviation, or the a of a uniform draw from −a to a."""


@dataclass(frozen=True)
class Scheme:
    name: str
    variance: Callable[[int, int], float] = field(repr=False)
    """Takes the fan-in and the fan-out, and gives the variance of each weight."""


SMALL = Scheme("small", lambda fan_in, fan_out: 0.01**2)
XAVIER = Scheme("xavier", lambda fan_in, fan_out: 2 / (fan_in + fan_out))
HE = Scheme("he", lambda fan_in, fan_out: 2 / fan_in)

SCHEMES = {each.name: each for each in (SMALL, XAVIER, HE)}


@step
def fans(inputs: int, units: int) -> tuple[int, int]:
    """A dense layer's fan-in and fan-out."""
    check_sizes([inputs, units])
    return inputs, units


@step
def weight_variance(fan_in: int, fan_out: int, scheme: Scheme) -> float:
    return scheme.variance(fan_in, fan_out)


@step
def with_gain(variance: float, gain: float) -> float:
    """Multiplying every weight by a gain multiplies their variance by its square."""
    return variance * gain**2


@step
def spread(variance: float, measure: Measure) -> float:
    """A uniform draw from −a to a has variance a²/3, so its limit is √(3 × variance)."""
    if measure == "variance":
        return variance
    return sqrt(3 * variance if measure == "limit" else variance)


@step
def term_variance(variance: float, input_deviation: float) -> float:
    """Var(wx) = Var(w) × Var(x), if w and x are independent and have mean 0."""
    return variance * input_deviation**2


@step
def sum_variance(variance: float, terms: int) -> float:
    """The variances of independent terms add."""
    return terms * variance


def weight_spread(
    inputs: int, units: int, scheme: Scheme, measure: Measure = "deviation", gain: float = 1.0
) -> float:
    """How widely a layer's starting weights are spread."""
    return spread(with_gain(weight_variance(*fans(inputs, units), scheme), gain), measure)


def z_spread(
    inputs: int,
    units: int,
    scheme: Scheme,
    measure: Measure = "deviation",
    input_deviation: float = 1.0,
) -> float:
    """How widely a unit's z is spread at the start, for independent inputs of mean 0."""
    fan_in, fan_out = fans(inputs, units)
    each = term_variance(weight_variance(fan_in, fan_out, scheme), input_deviation)
    return spread(sum_variance(each, fan_in), measure)


def random_network(
    sizes: Sequence[int],
    activations: Sequence[Activation],
    rng: np.random.Generator,
    scheme: Scheme = XAVIER,
    uniform: bool = False,
) -> list[Dense]:
    """Normal (or uniform) weights of mean 0, and biases of 0.

    Sizes run from the inputs to the outputs, and each size after the first has an activation.
    """
    network = []
    for inputs, units, activation in _layers(sizes, activations):
        scale = weight_spread(inputs, units, scheme, "limit" if uniform else "deviation")
        shape = units, inputs
        weights = rng.uniform(-scale, scale, shape) if uniform else rng.normal(0, scale, shape)
        network.append(dense(weights, np.zeros(units), activation))
    return network


def constant_network(
    sizes: Sequence[int], activations: Sequence[Activation], weight: float, bias: float = 0.0
) -> list[Dense]:
    """Every weight the same, and every bias. A hidden layer's units then never come to differ."""
    return [
        dense(np.full((units, inputs), weight), np.full(units, bias), activation)
        for inputs, units, activation in _layers(sizes, activations)
    ]


def _layers(
    sizes: Sequence[int], activations: Sequence[Activation]
) -> list[tuple[int, int, Activation]]:
    check_sizes(sizes)
    if len(activations) != len(sizes) - 1:
        raise ValueError(
            f"Layer sizes {list(sizes)} do not fit {len(activations)} activations. "
            "Give one for each layer after the inputs."
        )
    return [(*pair, each) for pair, each in zip(pairwise(sizes), activations, strict=True)]
