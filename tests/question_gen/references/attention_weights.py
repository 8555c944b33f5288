"""One attention weight, in 28-digit decimal arithmetic."""

from decimal import Decimal

POWERS = {"omit-scale": 0, "omit-sqrt": 2, "multiply-for-divide": -1}


def answers(made, queries, keys, asking=1, attended=1, causal=False, heads=1):
    width = Decimal(len(keys[0]) * (heads if "scale-by-model-dim" in made else 1))
    divisor = width.sqrt() ** next((POWERS[id] for id in made if id in POWERS), 1)
    asked = (asking - 1, attended - 1)
    cells = [(asking - 1, j) for j in range(len(keys))]
    if "wrong-axis" in made:
        cells = [(i, attended - 1) for i in range(len(queries))]

    def hidden(i, j):
        return causal and (j >= i if "mask-own-token" in made else j > i)

    def score(i, j):
        return sum(q * k for q, k in zip(queries[i], keys[j], strict=True)) / divisor

    def power(i, j):
        own = score(i, j)
        if hidden(i, j) and "mask-with-zero" in made:
            own = Decimal(0)
        elif hidden(i, j) and "mask-after-softmax" not in made:
            return 0
        return own if "skip-exp" in made else (-own if "flip-z-sign" in made else own).exp()

    if hidden(*asked) and "mask-with-zero" not in made:
        return [0]
    if "sigmoid-for-softmax" in made:
        return [1 / (1 + (-score(*asked)).exp())]
    return [power(*asked) / sum(power(*cell) for cell in cells)]
