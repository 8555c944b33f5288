"""How many times the weights are updated in a run of training.

Tier 1 trains on every row. Tier 2 first holds out a validation set. Tier 3 holds out a test set
too, and accumulates the gradients of several batches before each update.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Self

from ann_core import Run
from ann_core.batches import (
    count_batches,
    count_held_out,
    count_training_rows,
    count_updates,
    over_epochs,
    rows_per_update,
)
from question_gen.families.descent.shared_mistakes import FLOOR_CEIL_SWAP
from question_gen.family import SETTINGS, Family, mistake
from question_gen.numbers import decimals_in, number
from question_gen.topics import EVERY_TRACK, Topic
from question_gen.wording import counted

BATCH_SIZES = (16, 24, 32, 48, 50, 64, 96, 100, 128)
SHARES = (0.1, 0.15, 0.2, 0.25, 0.3)

STORIES = {
    "plain": "A data set for a neural network has {rows} rows.",
    "credit": "A bank builds a network to predict default from {rows} past loans, one to a row.",
    "clinical": (
        "A hospital builds a network to predict sepsis from {rows} patient stays, one to a row."
    ),
}


@dataclass(frozen=True)
class UpdatesPerTraining(Family):
    rows: int
    batch_size: int
    epochs: int
    validation_share: float = 0.0
    test_share: float = 0.0
    accumulated_batches: int = 1

    id = "updates-per-training"
    topic = Topic.DESCENT
    place = 50
    tracks = EVERY_TRACK
    mistakes = (
        FLOOR_CEIL_SWAP,
        mistake(
            "omit-epochs",
            over_epochs,
            lambda repeat, batches, epochs: repeat(batches, 1),
            "Only one of the {epochs} epochs is counted, which gives {wrong} instead of {right}.",
        ),
        mistake(
            "include-validation-rows",
            count_training_rows,
            lambda count, rows, validation, test: count(rows, 0, test),
            "The validation rows are trained on, although they only measure the network, so the "
            "training rows number {wrong} instead of {right}.",
        ),
        mistake(
            "one-update-per-epoch",
            count_batches,
            lambda count, rows, size: count(rows, rows),
            "The weights are updated once an epoch, as in full-batch descent, and not {right} "
            "times.",
            rare=True,
        ),
        mistake(
            "one-update-per-example",
            count_batches,
            lambda count, rows, size: count(rows, 1),
            "The weights are updated after every row, so the updates in an epoch number {wrong} "
            "instead of {right}.",
            rare=True,
        ),
        mistake(
            "count-partial-batch-twice",
            count_batches,
            lambda count, rows, size: count(rows, size) + (rows % size > 0),
            "The division is rounded up and then one more is added for the rows left over, so the "
            "updates in an epoch number {wrong} instead of {right}.",
        ),
        mistake(
            "off-by-one",
            over_epochs,
            lambda repeat, batches, epochs: repeat(batches, epochs - 1),
            "One epoch too few is counted, as if the first changed no weights, which gives "
            "{wrong} instead of {right}.",
        ).or_else(
            lambda repeat, batches, epochs: repeat(batches, epochs + 1),
            "The epochs are counted from 0 to {epochs}, which is one too many and gives {wrong} "
            "instead of {right}.",
        ),
        mistake(
            "batch-size-for-count",
            count_batches,
            lambda count, rows, size: size,
            "The rows in one update, {wrong}, are taken for the updates in an epoch, which number "
            "{right}.",
        ),
        mistake(
            "complement-swap",
            count_training_rows,
            lambda count, rows, validation, test: rows - count(rows, validation, test),
            "The {wrong} rows held out are trained on, and not the other {right}.",
        ),
        mistake(
            "include-test-rows",
            count_training_rows,
            lambda count, rows, validation, test: count(rows, validation, 0),
            "The test rows are trained on, although they must stay unseen, so the training rows "
            "number {wrong} instead of {right}.",
        ),
        mistake(
            "ignore-accumulation",
            rows_per_update,
            lambda per_update, size, accumulated: per_update(size, 1),
            "The weights are updated after every batch, so the rows in one update number {wrong} "
            "instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        size = rng.choice(BATCH_SIZES)
        accumulated = rng.randint(2, 4) if tier == 3 else 1
        while True:
            drawn = cls(
                # A multiple of 20, so that each share is a whole number of rows.
                rows=20 * round(rng.uniform(8, 70) * size * accumulated / 20),
                batch_size=size,
                epochs=rng.randint(3, 40),
                validation_share=rng.choice(SHARES) if tier > 1 else 0.0,
                test_share=rng.choice(SHARES[:3]) if tier == 3 else 0.0,
                accumulated_batches=accumulated,
                setting=rng.choice(SETTINGS),
            )
            if drawn.training_rows % size:
                return drawn

    @property
    def training_rows(self) -> int:
        return count_training_rows(self.rows, self.validation_share, self.test_share)

    def faults(self) -> Iterator[str]:
        for name in ("rows", "batch_size", "epochs", "accumulated_batches"):
            if (count := getattr(self, name)) < 1:
                yield f"{name} is {count}. Give at least 1."
        shares = (self.validation_share, self.test_share)
        if min(shares) < 0 or round(sum(shares), 6) >= 1:
            yield (
                f"validation_share is {shares[0]} and test_share is {shares[1]}. "
                "Give shares of 0 or more that add up to less than 1, such as 0.2."
            )
        elif any(decimals_in(self.rows * share) for share in shares):
            yield f"A share of the {self.rows:,} rows is not a whole number. Give one that is."

    def compute(self) -> float:
        return count_updates(
            self.training_rows, self.batch_size, self.epochs, self.accumulated_batches
        )

    def decimals(self) -> int:
        return 0

    def plausible(self, value: float) -> bool:
        return value > 1

    def stem(self) -> str:
        shares = (("validation", self.validation_share), ("testing", self.test_share))
        held = " and ".join(
            f"{number(100 * share)}% of the total for {use}" for use, share in shares if share
        )
        split = "Every row is used for training."
        if held:
            split = f"Some of these rows are held out: {held}. The rest are used for training."
        updating = "The weights are updated once after each batch."
        if self.accumulated_batches > 1:
            updating = (
                f"Gradients are accumulated: the weights are updated once after every "
                f"{self.accumulated_batches} batches, and once at the end of an epoch if any "
                "batches are left over."
            )
        return (
            f"{STORIES[self.setting].format(rows=number(self.rows))} {split} Training runs for "
            f"{counted(self.epochs, 'epoch')} in mini-batches of {self.batch_size} "
            f"rows, and keeps a smaller last batch in each epoch. {updating} "
            "How many updates are made in all?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        rows, size, per_epoch = run[count_training_rows], run[rows_per_update], run[count_batches]
        lines = []
        if held := [number(count) for count in run.results(count_held_out) if count]:
            lines.append(
                "Rows that are held out cause no updates, which leaves "
                f"{' − '.join([number(self.rows), *held])} = {number(rows)} to train on."
            )
        if self.accumulated_batches > 1:
            lines.append(
                f"A full update takes {self.accumulated_batches} × {number(self.batch_size)} = "
                f"{number(size)} rows."
            )
        full, left = divmod(rows, size)
        division = f"{number(rows)} = {number(full)} × {number(size)}"
        if left:
            division += f" + {number(left)}, and what is left over makes one more update"
        return [
            *lines,
            f"Divide the rows: {division}. That is {number(per_epoch)} in each epoch.",
            f"Multiply by the epochs: {number(per_epoch)} × {number(self.epochs)} = "
            f"{number(run.result)}.",
        ]
