"""The output of a network with one hidden layer.

Tier 1 has whole-number inputs, two ReLU units and a linear output, so it needs no calculator.
Tier 2 has three ReLU units and a sigmoid output. Tier 3 has two sigmoid or tanh units, whose
weights come as a matrix.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal, Self

from ann_core import ACTIVATIONS, Dense, Run, dense, forward, predict
from ann_core.layers import activate, add_bias, weighted_sum
from question_gen.families.matrices import LARGEST_SIDE, Matrix
from question_gen.families.networks import forward_mistakes as shared
from question_gen.families.shared_mistakes import IGNORE_WEIGHT_SIGNS, wrong_activation
from question_gen.families.working import activated, weighed
from question_gen.family import SETTINGS, Family, mistake
from question_gen.figures import Figure
from question_gen.figures.networks import weighted_network
from question_gen.numbers import equals, number, pick, vector
from question_gen.topics import Topic, Track
from question_gen.wording import FORMULAS, NAMES, matrix_table

STORIES = {
    "plain": "A network has inputs",
    "credit": "A bank's network rates a borrower from scaled financial ratios,",
    "clinical": "A hospital's network rates a patient from scaled blood results,",
}
OUTPUTS = {
    ("credit", "identity"): ", the borrower's raw risk score",
    ("credit", "sigmoid"): ", the probability of default",
    ("clinical", "identity"): ", the patient's raw risk score",
    ("clinical", "sigmoid"): ", the probability of readmission",
}


@dataclass(frozen=True)
class MlpForward(Family):
    inputs: tuple[float, ...]
    hidden_weights: Matrix
    hidden_biases: tuple[float, ...]
    output_weights: tuple[float, ...]
    output_bias: float
    hidden_activation: Literal["relu", "sigmoid", "tanh"] = "relu"
    output_activation: Literal["identity", "sigmoid"] = "identity"

    id = "mlp-forward"
    topic = Topic.NETWORKS
    place = 10
    tracks = (Track.FRM, Track.UNIVERSITY)
    mistakes = (
        shared.DROP_EVERY_BIAS,
        shared.DROP_OUTPUT_BIAS,
        shared.SKIP_HIDDEN_ACTIVATION,
        shared.SKIP_ACTIVATION,
        mistake(
            "transpose-weights",
            weighted_sum,
            lambda weigh, x, w: weigh(x, w.T if w.shape == w.T.shape else w),
            "Each hidden unit's weights are read down a column and not along its row, "
            "so the weighted sums are {wrong} instead of {right}.",
        ),
        wrong_activation(
            "The hidden units apply the NAME in place of the activation named, "
            "so they pass on {wrong} instead of {right}.",
            shared.in_hidden_layer,
        ),
        shared.DROP_HIDDEN_BIAS,
        shared.SUBTRACT_EVERY_BIAS,
        IGNORE_WEIGHT_SIGNS,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        units = range(3 if tier == 2 else 2)
        while True:
            givens = cls(
                inputs=tuple(
                    pick(rng, -4, 5, 0) if tier == 1 else pick(rng, -2, 2) for _ in range(2)
                ),
                hidden_weights=tuple((pick(rng, -1.2, 1.2), pick(rng, -1.2, 1.2)) for _ in units),
                hidden_biases=tuple(pick(rng, -1.5, 1.5) for _ in units),
                output_weights=tuple(pick(rng, -1.5, 1.5) for _ in units),
                output_bias=pick(rng, -1.5, 1.5),
                hidden_activation=rng.choice(["sigmoid", "tanh"]) if tier == 3 else "relu",
                output_activation=(
                    "sigmoid" if tier == 2 or (tier == 3 and rng.random() < 0.5) else "identity"
                ),
                setting=rng.choice(SETTINGS),
            )
            # With every ReLU off, the answer would not depend on the inputs at all.
            z = forward(givens.network[:1], givens.inputs)[0].z
            if abs(z).min() > 0.05 and (tier == 3 or z.max() > 0):
                return givens

    def faults(self) -> Iterator[str]:
        units = len(self.hidden_weights)
        if not 2 <= units <= LARGEST_SIDE or len(self.inputs) > LARGEST_SIDE:
            yield (
                f"Give at most {LARGEST_SIDE} inputs, and from 2 to {LARGEST_SIDE} rows of "
                "hidden_weights, one for each hidden unit."
            )
        if any(len(row) != len(self.inputs) for row in self.hidden_weights):
            yield f"Give each row of hidden_weights {len(self.inputs)} numbers, one for each input."
        if not len(self.hidden_biases) == len(self.output_weights) == units:
            yield f"Give {units} hidden_biases and output_weights, one for each hidden unit."

    @property
    def network(self) -> list[Dense]:
        return [
            dense(self.hidden_weights, self.hidden_biases, ACTIVATIONS[self.hidden_activation]),
            dense([self.output_weights], [self.output_bias], ACTIVATIONS[self.output_activation]),
        ]

    def compute(self) -> float:
        return float(predict(self.network, self.inputs)[0])

    def asks_probability(self) -> bool:
        return self.output_activation == "sigmoid"

    def figure(self) -> Figure:
        return weighted_network(self.network, self.inputs)

    def stem(self) -> str:
        last = "applies no activation"
        if self.asks_probability():
            last = "applies the sigmoid"
            last += " too" if self.hidden_activation == "sigmoid" else f", ${FORMULAS['sigmoid']}$"
        return (
            f"{STORIES[self.setting]} $x = {vector(self.inputs)}$. {self._hidden_layer()}\n\n"
            f"The output unit has weights ${vector(self.output_weights)}$ on the hidden units, "
            f"adds the bias ${number(self.output_bias)}$ and {last}. "
            f"What is the output{OUTPUTS.get((self.setting, self.output_activation), '')}?"
        )

    def _hidden_layer(self) -> str:
        name, formula = NAMES[self.hidden_activation], FORMULAS[self.hidden_activation]
        if self.hidden_activation != "relu":
            return (
                f"Its one hidden layer computes $z = Wx + b$, with $x$ as a column and "
                f"$b = {vector(self.hidden_biases)}$, and applies the {name}, ${formula}$, "
                f"to each entry.\n\n{matrix_table('$W$', self.hidden_weights)}"
            )
        columns = [f"Weight on $x_{n + 1}$" for n in range(len(self.inputs))]
        rows = [(*w, b) for w, b in zip(self.hidden_weights, self.hidden_biases, strict=True)]
        units = [f"$h_{n + 1}$" for n in range(len(rows))]
        return (
            f"Each unit of its one hidden layer computes $z = w · x + b$ and applies the {name}, "
            f"${formula}$.\n\n{matrix_table('Hidden unit', rows, [*columns, 'Bias'], units)}"
        )

    def solution(self, run: Run[float]) -> list[str]:
        (hidden_z, [z]), (hidden, _) = run.results(add_bias), run.results(activate)
        name = NAMES[self.hidden_activation]
        lines = [
            f"Hidden unit {n}: $z = {weighed(weights, self.inputs, bias)} "
            f"{equals(own_z)}$, and the {name} gives $h_{n} {equals(h)}$."
            for n, (weights, bias, own_z, h) in enumerate(
                zip(self.hidden_weights, self.hidden_biases, hidden_z, hidden, strict=True), start=1
            )
        ]
        total = f"{weighed(self.output_weights, hidden, self.output_bias)} {equals(z)}"
        if not self.asks_probability():
            return [*lines, f"Output unit, with no activation: ${total}$."]
        return [
            *lines,
            f"Output unit: $z = {total}$.",
            f"Apply the sigmoid: ${activated('sigmoid', z)} {equals(run.result)}$.",
        ]
