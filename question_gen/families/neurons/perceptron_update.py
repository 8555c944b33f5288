"""A weight, or z, after training by the perceptron rule.

Tier 1 has one point, which is misclassified. Tier 2 has two or three in turn, and some may need no
update. Tier 3 trains on two and asks for z at a new point, which needs every weight and the bias.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run, record
from ann_core.arrays import array
from ann_core.layers import add_bias
from ann_core.perceptron import (
    Perceptron,
    classify,
    correction,
    move_bias,
    move_weights,
    train_perceptron,
)
from question_gen.families.faults import rate_faults
from question_gen.families.matrices import Matrix
from question_gen.families.working import weighed
from question_gen.family import Family, mistake
from question_gen.numbers import added, equals, number, operand, pick, products, vector
from question_gen.topics import Topic
from question_gen.wording import table

RATES = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1.5, 2.0)
SIGNED = {1: "+1", -1: "−1"}


def _point(rng: Random) -> tuple[float, ...]:
    """Inputs are often under 1 in size, so that leaving one out can err either way."""
    return tuple(pick(rng, -reach, reach) for reach in rng.choices([1, 3, 4], k=2))


@dataclass(frozen=True)
class PerceptronUpdate(Family):
    weights: tuple[float, ...]
    bias: float
    points: Matrix
    labels: tuple[int, ...]
    learning_rate: float
    asked: int = 1
    """Which weight is wanted, counting from 1."""
    new_point: tuple[float, ...] = ()
    """If given, z at this point is wanted instead."""

    id = "perceptron-update"
    topic = Topic.NEURONS
    place = 50
    mistakes = (
        mistake(
            "ascend-gradient",
            correction,
            lambda correct, *given: -correct(*given),
            "The update is subtracted, which makes the prediction worse: "
            "the factor $ηy$ is {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "omit-learning-rate",
            correction,
            lambda correct, prediction, label, rate: correct(prediction, label, 1),
            "The learning rate is left out, so the factor $ηy$ is {wrong} instead of {right}.",
        ),
        mistake(
            "omit-input-factor",
            move_weights,
            lambda move, weights, size, inputs: move(weights, size, 1),
            "Each weight moves by $ηy$ without the factor $x$, so the weights become {wrong} "
            "instead of {right}.",
        ),
        mistake(
            "update-when-correct",
            correction,
            lambda correct, prediction, label, rate: correct(-label, label, rate),
            "A point that is classified rightly should change nothing, "
            "but is given an update with the factor {wrong}.",
            stacks=True,
        ),
        mistake(
            "label-coding-swap",
            correction,
            lambda correct, *given: 2 * correct(*given),
            "Other courses update by $η(y − ŷ)x$, usually with labels of 0 and 1. With these "
            "labels that doubles the step: the factor on $x$ is {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "rate-times-weight",
            move_weights,
            lambda move, weights, size, inputs: move(weights, size, weights),
            "The factor $ηy$ multiplies each weight, not its input, so the weights become {wrong} "
            "instead of {right}.",
        ),
        mistake(
            "extra-zero",
            correction,
            lambda correct, prediction, label, rate: correct(prediction, label, rate / 10),
            "An extra zero makes the factor $ηy$ ten times too small: {wrong} instead of {right}.",
        ),
        mistake(
            "omit-bias-update",
            move_bias,
            lambda _, bias, size: bias,
            "The bias is trained too, but is left at {wrong} instead of moving to {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        count = (1, rng.randint(2, 3), 2)[tier - 1]
        while True:
            weights, bias = (pick(rng, -2, 2, 2), pick(rng, -2, 2, 2)), pick(rng, -1.5, 1.5)
            points, rate = tuple(_point(rng) for _ in range(count)), rng.choice(RATES)
            labels = tuple(rng.choices([1, -1], k=count))
            drawn = cls(
                weights,
                bias,
                points,
                labels,
                rate,
                asked=rng.randint(1, 2) if tier < 3 else 1,
                new_point=_point(rng) if tier == 3 else (),
            )
            # No point is on the boundary. The last updates, or a hint would hold the answer.
            run = record(drawn.compute)
            if min(map(abs, run.results(add_bias))) > 0.001 and run[correction]:
                return drawn

    def faults(self) -> Iterator[str]:
        size = len(self.weights)
        if {len(point) for point in self.points} != {size} or len(self.new_point) not in (0, size):
            yield "Give one or more points, each with one input for each weight."
        if len(self.labels) != len(self.points) or not set(self.labels) <= set(SIGNED):
            yield f"labels is {list(self.labels)}. Give 1 or −1 for each point."
        yield from rate_faults(self.learning_rate)
        if not 1 <= self.asked <= size:
            yield f"asked is {self.asked}. Give the number of a weight, from 1 to {size}."

    def compute(self) -> float:
        start = Perceptron(array(self.weights), self.bias)
        trained = train_perceptron(start, self.points, self.labels, self.learning_rate)
        if self.new_point:
            return trained.z(self.new_point)
        return float(trained.weights[self.asked - 1])

    def stem(self) -> str:
        if len(self.points) == 1:
            shown = (
                f"It is shown one point, $x = {vector(self.points[0])}$, "
                f"with label $y = {SIGNED[self.labels[0]]}$. "
            )
        else:
            rows = (
                (n + 1, vector(point), SIGNED[self.labels[n]])
                for n, point in enumerate(self.points)
            )
            shown = "It sees these points once each, in order, making any update before the next."
            shown += table(["Point", "Inputs $x$", "Label $y$"], rows)
        wanted = f"the weight $w_{{{self.asked}}}$"
        if self.new_point:
            wanted = f"$z$ at the new point $x = {vector(self.new_point)}$"
        symbols = ", ".join(f"w_{{{n + 1}}}" for n in range(len(self.weights)))
        return (
            f"A perceptron has weights $w = ({symbols}) = {vector(self.weights)}$ and bias "
            f"$b = {number(self.bias)}$. It predicts $+1$ if $z = w · x + b ≥ 0$, and $−1$ "
            "otherwise. After a wrong prediction, and only then, it adds $ηyx$ to $w$ and $ηy$ "
            f"to $b$, with learning rate $η = {number(self.learning_rate)}$. "
            f"{shown}Afterwards, what is {wanted}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        weights = [self.weights, *run.results(move_weights)]
        biases = [self.bias, *run.results(move_bias)]
        zs, predictions = run.results(add_bias), run.results(classify)
        sizes = run.results(correction)
        lines = []
        for n, point in enumerate(self.points):
            label = f"Point {n + 1}: " if len(self.points) > 1 else "Classify the point: "
            verdict = f"wrong, so $ηy {equals(sizes[n])}$" if sizes[n] else "right: nothing changes"
            lines.append(
                f"{label}$z = {weighed(weights[n], point, biases[n])} {equals(float(zs[n]))}$. "
                f"The prediction, ${SIGNED[predictions[n]]}$, is {verdict}."
            )
            # The update that gives the answer is kept for the last line, which is no hint.
            if sizes[n] and (self.new_point or n < len(self.points) - 1):
                lines.append(
                    f"Update: $w = {vector(weights[n])} + {operand(sizes[n])} × {vector(point)} = "
                    f"{vector(weights[n + 1])}$ and "
                    f"$b = {added([biases[n], sizes[n]])} {equals(biases[n + 1])}$."
                )
        if self.new_point:
            last = f"At the new point, $z = {weighed(weights[-1], self.new_point, biases[-1])}"
        elif sizes[-1]:
            before, x = weights[-2][self.asked - 1], self.points[-1][self.asked - 1]
            last = f"Update: $w_{{{self.asked}}} = {number(before)} + {products(sizes[-1:], [x])}"
        else:
            last = f"So the weight stays at $w_{{{self.asked}}}"
        return [*lines, f"{last} {equals(run.result)}$."]
