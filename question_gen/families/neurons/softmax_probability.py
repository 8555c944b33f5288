"""The probability that softmax gives to one class.

Tier 1 has three logits. Tier 2 has four, and a temperature. In tier 3 the logits must first be
worked out from the last layer, and softmax is named without its formula.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.activations import exponentiate, normalising_sum, share_out, sigmoid, softmax
from ann_core.probabilities import apply_temperature, class_probabilities
from question_gen.families.neurons.output_layer import WithOutputLayer, draw_layer
from question_gen.families.shared_mistakes import DROP_BIAS, IGNORE_WEIGHT_SIGNS, SKIP_EXP
from question_gen.family import SETTINGS, mistake
from question_gen.numbers import added, equals, number, pick, vector
from question_gen.topics import Topic, Track
from question_gen.wording import CLASSES, EXAMPLES, class_faults, classifier, listed

TEMPERATURES = (0.4, 0.5, 0.8, 1.25, 2.0, 2.5, 4.0)
LARGEST_EXPONENT = 20


@dataclass(frozen=True)
class SoftmaxProbability(WithOutputLayer):
    logits: tuple[float, ...] = ()
    asked: str = "A"
    """The letter of the class whose probability is wanted."""
    temperature: float = 1.0

    id = "softmax-probability"
    topic = Topic.NEURONS
    place = 30
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        SKIP_EXP,
        mistake(
            "skip-normalise",
            share_out,
            lambda _, scores: scores,
            "Nothing is divided by the total, so the outputs are {wrong} instead of {right}.",
        ),
        mistake(
            "sigmoid-for-softmax",
            softmax,
            lambda _, z: sigmoid(z),
            "Each logit goes through a sigmoid by itself, so the classes do not compete: "
            "the outputs are {wrong} instead of {right}.",
        ),
        mistake(
            "omit-own-term",
            normalising_sum,
            lambda total, scores: total(scores) - scores,
            "Each class is left out of its own denominator, which gives odds. "
            "The denominators are {wrong}, when all should be {right}.",
        ),
        mistake(
            "flip-z-sign",
            apply_temperature,
            lambda cool, logits, temperature: -cool(logits, temperature),
            "The sigmoid has a minus sign in its exponent, but softmax has none. "
            "With it, the logits become {wrong} instead of {right}.",
            stacks=True,
        ),
        mistake(
            "multiply-for-divide",
            apply_temperature,
            lambda cool, logits, temperature: cool(logits, 1 / temperature),
            "The logits are multiplied by the temperature, so they become {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "ignore-temperature",
            apply_temperature,
            lambda cool, logits, temperature: cool(logits, 1),
            "The temperature is left out, so the logits stay at {wrong} instead of becoming "
            "{right}.",
        ),
        mistake(
            "one-plus-total",
            normalising_sum,
            lambda total, scores: 1 + total(scores),
            "The 1 in the sigmoid's denominator is carried over to softmax, "
            "so the denominator is {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-logit-signs",
            exponentiate,
            lambda exp, z: exp(abs(z)),
            "Every exponent is taken as positive, so the exponentials are {wrong} instead of "
            "{right}.",
        ),
        DROP_BIAS,
        IGNORE_WEIGHT_SIGNS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        classes = 4 if tier == 2 else 3
        asked, setting = rng.choice(CLASSES[:classes]), rng.choice(SETTINGS)
        while True:
            if tier == 3:
                drawn = cls(asked=asked, setting=setting, **draw_layer(rng))
            else:
                logits = tuple(pick(rng, -1.8, 2.5) for _ in range(classes))
                temperature = rng.choice(TEMPERATURES) if tier == 2 else 1.0
                drawn = cls(logits, asked, temperature, setting=setting)
            # Logits that add up to 0 would leave `skip-exp` dividing by binary noise.
            if abs(sum(drawn.z())) > 0.005:
                return drawn

    def z(self) -> tuple[float, ...]:
        return self.logits or tuple(self.layer_z().tolist())

    def faults(self) -> Iterator[str]:
        if faults := list(self.layer_faults("logits", bool(self.logits))):
            yield from faults
            return
        yield from class_faults("asked", self.asked, len(self.z()))
        if self.temperature <= 0:
            yield f"temperature is {self.temperature}. Give one above 0, such as 2."
        elif max(map(abs, self.z())) / self.temperature > LARGEST_EXPONENT:
            yield f"Keep each logit, divided by the temperature, within ±{LARGEST_EXPONENT}."

    def compute(self) -> float:
        return float(class_probabilities(self.z(), self.temperature)[CLASSES.index(self.asked)])

    def decimals(self) -> int:
        return 3

    def asks_probability(self) -> bool:
        return True

    def stem(self) -> str:
        if self.logits:
            given = (
                f"For one {EXAMPLES[self.setting]} it gives the logits "
                f"$z = {vector(self.logits)}$, in that order. "
            )
            cooled = "" if self.temperature == 1 else " / T"
            rule = rf"softmax, $p_i = e^{{z_i{cooled}}} / \sum_j e^{{z_j{cooled}}}$"
        else:
            given, rule = self.layer_stem("logit"), "softmax"
        if self.temperature != 1:
            rule += f", with temperature $T = {number(self.temperature)}$"
        return (
            f"{classifier(self.setting, len(self.z()))} {given}The logits go through {rule}. "
            f"What is the probability of class {self.asked}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        z, scores, [total] = run[apply_temperature], run[exponentiate], run[normalising_sum]
        lines = [] if self.logits else self.layer_working(run)
        if self.temperature != 1:
            lines.append(f"Divide each logit by the temperature, which gives ${vector(z)}$.")
        powers = [f"$e^{{{number(a)}}} {equals(b)}$" for a, b in zip(z, scores, strict=True)]
        own = scores[CLASSES.index(self.asked)]
        return [
            *lines,
            f"Exponentiate each logit: {listed(powers)}.",
            f"Add them all up: ${added(scores)} {equals(total)}$.",
            f"Take the share of class {self.asked}: "
            f"${number(own)} / {number(total)} {equals(run.result)}$.",
        ]
