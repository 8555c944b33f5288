"""Squared error, in 28-digit decimal arithmetic."""


def answers(made, targets, predictions=(), form="mean", inputs=(), weight=1, bias=0):
    predictions = predictions or [weight * x + (0 if "drop-bias" in made else bias) for x in inputs]
    errors = [p - y for p, y in zip(predictions, targets, strict=True)]
    if "square-after-sum" in made:
        errors = [sum(errors)]
    loss = sum(
        abs(e) if "skip-square" in made else e * abs(e) if "negative-square" in made else e * e
        for e in errors
    )
    if ("mean" in form) != ("mean-sum-swap" in made):
        loss /= len(targets) - ("sample-variance" in made)
    if ("half" in form) != ("half-factor" in made):
        loss /= 2
    return [loss.sqrt() if ("root" in form) != ("root-swap" in made) else loss]
