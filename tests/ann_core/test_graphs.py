import pytest

from ann_core.graphs import Gate, graph_gradient, graph_values

SUM_THEN_PRODUCT = [Gate("q", "+", "x", "y"), Gate("f", "*", "q", "z")]


@pytest.mark.parametrize("published", [{"x": -4, "y": -4, "z": 3}], ids=["cs231n-graph"])
def test_worked_example_reproduces(published):
    """Stanford CS231n notes, on backpropagation."""
    inputs = {"x": -2, "y": 5, "z": -4}
    assert {name: graph_gradient(SUM_THEN_PRODUCT, inputs, name) for name in inputs} == published


@pytest.mark.parametrize("name", ["x", "y", "z"])
def test_reused_values_match_finite_differences(name):
    gates = [
        Gate("p", "*", "x", "x"),
        Gate("q", "max", "p", "z"),
        Gate("r", "+", "p", "y"),
        Gate("f", "*", "q", "r"),
    ]
    inputs = {"x": -1.5, "y": 0.7, "z": 2.0}
    up, down = (graph_values(gates, inputs | {name: inputs[name] + h})["f"] for h in (1e-6, -1e-6))
    assert graph_gradient(gates, inputs, name) == pytest.approx((up - down) / 2e-6, abs=1e-6)


def test_the_output_has_slope_one_and_an_unread_input_has_none():
    inputs = {"x": 1, "y": 2, "z": 3, "u": 4}
    assert [graph_gradient(SUM_THEN_PRODUCT, inputs, name) for name in "fqu"] == [1, 3, 0]


@pytest.mark.parametrize(
    ("gates", "message"),
    [
        ([], "at least one gate"),
        ([Gate("f", "/", "x", "x")], "Choose from"),
        ([Gate("x", "+", "x", "x")], "defined twice"),
        ([Gate("f", "+", "x", "g")], "no input or earlier gate"),
        ([Gate("f", "+", "x", "x")], "has no y"),
    ],
)
def test_a_broken_graph_is_refused(gates, message):
    with pytest.raises(ValueError, match=message):
        graph_gradient(gates, {"x": 1}, "y")
