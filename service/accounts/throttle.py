"""Limits on guessing, counted in the database so that they hold across workers.

An attempt is counted before it is judged, and given back if it turns out right. Counting only
failures, afterwards, would let any number of simultaneous guesses through.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import IPv6Address, ip_address, ip_network
from math import ceil

from sqlalchemy import Connection, select

from service.accounts.tokens import digest
from service.database import Database
from service.errors import TooOften
from service.statements import insert_if_absent
from service.tables import attempts

_PRUNED_AT_ONCE = 100


@dataclass(frozen=True)
class Limit:
    """At most `most` attempts in the `minutes` from the first of them."""

    what: str
    most: int
    minutes: int

    def of(self, *who: object) -> "Allowance":
        return Allowance(digest(repr((self.what, *who))), self)


@dataclass(frozen=True)
class Allowance:
    digest: str
    limit: Limit


# Limits on a network leave room for a class of 300 behind it. A stranger on one network cannot
# reach an account's limit, since their own runs out first.
PASSWORDS_BY_CALLER = Limit("wrong passwords", 10, 15)
PASSWORDS_BY_NETWORK = Limit("wrong passwords from your network", 1000, 15)
PASSWORDS_BY_ACCOUNT = Limit("wrong passwords for this account from new places", 100, 60)
SIGN_INS_BY_PASSWORD = Limit("sign-ins to this account", 100, 15)
SIGN_UPS_BY_NETWORK = Limit("sign-ups from your network", 1000, 60)
CODES_BY_CALLER = Limit("wrong join codes", 10, 15)
CODES_BY_NETWORK = Limit("wrong join codes from your network", 1000, 15)
MAILS_BY_CALLER = Limit("requests for a reset link", 3, 60)
MAILS_BY_NETWORK = Limit("requests for reset links from your network", 600, 60)
MAILS_BY_ACCOUNT = Limit("reset links sent to this address", 10, 60)
LINKS_BY_NETWORK = Limit("wrong reset links from your network", 100, 15)


def network_of(host: str) -> str:
    """An IPv4 address, or an IPv6 /64, since one subscriber has every address in that."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


@dataclass(frozen=True)
class Throttle:
    """The limits, as they bear on one request."""

    database: Database
    network: str
    now: datetime
    on: bool

    def count(self, *allowances: Allowance) -> None:
        """Take one attempt from each, or raise `TooOften` and take none."""
        if self.on:
            with self.database.write() as db:
                for each in _in_lock_order(allowances):
                    _take(db, each, self.now)
                _prune(db, self.now)

    @contextmanager
    def guess(self, *allowances: Allowance) -> Iterator[None]:
        """An attempt that counts only if the block raises."""
        self.count(*allowances)
        yield
        if self.on:
            with self.database.write() as db:
                for each in _in_lock_order(allowances):
                    _give_back(db, each)

    def join_code(self, *who: object) -> AbstractContextManager[None]:
        return self.guess(CODES_BY_CALLER.of(*who), CODES_BY_NETWORK.of(self.network))


def _in_lock_order(allowances: tuple[Allowance, ...]) -> list[Allowance]:
    return sorted(allowances, key=lambda each: each.digest)


def _take(db: Connection, allowance: Allowance, now: datetime) -> None:
    limit, this = allowance.limit, attempts.c.digest == allowance.digest
    first = {"made": 1, "expires_at": now + timedelta(minutes=limit.minutes)}
    while (row := db.execute(select(attempts).where(this).with_for_update()).first()) is None:
        if insert_if_absent(db, attempts, digest=allowance.digest, **first):
            return
    if row.expires_at <= now:
        db.execute(attempts.update().where(this).values(first))
    elif row.made < limit.most:
        db.execute(attempts.update().where(this).values(made=row.made + 1))
    else:
        seconds = ceil((row.expires_at - now).total_seconds())
        wait = "a minute" if seconds <= 60 else f"{ceil(seconds / 60)} minutes"
        raise TooOften(f"Too many {limit.what}. Try again in {wait}.", seconds)


def _give_back(db: Connection, allowance: Allowance) -> None:
    this = attempts.c.digest == allowance.digest, attempts.c.made > 0
    db.execute(attempts.update().where(*this).values(made=attempts.c.made - 1))


def _prune(db: Connection, now: datetime) -> None:
    old = select(attempts.c.digest).where(attempts.c.expires_at <= now).limit(_PRUNED_AT_ONCE)
    # Waiting for a row, while holding others, could deadlock.
    unlocked = old.with_for_update(skip_locked=True)
    db.execute(attempts.delete().where(attempts.c.digest.in_(unlocked)))
