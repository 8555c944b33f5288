"""One cell of the output of a convolution.

Tier 1 slides a 2 × 2 kernel one cell at a time. Tier 2 has a 3 × 3 kernel, a stride and usually
padding. Tier 3 has two channels, whose sums must be added.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from ann_core import Run
from ann_core.convolution import add_channels, channel_sums, convolve_at
from ann_core.windows import output_size, window_at
from question_gen.families.convolution import window_mistakes, wording
from question_gen.families.convolution.base import ConvolutionFamily, is_ragged
from question_gen.families.matrices import Matrix
from question_gen.families.shared_mistakes import DROP_BIAS, SUBTRACT_BIAS
from question_gen.family import mistake
from question_gen.figures import Figure
from question_gen.figures.grids import image_and_kernel
from question_gen.numbers import added, equals, number, pick, products
from question_gen.topics import Track
from question_gen.wording import set_off

_WEIGHED = "so weighing the window gives {wrong} instead of {right}."


@dataclass(frozen=True)
class ConvValue(ConvolutionFamily):
    image: tuple[Matrix, ...]
    kernel: tuple[Matrix, ...]
    """Like the image, a grid for each channel."""
    bias: float
    row: int
    column: int
    stride: int = 1
    padding: int = 0

    id = "conv-value"
    place = 30
    tracks = (Track.UNIVERSITY, Track.CLINICIAN)
    mistakes = (
        mistake(
            "flip-kernel",
            channel_sums,
            lambda weigh, window, kernel: weigh(window, kernel[:, ::-1, ::-1]),
            "The kernel is flipped both ways, as signal-processing courses do "
            f"but this layer does not, {_WEIGHED}",
        ),
        replace(
            DROP_BIAS,
            why_not="The bias is left out, so the cell is {wrong} instead of {right}.",
        ),
        window_mistakes.WINDOW_IGNORES_STRIDE,
        mistake(
            "transpose-weights",
            channel_sums,
            lambda weigh, window, kernel: weigh(window, kernel.swapaxes(1, 2)),
            f"The kernel's rows are read as its columns, {_WEIGHED}",
        ),
        mistake(
            "mean-sum-swap",
            channel_sums,
            lambda weigh, window, kernel: weigh(window, kernel) / kernel[0].size,
            f"A kernel's products are averaged and not added, {_WEIGHED}",
            stacks=True,
        ),
        mistake(
            "ignore-input-channels",
            add_channels,
            lambda add, sums: add(sums[:1]),
            "Only the first channel is used, although a filter adds up all of them, "
            "so the total before the bias is {wrong} instead of {right}.",
        ),
        window_mistakes.WINDOW_IGNORES_PADDING,
        window_mistakes.ROW_COLUMN_SWAP,
        window_mistakes.COUNT_FROM_ZERO,
        replace(
            SUBTRACT_BIAS,
            why_not="The bias is subtracted, so the cell is {wrong} instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        channels, side, size = ((1, 4, 2), (1, 5, 3), (2, 4, 2))[tier - 1]
        stride = 1 if tier == 1 else 2
        padding = 0 if tier == 1 else rng.choice((0, 1, 1) if tier == 2 else (0, 0, 1))
        image = tuple(
            tuple(tuple(rng.choices(range(10), k=side)) for _ in range(side))
            for _ in range(channels)
        )
        kernel = tuple(
            tuple(tuple(pick(rng, -0.9, 0.9) for _ in range(size)) for _ in range(size))
            for _ in range(channels)
        )
        row, column = (rng.randint(1, output_size(side, size, stride, padding)) for _ in range(2))
        return cls(image, kernel, pick(rng, -3, 3), row, column, stride, padding)

    def faults(self) -> Iterator[str]:
        if is_ragged(*self.image) or is_ragged(*self.kernel):
            yield "image or kernel is ragged. Give rows of one length and channels of one size."
        elif self.padding >= len(self.kernel[0]):
            yield f"padding is {self.padding}. Keep it below the kernel's size."
        else:
            yield from super().faults()

    def compute(self) -> float:
        cell = self.row - 1, self.column - 1
        return convolve_at(self.image, self.kernel, self.bias, *cell, self.stride, self.padding)

    def decimals(self) -> int:
        return 1

    def plausible(self, value: float) -> bool:
        return True

    def stem(self) -> str:
        several = len(self.image) > 1
        tables = [
            wording.grid_table(grid, name)
            for n, (channel, kernel) in enumerate(zip(self.image, self.kernel, strict=True), 1)
            for grid, name in (
                (channel, f"Channel {n}" if several else "Image"),
                (kernel, f"Kernel {n}" if several else "Kernel"),
            )
        ]
        image = f"an image of {len(self.image)} channels" if several else "this image"
        return (
            f"One convolutional filter slides over {image} with stride {self.stride} and "
            f"{wording.padding_of(self.padding)}. It has "
            f"{'a kernel for each channel' if several else 'the kernel below'} and one bias, "
            f"$b = {number(self.bias)}$, which is added.{set_off(*tables)}"
            "Kernels are not flipped, and there is no activation. "
            f"{wording.which_cell(self.row, self.column)}"
        )

    def figure(self) -> Figure | None:
        return image_and_kernel(self.image, self.kernel)

    def solution(self, run: Run[float]) -> list[str]:
        where = wording.window_working(self.row, self.column, len(self.kernel[0]), self.stride)
        window, sums = run[window_at], run[channel_sums].tolist()
        lines = [f"{where} of the {'padded ' * bool(self.padding)}image."]
        for n, kernel in enumerate(self.kernel):
            weighed = products(window[n].ravel().tolist(), (w for row in kernel for w in row))
            lead = f"Channel {n + 1}" if len(sums) > 1 else "Multiply cell by cell, and add"
            lines.append(f"{lead}: {weighed} {equals(sums[n])}.")
        last = "Add the channels and the bias" if len(sums) > 1 else "Add the bias"
        return [*lines, f"{last}: {added([*sums, self.bias])} {equals(run.result)}."]
