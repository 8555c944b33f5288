"""Parameters, counted from closed formulas."""

from math import prod

SEEDS = 10_000


def answers(made, layers):
    if "omit-last-layer" in made:
        layers = layers[:-1]
    inputs, *hidden, outputs = layers
    connections = sum(layers[n - 1] * layers[n] for n in range(1, len(layers)))
    units = sum(hidden) + outputs

    def chosen(right, by_mistake):
        return next((value for id, value in by_mistake.items() if id in made), right)

    weights = chosen(
        connections,
        {
            "multiply-all-sizes": prod(layers),
            "count-bias-twice": connections + units,
            "bias-node-as-unit": connections + sum(layers) - layers[-1] - layers[-2],
            "bias-node-as-input": connections - layers[1],
        },
    )
    earlier = chosen(
        sum(hidden),
        {"drop-bias": 0, "drop-hidden-bias": 0, "bias-on-inputs": inputs + sum(hidden)},
    )
    last = 0 if "drop-bias" in made else outputs
    if "one-bias-per-layer" in made:
        earlier, last = len(hidden), 1
    if "bias-per-weight" in made:
        last = layers[-2] * outputs
        earlier = weights - last
    return [weights + earlier + (0 if "drop-output-bias" in made else last)]
