"""The devices and networks from which an account has signed in.

Each has an allowance of wrong passwords to itself, so a stranger's guesses do not lock it out.
A device proves itself with a random key, which alone opens nothing.
"""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from service.accounts import throttle
from service.accounts.throttle import Allowance
from service.accounts.tokens import digest
from service.statements import upsert
from service.tables import accounts, known_callers

REMEMBERED_FOR = timedelta(days=400)
MOST_REMEMBERED = 50


def allowances(
    db: Connection, email: str, device_key: str | None, network: str, now: datetime
) -> list[Allowance]:
    """What a sign-in counts against, whether or not the address has an account."""
    recent = known_callers.c.signed_in_at > now - REMEMBERED_FOR
    theirs = select(known_callers.c.digest).join(accounts).where(accounts.c.email == email, recent)
    known = set(db.scalars(theirs))
    for caller in (device_key, network):
        if caller and digest(caller) in known:
            return [throttle.PASSWORDS_BY_CALLER.of(email, caller)]
    return [
        throttle.PASSWORDS_BY_CALLER.of(email, network),
        throttle.PASSWORDS_BY_NETWORK.of(network),
        throttle.PASSWORDS_BY_ACCOUNT.of(email),
    ]


def remember(db: Connection, account_id: int, device_key: str, network: str, now: datetime) -> None:
    seen = {"account_id": account_id, "signed_in_at": now}
    upsert(db, known_callers, [{"digest": digest(each), **seen} for each in (device_key, network)])
    theirs = known_callers.c.account_id == account_id
    latest = select(known_callers.c.digest).where(theirs).limit(MOST_REMEMBERED)
    latest = latest.order_by(known_callers.c.signed_in_at.desc(), known_callers.c.digest)
    db.execute(known_callers.delete().where(theirs, known_callers.c.digest.not_in(latest)))


def forget_all(db: Connection, account_id: int) -> None:
    db.execute(known_callers.delete().where(known_callers.c.account_id == account_id))
