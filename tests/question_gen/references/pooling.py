"""A pooled cell from a list of the window's values, and sizes by listing its positions."""


def answers(made, method, window, stride, grid=(), row=1, column=1, shape=None, padding=0):
    stride = window if "stride-equals-window" in made else stride
    if shape:
        return [values_left(made, window, stride, padding, *shape)]
    stride = 1 if "ignore-stride" in made else stride
    if "row-column-swap" in made:
        row, column = column, row
    top, left = ((n - ("off-by-one" not in made)) * stride for n in (row, column))
    values = [grid[top + i][left + j] for i in range(window) for j in range(window)]
    if (method == "max") != ("max-average-swap" in made):
        return [max(values, key=abs if "max-by-magnitude" in made else None)]
    divisor = 1 if "mean-sum-swap" in made else window if "divide-by-side" in made else window**2
    return [sum(values) / divisor]


def values_left(made, window, stride, padding, height, width, channels):
    total = channels // stride if "pool-channels" in made else channels
    total *= 2 if "pool-doubles-channels" in made else 1
    stride = 1 if "ignore-stride" in made else stride
    borders = 0 if "ignore-padding" in made else 4 if "count-padding-twice" in made else 2
    lost = 0 if "ignore-kernel" in made else 2 if "subtract-kernel-twice" in made else 1
    for side in (height, width):
        last = side + borders * padding - lost * window
        overhang = stride - 1 if "floor-ceil-swap" in made else 0
        total *= len(range(0, last + overhang + 1, stride)) - ("omit-plus-one" in made)
    return total
