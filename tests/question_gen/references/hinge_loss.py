"""The multiclass hinge loss, in 28-digit decimal arithmetic."""

from decimal import Decimal


def example_terms(made, row, label, margin):
    true = "ABCD".index(label)
    margin = 0 if "omit-margin" in made else -margin if "subtract-margin" in made else margin
    for n, score in enumerate(row):
        if n == true and "include-true-class" not in made:
            continue
        gap = row[true] - score if "reverse-difference" in made else score - row[true]
        term = gap + margin
        if term < 0 and "skip-clamp" not in made:
            term = -term if "abs-for-clamp" in made else Decimal(0)
        yield term * term if "squared-hinge" in made else term


def answers(made, labels, scores=(), margin=1, reduction="mean", inputs=(), weights=(), biases=()):
    from_layer = [
        sum(w * x for w, x in zip(row, inputs, strict=True)) + (0 if "drop-bias" in made else b)
        for row, b in zip(weights, biases, strict=True)
    ]
    terms = [
        list(example_terms(made, row, label, margin))
        for row, label in zip(scores or [from_layer], labels, strict=True)
    ]
    total = sum(map(max if "worst-class-only" in made else sum, terms))
    asked, other = (len(labels), 1) if reduction == "mean" else (1, len(labels))
    if "mean-sum-swap" in made:
        return [total / other, total / asked / len(terms[0])]
    return [total / asked]
