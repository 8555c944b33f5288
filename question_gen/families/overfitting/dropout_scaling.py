"""The weighted sum that a neuron receives from a layer with dropout.

Tier 1 is a training step of inverted dropout. Tier 2 may be at test time, when the mask is not
used. Tier 3 starts before the layer's ReLU, and may use classic dropout, which scales at test time.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ann_core import IDENTITY, RELU, Run, neuron
from ann_core.arrays import Array, array
from ann_core.dropout import apply_mask, dropout, keep_probability, rescale
from ann_core.layers import activate, weighted_sum
from question_gen.families.shared_mistakes import DROP_BIAS, IGNORE_WEIGHT_SIGNS
from question_gen.family import Family, mistake
from question_gen.numbers import added, equals, number, pick, products, vector
from question_gen.topics import Topic, Track

# Not 0.5, at which keeping and dropping are equally likely and a swap would not show.
DROP_PROBABILITIES = (0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.7)


def _scale_in_both_phases(
    drop: Callable[..., Array], values: Array, mask: Array, p: float, training: bool, inverted: bool
) -> Array:
    passed_on = drop(values, mask, p, training, inverted)
    return passed_on if training == inverted else rescale(passed_on, keep_probability(p), inverted)


@dataclass(frozen=True)
class DropoutScaling(Family):
    values: tuple[float, ...]
    """The layer's activations or, with `before_relu`, its weighted sums."""
    mask: tuple[int, ...]
    drop_probability: float
    weights: tuple[float, ...]
    bias: float
    training: bool = True
    inverted: bool = True
    before_relu: bool = False

    id = "dropout-scaling"
    topic = Topic.OVERFITTING
    place = 30
    tracks = (Track.FRM, Track.UNIVERSITY)
    mistakes = (
        mistake(
            "keep-drop-swap",
            keep_probability,
            lambda keep, p: 1 - keep(p),
            "The scaling uses the probability of being dropped, {wrong}, and not that of being "
            "kept, {right}. Some courses write $p$ for the second.",
        ),
        mistake(
            "skip-rescale",
            rescale,
            lambda rescale, values, keep, inverted: rescale(values, 1, inverted),
            "The activations are not scaled, so they are {wrong} instead of {right}.",
        ),
        mistake(
            "multiply-for-divide",
            rescale,
            lambda rescale, values, keep, inverted: rescale(values, keep, not inverted),
            "Multiplying and dividing are swapped in the scaling, so the activations are {wrong} "
            "instead of {right}.",
        ),
        mistake(
            "wrong-phase",
            dropout,
            lambda drop, values, mask, p, training, inverted: drop(
                values, mask, p, not training, inverted
            ),
            "Training and test time are confused, so the layer passes on {wrong} instead of "
            "{right}.",
        ).or_else(
            _scale_in_both_phases,
            "The scaling belongs to the other phase but is applied here too, so the layer passes "
            "on {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-mask",
            apply_mask,
            lambda apply, values, mask: values,
            "No unit is dropped, so before any scaling the activations are {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "invert-mask",
            apply_mask,
            lambda apply, values, mask: apply(values, ~mask),
            "The mask is read with 1 for drop and 0 for keep, so before any scaling the "
            "activations are {wrong} instead of {right}.",
        ),
        DROP_BIAS,
        mistake(
            "wrong-dropout-scheme",
            dropout,
            lambda drop, values, mask, p, training, inverted: drop(
                values, mask, p, training, not inverted
            ),
            "Inverted and classic dropout are confused. Both are taught, but they scale in "
            "different phases, so the layer passes on {wrong} instead of {right}.",
        ),
        replace(
            IGNORE_WEIGHT_SIGNS,
            why_not="Every weight is taken as positive, so the weighted activations add up to "
            "{wrong} instead of {right}.",
        ),
        mistake(
            "skip-hidden-activation",
            activate,
            lambda apply, z, activation: apply(z, IDENTITY),
            "The ReLU is skipped, so the activations are {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        units = tier + 2
        dropped = rng.randint(1, units - 2)
        values = [pick(rng, 0.2, 3, 2) for _ in range(units)]
        if tier == 3:
            values[rng.randrange(units)] *= -1
        return cls(
            values=tuple(values),
            mask=tuple(rng.sample([0] * dropped + [1] * (units - dropped), units)),
            drop_probability=rng.choice(DROP_PROBABILITIES),
            weights=tuple(pick(rng, -2, 2) for _ in range(units)),
            bias=pick(rng, -2, 2),
            training=tier == 1 or rng.random() < 0.55,
            inverted=tier < 3 or rng.random() < 0.4,
            before_relu=tier == 3,
        )

    def faults(self) -> Iterator[str]:
        if not len(self.values) == len(self.mask) == len(self.weights):
            yield "values, mask and weights differ in length. Give one of each for every unit."
        if not set(self.mask) <= {0, 1}:
            yield f"mask is {list(self.mask)}. Give 1 to keep a unit and 0 to drop it."
        if not 0 < self.drop_probability < 1:
            yield f"drop_probability is {self.drop_probability}. Give one between 0 and 1."

    def compute(self) -> float:
        values = activate(array(self.values), RELU) if self.before_relu else self.values
        passed_on = dropout(values, self.mask, self.drop_probability, self.training, self.inverted)
        return neuron(passed_on, self.weights, self.bias, IDENTITY)

    def stem(self) -> str:
        layer = f"A hidden layer has activations ${vector(self.values)}$, to which"
        if self.before_relu:
            layer = (
                f"A hidden layer has weighted sums ${vector(self.values)}$, biases included. "
                "They pass through a ReLU, and then"
            )
        scheme = (
            "inverted dropout: in training, the survivors are divided by $1 − p$"
            if self.inverted
            else "classic dropout: the only scaling is at test time, when activations are "
            "multiplied by $1 − p$"
        )
        mask = f"${vector(self.mask)}$, where 1 keeps a unit and 0 drops it"
        phase = (
            f"In this training step the mask is {mask}."
            if self.training
            else f"The mask in the last training step was {mask}. It is now test time."
        )
        return (
            f"{layer} dropout is applied with drop probability "
            f"$p = {number(self.drop_probability)}$. This is {scheme}. {phase} A neuron in the "
            f"next layer has weights ${vector(self.weights)}$ and bias ${number(self.bias)}$. "
            "What is its weighted sum $z$, with the bias added?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        lines = []
        if self.before_relu:
            lines.append(f"The ReLU sets negative sums to 0: ${vector(run.results(activate)[0])}$.")
        if self.training:
            lines.append(f"In training the mask applies, which leaves ${vector(run[apply_mask])}$.")
        else:
            lines.append("At test time no unit is dropped, so the mask plays no part.")
        if self.training == self.inverted:
            lines.append(
                f"{'Divide' if self.inverted else 'Multiply'} by "
                f"$1 − p = {number(run[keep_probability])}$, which gives ${vector(run[rescale])}$."
            )
        else:
            when = "in training" if self.inverted else "at test time"
            lines.append(f"Nothing is scaled now, because this scheme does its scaling {when}.")
        total = float(run[weighted_sum])
        return [
            *lines,
            f"Weigh the activations: ${products(self.weights, run[dropout])} {equals(total)}$.",
            f"Add the bias: $z = {added([total, self.bias])} {equals(run.result)}$.",
        ]
