"""What "today" is for a learner."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo


def study_day(now: datetime, timezone: str, day_starts_at_hour: int) -> date:
    """The local calendar day, or the one before it until the starting hour.

    This reads the local clock, so days on which the clocks change are 23 or 25 hours long.
    """
    if now.tzinfo is None:
        raise ValueError(f"{now} has no time zone.")
    local = now.astimezone(ZoneInfo(timezone))
    return local.date() - timedelta(days=local.hour < day_starts_at_hour)
