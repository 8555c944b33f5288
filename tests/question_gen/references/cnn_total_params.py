"""A running total, kept while the shape is followed through the layers."""


def positions(made, size, kernel, stride, padding=0):
    size += padding * (0 if "ignore-padding" in made else 4 if "count-padding-twice" in made else 2)
    last = size if "ignore-kernel" in made else size - kernel
    overhang = stride - 1 if "floor-ceil-swap" in made else 0
    return len(range(0, last + overhang + 1, stride)) - ("omit-plus-one" in made)


def answers(made, shape, blocks, units=()):
    side, _, channels = shape
    weights = biases = 0
    for (filters, kernel, stride, padding), (window, pool_stride) in blocks:
        area = kernel if "kernel-not-squared" in made else kernel**2
        weights += filters * area * (1 if "ignore-input-channels" in made else channels)
        biases += filters
        side = positions(made, side, kernel, stride, padding)
        channels = channels if "keep-input-depth" in made else filters
        if "pool-has-params" in made:
            weights += window**2 * channels
        if "skip-pooling" not in made:
            side = positions(made, side, window, pool_stride)
            channels //= pool_stride if "pool-channels" in made else 1
    length = channels if "skip-flatten" in made else side**2 * channels
    if not units:
        return [length]
    for size in units:
        weights, biases, length = weights + length * size, biases + size, size
    return [
        weights + biases * (0 if "drop-bias" in made else 2 if "count-bias-twice" in made else 1)
    ]
