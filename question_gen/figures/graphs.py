"""A small computation graph, left to right, with the values of its inputs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, product

from ann_core.graphs import Gate
from question_gen.figures.svg import BLUE, WIDTH, Figure, figure, label, shape
from question_gen.numbers import number

# A point is a complex number, x + yi, which keeps the geometry short.
Edge = tuple[complex, complex]

RADIUS, ROW, MARGIN = 17, 72, 32
MOST_GATES = 4
"""More would not fit across the page, and every layout is tried."""

SIGNS = {"+": "+", "*": "×", "max": "max"}
WORDS = {"+": "sum", "*": "product", "max": "larger"}


def computation_graph(gates: Sequence[Gate], inputs: Mapping[str, float]) -> Figure | None:
    """Each gate's operation in its circle and its name above it, or None if there is no room."""
    if len(gates) > MOST_GATES:
        return None
    places = _layout(tuple(gates), tuple(inputs))
    parts = [_arrow(*edge) for edge in _edges(gates, places)]
    notes = [(name, name, f"{name} = {number(value)}") for name, value in inputs.items()]
    notes += [(gate.name, SIGNS[gate.operation], gate.name) for gate in gates]
    for name, inside, above in notes:
        x, y = places[name].real, places[name].imag
        parts.append(shape("circle", cx=x, cy=y, r=RADIUS, stroke_width=1.5))
        parts += [label(x, y, inside), label(x, y - RADIUS - 10, above)]
    told = [f"{name} is the {WORDS[op]} of {left} and {right}" for name, op, left, right in gates]
    return figure(parts, ROW * len(inputs) + 8, f"A computation graph: {'; '.join(told)}.")


@lru_cache(maxsize=64)
def _layout(gates: tuple[Gate, ...], inputs: tuple[str, ...]) -> dict[str, complex]:
    """A column for each depth, and whichever heights leave the arrows clearest."""
    depths = dict.fromkeys(inputs, 0)
    for gate in gates:
        depths[gate.name] = 1 + max(depths[gate.left], depths[gate.right])
    across = (WIDTH - 2 * MARGIN) / max(depths.values())
    rows = [n / 2 for n in range(2 * len(inputs) - 1)]
    # The first input goes in the middle, since it is the one that is read most.
    first_rows = [1, 0, *range(2, len(inputs))] if len(inputs) > 1 else [0]
    layouts = (
        {
            name: complex(MARGIN + across * depths[name], ROW * (row + 0.7))
            for name, row in zip(depths, (*first_rows, *later_rows), strict=True)
        }
        for later_rows in product(rows, repeat=len(gates))
    )
    shortest_first = sorted(layouts, key=lambda places: _length(_edges(gates, places)))
    clear = (places for places in shortest_first if not any(_clashes(gates, places)))
    return next(clear, None) or min(shortest_first, key=lambda places: sum(_clashes(gates, places)))


def _edges(gates: Sequence[Gate], places: Mapping[str, complex]) -> list[Edge]:
    return [(places[each], places[gate.name]) for gate in gates for each in (gate.left, gate.right)]


def _length(edges: Sequence[Edge]) -> float:
    return sum(abs(end - start) ** 2 for start, end in edges)


def _clashes(gates: Sequence[Gate], places: Mapping[str, complex]) -> Iterator[bool]:
    """For each node, whether it comes too close to each other node, and to each arrow."""
    for a, b in combinations(places.values(), 2):
        yield abs(a - b) < ROW - 1
    for edge, node in product(_edges(gates, places), places.values()):
        if node not in edge:
            yield _distance(node - 8j, edge) < 1.7 * RADIUS  # Raised, to take in the label.


def _distance(point: complex, edge: Edge) -> float:
    start, end = edge
    share = min(1, max(0, ((point - start) / (end - start)).real))
    return abs(start + share * (end - start) - point)


def _arrow(start: complex, end: complex) -> str:
    way = (end - start) / abs(end - start)
    tip = end - RADIUS * way
    points = [start + RADIUS * way, tip, tip - way * (7 + 4j), tip, tip - way * (7 - 4j)]
    path = "M{}L{}M{}L{}L{}".format(*(f"{each.real:.1f} {each.imag:.1f}" for each in points))
    return shape("path", d=path, stroke=BLUE, stroke_width=1.4)
