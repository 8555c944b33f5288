"""Dense networks, left to right: a small one with all its numbers, or any by its layer sizes."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from math import dist

from numpy.typing import ArrayLike

from ann_core.arrays import Array, array
from ann_core.layers import Network
from question_gen.figures.svg import BLUE, WIDTH, Figure, figure, label, shape
from question_gen.numbers import number, vector

Point = tuple[float, float]
Edge = tuple[Point, Point]

RADIUS, ROW = 16, 92
LABEL_REACH = (23, 9)
"""Half the width and half the height of the space that a weight's label needs."""

DOT_RADIUS, DOT_ROW = 6, 22
MOST_DOTS = 6
"""A larger layer is drawn with an ellipsis in its middle."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def fits(sizes: Sequence[int]) -> bool:
    """Whether `weighted_network` has room for every number of a network of these sizes."""
    return len(sizes) <= 3 and max(sizes) <= 3 and all(a * b <= 6 for a, b in pairwise(sizes))


def weighted_network(network: Network, inputs: ArrayLike | None = None) -> Figure:
    """Each weight on its connection, and each bias and input beside its unit.

    A network that is too large for that is drawn by its layer sizes alone.
    """
    sizes = (network[0].weights.shape[1], *(len(layer.biases) for layer in network))
    if not fits(sizes):
        return network_outline(sizes)
    columns, names = _columns(sizes), _names(sizes)
    values = [] if inputs is None else array(inputs).tolist()
    notes = [
        [f"= {number(x)}" for x in values],
        *([f"b = {number(b)}" for b in layer.biases] for layer in network),
    ]
    parts = []
    weights = (w for layer in network for w in layer.weights.flat)
    for (edge, share), weight in zip(_labelled_edges(sizes), weights, strict=True):
        parts += _connection(edge, share, number(weight))
    for depth, column in enumerate(columns):
        for (x, y), name in zip(column, names[depth], strict=True):
            parts += [shape("circle", cx=x, cy=y, r=RADIUS, stroke_width=1.5), label(x, y, name)]
        for (x, y), name, note in zip(column, names[depth], notes[depth], strict=False):
            text = note if depth else f"{name} {note}"
            parts.append(label(*_beside((x, y), column), text, font_size=12))
    told = [f"A {_dashed(sizes)} network.", *([f"Inputs: {vector(values)}."] if values else [])]
    for layer, units in zip(network, names[1:], strict=True):
        told += [
            f"{name} has weights {vector(row)} and bias {number(bias)}."
            for name, row, bias in zip(units, layer.weights, layer.biases, strict=True)
        ]
    return figure(parts, ROW * max(sizes), " ".join(told))


def network_outline(sizes: Sequence[int], captions: Sequence[str] = ()) -> Figure:
    """A column of dots for each layer, over its size and its caption, inputs first."""
    captions = captions or ["input", *["hidden"] * (len(sizes) - 2), "output"]
    top = DOT_ROW * min(max(sizes), MOST_DOTS + 1) + 8
    columns, parts = [], []
    for depth, (size, caption) in enumerate(zip(sizes, captions, strict=True)):
        x = WIDTH * (depth + 0.5) / len(sizes)
        column = _column(x, top / 2, min(size, MOST_DOTS + 1), DOT_ROW)
        if size > MOST_DOTS:
            _, middle = column.pop(MOST_DOTS // 2)
            parts += [_dot((x, middle + rise), 1.2) for rise in (-5, 0, 5)]
        columns.append(column)
        parts += [_dot(centre, DOT_RADIUS) for centre in column]
        parts.append(label(x, top + 12, number(size), font_weight=600))
        parts.append(label(x, top + 30, caption, font_size=min(13, 78 // len(sizes))))
    edges = [edge for before, after in pairwise(columns) for edge in product(before, after)]
    web = shape("path", d=_path(edges), stroke_width=0.6, stroke_opacity=0.4)
    layers = ", ".join(f"{number(n)} {name}" for n, name in zip(sizes, captions, strict=True))
    return figure([web, *parts], top + 42, f"A fully connected network, with units: {layers}.")


def _dashed(sizes: Sequence[int]) -> str:
    return "–".join(map(str, sizes))


def _dot(centre: Point, radius: float) -> str:
    return shape("circle", cx=centre[0], cy=centre[1], r=radius, fill=BLUE, stroke="none")


def _names(sizes: Sequence[int]) -> list[list[str]]:
    letters = ["x", *["h"] * (len(sizes) - 2), "ŷ"]
    return [
        [letter + str(n + 1).translate(_SUBSCRIPTS) * (size > 1) for n in range(size)]
        for letter, size in zip(letters, sizes, strict=True)
    ]


def _column(x: float, middle: float, size: int, row: float) -> list[Point]:
    return [(x, middle + row * (n - (size - 1) / 2)) for n in range(size)]


def _columns(sizes: Sequence[int]) -> list[list[Point]]:
    """The centres of the units. Layers whose connections cross are set further apart."""
    gaps = [3 if min(pair) > 1 else 2 for pair in pairwise(sizes)]
    margin, middle = 36, ROW * max(sizes) / 2
    return [
        _column(margin + (WIDTH - 2 * margin) * sum(gaps[:depth]) / sum(gaps), middle, size, ROW)
        for depth, size in enumerate(sizes)
    ]


def _beside(unit: Point, column: list[Point]) -> Point:
    """Where a unit's bias or input goes: below it, or above if it heads a column."""
    x, y = unit
    if len(column) == 1:
        # Connections fan out steeply from a lone unit, and leave more room a little further down.
        return x, y + RADIUS + 17
    return x, y + (RADIUS + 11) * (-1 if unit == column[0] else 1)


@cache
def _labelled_edges(sizes: tuple[int, ...]) -> list[tuple[Edge, float]]:
    """Each connection, in the order of the weights, with how far along it its label goes."""
    return [each for pair in pairwise(_columns(sizes)) for each in _place_labels(*pair)]


def _place_labels(before: list[Point], after: list[Point]) -> Iterator[tuple[Edge, float]]:
    """Each label goes where it is furthest from other connections, the units and their notes."""
    spots = [_beside(unit, column) for column in (before, after) for unit in column]
    notes = [(x + aside, y) for x, y in spots for aside in (-20, 20)]
    edges = [(start, end) for end in after for start in before]
    for edge in edges:
        others = [_along(other, n / 40) for other in edges if other != edge for n in range(41)]
        shares = [n / 50 for n in range(13, 38)]
        places = array([_along(edge, share) for share in shares])
        nearest = _apart(places[:, None], [*others, *edge, *notes]).min(axis=1)
        room = dict(zip(shares, nearest.tolist(), strict=True))
        # Of places that are about as roomy, the one nearest the middle.
        yield edge, max(room, key=lambda share: min(room[share], 2.2) - abs(share - 0.5) / 10)


def _apart(a: ArrayLike, b: ArrayLike) -> Array:
    """The distance between points, where 1 is just enough to clear a label."""
    return array((abs(array(a) - array(b)) / LABEL_REACH).max(axis=-1))


def _along(edge: Edge, share: float) -> Point:
    (x1, y1), (x2, y2) = edge
    return x1 + share * (x2 - x1), y1 + share * (y2 - y1)


def _connection(edge: Edge, share: float, text: str) -> list[str]:
    """A line with a gap for its label, since the page's colour is not known to paint one with."""
    rim, gap = RADIUS / dist(*edge), 1 / float(_apart(*edge))
    pieces = [(rim, share - gap), (share + gap, 1 - rim)]
    lines = [(_along(edge, start), _along(edge, end)) for start, end in pieces if start < end]
    return [
        shape("path", d=_path(lines), stroke=BLUE, stroke_width=1.4),
        label(*_along(edge, share), text),
    ]


def _path(edges: Sequence[Edge]) -> str:
    return "".join(f"M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" for (x1, y1), (x2, y2) in edges)
