"""Everything that the service refuses, and why.

A message says what is wrong, where, and how to mend it. The API sends it as an RFC 9457 problem,
and the command line prints it.
"""

from http import HTTPStatus
from typing import ClassVar


class Problem(Exception):
    status: ClassVar[HTTPStatus]


class NotSignedIn(Problem):
    """The token or the password is missing or wrong."""

    status = HTTPStatus.UNAUTHORIZED


class Forbidden(Problem):
    """The caller may not do this."""

    status = HTTPStatus.FORBIDDEN


class NotFound(Problem):
    """There is no such thing, or none that the caller may see."""

    status = HTTPStatus.NOT_FOUND


class Conflict(Problem):
    """It clashes with what is already stored."""

    status = HTTPStatus.CONFLICT


class TooLarge(Problem):
    """The input is over its size limit."""

    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class Invalid(Problem):
    """The input is malformed or out of range."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooOften(Problem):
    """The caller has tried too often. `Retry-After` says how many seconds to wait."""

    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, message: str, wait_seconds: int) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class Unavailable(Problem):
    """The database is busy or away. The same request can safely be sent again."""

    status = HTTPStatus.SERVICE_UNAVAILABLE
