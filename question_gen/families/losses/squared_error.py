"""A squared-error loss over a few examples.

Tier 1 is the plain mean or sum over two or three. Tier 2 has four, and asks for the sum, half of
it, half the mean or the root of the mean. In tier 3 the predictions must first be made by a linear
neuron.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple, Self

from ann_core import Run, dense, predict
from ann_core.arithmetic import square
from ann_core.layers import add_bias
from ann_core.losses import Reduction, divisor, output_error
from ann_core.regression_losses import halve_if, root_if, squared_error, sum_of_squares
from question_gen.families.losses.shared_mistakes import MEAN_SUM_SWAP
from question_gen.families.shared_mistakes import DROP_BIAS
from question_gen.families.working import weighed
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import added, equals, number, pick, vector
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import EXAMPLES, listed, table

Form = Literal["mean", "sum", "half-mean", "half-sum", "root-mean"]


class Definition(NamedTuple):
    name: str
    formula: str
    reduction: Reduction
    halved: bool = False
    rooted: bool = False


_SUM = r"\sum (ŷ − y)^2"
FORMS: dict[Form, Definition] = {
    "mean": Definition("mean squared error", f"(1/n) {_SUM}", "mean"),
    "sum": Definition("sum of squared errors", _SUM, "sum"),
    "half-mean": Definition("loss", f"(1/(2n)) {_SUM}", "mean", halved=True),
    "half-sum": Definition("loss", f"(1/2) {_SUM}", "sum", halved=True),
    "root-mean": Definition(
        "root mean squared error", f"((1/n) {_SUM})^{{1/2}}", "mean", rooted=True
    ),
}

# What is predicted, and what a single input would be.
STORIES = {
    "plain": ("A model predicts a quantity", "one input"),
    "credit": (
        "A lender's model predicts the amount written off on a loan, in thousands of pounds",
        "the number of months in arrears",
    ),
    "clinical": ("A ward's model predicts the length of a stay, in days", "a severity score"),
}


@dataclass(frozen=True)
class SquaredError(Family):
    targets: tuple[float, ...]
    predictions: tuple[float, ...] = ()
    form: Form = "mean"
    inputs: tuple[float, ...] = ()
    """One for each example, from which `weight` and `bias` make the predictions."""
    weight: float = 1.0
    bias: float = 0.0

    id = "squared-error"
    topic = Topic.LOSSES
    place = 10
    tracks = EVERY_TRACK
    mistakes = (
        mistake(
            "skip-square",
            square,
            lambda _, errors: abs(errors),
            "The errors are made positive but not squared, giving {wrong} instead of {right}.",
        ),
        MEAN_SUM_SWAP,
        mistake(
            "half-factor",
            halve_if,
            lambda halve, loss, halved: halve(loss, not halved),
            "Some courses put a ½ in this loss and some do not. The printed formula is not "
            "followed, giving {wrong} instead of {right}.",
        ),
        mistake(
            "square-after-sum",
            sum_of_squares,
            lambda total, errors: total(errors.sum(keepdims=True)),
            "The errors are added up first, when each should be dealt with by itself, "
            "so the total is {wrong} instead of {right}.",
        ),
        mistake(
            "root-swap",
            root_if,
            lambda root, loss, rooted: root(loss, not rooted),
            "A square root belongs in the root mean squared error, and in no other form. "
            "Mixing them up gives {wrong} instead of {right}.",
            rare=True,
        ),
        mistake(
            "sample-variance",
            divisor,
            lambda divide, examples, reduction: divide(examples - 1, reduction),
            "The total is divided by $n − 1$, as for a sample variance: by {wrong} instead of "
            "{right}.",
        ),
        mistake(
            "negative-square",
            square,
            lambda _, errors: errors * abs(errors),
            "A negative error keeps its sign when squared, as it does on a calculator without "
            "brackets, so the squares are {wrong} instead of {right}.",
        ),
        mistake(
            "double-for-square",
            square,
            lambda _, errors: 2 * abs(errors),
            "The size of each error is doubled, not squared, giving {wrong} instead of {right}.",
        ),
        replace(
            DROP_BIAS,
            why_not="The bias is left out, so the predictions are {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        setting = rng.choice(SETTINGS)
        size = rng.randint(2, 3) if tier == 1 else {2: 4, 3: 3}[tier]
        # Squaring shrinks an error under 1 and swells a larger one, so both kinds are drawn.
        reach = rng.choice([0.8, 1.2, 2, 3, 5])
        errors = [pick(rng, -reach, reach, 2) for _ in range(size)]
        if tier < 3:
            targets = tuple(pick(rng, 6, 18) for _ in errors)
            predictions = tuple(round(y + e, 2) for y, e in zip(targets, errors, strict=True))
            form = rng.choice(list(FORMS)[:2] if tier == 1 else list(FORMS)[1:])
            return cls(targets, predictions, form, setting=setting)
        inputs = tuple(rng.sample(range(6, 15), size))
        w, b = pick(rng, 1.2, 2.5, 2), pick(rng, -1.5, 1.5, 2)
        targets = tuple(round(w * x + b - e, 1) for x, e in zip(inputs, errors, strict=True))
        return cls(targets, (), rng.choice(list(FORMS)), inputs, w, b, setting=setting)

    def faults(self) -> Iterator[str]:
        if bool(self.predictions) == bool(self.inputs):
            yield "Give either predictions, or inputs with a weight and a bias."
        elif len(self.predictions or self.inputs) != len(self.targets):
            yield "Give one target for each prediction or input."
        if not self.inputs and (self.weight, self.bias) != (1, 0):
            yield "A weight and a bias need inputs. Give some, or leave them out."

    def compute(self) -> float:
        predictions = (
            self.predictions
            or predict([dense([[self.weight]], [self.bias])], [[x] for x in self.inputs]).ravel()
        )
        _, _, reduction, halved, rooted = FORMS[self.form]
        return squared_error(predictions, self.targets, reduction, halved=halved, rooted=rooted)

    def plausible(self, value: float) -> bool:
        return value > 0.03

    def stem(self) -> str:
        (opening, feature), form = STORIES[self.setting], FORMS[self.form]
        example, column = EXAMPLES[self.setting], "Prediction $ŷ$"
        if self.inputs:
            column = "Input $x$"
            opening += (
                f". It reads {feature}, $x$, and predicts $ŷ = wx + b$, with "
                f"$w = {number(self.weight)}$ and $b = {number(self.bias)}$"
            )
        n = len(self.targets)
        rows = zip(range(1, n + 1), self.predictions or self.inputs, self.targets, strict=True)
        return (
            f"{opening}.{table([example.title(), column, 'True value $y$'], rows)}"
            f"What is the {form.name} ${form.formula}$ over "
            f"{f'these $n = {n}$ {example}s' if n > 1 else f'this one {example}'}?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        form, lines = FORMS[self.form], []
        if self.inputs:
            made = [
                f"${weighed([self.weight], [x], self.bias)} {equals(z)}$"
                for x, z in zip(self.inputs, run[add_bias].ravel(), strict=True)
            ]
            lines.append(f"Make the predictions: {listed(made)}.")
        total, count = run[sum_of_squares], run[divisor]
        lines += [
            f"Find each error, $ŷ − y$: ${vector(run[output_error])}$.",
            f"Square them and add: ${added(run[square])} {equals(total)}$.",
        ]
        if form.reduction == "mean":
            lines.append(f"Divide by $n$: ${number(total)} / {count} {equals(total / count)}$.")
        if form.halved:
            lines.append(f"Halve it: ${number(total / count)} / 2 {equals(run.result)}$.")
        if form.rooted:
            lines.append(f"Take the root: ${number(total / count)}^{{1/2}} {equals(run.result)}$.")
        return lines
