"""The gradient for a first-layer weight of a network with one hidden layer.

Tier 1 has ReLU hidden units and one linear output. Tier 2 has two ReLU outputs, so two paths lead
back, and one may be shut. Tier 3 has sigmoid hidden units, and asks for the weight after an update.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, Self

from ann_core import ACTIVATIONS, SQUARED_ERROR, Dense, Run, dense, forward, update_network
from ann_core.arrays import Array
from ann_core.backprop import backward, output_delta, through_weights
from ann_core.chain_rule import (
    Parameter,
    parameter_after_update,
    parameter_gradient,
    through_input,
    update_parameter,
)
from ann_core.layers import LayerPass, activate, add_bias
from ann_core.losses import output_error, through_activation
from question_gen.families.backprop import shared_mistakes as shared
from question_gen.families.backprop.kinks import at_kink
from question_gen.families.backprop.wording import slope_of, slope_working
from question_gen.families.faults import rate_faults
from question_gen.families.matrices import Matrix
from question_gen.families.networks.forward_mistakes import DROP_EVERY_BIAS
from question_gen.families.shared_mistakes import (
    ASCEND_GRADIENT,
    OMIT_DOWNSTREAM_WEIGHT,
    OMIT_LEARNING_RATE,
)
from question_gen.families.working import step_downhill
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.networks import weighted_network
from question_gen.numbers import equals, number, operand, pick, products, vector
from question_gen.topics import Topic
from question_gen.wording import FORMULAS, NAMES, table

_ONE_PATH = (
    "Each hidden unit feeds every output, but only the path through the {} is followed, "
    "so the hidden units' $∂L/∂h$ are {{wrong}} instead of {{right}}."
)


def _update_output_layer_first(
    update: Callable[..., float],
    passes: Sequence[LayerPass],
    delta: Array,
    parameter: Parameter,
    learning_rate: float,
) -> float:
    *earlier, last = passes
    [moved] = update_network([last.layer], backward([last], delta), learning_rate)
    return update([*earlier, replace(last, layer=moved)], delta, parameter, learning_rate)


@dataclass(frozen=True)
class BackpropHiddenWeight(Family):
    inputs: tuple[float, ...]
    hidden_weights: Matrix
    """One row for each hidden unit."""
    hidden_biases: tuple[float, ...]
    output_weights: Matrix
    output_biases: tuple[float, ...]
    targets: tuple[float, ...]
    unit: int
    source: int
    """The weight asked about joins input `source` to hidden unit `unit`, counting from 1."""
    hidden_activation: Literal["relu", "sigmoid", "tanh"] = "relu"
    output_activation: Literal["identity", "relu", "sigmoid"] = "identity"
    learning_rate: float | None = None
    """If given, the question is the weight after one update."""

    id = "backprop-hidden-weight"
    topic = Topic.BACKPROP
    place = 30
    mistakes = (
        OMIT_DOWNSTREAM_WEIGHT,
        shared.RELU_GATE_IGNORED,
        shared.OMIT_ACTIVATION_DERIVATIVE,
        mistake(
            "one-path-only",
            through_weights,
            lambda back, delta, weights: back(delta[:1], weights[:1]),
            _ONE_PATH.format("first"),
        ).or_else(
            lambda back, delta, weights: back(delta[-1:], weights[-1:]), _ONE_PATH.format("last")
        ),
        mistake(
            "updated-weights-in-backprop",
            update_parameter,
            _update_output_layer_first,
            "The output layer is updated first, and the error is sent back through its new "
            "weights, so the weight moves to {wrong} instead of {right}.",
        ),
        shared.OMIT_INPUT_FACTOR,
        shared.REVERSE_DIFFERENCE,
        shared.WEIGHT_FOR_INPUT,
        mistake(
            "output-for-input",
            through_input,
            lambda _, passed, delta, at: float(delta[at.unit] * passed.outputs[at.unit]),
            "The last link is taken to be the hidden unit's output, when it is the input that the "
            "weight multiplies, so the gradient is {wrong} instead of {right}.",
        ),
        shared.HALF_FACTOR,
        shared.VALUE_AS_DERIVATIVE,
        DROP_EVERY_BIAS,
        mistake(
            "transpose-weights",
            through_weights,
            lambda back, delta, w: back(delta, w.T if len(w) == len(w.T) else w),
            "The error goes back along the weights into an output, not those out of the hidden "
            "unit, so the hidden units' $∂L/∂h$ are {wrong} instead of {right}.",
        ),
        ASCEND_GRADIENT,
        OMIT_LEARNING_RATE,
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        def row(size: int, reach: float) -> tuple[float, ...]:
            return tuple(pick(rng, -reach, reach) for _ in range(size))

        outputs = 2 if tier == 2 else 1
        drawn = cls(
            inputs=row(2, 2.5),
            hidden_weights=(row(2, 1.2), row(2, 1.2)),
            hidden_biases=row(2, 0.9),
            output_weights=tuple(row(2, 2) for _ in range(outputs)),
            output_biases=tuple(pick(rng, -0.5, 0.9) for _ in range(outputs)),
            targets=tuple(pick(rng, 0 if tier == 2 else -3, 3) for _ in range(outputs)),
            unit=rng.randint(1, 2),
            source=rng.randint(1, 2),
            hidden_activation="sigmoid" if tier == 3 else "relu",
            output_activation="relu" if tier == 2 else "identity",
            learning_rate=rng.choice([0.2, 0.3, 0.4, 0.5, 0.6, 0.8]) if tier == 3 else None,
        )
        network = drawn.network
        hidden, output = forward(network, drawn.inputs)
        # With no open path the key is 0, and so is nearly every mistake.
        if hidden.outputs[drawn.unit - 1] < 0.105 or not output.outputs.any():
            return cls.draw(rng, tier)
        # Whoever drops the biases must not land on a kink either.
        unbiased = forward(
            [replace(each, biases=0 * each.biases) for each in network], drawn.inputs
        )
        return cls.draw(rng, tier) if at_kink([hidden, output, *unbiased]) else drawn

    def faults(self) -> Iterator[str]:
        sizes = len(self.inputs), len(self.hidden_biases), len(self.output_biases)
        faults = [
            f"{name} must have {units} rows of {before} numbers: a row for each bias of that "
            "layer, and a number for each value that the layer reads."
            for name, rows, before, units in [
                ("hidden_weights", self.hidden_weights, *sizes[:2]),
                ("output_weights", self.output_weights, *sizes[1:]),
            ]
            if [len(row) for row in rows] != [before] * units
        ]
        if len(self.targets) != sizes[2]:
            faults.append(f"targets has {len(self.targets)} numbers. Give one for each output.")
        if not (1 <= self.source <= sizes[0] and 1 <= self.unit <= sizes[1]):
            faults.append(f"Give a source from 1 to {sizes[0]} and a unit from 1 to {sizes[1]}.")
        if self.learning_rate is not None:
            faults += rate_faults(self.learning_rate)
        if not faults and at_kink(forward(self.network, self.inputs)):
            faults.append("A ReLU has z = 0, where it has no slope. Change its bias.")
        yield from faults

    @property
    def network(self) -> list[Dense]:
        return [
            dense(self.hidden_weights, self.hidden_biases, ACTIVATIONS[self.hidden_activation]),
            dense(self.output_weights, self.output_biases, ACTIVATIONS[self.output_activation]),
        ]

    def compute(self) -> float:
        parameter = Parameter(0, self.unit - 1, self.source - 1)
        example = (self.network, self.inputs, self.targets, SQUARED_ERROR, parameter)
        if self.learning_rate is None:
            return parameter_gradient(*example)
        return parameter_after_update(*example, self.learning_rate)

    def decimals(self) -> int:
        return 2 if self.hidden_activation == "relu" else 3

    def plausible(self, value: float) -> bool:
        return abs(value) > 5 * 10.0 ** -self.decimals()

    def figure(self) -> Figure:
        return weighted_network(self.network, self.inputs)

    def stem(self) -> str:
        hidden, outputs = _names("h", self.hidden_biases), _names("ŷ", self.output_biases)
        rows = [
            (f"${name}$", vector(weights), bias)
            for name, weights, bias in zip(
                hidden + outputs,
                self.hidden_weights + self.output_weights,
                self.hidden_biases + self.output_biases,
                strict=True,
            )
        ]
        units = table(["Unit", "Weights, in order", "Bias"], rows)
        loss = f"The target is $y = {number(self.targets[0])}$ and the loss is $L = ½(ŷ − y)^2$."
        if len(outputs) > 1:
            loss = (
                f"The targets are $y = {vector(self.targets)}$ and the loss is "
                "$L = ½ Σ (ŷ_k − y_k)^2$, summed over the outputs."
            )
        weight = f"the weight $w$ from $x_{{{self.source}}}$ to ${hidden[self.unit - 1]}$"
        question = f"For {weight}, what is $∂L/∂w$?"
        if self.learning_rate is not None:
            question = (
                "All the weights are updated at once by gradient descent, with learning rate "
                f"$η = {number(self.learning_rate)}$. What is {weight} after one update?"
            )
        return (
            f"A network has inputs $x = {vector(self.inputs)}$ and one hidden layer. Each unit "
            "weighs the values of the layer before it and adds its bias, which gives its $z$. "
            f"Each hidden unit $h$ {_applies(self.hidden_activation)}. "
            f"{'Each' if len(outputs) > 1 else 'The'} output $ŷ$ "
            f"{_applies(self.output_activation)}.{units}{loss} {question}"
        )

    def solution(self, run: Run[float]) -> list[str]:
        (hidden_z, output_z), (hidden, outputs) = run.results(add_bias), run.results(activate)
        at, name = self.unit - 1, _names("h", self.hidden_biases)[self.unit - 1]
        errors, deltas, gradient = run[output_error], run[output_delta], run[through_input]
        back, delta = run[through_weights][at], run[through_activation][at]
        working, slope = slope_working(self.hidden_activation, hidden[at])
        lines = [
            f"Forward to the hidden layer: $z {_are(hidden_z)}$, so $h {_are(hidden)}$.",
            f"Forward to the output: $z {_are(output_z)}$, so $ŷ {_are(outputs)}$ "
            f"and $ŷ − y {_are(errors)}$.",
        ]
        if self.output_activation != "identity":
            slopes = [slope_of(self.output_activation, each) for each in outputs]
            lines.append(
                f"Multiply by the slope of each output's {NAMES[self.output_activation]}, "
                f"$g′ {_are(slopes)}$, to get $∂L/∂z {_are(deltas)}$."
            )
        leaving = [row[at] for row in self.output_weights]
        lines += [
            f"Go back along each weight that leaves ${name}$: "
            f"$∂L/∂{name} = {products(deltas, leaving)} {equals(back)}$.",
            f"{working}, so ${name}$ has $∂L/∂z = {number(back)} × {number(slope)} "
            f"{equals(delta)}$.",
            f"Multiply by the input that the weight reads: $∂L/∂w = {number(delta)} × "
            f"{operand(self.inputs[self.source - 1])} {equals(gradient)}$.",
        ]
        if self.learning_rate is not None:
            weight = self.hidden_weights[at][self.source - 1]
            lines.append(step_downhill(weight, self.learning_rate, gradient, run.result))
        return lines


def _names(letter: str, units: Sequence[float]) -> list[str]:
    return [f"{letter}_{{{n + 1}}}" for n in range(len(units))] if len(units) > 1 else [letter]


def _applies(activation: str) -> str:
    if activation == "identity":
        return "has no activation"
    return f"applies the {NAMES[activation]}, ${FORMULAS[activation]}$"


def _are(values: Array | Sequence[float]) -> str:
    """As `equals`, for one number or several."""
    if len(values) == 1:
        return equals(values[0])
    exact = all(equals(each).startswith("=") for each in values)
    return f"{'=' if exact else '≈'} {vector(values)}"
