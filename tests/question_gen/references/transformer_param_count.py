"""The parameters of a transformer, from one closed formula for each part."""


def answers(
    made,
    width,
    heads,
    feed_forward_width,
    attention_biases,
    feed_forward_biases,
    gated=False,
    blocks=1,
    vocabulary=None,
    context=512,
    learned_positions=True,
    tied=True,
):
    if "drop-bias" in made or "count-absent-bias" in made:
        attention_biases = feed_forward_biases = "count-absent-bias" in made
    joined = width * heads if "multiply-by-heads" in made else width
    block = 3 * joined * (width + attention_biases)
    if "omit-output-projection" not in made:
        block += width * (joined + attention_biases)
    inner = 4 * width if "assume-fourfold-ffn" in made else feed_forward_width
    widen, narrow = inner * (width + feed_forward_biases), width * (inner + feed_forward_biases)
    block += widen
    if "one-ffn-matrix" not in made:
        block += narrow + widen * (gated != ("gated-plain-swap" in made))
    norm = width * (0 if "omit-norm-params" in made else 4 if "count-running-stats" in made else 2)
    block += norm if "one-norm-per-block" in made else 2 * norm
    total = block if "one-block-only" in made else block * blocks
    if vocabulary is None:
        return [total]
    tables = 1 if tied != ("tied-untied-swap" in made) else 2
    learned = learned_positions != bool(made & {"omit-position-embedding", "count-fixed-positions"})
    return [total + norm + width * (tables * vocabulary + learned * context)]
