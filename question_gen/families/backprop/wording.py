"""How the backpropagation questions write an activation and its slope."""

from ann_core import ACTIVATIONS
from ann_core.depth import layer_slope
from question_gen.numbers import equals, number, operand

NAMES = {"identity": "linear", "relu": "ReLU", "sigmoid": "sigmoid", "tanh": "tanh"}
FORMULAS = {
    "identity": "z",
    "relu": r"\max(0, z)",
    "sigmoid": "1 / (1 + e^{−z})",
    "tanh": "(e^{z} − e^{−z}) / (e^{z} + e^{−z})",
}
SLOPES = {"sigmoid": "a(1 − a)", "tanh": "1 − a^2"}


def slope_working(activation: str, output: float) -> tuple[str, float]:
    """The opening of a sentence that finds the slope at this output, and that slope."""
    slope = layer_slope(output, ACTIVATIONS[activation])
    if activation == "identity":
        return "With no activation the slope is 1", slope
    if activation == "relu":
        return f"The ReLU is {'on' if slope else 'off'} and has slope {number(slope)}", slope
    filled = f"1 − {operand(output)}^2"
    if activation == "sigmoid":
        filled = f"{number(output)} × (1 − {number(output)})"
    return f"The {activation} has slope ${filled} {equals(slope)}$", slope
