"""Output sizes by listing the window's positions, and the padding by trying each in turn."""

from itertools import count


def positions(made, size, kernel, stride, padding):
    sides = {"pad-one-side": 1, "ignore-padding": 0, "count-padding-twice": 4}
    kernels = {"ignore-kernel": 0, "subtract-kernel-twice": 2}
    size += padding * next((n for id, n in sides.items() if id in made), 2)
    last = size - kernel * next((n for id, n in kernels.items() if id in made), 1)
    stride = 1 if "ignore-stride" in made else stride
    overhang = stride - 1 if "floor-ceil-swap" in made else 0
    return len(range(0, last + overhang + 1, stride)) - ("omit-plus-one" in made)


def padding_for(made, size, kernel, stride, wanted):
    rest = made - {"pad-one-side", "floor-ceil-swap"}
    added = next(n for n in count() if positions(rest, size + n, kernel, stride, 0) >= wanted)
    if "pad-one-side" in made:
        return added
    return added // 2 + (0 if "floor-ceil-swap" in made else added % 2)


def answers(made, shape, layers, asked="width", wanted_width=0):
    height, width, channels = shape
    if asked == "padding":
        return [padding_for(made, width, *layers[0][1:3], wanted_width)]
    for filters, *window in layers:
        height, width = (positions(made, side, *window) for side in (height, width))
        if "keep-input-depth" not in made:
            channels = filters * (channels if "multiply-depths" in made else 1)
    return [width if asked == "width" else height * width * channels]
