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
        """0 if the call may go ahead, which is then counted. Otherwise, its `wait_seconds`."""
        if not (wait := self.wait_seconds(account_id, operation)):
            self._empty_at[account_id] = self._empty_after(account_id, operation)
        return wait

    def wait_seconds(self, account_id: int, operation: str = "") -> int:
        filled = self._empty_after(account_id, operation) - self._seconds()
        return max(0, ceil(filled - BURST_CALLS / CALLS_PER_SECOND))

    def _empty_after(self, account_id: int, operation: str) -> float:
        now = self._seconds()
        empty_at = max(now, self._empty_at.get(account_id, now))
        return empty_at + COSTS.get(operation, 1) / CALLS_PER_SECOND
