"""Grids of numbers: an image beside its kernel, or beside a pooling window.

No window is laid on the image and no padding is drawn, since placing those is the learner's work.
"""

from collections.abc import Iterator, Sequence

from question_gen.figures.svg import BLUE, ORANGE, WIDTH, Figure, figure, label, shape
from question_gen.numbers import number

Grid = Sequence[Sequence[float]]

LARGEST_CELL, SMALLEST_CELL = 40, 28
LONGEST_NUMBER = 4
"""Characters that fit in the smallest cell."""
MARGIN, GAP, HEADING = 18, 22, 40
SHADING = "Blue cells are positive and orange ones negative, more strongly so the further from 0."


def image_and_kernel(image: Sequence[Grid], kernel: Sequence[Grid]) -> Figure | None:
    """Each channel beside its kernel, or None if they are too large to read."""
    cell = _cell_size(len(image[0][0]) + len(kernel[0]), [*image, *kernel])
    if cell is None:
        return None
    left, right = _edges(image[0], len(kernel[0]), cell)
    band = HEADING + cell * max(len(image[0]), len(kernel[0])) + 8
    several = len(image) > 1
    parts: list[str] = []
    for n, (channel, weights) in enumerate(zip(image, kernel, strict=True)):
        top = n * band + HEADING
        parts += _numbered(channel, left, top, cell, f"Channel {n + 1}" if several else "Image")
        parts.append(_title(f"Kernel {n + 1}" if several else "Kernel", right, top, weights, cell))
        parts += _cells(weights, right, top, cell)
    pair = f"{_size(image[0])} image beside its {_size(kernel[0])} kernel"
    lead = f"Each of {len(image)} channels of the" if several else "The"
    return figure(parts, band * len(image), f"{lead} {pair}, as in the tables. {SHADING}")


def pooling_grid(grid: Grid, window: int) -> Figure | None:
    """The grid beside an empty window at the same scale, or None if it is too large to read."""
    cell = _cell_size(len(grid[0]) + window, [grid])
    if cell is None:
        return None
    left, right = _edges(grid, window, cell)
    frame = [[0] * window] * window
    parts = [
        *_numbered(grid, left, HEADING, cell, "Feature map"),
        _title("Window", right, HEADING, frame, cell),
        *(_square(x, y, cell) for x, y, _ in _placed(frame, right, HEADING, cell)),
    ]
    alt = f"The {_size(grid)} feature map of the table, beside an empty {_size(frame)} window."
    return figure(parts, HEADING + cell * len(grid) + 8, f"{alt} {SHADING}")


def _cell_size(columns: int, grids: Sequence[Grid]) -> int | None:
    cell = min(LARGEST_CELL, (WIDTH - 2 * MARGIN - GAP) // columns)
    longest = max(len(number(value)) for grid in grids for row in grid for value in row)
    return cell if cell >= SMALLEST_CELL and longest <= LONGEST_NUMBER else None


def _edges(grid: Grid, beside: int, cell: int) -> tuple[float, float]:
    """The left edges of a grid and of `beside` more columns, which are centred together."""
    left = (WIDTH - GAP - cell * (len(grid[0]) + beside)) / 2
    return left, left + cell * len(grid[0]) + GAP


def _numbered(grid: Grid, left: float, top: float, cell: int, title: str) -> Iterator[str]:
    """A grid under its title, with its rows and columns numbered from 1."""
    yield _title(title, left, top, grid, cell)
    for n in range(len(grid[0])):
        yield label(left + (n + 0.5) * cell, top - 9, str(n + 1), font_size=11, opacity=0.7)
    for n in range(len(grid)):
        yield label(left - 9, top + (n + 0.5) * cell, str(n + 1), font_size=11, opacity=0.7)
    yield from _cells(grid, left, top, cell)


def _title(text: str, left: float, top: float, grid: Grid, cell: int) -> str:
    return label(left + cell * len(grid[0]) / 2, top - 28, text, font_weight=600)


def _cells(grid: Grid, left: float, top: float, cell: int) -> Iterator[str]:
    furthest = max(abs(value) for row in grid for value in row) or 1
    for x, y, value in _placed(grid, left, top, cell):
        # Pale enough for ink of either colour to be read on it.
        tint = 0.45 * abs(value) / furthest
        yield _square(x, y, cell, fill=ORANGE if value < 0 else BLUE, fill_opacity=tint)
        yield label(x + cell / 2, y + cell / 2, number(value), font_size=min(13.0, 0.36 * cell))


def _placed(grid: Grid, left: float, top: float, cell: int) -> Iterator[tuple[float, float, float]]:
    for row, values in enumerate(grid):
        for column, value in enumerate(values):
            yield left + column * cell, top + row * cell, value


def _square(x: float, y: float, cell: int, **paint: float | str) -> str:
    return shape("rect", x=x, y=y, width=cell, height=cell, stroke_opacity=0.4, **paint)


def _size(grid: Grid) -> str:
    return f"{len(grid)} × {len(grid[0])}"
