"""Proving a password: to sign in, to confirm something grave, or to replace it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from service.accounts import devices, known_callers, passwords, registry, tokens
from service.accounts.models import AccessToken, Account, DeviceProof, PasswordChange, SignIn
from service.accounts.throttle import PASSWORDS_BY_CALLER, SIGN_INS_BY_PASSWORD, Throttle
from service.database import Database
from service.errors import Forbidden, NotSignedIn
from service.tables import accounts

_WRONG = "The email address or the password is wrong."


@dataclass(frozen=True)
class Visitor:
    """What a request says of its device, for where the body does not."""

    user_agent: str
    device_key: str | None


def sign_in(
    database: Database, throttle: Throttle, details: SignIn, visitor: Visitor, idle_days: int
) -> AccessToken:
    key, network, now = details.device_key or visitor.device_key, throttle.network, throttle.now
    with database.read() as db:
        account = db.execute(select(accounts).where(accounts.c.email == details.email)).first()
        allowances = known_callers.allowances(db, details.email, key, network, now)
    with throttle.guess(*allowances):
        right = passwords.matches(details.password, account.password_hash if account else None)
        if account is None or not right:
            raise NotSignedIn(_WRONG)
        # Past this, right passwords count as wrong ones, and so soon stop being hashed.
        throttle.count(SIGN_INS_BY_PASSWORD.of(account.password_hash))
    key = key or tokens.new_token()
    with database.write() as db:
        _lock_unchanged(db, account.id, account.password_hash)
        known_callers.remember(db, account.id, key, network, now)
        devices.drop_expired(db, account.id, tokens.idle_cutoff(now, idle_days))
        name = details.device_name or devices.name_from(visitor.user_agent)
        token = tokens.issue(db, account.id, name, now)
    return AccessToken(access_token=token, token_type="bearer", device_key=key)


def confirm(
    database: Database, throttle: Throttle, account: Account, token: str, password: str
) -> str:
    """Check a signed-in caller's password, and give its hash."""
    with database.read() as db:
        stored = db.scalar(select(accounts.c.password_hash).where(accounts.c.id == account.id))
    # Counted by token, so that whoever steals one cannot stop its owner changing the password.
    with throttle.guess(PASSWORDS_BY_CALLER.of(token)):
        if not passwords.matches(password, stored):
            raise Forbidden("The password is wrong, so nothing was changed.")
    return str(stored)


def change_password(
    database: Database, throttle: Throttle, account: Account, token: str, change: PasswordChange
) -> DeviceProof:
    old_hash = confirm(database, throttle, account, token, change.current_password)
    new_hash = passwords.hashed(change.new_password)
    with database.write() as db:
        _lock_unchanged(db, account.id, old_hash)
        return replace_password(db, throttle, account, new_hash, keeping=token)


def replace_password(
    db: Connection, throttle: Throttle, account: Account, new_hash: str, keeping: str | None = None
) -> DeviceProof:
    """Whoever knew the old password loses all that it gave them. The caller becomes known."""
    db.execute(accounts.update().where(accounts.c.id == account.id).values(password_hash=new_hash))
    registry.end_access(db, account.id, keeping)
    known_callers.forget_all(db, account.id)
    key = tokens.new_token()
    known_callers.remember(db, account.id, key, throttle.network, throttle.now)
    return DeviceProof(email=account.email, device_key=key)


def _lock_unchanged(db: Connection, account_id: int, password_hash: str) -> None:
    """Hashing is slow, and a reset or an admin may have acted meanwhile."""
    row = db.execute(select(accounts).where(accounts.c.id == account_id).with_for_update()).first()
    if row is None or row.password_hash != password_hash:
        raise NotSignedIn(_WRONG)
    if row.disabled:
        raise Forbidden("This account is disabled. Ask an admin to enable it.")
