"""Errors over HTTP: every one is an RFC 9457 problem, and is in the OpenAPI document."""

import logging
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from service.errors import Invalid, Problem, TooLarge, TooOften, Unavailable
from service.models import explain, reason

MEDIA_TYPE = "application/problem+json"
MOST_FIELD_ERRORS = 20

_HEADERS: dict[int, dict[str, str]] = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "2"},
}
_log = logging.getLogger(__name__)


class FieldError(BaseModel):
    loc: list[str | int] = Field(examples=[["body", "email"]])
    msg: str = Field(examples=["Field required"])
    type: str = Field(examples=["missing"])


class ProblemDetails(BaseModel):
    """An error, in the form of RFC 9457."""

    type: str
    title: str
    status: int
    detail: str = Field(description="What is wrong and how to mend it, fit to show to a user.")
    errors: list[FieldError] = Field(description="Each field at fault, if any.")


def problems(*kinds: type[Problem]) -> dict[int | str, dict[str, Any]]:
    """A route's `responses`."""
    return {
        kind.status.value: {
            "model": ProblemDetails,
            "description": kind.__doc__,
            "content": {
                "application/json": {"example": _body(kind.status, str(kind.__doc__)).model_dump()}
            },
        }
        for kind in kinds
    }


def label_problems(document: dict[str, Any]) -> dict[str, Any]:
    """Give errors their own media type. FastAPI describes every reply as plain JSON."""
    for path in document["paths"].values():
        for operation in path.values():
            for status, response in operation["responses"].items():
                if int(status) >= 400 and "application/json" in response["content"]:
                    response["content"] = {MEDIA_TYPE: response["content"]["application/json"]}
    return document


def handle_problems(app: FastAPI) -> None:
    @app.exception_handler(Problem)
    async def refused(request: Request, error: Problem) -> JSONResponse:
        return refusal(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> JSONResponse:
        errors = error.errors()[:MOST_FIELD_ERRORS]
        detail = explain(errors)
        if errors[0]["type"] == "json_invalid":
            where, what = errors[0]["loc"][-1], errors[0]["ctx"]["error"]
            detail = f"The body is not valid JSON, at character {where}: {what}."
        elif isinstance(error.body, bytes):
            detail = "Send the body as JSON, with the header 'Content-Type: application/json'."
        fields = [
            FieldError(loc=each["loc"], msg=reason(each), type=each["type"]) for each in errors
        ]
        return _response(Invalid.status, detail, fields)

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> JSONResponse:
        # FastAPI answers 400 to a body that is not even text. Clients see one kind of bad input.
        status = Invalid.status if error.status_code == 400 else HTTPStatus(error.status_code)
        detail = f"{error.detail}. The API is described at /docs."
        return _response(status, detail, headers=error.headers)


def refusal(error: Problem) -> JSONResponse:
    if isinstance(error, Unavailable):
        _log.warning("%s %s", error, error.__cause__ or "")
    wait = {"Retry-After": str(error.wait_seconds)} if isinstance(error, TooOften) else None
    return _response(error.status, str(error), headers=wait)


def crash_response(request_id: str) -> JSONResponse:
    detail = f"The server failed. Its log says why, under the request id {request_id}."
    return _response(HTTPStatus.INTERNAL_SERVER_ERROR, detail)


class OversizeAsProblem:
    """Rewrites the plain-text 413 of the body limit, which no exception handler sees."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        oversize = False

        async def send_unless_oversize(message: Message) -> None:
            nonlocal oversize
            if message.get("status") == TooLarge.status:
                oversize = (b"content-type", MEDIA_TYPE.encode()) not in message["headers"]
            if not oversize:
                await send(message)

        await self.app(scope, receive, send_unless_oversize)
        if oversize:
            detail = "The request body is over the size limit given at /docs. Send less at once."
            await _response(TooLarge.status, detail)(scope, receive, send)


def _body(status: HTTPStatus, detail: str, errors: Sequence[FieldError] = ()) -> ProblemDetails:
    return ProblemDetails(
        type="about:blank", title=status.phrase, status=status, detail=detail, errors=list(errors)
    )


def _response(
    status: HTTPStatus,
    detail: str,
    errors: Sequence[FieldError] = (),
    headers: Mapping[str, str] | None = None,
) -> JSONResponse:
    body = _body(status, detail, errors).model_dump()
    return JSONResponse(body, status, headers or _HEADERS.get(status), MEDIA_TYPE)
