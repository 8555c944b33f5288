"""Parameters, counted filter by filter."""


def answers(made, shape, layers):
    side, _, channels = shape
    weights, biases = 0, channels if "bias-on-inputs" in made else 0
    for n, (filters, kernel, stride, padding) in enumerate(layers, start=1):
        if "one-filter-only" in made and n == len(layers):
            filters = 1
        side = len(range(0, side + 2 * padding - kernel + 1, stride))
        if "pad-the-kernel" in made:
            kernel += 2 * padding
        power = 1 if "kernel-not-squared" in made else 3 if "kernel-cubed" in made else 2
        depth = filters if "filters-for-channels" in made else channels
        depth = 1 if "ignore-input-channels" in made else depth
        copies = side**2 if "no-weight-sharing" in made else 1
        weights += filters * kernel**power * depth * copies
        if "one-bias-per-layer" in made:
            biases += 1
        elif "drop-bias" not in made:
            biases += filters * (channels if "bias-per-channel" in made else 1)
        if "keep-input-depth" not in made:
            channels = filters
    return [weights + biases * (2 if "count-bias-twice" in made else 1)]
