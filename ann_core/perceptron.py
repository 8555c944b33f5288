"""The perceptron rule: after each wrong prediction, move the weights towards the right one.

Labels are +1 and −1. A wrong prediction gives w ← w + ηyx and b ← b + ηy, and a right one changes
nothing. With labels of 1 and 0, the rule w ← w + η(y − ŷ)x makes the very same updates.
"""

from typing import NamedTuple

from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.layers import add_bias, weighted_sum
from ann_core.steps import step

TRUSTED_DECIMALS = 12
"""z is rounded to these, so that binary noise cannot decide a point that is on the boundary."""


class Perceptron(NamedTuple):
    weights: Array
    bias: float

    def z(self, inputs: ArrayLike) -> float:
        """w·x + b"""
        return float(add_bias(weighted_sum(array(inputs), self.weights), array(self.bias)))


@step
def classify(z: float) -> int:
    """+1 if z ≥ 0, and −1 otherwise."""
    return 1 if round(z, TRUSTED_DECIMALS) >= 0 else -1


@step
def correction(prediction: int, label: int, learning_rate: float) -> float:
    """ηy after a wrong prediction, and 0 after a right one."""
    return 0.0 if prediction == label else learning_rate * label


@step
def move_weights(weights: Array, size: float, inputs: Array) -> Array:
    """w + ηy × x"""
    return weights + size * inputs


@step
def move_bias(bias: float, size: float) -> float:
    """b + ηy: the bias is a weight whose input is always 1."""
    return bias + size


@step
def train_perceptron(
    start: Perceptron, points: ArrayLike, labels: ArrayLike, learning_rate: float
) -> Perceptron:
    """The perceptron after one pass over the points, shape (points, inputs), in order."""
    rows, wanted = array(points), array(labels)
    if rows.ndim != 2 or wanted.shape != rows.shape[:1] or not set(wanted.tolist()) <= {1, -1}:
        raise ValueError("Give one row of inputs for each point, and a label of +1 or −1 for each.")
    now = start
    for inputs, label in zip(rows, wanted.tolist(), strict=True):
        size = correction(classify(now.z(inputs)), int(label), learning_rate)
        now = Perceptron(move_weights(now.weights, size, inputs), move_bias(now.bias, size))
    return now
