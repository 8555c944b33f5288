"""Whether a token lets its request in: it is current, and its account is within its rate."""

from collections.abc import Callable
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
        """Admit a token, from its row and its account's, unless it needs refusing or touching."""
        return (
            tokens.is_valid(row, now, self._idle_days)
            and not tokens.needs_touch(row, now)
            and not (self._rate_limit and self._rate_limit.spend(row.id))
        )
