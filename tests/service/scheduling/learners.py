"""Collections and a daily learner for the tests of the queue, the plan and the catch-up."""

from datetime import date, timedelta

from service.scheduling import cards, queue
from service.scheduling.entries import Entry
from service.scheduling.sm2 import Schedule

TODAY = date(2030, 1, 1)


def day(offset):
    return TODAY + timedelta(days=offset)


def unstarted(count, bank=1):
    return [Entry(bank * 100_000 + n, bank, f"topic {n // 4 % 3}", None) for n in range(count)]


def card_due(offset, interval=15):
    last = day(offset - interval)
    return cards.Card(Schedule(interval, 250, 3), day(offset), 1, day(-400), last, last)


def started(count, due, interval=15, bank=1):
    return [entry._replace(card=card_due(due, interval)) for entry in unstarted(count, bank)]


def mixed(rng, bank):
    """Up to 60 items: some new, some overdue, and some not yet due."""
    share_new = rng.choice([0, 0.5, 1])
    entries = unstarted(rng.randrange(60), bank)
    for place, entry in enumerate(entries):
        if rng.random() >= share_new:
            interval = rng.choice([1, 6, 15, 38])
            entries[place] = entry._replace(card=card_due(rng.randrange(-9, interval), interval))
    return entries


def asked(today):
    return today.reviews + today.new


def after(entries, answered, grades, on):
    """The entries after some answers, in the order that `build` expects within a day."""
    ids = {entry.item_id for entry in answered}
    return [entry for entry in entries if entry.item_id not in ids] + [
        entry._replace(card=cards.answer(entry.card, grade, on))
        for entry, grade in zip(answered, grades, strict=False)
    ]


def study(entries, pace, offsets, grade=lambda: 4):
    """The entries at the end, and those asked on each of the days."""
    days = []
    for offset in offsets:
        days.append(asked(queue.build(entries, pace, day(offset))))
        entries = after(entries, days[-1], iter(grade, None), day(offset))
        entries.sort(key=lambda entry: entry.item_id)
    return entries, days
