"""How the backpropagation questions write an activation's slope."""

from ann_core import ACTIVATIONS
from ann_core.arrays import array
from ann_core.slopes import slope_from_output
from question_gen.numbers import equals, number, operand

SLOPES = {"sigmoid": "a(1 − a)", "tanh": "1 − a^2"}


def slope_of(activation: str, output: float) -> float:
    return float(slope_from_output(array(output), ACTIVATIONS[activation]))


def slope_working(activation: str, output: float) -> tuple[str, float]:
    """The opening of a sentence that finds the slope at this output, and that slope."""
    slope = slope_of(activation, output)
    if activation == "identity":
        return "With no activation the slope is 1", slope
    if activation == "relu":
        return f"The ReLU is {'on' if slope else 'off'} and has slope {number(slope)}", slope
    filled = f"1 − {operand(output)}^2"
    if activation == "sigmoid":
        filled = f"{number(output)} × (1 − {number(output)})"
    return f"The {activation} has slope ${filled} {equals(slope)}$", slope
