"""One gradient in a small computation graph whose input x is used more than once.

Tier 1 has sums and products. Tier 2 adds a max. In tier 3 a gate's output is reused as well, so
paths must be added up twice.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from math import isclose, prod
from random import Random
from typing import Self

from ann_core import Run
from ann_core.graphs import (
    Gate,
    add_slope,
    chain,
    downstream,
    graph_gradient,
    graph_values,
    local_slope,
    max_slope,
    multiply_slope,
    readers,
    sum_paths,
)
from question_gen.family import Family, mistake
from question_gen.figures import Figure
from question_gen.figures.graphs import computation_graph
from question_gen.numbers import decimals_in, equals, number, operand, pick
from question_gen.topics import Topic

GRAPHS = {
    1: (
        "p = x + y; q = x * z; f = p * q",
        "p = x + y; q = x + z; f = p * q",
        "p = x * y; q = p + z; f = q * x",
        "p = x + y; q = p * z; f = q * x",
        "p = x * y; q = p + x; f = q * z",
        "p = x * y; q = x * z; f = p * q",
    ),
    2: (
        "p = x * y; q = max(x, z); f = p * q",
        "p = max(x, y); q = x + z; f = p * q",
        "p = x * y; q = max(p, z); f = q * x",
        "p = x * y; q = max(p, x); f = q * z",
        "p = x * y; q = x + z; r = max(p, q); f = r * y",
        "p = max(x, y); q = p * z; r = q + x; f = r * y",
    ),
    3: (
        "p = x * y; q = max(p, z); r = p + x; f = q * r",
        "p = x + y; q = p * z; r = max(p, x); f = q * r",
        "p = x + y; q = p * x; r = max(p, z); f = q * r",
        "p = x * y; q = p + z; r = max(p, x); f = q * r",
        "p = x + z; q = p * y; r = max(q, x); f = r * p",
    ),
}
MOST_GATES = 8

_INFIX = re.compile(r"([a-z])=([a-z])([+*])([a-z])")
_MAX = re.compile(r"([a-z])=max\(([a-z]),([a-z])\)")
_ONE_PATH = (
    "A value that is used more than once is followed along its {} path only, "
    "so its gradient is {{wrong}} instead of {{right}}."
)


def _parse(text: str) -> Gate:
    bare = text.replace(" ", "").replace("×", "*")
    if found := _INFIX.fullmatch(bare):
        name, left, operation, right = found.groups()
        return Gate(name, operation, left, right)
    if found := _MAX.fullmatch(bare):
        return Gate(found[1], "max", found[2], found[3])
    raise ValueError(f"{text!r} is no gate. Write one as p = x + y, p = x * y or p = max(x, y).")


def _written(gate: Gate) -> str:
    if gate.operation == "max":
        return rf"{gate.name} = \max({gate.left}, {gate.right})"
    return f"{gate.name} = {gate.left} {gate.operation.replace('*', '×')} {gate.right}"


@dataclass(frozen=True)
class GraphBackprop(Family):
    gates: tuple[str, ...]
    """In order, each as "p = x + y", "q = p * z" or "f = max(q, x)"."""
    x: float
    y: float
    z: float

    id = "graph-backprop"
    topic = Topic.BACKPROP
    place = 10
    mistakes = (
        mistake(
            "omit-upstream",
            chain,
            lambda times, upstream, local: times(1, local),
            "Each gate passes back its local slope alone, without the gradient that reached it, "
            "so one passes back {wrong} instead of {right}.",
        ),
        mistake(
            "own-operand",
            multiply_slope,
            lambda slope, own, other: slope(other, own),
            "A product's slope for one operand is the other operand, but every product uses the "
            "operand's own value, so one slope is {wrong} instead of {right}.",
        ),
        mistake(
            "one-path-only",
            sum_paths,
            lambda total, shares: total(shares[:1]),
            _ONE_PATH.format("first"),
        ).or_else(lambda total, shares: total(shares[-1:]), _ONE_PATH.format("last")),
        mistake(
            "max-routes-to-all",
            max_slope,
            lambda _, own, other: 1,
            "A max passes the gradient to both its operands, "
            "so the smaller one gets a slope of {wrong} instead of {right}.",
        ),
        mistake(
            "add-for-multiply",
            chain,
            lambda _, upstream, local: upstream + local,
            "Before the last gate, each adds its local slope to the gradient that reached it, when "
            "the chain rule multiplies them, so one passes back {wrong} instead of {right}.",
        ),
        mistake(
            "multiply-for-add",
            sum_paths,
            lambda _, shares: prod(shares),
            "The paths from a value that is used more than once are multiplied, not added, "
            "so its gradient is {wrong} instead of {right}.",
        ),
        mistake(
            "max-routes-to-smaller",
            max_slope,
            lambda slope, own, other: slope(other, own),
            "A max passes the gradient to its smaller operand, not its larger one, "
            "so a local slope is {wrong} instead of {right}.",
        ),
        mistake(
            "sum-as-product",
            add_slope,
            lambda _, own, other: other,
            "A sum is treated like a product, so its local slope is the other operand, {wrong}, "
            "instead of {right}.",
        ),
    )

    @classmethod
    def draw(cls, rng: Random, tier: int) -> Self:
        gates = tuple(rng.choice(GRAPHS[tier]).split("; "))
        drawn = cls(gates, *(pick(rng, -3, 4) for _ in range(3)))
        return cls.draw(rng, tier) if drawn.ties() else drawn

    @property
    def graph(self) -> list[Gate]:
        return [_parse(each) for each in self.gates]

    @property
    def inputs(self) -> dict[str, float]:
        return {"x": self.x, "y": self.y, "z": self.z}

    def ties(self) -> list[str]:
        values = graph_values(self.graph, self.inputs)
        return [
            name
            for name, operation, left, right in self.graph
            if operation == "max" and isclose(values[left], values[right], abs_tol=1e-9)
        ]

    def faults(self) -> Iterator[str]:
        try:
            ties = self.ties()
        except ValueError as error:
            yield str(error)
            return
        if ties:
            yield f"The operands of {ties[0]} tie, so that max has no slope. Change an input."
        if len(self.gates) > MOST_GATES:
            yield f"There are {len(self.gates)} gates. Give at most {MOST_GATES}."
        if unused := [
            each.name for each in self.graph[:-1] if not [*readers(self.graph, each.name)]
        ]:
            yield f"Nothing reads {unused[0]}. Remove it, or put it last to make it the output."
        if not [*readers(self.graph, "x")]:
            yield "No gate reads x, which is the input that the question asks about."

    def compute(self) -> float:
        return graph_gradient(self.graph, self.inputs, "x")

    def decimals(self) -> int:
        """No more than the inputs have, or a value's length would show how it was multiplied."""
        return max(1, *map(decimals_in, self.inputs.values()))

    def plausible(self, value: float) -> bool:
        return abs(value) > 0.15

    def figure(self) -> Figure | None:
        return computation_graph(self.graph, self.inputs)

    def stem(self) -> str:
        *earlier, last = (f"${_written(each)}$" for each in self.graph)
        gates = f"{', then '.join(earlier)}, and finally {last}" if earlier else last
        x, y, z = (f"${name} = {number(value)}$" for name, value in self.inputs.items())
        return (
            f"A computation graph has inputs {x}, {y} and {z}. It computes {gates}. "
            f"What is the gradient $∂{self.graph[-1].name}/∂x$?"
        )

    def solution(self, run: Run[float]) -> list[str]:
        graph = self.graph
        values, output = graph_values(graph, self.inputs), graph[-1].name
        forward = ", ".join(f"${each.name} {equals(values[each.name])}$" for each in graph)
        lines = [f"Forward: {forward}."]
        slopes, gradients = iter(run.results(local_slope)), {output: 1.0}
        nodes = reversed(downstream(graph[:-1], "x"))
        for node, total in zip(nodes, run.results(sum_paths), strict=True):
            paths = [(gate.name, next(slopes)) for gate, _ in readers(graph, node)]
            # The last gate's slope is one path of several, so it cannot share the total's symbol.
            local = " and ".join(
                f"the last gate has slope ${number(slope)}$"
                if gate == output
                else f"$∂{gate}/∂{node} {equals(slope)}$"
                for gate, slope in paths
            )
            terms = " + ".join(f"{operand(gradients[gate])} × {operand(s)}" for gate, s in paths)
            gradients[node] = total
            if [gate for gate, _ in paths] == [output]:
                slope = f"$∂{output}/∂{node} {equals(total)}$"
                lines.append(f"Back to ${node}$: the last gate has local slope {slope}.")
                continue
            rule = "Multiply by the gradient that reached the gate"
            if len(paths) > 1:
                rule = "Multiply each by the gradient that reached its gate, and add the paths"
            if any(gate == output for gate, _ in paths):
                rule += " (the last gate starts from 1)"
            lines.append(
                f"Back to ${node}$: locally, {local}. {rule}: "
                f"$∂{output}/∂{node} = {terms} {equals(total)}$."
            )
        *earlier, _ = run.results(sum_paths)
        # All but the last line serve as hints, and none should end on the answer.
        if earlier and isclose(earlier[-1], run.result):
            return [*lines[:-2], " ".join(lines[-2:])]
        return lines
