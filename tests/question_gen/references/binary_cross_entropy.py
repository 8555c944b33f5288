"""Binary cross-entropy, in 28-digit decimal arithmetic."""

from decimal import Decimal


def sigmoid(z):
    return 1 / (1 + (-z).exp())


def answers(made, labels, probabilities=(), logits=(), reduction="mean"):
    total = 0
    for y, p in zip(labels, probabilities or map(sigmoid, logits), strict=True):
        if "double-activation" in made:
            p = sigmoid(p)
        if y == 0 and "positives-only" in made:
            continue
        positive = "ignore-labels" in made or (y == 1) != ("complement-swap" in made)
        chance = p if positive else 1 - p
        total += 1 - chance if "skip-log" in made else -chance.ln()
    if (reduction == "mean") != ("mean-sum-swap" in made):
        total /= len(labels)
    if "wrong-log-base" in made:
        return [total / Decimal(base).ln() for base in (2, 10)]
    return [-total if "drop-minus" in made else total]
