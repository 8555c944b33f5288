"""Categorical cross-entropy, in 28-digit decimal arithmetic."""

from decimal import Decimal


def softmax(row):
    total = sum(z.exp() for z in row)
    return [z.exp() / total for z in row]


def answers(
    made, labels="A", probabilities=(), logits=(), reduction="mean", equal_classes=0, bits=False
):
    rows = probabilities or [softmax(row) for row in logits]
    if equal_classes:
        rows = [[1 / Decimal(equal_classes)] * equal_classes]
    if "double-activation" in made:
        logits, rows = rows, [softmax(row) for row in rows]
    if "sigmoid-for-softmax" in made and logits:
        rows = [[1 / (1 + (-z).exp()) for z in row] for row in logits]
    total = 0
    for row, label in zip(rows, labels, strict=True):
        true = "ABCD".index(label)
        scored = [max(row) if "predicted-for-true-class" in made else row[true]]
        if "binary-for-categorical" in made:
            scored = [p if n == true else 1 - p for n, p in enumerate(row)]
        for p in row if "sum-all-classes" in made else scored:
            p = 1 - p if "complement-swap" in made else p
            total += 1 - p if "skip-log" in made else -p.ln()
    if (reduction == "mean") != ("mean-sum-swap" in made):
        total /= len(labels)
    if "wrong-log-base" in made:
        return [total / Decimal(10).ln()]
    if bits != ("nats-bits-swap" in made) and "skip-log" not in made:
        total /= Decimal(2).ln()
    return [-total if "drop-minus" in made else total]
