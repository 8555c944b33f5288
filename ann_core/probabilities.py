"""From a classifier's logits to the probability of each class."""

from numpy.typing import ArrayLike

from ann_core.activations import softmax
from ann_core.arrays import Array, array
from ann_core.steps import step


@step
def apply_temperature(logits: Array, temperature: float) -> Array:
    """z / T. A temperature above 1 evens the probabilities out, and one below 1 sharpens them."""
    return logits / temperature


def class_probabilities(logits: ArrayLike, temperature: float = 1.0) -> Array:
    """softmax(z / T), for one row of logits or for each of several."""
    if temperature <= 0:
        raise ValueError(f"The temperature is {temperature}. Give one above 0.")
    return softmax(apply_temperature(array(logits), temperature))
