"""Trainable parameters, layer by layer."""


def answers(made, layers, normalised, dropout=0, frozen=0, biases=True):
    sizes = list(layers)
    if "dropout-removes-params" in made:
        sizes[-2] *= 1 - dropout
    per_unit = {"count-running-stats": 4, "omit-norm-params": 0, "omit-norm-shift": 1}
    norm = next((count for id, count in per_unit.items() if id in made), 2)
    total = layers[-2] * ("dropout-has-params" in made)
    for n in range(1, len(sizes) - ("omit-last-layer" in made)):
        if n <= frozen and "count-frozen" not in made:
            total += layers[n] * biases * ("count-frozen-biases" in made)
            continue
        each = 1 - ("drop-bias" in made) + ("count-bias-twice" in made)
        each *= biases or "count-absent-bias" in made
        each *= n == len(sizes) - 1 - ("omit-last-layer" in made) or "drop-hidden-bias" not in made
        total += sizes[n] * (sizes[n - 1] + each + norm * (n in normalised))
    return [total]
