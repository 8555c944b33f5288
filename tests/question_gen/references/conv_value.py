"""One output cell, from a loop over the kernel's weights."""

from decimal import Decimal
from itertools import product


def answers(made, image, kernel, bias, row, column, stride=1, padding=0):
    if "row-column-swap" in made:
        row, column = column, row
    first = 0 if "off-by-one" in made else 1
    stride = 1 if "ignore-stride" in made else stride
    padding = 0 if "ignore-padding" in made else padding
    size = len(kernel[0])
    channels = 1 if "ignore-input-channels" in made else len(image)
    total = Decimal(0)
    for channel, i, j in product(range(channels), range(size), range(size)):
        y, x = (row - first) * stride + i - padding, (column - first) * stride + j - padding
        if 0 <= y < len(image[0]) and 0 <= x < len(image[0][0]):
            a, b = (size - 1 - i, size - 1 - j) if "flip-kernel" in made else (i, j)
            a, b = (b, a) if "transpose-weights" in made else (a, b)
            total += image[channel][y][x] * kernel[channel][a][b]
    if "mean-sum-swap" in made:
        total /= size**2
    return [total + (0 if "drop-bias" in made else -bias if "subtract-bias" in made else bias)]
