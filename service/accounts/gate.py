"""Whether a token lets its request in: it is current, and its account is within its rate."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import Row

from service.accounts import tokens
from service.accounts.models import Account
from service.database import Database
from service.errors import TooOften
from service.operations.rate import RateLimit
from service.settings import Settings


class Gate:
    def __init__(
        self, database: Database, settings: Settings, clock: Callable[[], datetime]
    ) -> None:
        self._database, self._clock, self._idle_days = database, clock, settings.token_idle_days
        self._rate_limit = RateLimit() if settings.rate_limits else None

    def admit(self, token: str, operation: str) -> Account:
        account = tokens.owner(self._database, token, self._clock(), self._idle_days)
        if self._rate_limit and (wait := self._rate_limit.spend(account.id, operation)):
            raise TooOften(f"You are making requests too quickly. Wait {wait} s.", wait)
        return account

    def waves_through(self, row: Row[*tuple[Any, ...]], now: datetime) -> bool:
        """From a token's row and its account's: whether it needs neither refusing nor touching."""
        return (
            tokens.is_valid(row, now, self._idle_days)
            and not tokens.needs_touch(row, now)
            and not (self._rate_limit and self._rate_limit.wait_seconds(row.id))
        )

    def count(self, account_ids: Iterable[int]) -> None:
        """Count a call for each that was waved through, once it is known not to come again."""
        if self._rate_limit:
            for id in account_ids:
                self._rate_limit.spend(id)
