"""The epoch at which early stopping ends training, or the one whose weights it keeps.

Tier 1 has a patience of 2 and one setback before the stop. Tier 2 has more patience and may have
two setbacks, so the count must be restarted with care. Tier 3 adds a minimum gain, so that a new
lowest loss need not be an improvement.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal, Self

from ann_core import Run
from ann_core.stopping import (
    History,
    Verdict,
    count_wait,
    early_stopping,
    improves,
    loss_to_beat,
    out_of_patience,
    watched_losses,
)
from question_gen.families.overfitting.loss_histories import (
    draw_improvements,
    draw_training,
    draw_validation,
)
from question_gen.family import SETTINGS, Family, mistake
from question_gen.figures import Figure
from question_gen.figures.curves import loss_curves
from question_gen.numbers import decimals_in, fixed, number
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import table

NETWORKS = {
    "plain": "A network",
    "credit": "A bank's network for predicting default",
    "clinical": "A network for detecting pneumonia on chest X-rays",
}


def _swap_epochs(stop: Callable[..., Verdict], *givens: object) -> Verdict:
    verdict = stop(*givens)
    return verdict._replace(best_epoch=verdict.last_epoch, last_epoch=verdict.best_epoch)


def _shifting(by: int) -> Callable[..., Verdict]:
    def shifted(stop: Callable[..., Verdict], *givens: object) -> Verdict:
        stopped, best_epoch, last_epoch = stop(*givens)
        return Verdict(stopped, best_epoch + by, last_epoch + by)

    return shifted


def _wait_for_lowest(
    stop: Callable[..., Verdict], losses: Sequence[float], patience: int, min_gain: float
) -> Verdict:
    lowest = losses.index(min(losses)) + 1
    verdict = stop(losses, patience, min_gain)
    if lowest <= verdict.last_epoch:
        return verdict
    return Verdict(True, lowest, min(lowest + patience, len(losses)))


@dataclass(frozen=True)
class EarlyStopping(Family):
    training_losses: tuple[float, ...]
    validation_losses: tuple[float, ...]
    patience: int
    asked: Literal["stopped", "kept"] = "stopped"
    min_gain: float = 0.0
    first_epoch: int = 1
    """The epoch at which the table starts, which is the best so far."""

    id = "early-stopping"
    topic = Topic.OVERFITTING
    place = 40
    tracks = EVERY_TRACK
    mistakes = (
        mistake(
            "use-training-loss",
            watched_losses,
            lambda watched, history: history.training,
            "The training loss is watched. It can go on falling while a network overfits, so only "
            "the validation loss gives warning.",
        ),
        mistake(
            "stop-best-swap",
            early_stopping,
            _swap_epochs,
            "The epoch whose weights are kept is confused with the later one at which training "
            "stops.",
            stacks=True,
        ),
        mistake(
            "ignore-patience",
            out_of_patience,
            lambda out, waited, patience: out(waited, 1),
            "Training is stopped at the first epoch with no improvement, although the patience is "
            "{patience}.",
            rare=True,
        ),
        mistake(
            "off-by-one",
            out_of_patience,
            lambda out, waited, patience: out(waited, patience + 1),
            "Training waits one epoch longer than the patience of {patience}, as it does in some "
            "libraries.",
        ).or_else(
            lambda out, waited, patience: out(waited, max(1, patience - 1)),
            "The last epoch that improved is counted towards the patience of {patience}, so "
            "training waits one epoch too few.",
        ),
        mistake(
            "patience-not-reset",
            count_wait,
            lambda count, waited, improved: waited if improved else count(waited, improved),
            "The count of epochs with no improvement stays at {wrong} after an improvement, when "
            "it should go back to {right}.",
        ),
        mistake(
            "assume-global-minimum",
            early_stopping,
            _wait_for_lowest,
            "Training is assumed to reach the lowest validation loss in the table, but it has "
            "stopped before that epoch.",
        ),
        mistake(
            "compare-with-previous",
            loss_to_beat,
            lambda to_beat, losses, epoch, best_epoch: to_beat(losses, epoch, epoch - 1),
            "Each loss is compared with the one just before it, not with that of the last epoch "
            "that improved. So one epoch has to beat {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-min-gain",
            improves,
            lambda improves, loss, to_beat, min_gain: improves(loss, to_beat, 0),
            "Any fall is counted as an improvement, although it must be more than {min_gain}.",
        ),
        mistake(
            "turning-point-as-best",
            early_stopping,
            _shifting(1),
            "The first epoch that fails to improve is taken as the best, and the patience is "
            "counted from there, so everything is one epoch late.",
            stacks=True,
        ),
        mistake(
            "count-from-zero",
            early_stopping,
            _shifting(-1),
            "Epochs are numbered from 0, as in many programs, so each is one lower than in the "
            "table.",
            stacks=True,
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        patience = (2, rng.randint(3, 4), rng.randint(2, 4))[tier - 1]
        min_gain = rng.choice([0.02, 0.03, 0.04]) if tier == 3 else 0.0
        setbacks = 1 if tier == 1 else rng.randint(1, 2)
        validation = draw_validation(rng, draw_improvements(rng, patience, setbacks), min_gain)
        return cls(
            draw_training(rng, validation),
            validation,
            patience,
            asked=rng.choice(["stopped", "kept"]),
            min_gain=min_gain,
            # From epoch 1, the answer would always be one of a few middling numbers.
            first_epoch=rng.randint(1, 40),
            setting=rng.choice(SETTINGS),
        )

    def faults(self) -> Iterator[str]:
        if len(self.training_losses) != len(self.validation_losses):
            yield "training_losses and validation_losses differ in length. Give one an epoch."
        if self.first_epoch < 1:
            yield f"first_epoch is {self.first_epoch}. Epochs are counted from 1."
        if self.patience < 1:
            yield f"patience is {self.patience}. Give at least 1."
        elif self.min_gain < 0:
            yield f"min_gain is {self.min_gain}. Give 0 or more."
        elif not self._verdict().stop:
            yield "With these losses training never stops. Add epochs, or lower patience."

    def _verdict(self) -> Verdict:
        losses = watched_losses(History(self.training_losses, self.validation_losses))
        return early_stopping(losses, self.patience, self.min_gain)

    def compute(self) -> float:
        verdict = self._verdict()
        return self._epoch(verdict.last_epoch if self.asked == "stopped" else verdict.best_epoch)

    def _epoch(self, row: int) -> int:
        """The epoch in this row of the table, the top row being 1."""
        return self.first_epoch + row - 1

    def decimals(self) -> int:
        return 0

    def plausible(self, value: float) -> bool:
        return self.first_epoch <= value <= self._epoch(len(self.validation_losses))

    def stem(self) -> str:
        losses = zip(self.training_losses, self.validation_losses, strict=True)
        rows = [
            (str(epoch), self._loss(training), self._loss(validation))
            for epoch, (training, validation) in enumerate(losses, start=self.first_epoch)
        ]
        improvement = "An epoch improves if its validation loss is lower than every one before it."
        if self.min_gain:
            improvement = (
                "An epoch improves only if its validation loss is more than "
                f"{number(self.min_gain)} below that of the last epoch that improved."
            )
        run = "an epoch" if self.patience == 1 else f"{self.patience} epochs in a row"
        question = {
            "stopped": "Which is the last epoch that is run?",
            "kept": "Which epoch's weights are kept?",
        }[self.asked]
        return (
            f"{NETWORKS[self.setting]} would have these losses if it were trained without a stop."
            f"{table(['Epoch', 'Training loss', 'Validation loss'], rows)}"
            f"It is trained with early stopping instead. {improvement} Epoch {self.first_epoch} "
            f"is reached, and is an improvement. Training stops as soon as it has run {run} with "
            f"no improvement, and the weights of the last epoch that improved are kept. {question}"
        )

    def figure(self) -> Figure:
        return loss_curves(self.training_losses, self.validation_losses, self.first_epoch)

    def solution(self, run: Run[float]) -> list[str]:
        verdict, waits = run[early_stopping], run.results(count_wait)
        lines = [
            "Read only the validation loss. Count the epochs in a row with no improvement, and go "
            "back to 0 at each improvement."
        ]
        for row, waited in enumerate(waits, start=1):
            if waited and row < len(waits) and not waits[row]:
                lines.append(
                    f"{self._setback(row, waited)} The count is only {waited}, and the next "
                    f"loss, {self._loss(self.validation_losses[row])}, is an improvement."
                )
        ending = f"stops after epoch {self._epoch(verdict.last_epoch)}"
        if self.asked == "kept":
            ending = (
                f"stops there, and keeps the weights of epoch {self._epoch(verdict.best_epoch)}"
            )
        return [
            *lines,
            f"{self._setback(verdict.last_epoch, self.patience)} The count has reached "
            f"{self.patience}, so training {ending}.",
        ]

    def _setback(self, last_row: int, length: int) -> str:
        """A run of epochs with no improvement, and the loss that they failed to beat."""
        best, *failed = map(self._loss, self.validation_losses[last_row - length - 1 : last_row])
        last = self._epoch(last_row)
        margin = f" by more than {number(self.min_gain)}" if self.min_gain else ""
        which = f"Epoch {last} ({failed[0]}) does"
        if length > 1:
            link = "and" if length == 2 else "to"
            which = f"Epochs {last - length + 1} {link} {last} ({', '.join(failed)}) do"
        return f"{which} not beat {best}{margin}."

    def _loss(self, loss: float) -> str:
        """With as many decimals as any other, so that a column lines up."""
        return fixed(loss, self._loss_decimals)

    @cached_property
    def _loss_decimals(self) -> int:
        return max(map(decimals_in, (*self.training_losses, *self.validation_losses)))
