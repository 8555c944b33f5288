"""How fast one account may call one worker. Sign-in has its own limits, in the database."""

from collections.abc import Callable
from math import ceil
from time import monotonic

CALLS_PER_SECOND = 50
BURST_CALLS = 6000
"""Far more than any person's client makes, even with a backlog to upload."""

COSTS = {"make_pack": 100, "start_test": 100, "export_my_data": 100, "run_network": 25}
"""How many calls these operations count as."""


class RateLimit:
    """A leaky bucket for each account, kept as the time at which it will be empty."""

    def __init__(self, seconds: Callable[[], float] = monotonic) -> None:
        self._seconds = seconds
        self._empty_at: dict[int, float] = {}

    def spend(self, account_id: int, operation: str = "") -> int:
        """0 if the call may go ahead. Otherwise, how many seconds it must wait."""
        now = self._seconds()
        empty_at = max(now, self._empty_at.get(account_id, now))
        empty_at += COSTS.get(operation, 1) / CALLS_PER_SECOND
        wait = ceil(empty_at - now - BURST_CALLS / CALLS_PER_SECOND)
        if wait > 0:
            return wait
        self._empty_at[account_id] = empty_at
        return 0
