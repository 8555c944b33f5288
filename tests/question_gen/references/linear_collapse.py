"""The equivalent layer, entry by entry."""


def answers(made, weights, biases, row=1, column=None):
    def square(matrix):
        return len(matrix) == len(matrix[0])

    def columns(matrix):
        return list(zip(*matrix, strict=True))

    def dot(left, right):
        return sum(a * b for a, b in zip(left, right, strict=True))

    def entry(later, earlier, i, j):
        across, down = later[i], columns(earlier)[j]
        alike = square(later) and square(earlier)
        if "add-for-multiply" in made:
            return later[i][j] + earlier[i][j] if alike else sum(across) + sum(down)
        if "reverse-product" in made and alike:
            return dot(earlier[i], columns(later)[j])
        if "elementwise-product" in made and alike:
            return later[i][j] * earlier[i][j]
        return sum(across) * sum(down) if "multiply-layer-totals" in made else dot(across, down)

    def carried(later, earlier, i):
        if "bias-not-propagated" in made:
            return earlier[i] if square(later) else sum(earlier)
        return dot(later[i], earlier)

    if "transpose-weights" in made:
        weights = [columns(matrix) if square(matrix) else matrix for matrix in weights]
    if "ignore-weight-signs" in made:
        weights = [[[abs(w) for w in each] for each in matrix] for matrix in weights]
    if "one-path-only" in made:
        weights = [*weights[:-1], [[first] + [0] * len(rest) for first, *rest in weights[-1]]]
    if "drop-output-bias" in made:
        biases = [*biases[:-1], [0] * len(biases[-1])]
    sign = -1 if "subtract-bias" in made else 1
    w, b = weights[0], biases[0]
    for later, own in zip(weights[1:], biases[1:], strict=True):
        w = [[entry(later, w, i, j) for j in range(len(w[0]))] for i in range(len(later))]
        b = [carried(later, b, i) + sign * own[i] for i in range(len(later))]
    if column is None:
        return [b[row - 1]]
    return [w[row - 1][column - 1] + (b[row - 1] if "bias-in-slope" in made else 0)]
