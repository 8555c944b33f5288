"""A short cut for `POST /answers`, since FastAPI's own work would cost as much as the answer's.

This middleware hands a request that is plainly in order to `intake.py`. Any other, and any that its
group leaves out, goes on untouched to `routes.submit_answer`.
"""

from pydantic_core import from_json
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.dependencies import bearer_token
from service.errors import Problem, Unavailable
from service.problems import refusal
from service.study.intake import HandedIn, Intake
from service.study.models import NewAnswer

LONGEST_BODY_BYTES = 2000


class Express:
    name = "submit_answer"
    """What the log and the metrics call it: the same as the route."""

    def __init__(self, app: ASGIApp, path: str) -> None:
        self._app, self._path = app, path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] != self._path:
            await self._app(scope, receive, send)
            return
        scope["route"] = self
        message = await _gather(receive)
        handed_in = await _read(Request(scope), message)
        if handed_in and (reply := await _reply(scope["app"].state.intake, handed_in)):
            await reply(scope, receive, send)
        else:
            await self._app(scope, _again(message, receive), send)


async def _gather(receive: Receive) -> Message:
    """A short body as one message, or else the start of a long one."""
    message = await receive()
    while message.get("more_body") and len(body := message["body"]) <= LONGEST_BODY_BYTES:
        message = await receive()
        message["body"] = body + message.get("body", b"")
    return message


async def _read(request: Request, message: Message) -> HandedIn | None:
    body = message.get("body", b"")
    is_json = request.headers.get("content-type", "").partition(";")[0] == "application/json"
    if not is_json or message["type"] != "http.request" or len(body) > LONGEST_BODY_BYTES:
        return None
    try:
        return HandedIn(await bearer_token(request), NewAnswer.model_validate(from_json(body)))
    except (Problem, ValueError):
        return None


async def _reply(intake: Intake, handed_in: HandedIn) -> Response | None:
    try:
        outcome = await intake.hand_in(handed_in)
    except Unavailable as error:
        return refusal(error)
    if isinstance(outcome, Problem):
        return refusal(outcome)
    return Response(outcome, media_type="application/json") if outcome else None


def _again(message: Message, receive: Receive) -> Receive:
    """Put back a message that has been read."""
    unread = [message]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
