"""The spread of a layer's starting weights under Xavier or He initialisation, or that of its z.

Tier 1 asks for the weights' variance, their standard deviation or the limit of a uniform draw.
Tier 2 adds a gain. Tier 3 follows the weights through to the spread of a unit's weighted sum.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.initialisation import (
    HE,
    SCHEMES,
    XAVIER,
    Measure,
    fans,
    spread,
    sum_variance,
    term_variance,
    weight_spread,
    weight_variance,
    with_gain,
    z_spread,
)
from question_gen.family import Family, mistake
from question_gen.numbers import equals, number, pick
from question_gen.topics import Topic
from question_gen.wording import counted

SCHEME_NAMES = {"xavier": "Xavier", "he": "He"}
MEASURES = {"variance": "variance", "deviation": "standard deviation", "limit": "limit $a$"}


def _confusing(one: Measure, other: Measure) -> Callable[..., float]:
    """Each of two measures of spread, given where the other is asked for."""
    swapped = {one: other, other: one}
    return lambda express, variance, measure: express(variance, swapped.get(measure, measure))


@dataclass(frozen=True)
class InitScale(Family):
    fan_in: int
    fan_out: int
    scheme: Literal["xavier", "he"]
    measure: Measure = "deviation"
    gain: float = 1.0
    input_deviation: float | None = None
    """If it is given, the spread of z is asked for, and not that of the weights."""

    id = "init-scale"
    topic = Topic.NETWORKS
    place = 60
    mistakes = (
        mistake(
            "variance-std-swap",
            spread,
            _confusing("variance", "deviation"),
            "The variance and its square root, the standard deviation, are confused, "
            "which gives {wrong} instead of {right}.",
        ),
        mistake(
            "fan-swap",
            fans,
            lambda count, inputs, units: count(units, inputs),
            "The layer's inputs and units are swapped, "
            "so the fan-in and fan-out are {wrong} instead of {right}.",
        ),
        mistake(
            "wrong-init-scheme",
            weight_variance,
            lambda find, fan_in, fan_out, scheme: find(
                fan_in, fan_out, HE if scheme is XAVIER else XAVIER
            ),
            "The He and Xavier formulas are confused, "
            "so each weight's variance is {wrong} instead of {right}.",
        ),
        mistake(
            "uniform-normal-swap",
            spread,
            _confusing("deviation", "limit"),
            r"The standard deviation is confused with the limit of a uniform draw, which is "
            r"$\sqrt{3}$ times as large. That gives {wrong} instead of {right}.",
        ),
        mistake(
            "add-stds",
            sum_variance,
            lambda add, variance, terms: add(variance, terms) * terms,
            "The standard deviations of the terms are added, when it is their variances that add. "
            "That makes the variance of $z$ {wrong} instead of {right}.",
        ),
        mistake(
            "omit-gain",
            with_gain,
            lambda scale, variance, gain: scale(variance, 1),
            "The gain is left out, so the variance stays at {wrong} when it should become {right}.",
        ),
        mistake(
            "gain-not-squared",
            with_gain,
            lambda scale, variance, gain: scale(variance, gain**0.5),
            "The variance is multiplied by the gain and not by its square, "
            "so it is {wrong} instead of {right}.",
        ),
        mistake(
            "skip-square",
            term_variance,
            lambda term, variance, deviation: term(variance, deviation**0.5),
            "The inputs' standard deviation is used as their variance, without being squared, "
            "so each term's variance is {wrong} instead of {right}.",
        ),
        mistake(
            "one-path-only",
            sum_variance,
            lambda add, variance, terms: add(variance, 1),
            "Only one input's term is counted, so the variance of $z$ is {wrong} instead of "
            "{right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        # Evenly over the orders of magnitude, so that an option's size says little.
        fan_in = round(3 * (12 if tier == 3 else 60) ** rng.random())
        fan_out = fan_in
        while fan_out == fan_in:
            fan_out = max(2, round(fan_in * 6 ** rng.uniform(-1, 1)))
        measures: list[Measure] = ["variance", "deviation", "limit"]
        return cls(
            fan_in,
            fan_out,
            scheme=rng.choice(["xavier", "he"]),
            measure=rng.choice(measures[:2] if tier == 3 else measures),
            gain=pick(rng, 0.3, rng.choice([1, 2.5])) if tier == 2 else 1.0,
            input_deviation=pick(rng, 0.3, rng.choice([1, 3]), 2) if tier == 3 else None,
        )

    def faults(self) -> Iterator[str]:
        if min(self.fan_in, self.fan_out) < 1:
            yield "Give a fan_in and a fan_out of at least 1."
        if self.gain <= 0:
            yield f"gain is {self.gain}. Give one above 0."
        if self.input_deviation is not None:
            if self.input_deviation <= 0:
                yield f"input_deviation is {self.input_deviation}. Give one above 0."
            if self.gain != 1 or self.measure == "limit":
                yield "With input_deviation, give no gain, and ask for the variance or deviation."

    def compute(self) -> float:
        layer = self.fan_in, self.fan_out, SCHEMES[self.scheme], self.measure
        if self.input_deviation:
            return z_spread(*layer, self.input_deviation)
        return weight_spread(*layer, self.gain)

    def decimals(self) -> int:
        return 2 if self.input_deviation else 3

    def plausible(self, value: float) -> bool:
        """A spread that rounds to nearly nothing is no spread."""
        return value > 2 / 10.0 ** self.decimals()

    def stem(self) -> str:
        layer = (
            "Xavier initialisation gives weights of mean 0 and variance 2 / (fan-in + fan-out). "
            "He initialisation gives mean 0 and variance 2 / fan-in. "
            f"A dense layer has {counted(self.fan_in, 'input')} and "
            f"{counted(self.fan_out, 'unit')}, and uses {SCHEME_NAMES[self.scheme]} initialisation"
        )
        if self.input_deviation:
            return (
                f"{layer}, with biases of 0. Its inputs have mean 0 and standard deviation "
                f"{number(self.input_deviation)}, and all inputs and weights are independent. "
                f"Before any training, what is the {MEASURES[self.measure]} of a unit's "
                "$z = w · x$, taking both the weights and the inputs as random?"
            )
        if self.gain != 1:
            layer += f", with a gain: every weight drawn is multiplied by {number(self.gain)}"
        if self.measure == "limit":
            return (
                f"{layer}. The resulting weights are uniform from $−a$ to $a$, "
                "a distribution whose variance is $a^2 / 3$. What is $a$?"
            )
        return f"{layer}. What is the {MEASURES[self.measure]} of the resulting weights?"

    def solution(self, run: Run[float]) -> list[str]:
        variance = run[weight_variance]
        fan = f"({self.fan_in} + {self.fan_out})" if self.scheme == "xavier" else self.fan_in
        lines = [
            f"The fan-in is the number of inputs, {number(self.fan_in)}, and the fan-out is the "
            f"number of units, {number(self.fan_out)}.",
            f"{SCHEME_NAMES[self.scheme]} initialisation gives each weight a variance of "
            f"$2 / {fan} {equals(variance)}$.",
        ]
        if self.input_deviation:
            term = run[term_variance]
            lines += [
                f"Each term $wx$ has variance ${number(variance)} × "
                f"{number(self.input_deviation)}^2 {equals(term)}$.",
                "The variances of independent terms add, so $z$ has variance "
                f"${self.fan_in} × {number(term)} {equals(run[sum_variance])}$.",
            ]
            variance = run[sum_variance]
        elif self.gain != 1:
            lines.append(
                "The gain multiplies the variance by its square: "
                f"${number(variance)} × {number(self.gain)}^2 {equals(run[with_gain])}$."
            )
            variance = run[with_gain]
        if self.measure == "variance":
            return lines
        under = f"3 × {number(variance)}" if self.measure == "limit" else number(variance)
        return [
            *lines,
            rf"The {MEASURES[self.measure]} is $\sqrt{{{under}}} {equals(run.result)}$.",
        ]
