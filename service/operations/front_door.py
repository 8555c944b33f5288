"""What happens to every request: it gets an id and safe headers, and is logged and counted."""

import logging
import re
from random import getrandbits
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.operations.logs import request_id
from service.operations.metrics import Metrics
from service.problems import crash_response

_HEADERS = {
    b"cache-control": b"no-store",
    b"content-security-policy": b"default-src 'none'; frame-ancestors 'none'",
    b"cross-origin-opener-policy": b"same-origin",
    b"referrer-policy": b"same-origin",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
}
"""A reply has these unless it sets its own."""
_OVER_HTTPS = {b"strict-transport-security": b"max-age=31536000"}
_FOR_SWAGGER = {b"content-security-policy": b"default-src 'self' 'unsafe-inline' data: blob:"}

_USABLE_ID = re.compile(rb"[\w-]{1,64}")
_log = logging.getLogger(__name__)


class FrontDoor:
    def __init__(self, app: ASGIApp, metrics: Metrics | None) -> None:
        self.app, self.metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        started, status, id = perf_counter(), 0, _id_of(scope)
        request_id.set(id)

        async def send_safely(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = int(message["status"])
                message["headers"] = _headers(scope, id, message["headers"])
            await send(message)

        try:
            await self.app(scope, receive, send_safely)
        except Exception:
            _log.exception("The request failed.")
            if not status:
                await crash_response(id)(scope, receive, send_safely)
        self._record(scope, status, perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # Never the path or the query, where a careless client might put a secret.
        operation = getattr(scope.get("route"), "name", None) or "other"
        fields = {
            "status": status,
            "ms": round(1000 * seconds, 1),
            "client": scope["client"] and scope["client"][0],
        }
        _log.info(operation, extra={"fields": fields})
        if self.metrics:
            self.metrics.count(operation, status, seconds)


def _id_of(scope: Scope) -> str:
    """A proxy's id is kept, so that its log and ours can be read together."""
    given: bytes = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
    return given.decode() if _USABLE_ID.fullmatch(given) else f"{getrandbits(64):016x}"


def _headers(scope: Scope, id: str, own: list[tuple[bytes, bytes]]) -> list[tuple[bytes, bytes]]:
    added = _HEADERS | {b"x-request-id": id.encode()}
    if scope["scheme"] == "https":
        added |= _OVER_HTTPS
    if scope["path"] == "/docs":
        added |= _FOR_SWAGGER
    for name, _ in own:
        added.pop(name, None)
    return [*own, *added.items()]
