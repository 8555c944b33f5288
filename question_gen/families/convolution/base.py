"""What the families of this topic have in common."""

from collections.abc import Iterator
from dataclasses import dataclass

from question_gen.families.matrices import Matrix
from question_gen.family import Family
from question_gen.topics import Topic


@dataclass(frozen=True)
class ConvolutionFamily(Family):
    topic = Topic.CONVOLUTION

    def faults(self) -> Iterator[str]:
        # Whether a window fits depends on every layer before it, so only the real run can tell.
        return self.refusal()

    def decimals(self) -> int:
        return 0

    def plausible(self, value: float) -> bool:
        return value >= 1


def is_ragged(*grids: Matrix) -> bool:
    """Whether the grids differ in size, or any has rows of different lengths."""
    return len({(len(grid), len(row)) for grid in grids for row in grid}) > 1
