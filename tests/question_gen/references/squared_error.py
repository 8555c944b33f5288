"""Squared error, in 28-digit decimal arithmetic."""


def term(made, error):
    if "skip-square" in made:
        return abs(error)
    if "double-for-square" in made:
        return 2 * abs(error)
    return error * (abs(error) if "negative-square" in made else error)


def answers(made, targets, predictions=(), form="mean", inputs=(), weight=1, bias=0):
    predictions = predictions or [weight * x + (0 if "drop-bias" in made else bias) for x in inputs]
    errors = [p - y for p, y in zip(predictions, targets, strict=True)]
    if "square-after-sum" in made:
        errors = [sum(errors)]
    loss = sum(term(made, e) for e in errors)
    if ("mean" in form) != ("mean-sum-swap" in made):
        loss /= len(targets) - ("sample-variance" in made)
    if ("half" in form) != ("half-factor" in made):
        loss /= 2
    return [loss.sqrt() if ("root" in form) != ("root-swap" in made) else loss]
