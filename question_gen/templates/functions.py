"""All that a formula may call. Each works on numbers, in a time that no value can stretch."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

import ann_core
from ann_core import activations, impurity, logistic
from question_gen.numbers import in_units

MOST_ARGUMENTS = 20


class Function(NamedTuple):
    call: Callable[..., Any]
    least: int = 1
    most: int = 1
    cost: int = 3
    """Roughly how many additions take as long."""


def _whole(value: float) -> int:
    if value != int(value):
        raise ValueError(f"{value:g} is not a whole number")
    return int(value)


def _round(value: float, places: float = 0) -> float:
    if not 0 <= places <= 12:
        raise ValueError("round takes from 0 to 12 places")
    return in_units(value, _whole(places)) / math.pow(10, places)


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)


def _variance(values: Sequence[float]) -> float:
    centre = _mean(values)
    return _mean([(each - centre) ** 2 for each in values])


def _of_many(function: Callable[[Sequence[float]], Any]) -> Function:
    return Function(lambda *values: function(values), 2, MOST_ARGUMENTS, 30)


def _of_counts(function: Callable[..., int], least: int, most: int) -> Function:
    return Function(lambda *values: function(*map(_whole, values)), least, most, 15 * most + 30)


def _on_numpy(function: Callable[..., Any], least: int = 1, most: int = 1) -> Function:
    def call(*values: float) -> Any:
        with np.errstate(divide="raise", invalid="raise", over="raise"):
            return function(*values)

    return Function(call, least, most, 150 if most == 1 else 500)


FUNCTIONS: dict[str, Function] = {
    "abs": Function(abs),
    "sqrt": Function(math.sqrt),
    "exp": Function(math.exp),
    "ln": Function(math.log),
    "log2": Function(math.log2),
    "log10": Function(math.log10),
    "sin": Function(math.sin),
    "cos": Function(math.cos),
    "tan": Function(math.tan),
    "floor": Function(math.floor),
    "ceil": Function(math.ceil),
    "round": Function(_round, 1, 2, 15),
    "normal_cdf": Function(lambda z: math.erfc(-z / math.sqrt(2)) / 2),
    "min": _of_many(min),
    "max": _of_many(max),
    "sum": _of_many(sum),
    "mean": _of_many(_mean),
    "variance": _of_many(_variance),
    "std": _of_many(lambda values: math.sqrt(_variance(values))),
    "gini": _of_many(impurity.gini),
    "entropy": _of_many(impurity.entropy),
    "sigmoid": _on_numpy(activations.sigmoid),
    "tanh": _on_numpy(activations.tanh),
    "relu": _on_numpy(activations.relu),
    "softplus": _on_numpy(activations.softplus),
    "leaky_relu": _on_numpy(lambda z, leak: ann_core.leaky_relu(leak).function(z), 2, 2),
    "softmax": _on_numpy(lambda *logits: activations.softmax(logits)[0], 2, MOST_ARGUMENTS),
    "binary_cross_entropy": _on_numpy(lambda p, y: ann_core.binary_cross_entropy([p], [y]), 2, 2),
    "revised_probability": _on_numpy(logistic.revised_probability, 2, 2),
    "update": Function(ann_core.update, 3, 3, 30),
    "output_size": _of_counts(ann_core.output_size, 2, 4),
    "count_updates": _of_counts(ann_core.count_updates, 3, 3),
    "count_parameters": _of_counts(lambda *n: ann_core.count_parameters(n), 2, MOST_ARGUMENTS),
}
