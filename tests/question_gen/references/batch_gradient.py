"""One epoch on ŷ = wx, in decimal arithmetic."""

from decimal import Decimal


def answers(made, inputs, targets, weight, learning_rate, batch_size):
    examples = list(zip(inputs, targets, strict=True))
    if "first-example-only" in made:
        examples = examples[:1]
    if "one-update-per-epoch" in made:
        batch_size = len(examples)
    if "one-update-per-example" in made:
        batch_size = 1
    batches = [examples[n : n + batch_size] for n in range(0, len(examples), batch_size)]
    if "floor-ceil-swap" in made:
        batches = [batch for batch in batches if len(batch) == batch_size]

    def after_epoch(factor):
        w = weight
        for batch in batches:
            at = weight if "stale-gradient" in made else w
            total = sum((at * x - y) * (1 if "omit-input-factor" in made else x) for x, y in batch)
            change = factor * learning_rate * total / (1 if "mean-sum-swap" in made else len(batch))
            w += change if "ascend-gradient" in made else -change
        return w

    return [after_epoch(each) for each in ((2, Decimal("0.5")) if "half-factor" in made else (1,))]
