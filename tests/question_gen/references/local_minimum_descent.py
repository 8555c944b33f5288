"""Descent on the lower of two parabolas, simulated step by step."""

from decimal import Decimal


def answers(made, left, right, weight, learning_rate, asked="weight", first_rate=None, **wording):
    def height(valley, w):
        a, c, h = valley
        return a * (w - c) ** 2 + h

    def slope(w):
        a, c, _ = min(left, right, key=lambda valley: height(valley, w))
        return 2 * a * (w - c)

    w = weight
    if first_rate and "ignore-first-rate" not in made:
        w -= first_rate * slope(w)
    if "assume-global-minimum" in made:
        w = min(left, right, key=lambda valley: valley[2])[1]
    elif "nearest-minimum" in made:
        w = min(left[1], right[1], key=lambda centre: abs(centre - w))
    elif "stop-after-one-step" in made:
        w -= learning_rate * slope(w)
    elif "ascend-gradient" in made:
        # Ascent chatters about the corner, so find that by bisection.
        low, high = left[1], right[1]
        for _ in range(60):
            w = (low + high) / 2
            low, high = (w, high) if slope(w) > 0 else (low, w)
    else:
        while abs(gradient := slope(w)) > Decimal("0.0001"):
            w -= learning_rate * gradient
    loss = min(height(left, w), height(right, w))
    return [round(w if (asked == "weight") != ("loss-for-weight" in made) else loss, 12)]
