"""The field, grown one layer at a time."""

from math import prod


def answers(made, kernels, strides, pooling_layers=()):
    if "add-kernels" in made:
        return [sum(kernels)]
    if "multiply-all-sizes" in made:
        return [prod(kernels)]
    layers = list(zip(kernels, strides, strict=True))
    if "last-layer-only" in made:
        layers = layers[-1:]
    if "omit-last-layer" in made:
        layers = layers[:-1]
    if "reverse-layers" in made:
        layers.reverse()
    field, jump = 1 - ("omit-plus-one" in made) + ("plus-one-twice" in made), 1
    for n, (kernel, stride) in enumerate(layers):
        cells = kernel // 2 if "grow-one-side" in made else kernel - ("ignore-overlap" not in made)
        own = stride if "own-stride" in made else 1
        field += cells * jump * own * (2 if "grow-twice" in made else 1)
        if "add-strides" in made:
            jump = jump + stride if n else stride
        elif "ignore-stride" not in made:
            jump = stride if "previous-stride-only" in made else jump * stride
    return [field]
