"""Bayes' rule for a test result, in 28-digit decimal arithmetic."""

from decimal import Decimal


def answers(made, prevalence, sensitivity, specificity, result):
    prior, own, other = prevalence, sensitivity, specificity
    if result == "negative":
        prior, own, other = 1 - prevalence, specificity, sensitivity
    if "ignore-prevalence" in made:
        prior = Decimal("0.5")
    if "wrong-group-share" in made:
        prior = 1 - prior
    false = other if "correct-rate-as-error-rate" in made else 1 - other
    if "wrong-error-rate" in made:
        false = 1 - own
    value = prior * own / (1 if "skip-normalise" in made else prior * own + (1 - prior) * false)
    shortcuts = {
        "sensitivity-as-ppv": own,
        "subtract-false-positive-rate": own - false,
        "prevalence-as-ppv": prior,
    }
    value = next((shortcuts[id] for id in made if id in shortcuts), value)
    return [1 - value if "complement-swap" in made else value]
