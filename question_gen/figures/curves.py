"""Line charts: losses by epoch, and a descent path on the curve of a loss."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from question_gen.figures.svg import BLUE, ORANGE, WIDTH, Figure, figure, label, shape
from question_gen.numbers import number

HEIGHT = 230
LEFT, RIGHT, TOP, BOTTOM = 46, WIDTH - 16, 30, HEIGHT - 42
SEGMENTS = 120
"""Enough straight pieces to pass for a curve."""

Span = tuple[float, float]


@dataclass(frozen=True)
class _Axes:
    across: Span
    up: Span

    def place(self, x: float, y: float) -> tuple[float, float]:
        (left, right), (bottom, top) = self.across, self.up
        return (
            LEFT + (x - left) / (right - left) * (RIGHT - LEFT),
            BOTTOM - (y - bottom) / (top - bottom) * (BOTTOM - TOP),
        )

    def frame(self, across_name: str, across_ticks: Sequence[float]) -> Iterator[str]:
        for tick in _ticks(self.up, most=5):
            _, y = self.place(self.across[0], tick)
            yield shape("line", x1=LEFT, y1=y, x2=RIGHT, y2=y, opacity=0.15)
            yield label(LEFT - 6, y, number(tick), text_anchor="end", font_size=12)
        for tick in across_ticks:
            x, _ = self.place(tick, self.up[0])
            yield shape("line", x1=x, y1=BOTTOM, x2=x, y2=BOTTOM + 4)
            yield label(x, BOTTOM + 14, number(tick), font_size=12)
        yield shape("path", d=f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}")
        yield label(LEFT - 6, 12, "Loss", text_anchor="end")
        yield label((LEFT + RIGHT) / 2, HEIGHT - 10, across_name)

    def line(self, xs: Sequence[float], ys: Sequence[float], **style: float | str) -> str:
        placed = (self.place(x, y) for x, y in zip(xs, ys, strict=True))
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in placed)
        return shape("polyline", points=points, stroke_width=2, stroke_linejoin="round", **style)

    def dot(self, x: float, y: float, radius: float, colour: str) -> str:
        cx, cy = self.place(x, y)
        return shape("circle", cx=cx, cy=cy, r=radius, fill=colour, stroke="none")


def loss_curves(
    training: Sequence[float], validation: Sequence[float], first_epoch: int = 1
) -> Figure:
    """Both losses after each epoch. No epoch is singled out."""
    epochs = range(first_epoch, first_epoch + len(training))
    axes = _Axes((epochs[0] - 0.5, epochs[-1] + 0.5), _padded([*training, *validation]))
    parts = [*axes.frame("Epoch", epochs[:: ceil(len(epochs) / 12)])]
    # The dashes tell the lines apart for a reader who cannot tell the colours apart.
    for x, name, losses, colour, dashes in (
        (130, "Training", training, BLUE, "5 3"),
        (240, "Validation", validation, ORANGE, "none"),
    ):
        style = {"stroke": colour, "stroke_dasharray": dashes}
        parts += [
            axes.line(epochs, losses, **style),
            *(axes.dot(n, loss, 2.5, colour) for n, loss in enumerate(losses, start=first_epoch)),
            shape("line", x1=x, y1=12, x2=x + 21, y2=12, stroke_width=2, **style),
            label(x + 27, 12, name, text_anchor="start"),
        ]
    alt = (
        f"Losses from epoch {epochs[0]} to {epochs[-1]}. The training loss goes from "
        f"{number(training[0])} to {number(training[-1])}, and the validation loss from "
        f"{number(validation[0])} to {number(validation[-1])}."
    )
    return figure(parts, HEIGHT, alt)


def descent_path(
    loss: Callable[[float], float], span: Span, path: Sequence[float], shape_in_words: str
) -> Figure:
    """The loss over a span of weights, with the weights visited.

    A question passes only the start, since the rest of the path would show its answer.
    """
    low, high = span
    weights = [low + (high - low) * n / SEGMENTS for n in range(SEGMENTS + 1)]
    losses, heights = [*map(loss, weights)], [*map(loss, path)]
    axes = _Axes(span, _padded([*losses, *heights]))
    visited = [*zip(path, heights, strict=True)]
    x, y = axes.place(*visited[0])
    # The label goes above, and the steeper the curve the further to the downhill side of it.
    ahead = path[0] + (high - low) / SEGMENTS
    next_x, next_y = axes.place(ahead, loss(ahead))
    lean = max(-1.0, min(1.0, (next_y - y) / (next_x - x)))
    parts = [
        *axes.frame("Weight w", _ticks(span, most=7)),
        axes.line(weights, losses, stroke=BLUE),
        *(axes.line((a[0], b[0]), (a[1], b[1]), stroke=ORANGE) for a, b in pairwise(visited)),
        *(axes.dot(*point, 3, ORANGE) for point in visited[1:]),
        axes.dot(*visited[0], 5, ORANGE),
        label(x + 20 * lean, y - 16, "start"),
    ]
    alt = f"The loss against the weight: {shape_in_words}. Descent starts at w = {number(path[0])}"
    alt += "".join(f", then moves to {number(weight)}" for weight in path[1:])
    return figure(parts, HEIGHT, f"{alt}.")


def _padded(values: Sequence[float]) -> Span:
    low, high = min(values), max(values)
    margin = (high - low) * 0.06 or 1.0
    return low - margin, high + margin


def _ticks(span: Span, most: int) -> list[float]:
    """Round values within the span, 1, 2 or 5 times a power of ten apart."""
    low, high = span
    least_gap = (high - low) / most
    power = 10.0 ** floor(log10(least_gap))
    gap = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_gap)
    return [n * gap for n in range(ceil(low / gap), floor(high / gap) + 1)]
