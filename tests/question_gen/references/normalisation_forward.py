"""One normalised value, in decimal arithmetic."""

from decimal import Decimal


def answers(made, batch, gamma, beta, example, feature=1, method="batch", epsilon=0):
    x = batch[example - 1][feature - 1]
    along_row = (method == "layer") != ("wrong-axis" in made)
    group = batch[example - 1] if along_row else [row[feature - 1] for row in batch]
    mean = Decimal(sum(group)) / len(group)
    count = 1 if "mean-sum-swap" in made else len(group) - ("sample-variance" in made)
    variance = sum((each - mean) ** 2 for each in group) / count
    below = (variance + epsilon).sqrt()
    if "variance-std-swap" in made:
        below = variance + epsilon
    if "epsilon-placement" in made:
        below = variance.sqrt() + epsilon
    above = x if "skip-centring" in made else mean - x if "reverse-difference" in made else x - mean
    if "skip-affine" in made:
        return [above / below]
    shift = (
        0 if "omit-norm-shift" in made else beta * gamma if "shift-before-scale" in made else beta
    )
    return [gamma * above / below + shift]
