import numpy as np
import pytest

from ann_core import CROSS_ENTROPY, SOFTMAX, TANH, dense
from ann_core.chain_rule import Parameter, parameter_gradient
from ann_core.graphs import Gate, graph_gradient

torch = pytest.importorskip("torch", reason="optional: pip install torch")


def tracked(values):
    return torch.tensor(values, dtype=torch.float64, requires_grad=True)


def test_each_parameter_gradient_matches_under_smoothed_labels():
    rng = np.random.default_rng(0)
    network = [dense(rng.normal(size=(3, 3)), rng.normal(size=3), g) for g in (TANH, SOFTMAX)]
    inputs, targets = rng.normal(size=3), [0.1, 0.8, 0.1]
    layers = [(tracked(each.weights), tracked(each.biases)) for each in network]
    hidden = torch.nn.functional.linear(torch.tensor(inputs), *layers[0]).tanh()
    logits = torch.nn.functional.linear(hidden, *layers[1])
    torch.nn.functional.cross_entropy(logits, torch.tensor(1), label_smoothing=0.3).backward()
    for layer, unit, source in np.ndindex(2, 3, 3):
        weights, biases = layers[layer]
        for at, theirs in [(source, weights.grad[unit, source]), (None, biases.grad[unit])]:
            parameter = Parameter(layer, unit, at)
            ours = parameter_gradient(network, inputs, targets, CROSS_ENTROPY, parameter)
            assert ours == pytest.approx(theirs.item(), abs=1e-9)


@pytest.mark.parametrize("z", [-4.0, -3.0, 2.0], ids=["product larger", "tie", "input larger"])
def test_graph_gradients_match(z):
    gates = [
        Gate("p", "*", "x", "y"),
        Gate("q", "max", "p", "z"),
        Gate("r", "+", "p", "x"),
        Gate("f", "*", "q", "r"),
    ]
    inputs = {"x": 1.5, "y": -2.0, "z": z}
    x, y, z = leaves = [tracked(each) for each in inputs.values()]
    (torch.maximum(x * y, z) * (x * y + x)).backward()
    ours = [graph_gradient(gates, inputs, name) for name in inputs]
    assert ours == pytest.approx([each.grad.item() for each in leaves], abs=1e-9)
