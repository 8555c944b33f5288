"""What the families on losses share in stating, checking and averaging over examples."""

from collections.abc import Iterable, Iterator, Sequence

from ann_core.losses import Reduction
from question_gen.families.matrices import Matrix
from question_gen.family import Setting
from question_gen.numbers import added, equals
from question_gen.wording import CLASSES, EXAMPLES, class_faults, table

LARGEST_LOGIT = 10


def class_table(setting: Setting, rows: Matrix, labels: Sequence[str]) -> str:
    """A row for each example, with a value for each class."""
    heading = [EXAMPLES[setting].title(), *CLASSES[: len(rows[0])], "True class"]
    return table(heading, ((n + 1, *row, labels[n]) for n, row in enumerate(rows)))


def label_faults(widths: Sequence[int], labels: Sequence[str]) -> Iterator[str]:
    """`widths` is the number of classes in each example."""
    if len(set(widths)) != 1 or len(widths) != len(labels):
        yield "Give each example one label, and a value for each of the same classes."
    else:
        for n, label in enumerate(labels):
            yield from class_faults(f"labels[{n}]", label, widths[0])


def logit_faults(logits: Iterable[float]) -> Iterator[str]:
    if any(abs(z) > LARGEST_LOGIT for z in logits):
        yield f"Keep the logits within ±{LARGEST_LOGIT}."


def reduced(losses: Sequence[float], reduction: Reduction, result: float) -> str:
    """The line of working that turns the examples' losses into one."""
    if reduction == "sum":
        return f"Add the losses: ${added(losses)} {equals(result)}$."
    return f"Take the mean: $({added(losses)}) / {len(losses)} {equals(result)}$."
