"""The weighted sum after dropout, in decimal arithmetic."""


def answers(
    made,
    values,
    mask,
    drop_probability,
    weights,
    bias,
    training=True,
    inverted=True,
    before_relu=False,
):
    if before_relu and "skip-hidden-activation" not in made:
        values = [max(value, 0) for value in values]
    if "ignore-weight-signs" in made:
        weights = [abs(weight) for weight in weights]
    if "ignore-mask" in made:
        mask = [1] * len(mask)
    if "invert-mask" in made:
        mask = [1 - kept for kept in mask]
    if "wrong-dropout-scheme" in made:
        inverted = not inverted
    keep = drop_probability if "keep-drop-swap" in made else 1 - drop_probability

    def z(masked, scaled):
        total = sum(
            a * w for a, w, kept in zip(values, weights, mask, strict=True) if kept or not masked
        )
        if scaled and "skip-rescale" not in made:
            total = total / keep if inverted != ("multiply-for-divide" in made) else total * keep
        return total + (0 if "drop-bias" in made else bias)

    scaled = training if inverted else not training
    if "wrong-phase" in made:
        return [z(not training, not scaled), z(training, True)]
    return [z(training, scaled)]
