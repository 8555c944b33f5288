"""SM-2, as Wozniak published it, in integers so that no interval depends on float rounding."""

from dataclasses import dataclass

PASSING_GRADE = 3
FIRST_INTERVALS_DAYS = (1, 6)
LONGEST_INTERVAL_DAYS = 36_500
LOWEST_EASE_PERCENT = 130
EASE_CHANGE_PERCENT = {5: +10, 4: 0, 3: -14}


@dataclass(frozen=True)
class Schedule:
    interval_days: int = 0
    ease_percent: int = 250
    repetitions: int = 0


def review(before: Schedule, grade: int) -> Schedule:
    """The schedule after a grade from 0 to 5."""
    if grade < PASSING_GRADE:
        return Schedule(interval_days=1, ease_percent=before.ease_percent, repetitions=0)
    return Schedule(
        interval_days=_next_interval_days(before),
        ease_percent=max(LOWEST_EASE_PERCENT, before.ease_percent + EASE_CHANGE_PERCENT[grade]),
        repetitions=before.repetitions + 1,
    )


def _next_interval_days(before: Schedule) -> int:
    if before.repetitions < len(FIRST_INTERVALS_DAYS):
        return FIRST_INTERVALS_DAYS[before.repetitions]
    rounded_up = (before.interval_days * before.ease_percent + 99) // 100
    return min(rounded_up, LONGEST_INTERVAL_DAYS)
