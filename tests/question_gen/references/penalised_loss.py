"""A penalised loss, in decimal arithmetic."""

from decimal import Decimal


def answers(made, data_loss, weights, bias, l1=0, l2=0, hidden_weights=(), hidden_biases=()):
    hidden = [w for row in hidden_weights for w in row]
    counted = hidden if "omit-last-layer" in made else [*hidden, *weights]
    if "penalise-bias" in made:
        counted += [*hidden_biases, bias]
    if "l1-l2-swap" in made:
        l1, l2 = l2, l1
    if "omit-lambda" in made:
        l1, l2 = int(l1 > 0), int(l2 > 0)
    sizes = sum(counted) if "skip-abs" in made else sum(map(abs, counted))
    squares = sum(counted) ** 2 if "square-after-sum" in made else sum(w * w for w in counted)
    results = []
    for factor in (2, Decimal("0.5")) if "half-factor" in made else (1,):
        terms = [(l1, sizes), (l2, factor * squares)]
        penalty = sum(a + b if "add-for-multiply" in made else a * b for a, b in terms if a)
        if "mean-sum-swap" in made:
            penalty /= len(counted)
        loss = 0 if "omit-data-loss" in made else data_loss
        results.append(loss - penalty if "penalty-sign" in made else loss + penalty)
    return results
