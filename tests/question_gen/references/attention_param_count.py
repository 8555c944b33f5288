"""The parameters of attention layers, counted head by head."""


def answers(
    made,
    context,
    width,
    heads,
    qkv_biases,
    output_biases,
    output_projection=True,
    head_width=None,
    key_value_heads=None,
    layers=1,
):
    each = head_width or width // heads
    if "length-dependent" in made:
        width = context
    if "multiply-by-heads" in made:
        each = width
    if "drop-bias" in made or "count-absent-bias" in made:
        qkv_biases = output_biases = "count-absent-bias" in made
    shared = heads if "ignore-shared-heads" in made else key_value_heads or heads
    if "one-head-only" in made:
        heads = shared = 1
    queries = shared if "share-queries-too" in made else heads
    total = (queries + 2 * shared) * each * (width + qkv_biases)
    if output_projection != bool(made & {"omit-output-projection", "count-output-projection"}):
        total += width * (heads * each + output_biases)
    return [total if "one-block-only" in made else total * layers]
