"""Early stopping: end training once the validation loss has stopped reaching new lows.

Epochs are counted from 1. Training stops after `patience` epochs in a row with no improvement, as
in Keras, and the weights worth keeping are those of the last epoch that did improve.
"""

from collections.abc import Sequence
from math import inf, isclose
from typing import NamedTuple

from ann_core.steps import step


class Verdict(NamedTuple):
    stop: bool
    best_epoch: int
    """The last epoch that improved, or 0 if none has."""
    last_epoch: int
    """The epoch after which training stops or, if it goes on, the latest one."""


class History(NamedTuple):
    """The losses after each epoch."""

    training: Sequence[float]
    validation: Sequence[float]


@step
def watched_losses(history: History) -> Sequence[float]:
    """The training loss goes on falling while a network overfits, so it cannot give warning."""
    return history.validation


@step
def loss_to_beat(losses: Sequence[float], epoch: int, best_epoch: int) -> float:
    """What `epoch` is compared with: the loss of the best epoch before it."""
    return losses[best_epoch - 1] if best_epoch else inf


@step
def improves(loss: float, to_beat: float, min_gain: float) -> bool:
    """A tie is no improvement, and nor is a loss that is not a number."""
    gain = to_beat - loss
    # In binary, 0.52 − 0.50 is a shade over 0.02.
    return gain > min_gain and not isclose(gain, min_gain)


@step
def count_wait(waited: int, improved: bool) -> int:
    """Epochs in a row with no improvement. Each improvement starts the count again."""
    return 0 if improved else waited + 1


@step
def out_of_patience(waited: int, patience: int) -> bool:
    return waited >= patience


@step
def early_stopping(
    validation_losses: Sequence[float], patience: int, min_gain: float = 0.0
) -> Verdict:
    """Whether to stop, given the loss after each epoch so far. Any after the stop are ignored.

    To count as an improvement, a loss must beat the best so far by more than `min_gain`.
    """
    if patience < 1:
        raise ValueError(f"The patience is {patience}. Give at least 1 epoch.")
    if not min_gain >= 0:
        raise ValueError(f"The minimum gain is {min_gain}. Give 0 or more.")
    best_epoch = waited = 0
    for epoch, loss in enumerate(validation_losses, start=1):
        improved = improves(loss, loss_to_beat(validation_losses, epoch, best_epoch), min_gain)
        if improved:
            best_epoch = epoch
        waited = count_wait(waited, improved)
        if out_of_patience(waited, patience):
            return Verdict(True, best_epoch, epoch)
    return Verdict(False, best_epoch, len(validation_losses))
