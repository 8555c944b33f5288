"""The impurity after a split, and its gain, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(made, left_yes, left_no, right_yes, right_no, measure, asked):
    def impurity(yes, no):
        p, q = yes / (yes + no), no / (yes + no)
        if (measure == "entropy") != ("entropy-gini-swap" in made):
            return -(p * p.ln() + q * q.ln()) / Decimal(2).ln()
        return p * q if "half-factor" in made else 2 * p * q

    left, right = left_yes + left_no, right_yes + right_no
    weights = [(right if "swap-weights" in made else left) / (left + right)]
    if "unweighted-children" in made:
        weights = [Decimal("0.5")]
    if "one-child-only" in made:
        weights = [0, 1]
    before = impurity(left_yes + right_yes, left_no + right_no)
    for weight in weights:
        after = weight * impurity(left_yes, left_no) + (1 - weight) * impurity(right_yes, right_no)
        if "complement-swap" in made:
            after = (Decimal("0.5") if "half-factor" in made else 1) - after
        value = before - after if (asked == "gain") != ("impurity-for-gain" in made) else after
        yield round(value, 20)  # so that an exact tie stays one
