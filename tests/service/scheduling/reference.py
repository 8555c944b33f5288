"""SM-2 from Wozniak's own formula, in fractions. It shares nothing with the service's."""

from datetime import timedelta
from fractions import Fraction
from math import ceil

NEW = (0, Fraction(5, 2), 0)


def reference_review(state, grade):
    interval, ease, repetitions = state
    if grade < 3:
        return 1, ease, 0
    interval = {0: 1, 1: 6}.get(repetitions) or min(ceil(interval * ease), 36_500)
    ease += Fraction("0.1") - (5 - grade) * (Fraction("0.08") + (5 - grade) * Fraction("0.02"))
    return interval, max(ease, Fraction("1.3")), repetitions + 1


GRADES = {5: "sure", 4: None, 3: "unsure", 2: "guess", 1: None, 0: None}
"""The confidence that gives each."""


class Model:
    """One learner's cards."""

    def __init__(self):
        self.states, self.due, self.log = {}, {}, []

    def answer(self, name, grade, today):
        self.log.append((name, grade, today.isoformat()))
        if self.due.get(name, today) <= today:
            self.states[name] = reference_review(self.states.get(name, NEW), grade)
            self.due[name] = today + timedelta(self.states[name][0])
        elif grade <= 1:
            self.due[name] = today + timedelta(1)

    def same_as(self, cards):
        fields = ("interval_days", "ease", "repetitions", "due_on")
        return {card["item_id"]: tuple(card[f] for f in fields) for card in cards} == {
            name: (interval, float(ease), repetitions, self.due[name].isoformat())
            for name, (interval, ease, repetitions) in self.states.items()
        }
