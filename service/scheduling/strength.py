"""A rough guess at how well a card is known, from its SM-2 state. It only ranks cards."""

from datetime import date

from service.scheduling.cards import Card


def strength_days(card: Card) -> float:
    """The interval, discounted for each lapse, since SM-2 forgets a lapse in three reviews."""
    missed_early = (card.due_on - card.reviewed_on).days < card.schedule.interval_days
    return (1 if missed_early else card.schedule.interval_days) / (1 + 2 * card.lapses)


def risk(card: Card, day: date) -> float:
    """Higher for a card that is more likely to be forgotten by `day`."""
    return (day - card.answered_on).days / strength_days(card)
