"""Backpropagation through a computation graph of +, × and max gates.

A graph is a list of gates, each of which reads inputs or earlier gates. Its output is the last
gate's. Going back, a gate multiplies the gradient that reaches it by its own local slope, and a
value that is read more than once adds up what comes back from each reader.
"""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ann_core.steps import step


class Gate(NamedTuple):
    """Gate("p", "+", "x", "y") is p = x + y."""

    name: str
    operation: str
    left: str
    right: str


OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "*": operator.mul,
    "max": max,
}


@step
def add_slope(own: float, other: float) -> float:
    """A sum moves one for one with each operand."""
    return 1.0


@step
def multiply_slope(own: float, other: float) -> float:
    """∂(uv)/∂u = v: the slope for one operand is the other."""
    return other


@step
def max_slope(own: float, other: float) -> float:
    """Only the larger operand matters. In a tie they share the gradient, as in PyTorch."""
    return 0.5 if own == other else float(own > other)


_SLOPES = {"+": add_slope, "*": multiply_slope, "max": max_slope}


@step
def local_slope(gate: Gate, own: float, other: float) -> float:
    """How fast the gate's output moves with the operand whose value is `own`."""
    return _SLOPES[gate.operation](own, other)


@step
def chain(upstream: float, local: float) -> float:
    """What a gate passes back: the gradient that reached it times its local slope."""
    return upstream * local


@step
def sum_paths(shares: Sequence[float]) -> float:
    """A value that feeds several gates moves the output through all of them."""
    return sum(shares)


def graph_values(gates: Sequence[Gate], inputs: Mapping[str, float]) -> dict[str, float]:
    """The forward pass: the value of every input and gate, by name."""
    if not gates:
        raise ValueError("A graph needs at least one gate.")
    values = dict(inputs)
    for name, operation, left, right in gates:
        if operation not in OPERATIONS:
            raise ValueError(f"{name} uses {operation!r}. Choose from {', '.join(OPERATIONS)}.")
        if name in values:
            raise ValueError(f"{name} is defined twice. Give each gate a name of its own.")
        if missing := [each for each in (left, right) if each not in values]:
            raise ValueError(f"{name} reads {missing[0]}, which is no input or earlier gate.")
        values[name] = OPERATIONS[operation](values[left], values[right])
    return values


def readers(gates: Sequence[Gate], name: str) -> Iterator[tuple[Gate, str]]:
    """Each gate that reads this value, with its other operand. x × x reads x twice."""
    for gate in gates:
        if gate.left == name:
            yield gate, gate.right
        if gate.right == name:
            yield gate, gate.left


def downstream(gates: Sequence[Gate], name: str) -> list[str]:
    """This value, and every gate that depends on it, in order."""
    names = [name]
    for gate in gates:
        if gate.left in names or gate.right in names:
            names.append(gate.name)
    return names


def graph_gradient(gates: Sequence[Gate], inputs: Mapping[str, float], name: str) -> float:
    """The slope of the graph's output with respect to one input or gate."""
    values = graph_values(gates, inputs)
    if name not in values:
        raise ValueError(f"The graph has no {name}. Choose from {', '.join(values)}.")
    output = gates[-1].name
    gradients = {output: 1.0}
    for node in reversed(downstream(gates[:-1], name)):
        if node == output:
            continue
        shares = []
        for gate, other in readers(gates, node):
            local = local_slope(gate, values[node], values[other])
            # The last gate's local slope is already a slope of the output.
            shares.append(local if gate.name == output else chain(gradients[gate.name], local))
        gradients[node] = sum_paths(shares)
    return gradients[name]
