"""The slope of an activation.

Tier 1 gives the output of a sigmoid or a tanh. Tier 2 gives z, so the output must be found first.
Both pass a gradient back through the slope: options that rest on one number can be learnt by heart.
Tier 3 gives an input, a weight and a bias, asks for ∂a/∂x by the chain rule, and adds leaky ReLU.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, Self

import numpy as np

from ann_core import ACTIVATIONS, TANH, Activation, Run
from ann_core.activations import leaky_relu
from ann_core.arithmetic import complement, square
from ann_core.arrays import Array, array
from ann_core.layers import activate, add_bias
from ann_core.slopes import input_slopes, slope_at, slope_from_output, through_slope
from question_gen.families.shared_mistakes import (
    DROP_BIAS,
    OMIT_DOWNSTREAM_WEIGHT,
    SKIP_SQUARE,
    SWAPPED,
    VALUE_AS_SLOPE,
    WRONG_DERIVATIVE,
)
from question_gen.families.working import activated, weighed
from question_gen.family import Family, mistake
from question_gen.numbers import equals, number, operand, pick, products
from question_gen.topics import Topic
from question_gen.wording import FORMULAS, NAMES

SLOPES = {"sigmoid": "a × (1 − a)", "tanh": "1 − a^2"}
LEAKS = (0.05, 0.1, 0.15, 0.2, 0.25, 0.3)


def _always_on(slope: Callable[..., Array], output: Array, activation: Activation) -> Array:
    return slope(output, activation) if activation in SWAPPED else np.ones_like(output)


@dataclass(frozen=True)
class ActivationDerivative(Family):
    """Exactly one of `output`, `z` and `input` is given. `weight` and `bias` go with `input`."""

    activation: Literal["sigmoid", "tanh", "relu"]
    output: float | None = None
    z: float | None = None
    input: float | None = None
    weight: float = 1.0
    bias: float = 0.0
    leak: float = 0.0
    """The slope of a ReLU below 0."""
    upstream: float = 1.0
    """∂L/∂a. If it is not 1, ∂L/∂z is asked for in place of the slope."""

    id = "activation-derivative"
    topic = Topic.NEURONS
    place = 20
    mistakes = (
        VALUE_AS_SLOPE,
        mistake(
            "z-for-activation",
            activate,
            lambda _, z, activation: z,
            "The formula for the slope needs the output $a$, which is {right}, "
            "but is given $z$, which is {wrong}.",
        ),
        mistake(
            "double-activation",
            slope_from_output,
            lambda slope, output, g: slope(g.function(output), g),
            "The output $a$ is treated as if it were $z$ and put through the activation again, "
            "so the slope is {wrong} instead of {right}.",
            stacks=True,
        ),
        WRONG_DERIVATIVE,
        mistake(
            "relu-gate-ignored",
            slope_from_output,
            _always_on,
            "The slope is taken as {wrong}, which holds only where $z$ is positive. "
            "Here it is {right}.",
        ),
        mistake(
            "plus-in-slope",
            complement,
            lambda complement, value: complement(-value),
            "The slope is recalled with $1 +$ in place of $1 −$, so that part of it is {wrong} "
            "instead of {right}.",
        ),
        SKIP_SQUARE,
        mistake(
            "complement-swap",
            complement,
            lambda _, value: value,
            "The subtraction from 1 is forgotten, so the slope is worked from {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "square-after-sum",
            slope_from_output,
            lambda slope, a, g: square(complement(a)) if g is TANH else slope(a, g),
            "The square is taken last, as $(1 − a)^2$, when it belongs to $a$ alone, "
            "giving {wrong} instead of {right}.",
        ),
        mistake(
            "blend-derivatives",
            slope_from_output,
            lambda slope, a, g: a * slope(a, TANH) if g in SWAPPED else slope(a, g),
            "The sigmoid's $a(1 − a)$ and tanh's $1 − a^2$ are run together as $a(1 − a^2)$, "
            "giving {wrong} instead of {right}.",
        ),
        mistake(
            "double-for-square",
            square,
            lambda _, output: 2 * output,
            "The output is doubled, not squared, so the formula uses {wrong} instead of {right}.",
        ),
        replace(
            OMIT_DOWNSTREAM_WEIGHT,
            why_not="The chain rule stops at $z$ and leaves out $∂z/∂x = w$, "
            "giving {wrong} instead of {right}.",
        ),
        mistake(
            "own-operand",
            input_slopes,
            lambda slopes, inputs, weights, *rest: slopes(weights, inputs, *rest),
            "The slope is multiplied by the input, although $∂z/∂x$ is the weight, "
            "giving {wrong} instead of {right}.",
        ),
        DROP_BIAS,
        mistake(
            "omit-upstream",
            through_slope,
            lambda through, slope, upstream: through(slope, 1),
            "The slope alone, {wrong}, is reported. Multiplied by $∂L/∂a$, it gives {right}.",
            rare=True,
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        name: Literal["sigmoid", "tanh"] = rng.choice(["sigmoid", "tanh"])
        upstream = rng.choice([-1, 1]) * pick(rng, 0.3, 4, 2)
        if tier == 1:
            return cls(
                name,
                output=pick(rng, 0.05 if name == "sigmoid" else -0.6, 0.95, 3),
                upstream=upstream,
            )
        if tier == 2:
            reach = 2.5 if name == "sigmoid" else 1.8
            return cls(name, z=pick(rng, -reach, reach, 2), upstream=upstream)
        x, w, b = pick(rng, -2, 2), pick(rng, -2, 2, 2), pick(rng, -1.5, 1.5)
        # Above 0 a ReLU's slope is 1 and the answer is just the weight, which tests little.
        if w * x + b < -0.05 and rng.random() < 0.5:
            return cls("relu", input=x, weight=w, bias=b, leak=rng.choice(LEAKS))
        return cls(name, input=x, weight=w, bias=b)

    def faults(self) -> Iterator[str]:
        if [self.output, self.z, self.input].count(None) != 2:
            yield "Give exactly one of output, z and input."
        if self.input is None and (self.weight, self.bias) != (1, 0):
            yield "A weight and a bias need an input. Give one, or leave them out."
        if not self.upstream or (self.input is not None and self.upstream != 1):
            yield "Give an upstream other than 0, with output or z, and not with input."
        if not 0 <= self.leak < 1 or (self.leak and self.activation != "relu"):
            yield f"leak is {self.leak}. Give one from 0 to below 1, and only for relu."
        lowest = {"sigmoid": 0, "tanh": -1}.get(self.activation)
        if self.output is not None and (lowest is None or not lowest < self.output < 1):
            yield "Give an output between 0 and 1 for sigmoid, or −1 and 1 for tanh. Or give z."
        z = self.z if self.input is None else round(self.weight * self.input + self.bias, 12)
        if self.activation == "relu" and z == 0:
            yield "A ReLU has a corner at z = 0, and no slope. Move z to either side."

    def compute(self) -> float:
        g = leaky_relu(self.leak) if self.activation == "relu" else ACTIVATIONS[self.activation]
        if self.input is not None:
            return float(input_slopes([self.input], [self.weight], self.bias, g)[0])
        if self.z is not None:
            return float(through_slope(slope_at(self.z, g), self.upstream))
        assert self.output is not None
        return float(through_slope(slope_from_output(array(self.output), g), self.upstream))

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        # Every one of these activations rises, so only a factor can make the answer negative.
        return 0.01 < (value / self.upstream if self.input is None else abs(value)) < 2

    def stem(self) -> str:
        name, formula = NAMES[self.activation], FORMULAS[self.activation]
        if self.leak:
            name, formula = "leaky ReLU", rf"\max({number(self.leak)}z, z)"
        applies = f"the {name} activation, $a = {formula}$"
        if self.input is not None:
            return (
                f"A neuron with weight $w = {number(self.weight)}$ and bias "
                f"$b = {number(self.bias)}$ computes $z = wx + b$ and applies {applies}. "
                f"What is the derivative $∂a/∂x$ at the input $x = {number(self.input)}$?"
            )
        wanted = "What is the slope $da/dz$"
        if self.upstream != 1:
            wanted = f"The loss $L$ has gradient $∂L/∂a = {number(self.upstream)}$. What is $∂L/∂z$"
        if self.output is not None:
            return (
                f"A neuron applies {applies}. Its output is $a = {number(self.output)}$. "
                f"{wanted} at that point?"
            )
        assert self.z is not None
        return f"A neuron applies {applies}. {wanted} at $z = {number(self.z)}$?"

    def solution(self, run: Run[float]) -> list[str]:
        slope = run[slope_from_output].item()
        if self.input is None:
            lines = self._slope_working(run, self.z, slope)
            if self.upstream != 1:
                chained = f"{products([slope], [self.upstream])} {equals(run.result)}"
                lines.append(f"By the chain rule, multiply by $∂L/∂a$: ${chained}$.")
            return lines
        z = run[add_bias].item()
        return [
            f"Find $z = {weighed([self.weight], [self.input], self.bias)} {equals(z)}$.",
            *self._slope_working(run, z, slope),
            "By the chain rule, multiply by $∂z/∂x = w$: "
            f"${products([slope], [self.weight])} {equals(run.result)}$.",
        ]

    def _slope_working(self, run: Run[float], z: float | None, slope: float) -> list[str]:
        if self.activation == "relu":
            return [
                f"The activation has slope 1 above 0, and slope {number(self.leak)} below it.",
                f"Here $z$ is {'above' if slope == 1 else 'below'} 0, so $da/dz {equals(slope)}$.",
            ]
        name, rule = NAMES[self.activation], SLOPES[self.activation]
        lines = [f"The {name} activation's slope follows from its output: $da/dz = {rule}$."]
        a = run[activate].item() if self.output is None else self.output
        if z is not None:
            lines.append(f"Find the output: $a = {activated(self.activation, z)} {equals(a)}$.")
        return [*lines, f"Put it in: $da/dz = {rule.replace('a', operand(a))} {equals(slope)}$."]
