"""Where an account is signed in. Each token is one device."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Connection, func, select

from service.accounts.models import LONGEST_DEVICE_NAME
from service.accounts.tokens import digest
from service.errors import NotFound
from service.tables import tokens

ID_LENGTH = 16
"""A device's id is the start of its token's digest, which says nothing of the token."""

# The first match wins, since most browsers also claim to be those after them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


class Device(BaseModel):
    id: str = Field(examples=["9f86d081884c7d65"])
    name: str = Field(examples=["Firefox on Linux"])
    created_at: datetime
    last_used_at: datetime = Field(description="Up to a day behind.")
    current: bool = Field(description="Whether it made this request.")


def name_from(user_agent: str) -> str:
    browser, system = (
        next((name for mark, name in names.items() if mark in user_agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    if browser and system:
        return f"{browser} on {system}"
    program = "".join(filter(str.isprintable, user_agent.partition("/")[0]))
    return browser or system or program[:LONGEST_DEVICE_NAME].strip() or "Unknown device"


def signed_in(db: Connection, account_id: int, token: str, cutoff: datetime) -> list[Device]:
    """The device that holds `token` comes first, then the most recently used."""
    current = (tokens.c.digest == digest(token)).label("current")
    rows = db.execute(
        select(tokens, current)
        .where(tokens.c.account_id == account_id, tokens.c.last_used_at > cutoff)
        .order_by(current.desc(), tokens.c.last_used_at.desc(), tokens.c.digest)
    )
    return [Device(id=row.digest[:ID_LENGTH], name=row.device, **row._asdict()) for row in rows]


def revoke(db: Connection, account_id: int, device_id: str) -> None:
    this = func.substr(tokens.c.digest, 1, ID_LENGTH) == device_id
    if not db.execute(tokens.delete().where(tokens.c.account_id == account_id, this)).rowcount:
        raise NotFound("You have no such device. It may be signed out already.")


def drop_expired(db: Connection, account_id: int, cutoff: datetime) -> None:
    theirs = tokens.c.account_id == account_id
    db.execute(tokens.delete().where(theirs, tokens.c.last_used_at <= cutoff))
