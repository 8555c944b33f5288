"""One component of an attention output, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(made, queries, keys, values, asking=1, component=1, causal=False, heads=1):
    width = Decimal(len(keys[0]) * (heads if "scale-by-model-dim" in made else 1))
    divisor = 1 if "omit-scale" in made else width if "omit-sqrt" in made else width.sqrt()
    query = queries[asking - 1]
    scores = [sum(q * k for q, k in zip(query, key, strict=True)) / divisor for key in keys]
    seen = asking - ("mask-own-token" in made) if causal else len(keys)
    powers = [(-each if "flip-z-sign" in made else each).exp() for each in scores]
    if "uniform-attention" in made:
        powers = [Decimal(1)] * len(keys)
    if "hard-attention" in made:
        powers = [Decimal(each == max(powers[:seen])) for each in powers]
    total = sum(powers if "mask-after-softmax" in made else powers[:seen])
    weights = [each / total for each in powers[:seen]]
    if "skip-softmax" in made:
        weights = scores[:seen]
    if "sigmoid-for-softmax" in made:
        weights = [1 / (1 + (-each).exp()) for each in scores[:seen]]
    if "round-early" in made:
        weights = [round(each, 1) for each in weights]
    rows = (keys if "keys-for-values" in made else values)[:seen]
    output = sum(weight * row[component - 1] for weight, row in zip(weights, rows, strict=True))
    return [output / max(1, sum(map(bool, weights))) if "mean-sum-swap" in made else output]
