"""Reading a database's URL, without ever repeating its password."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from service.errors import Invalid

SETTING = "NEURODRILL_DATABASE_URL"

_EXAMPLES = "Use sqlite:///path/to/file.db or postgresql://user:password@host/database."


def parse(text: str, setting: str = SETTING) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise Invalid(f"{setting} is not a URL. {_EXAMPLES}") from None
    match url.get_backend_name():
        case "sqlite":
            if not url.database or url.database == ":memory:":
                raise Invalid(f"{setting} names no file. {_EXAMPLES}")
        case "postgresql" | "postgres":
            # The rest of the password would be taken for the host, and shown in errors.
            if url.password and text.count("@") > 1 + str(url.username).count("@"):
                raise Invalid(f"{setting} has an @ too many. In a password, write it as %40.")
        case other:
            raise Invalid(f"{setting} names {other!r}. {_EXAMPLES}")
    return url


def without_secrets(url: URL) -> URL:
    """A URL prints its password as stars, but not one that is in its query."""
    return url.difference_update_query(["password", "sslpassword"])


def file_of(url: URL) -> Path | None:
    """A SQLite database's real path, which is where its log is too. None for Postgres."""
    if url.get_backend_name() != "sqlite":
        return None
    return Path(str(url.database)).expanduser().resolve()


def of_file(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()
