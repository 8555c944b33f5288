"""The gradient that is left at the start of a chain of one-unit layers.

Tier 1 gives one weight and one slope for all the layers. Tier 2 gives the units' output, from which
the slope must be found. In tier 3 every layer has its own weight, of either sign, and output.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.depth import compound, gradient_at_input, layer_factor, layer_factors
from ann_core.slopes import slope_from_output
from question_gen.families.backprop.wording import SLOPES, slope_of, slope_working
from question_gen.families.shared_mistakes import VALUE_AS_SLOPE, WRONG_DERIVATIVE
from question_gen.family import Family, mistake
from question_gen.numbers import equals, number, operand, pick
from question_gen.topics import Topic
from question_gen.wording import table


def _miscounted(by: int) -> Callable[..., list[float]]:
    """Only layers that are all alike get counted, and so miscounted."""

    def instead(
        factors: Callable[..., list[float]], weights: Sequence[float], slopes: Sequence[float]
    ) -> list[float]:
        right = factors(weights, slopes)
        return right[:1] * (len(right) + by) if _alike(weights, slopes) else right

    return instead


def _alike(*columns: Sequence[float]) -> bool:
    return all(len(set(column)) <= 1 for column in columns)


@dataclass(frozen=True)
class VanishingGradient(Family):
    gradient: float
    """∂L/∂a at the last layer's output."""
    weights: tuple[float, ...]
    slopes: tuple[float, ...] = ()
    outputs: tuple[float, ...] = ()
    """Given in place of the slopes, which then follow from the activation."""
    activation: Literal["sigmoid", "tanh"] = "sigmoid"

    id = "vanishing-gradient"
    topic = Topic.BACKPROP
    place = 50
    mistakes = (
        mistake(
            "add-for-multiply",
            compound,
            lambda _, factors: sum(factors),
            "The layers' factors are added, when the chain rule multiplies them, "
            "so together they come to {wrong} instead of {right}.",
        ),
        mistake(
            "off-by-one",
            layer_factors,
            _miscounted(-1),
            "One layer too few is counted, so the factors are {wrong} instead of {right}.",
        ).or_else(
            _miscounted(1),
            "One layer too many is counted, so the factors are {wrong} instead of {right}.",
        ),
        mistake(
            "omit-downstream-weight",
            layer_factor,
            lambda factor, weight, slope: factor(1, slope),
            "The weights are left out, so a layer's factor is {wrong} instead of {right}.",
        ),
        mistake(
            "omit-activation-derivative",
            layer_factor,
            lambda factor, weight, slope: factor(weight, 1),
            "The activation's slopes are left out, so a layer's factor is {wrong} instead of "
            "{right}.",
        ),
        VALUE_AS_SLOPE,
        WRONG_DERIVATIVE,
        mistake(
            "omit-upstream",
            gradient_at_input,
            lambda back, upstream, *layers: back(1, *layers),
            "The product of the factors, {wrong}, is reported. It must still multiply the "
            "gradient that came in, {gradient}.",
        ),
        mistake(
            "assume-steepest-slope",
            slope_from_output,
            lambda slope, output, g: slope(g.function(0), g),
            "The activation's steepest slope, {wrong}, is used. That holds only at $z = 0$, "
            "and here the slope is {right}.",
        ),
        mistake(
            "last-layer-only",
            compound,
            lambda _, factors: factors[-1],
            "The gradient is taken back through the last layer only, "
            "so it is multiplied by {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        def weight_for(slope: float) -> float:
            """Most layers shrink the gradient, and some swell it."""
            return pick(rng, 0.45 / slope, 1.3 / slope)

        gradient = rng.choice([-1, 1]) * pick(rng, *rng.choice([(0.2, 1), (1, 5)]), decimals=2)
        depth = rng.randint(3, 4 if tier == 3 else 6)
        if tier == 1:
            slope = pick(rng, 0.15, 0.95, 2)
            return cls(gradient, (weight_for(slope),) * depth, slopes=(slope,) * depth)
        activation: Literal["sigmoid", "tanh"] = rng.choice(("sigmoid", "tanh"))
        outputs = [pick(rng, 0.2, 0.8) for _ in range(depth if tier == 3 else 1)]
        weights = [weight_for(slope_of(activation, each)) for each in outputs]
        if tier == 2:
            return cls(gradient, (*weights,) * depth, (), (*outputs,) * depth, activation)
        signed = tuple(each * rng.choice([1, 1, -1]) for each in weights)
        return cls(gradient, signed, (), tuple(outputs), activation)

    def faults(self) -> Iterator[str]:
        if sorted(map(len, (self.slopes, self.outputs))) != [0, len(self.weights)]:
            yield f"Give either slopes or outputs, one for each of {len(self.weights)} weights."
        lowest = 0 if self.activation == "sigmoid" else -1
        if not all(lowest < each < 1 for each in self.outputs):
            yield f"Give outputs between {lowest} and 1, the range of the {self.activation}."

    def compute(self) -> float:
        slopes = self.slopes or [slope_of(self.activation, each) for each in self.outputs]
        return gradient_at_input(self.gradient, self.weights, slopes)

    def decimals(self) -> int:
        return 3

    def plausible(self, value: float) -> bool:
        return 0.004 < abs(value) < 100

    def stem(self) -> str:
        symbol, known = ("g′(z)", self.slopes) if self.slopes else ("a", self.outputs)
        word = "slope" if self.slopes else "output"
        activation = "" if self.slopes else f", where $g$ is the {self.activation}"
        layers = (
            f" Every layer has weight $w = {number(self.weights[0])}$, and on this example every "
            f"unit has {word} ${symbol} = {number(known[0])}$. "
        )
        if not _alike(self.weights, known):
            rows = zip(range(1, len(known) + 1), self.weights, known, strict=True)
            layers = table(["Layer", "Weight $w$", f"{word.capitalize()} ${symbol}$"], rows)
        return (
            f"An input $x$ goes through a chain of {len(self.weights)} layers, each of one unit. A "
            "unit multiplies the value before it by its weight and adds a bias to get $z$, then "
            f"outputs $a = g(z)${activation}.{layers}At the last layer's output, the gradient is "
            f"$∂L/∂a = {number(self.gradient)}$. What is the gradient at the input, $∂L/∂x$?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        slopes = self.slopes or [float(each) for each in run.results(slope_from_output)]
        factors = run[layer_factors]
        alike = _alike(self.weights, self.slopes, self.outputs)
        lines = []
        if self.outputs:
            rule = f"The slope of the {self.activation} is ${SLOPES[self.activation]}$"
            lines.append(
                f"{slope_working(self.activation, self.outputs[0])[0]} in every layer."
                if alike
                else f"{rule}, which gives {', '.join(map(number, slopes))}, layer by layer."
            )
        each = [
            f"${number(weight)} × {operand(slope)} {equals(factor)}$"
            for weight, slope, factor in zip(self.weights, slopes, factors, strict=True)
        ]
        product = " × ".join(map(operand, factors))
        if alike:
            each, product = each[:1], f"{operand(factors[0])}^{{{len(factors)}}}"
        return [
            *lines,
            f"A layer multiplies the gradient by its weight times its slope: {', '.join(each)}.",
            f"The layers' factors multiply: ${product} {equals(run[compound])}$.",
            # The rounded product, once scaled, can be out in the answer's last decimal.
            f"Scale the gradient that came in: $∂L/∂x = {number(self.gradient)} × "
            f"{product} {equals(run.result)}$.",
        ]
