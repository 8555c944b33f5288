"""The web client's token, in a cookie that its scripts cannot read.

A browser sends a cookie whoever's page makes the request, so a request that relies on it must come
from one of our own pages. Browsers say so in headers that a page cannot forge: `Sec-Fetch-Site`,
or over plain HTTP only `Origin`. A request with neither is not from a page.
"""

import re

from fastapi import Request, Response

from service.accounts.models import DEVICE_KEY_PATTERN
from service.errors import Forbidden

NAME = "neurodrill_token"
DEVICE = "neurodrill_device"
"""It holds the device's key, and outlasts a sign-out."""
_LONGEST_SECONDS = 400 * 24 * 3600
"""The most that browsers allow. The server decides when the token itself ends."""


def give(request: Request, response: Response, token: str, name: str = NAME) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(
        name, token, _LONGEST_SECONDS, secure=secure, httponly=True, samesite="strict"
    )


def take_back(response: Response) -> None:
    response.delete_cookie(NAME, httponly=True, samesite="strict")


def token_in(request: Request) -> str | None:
    if token := request.cookies.get(NAME):
        refuse_cross_site(request)
    return token


def device_key_in(request: Request) -> str | None:
    key = request.cookies.get(DEVICE, "")
    return key if re.fullmatch(DEVICE_KEY_PATTERN, key) else None


def refuse_cross_site(request: Request) -> None:
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if site:
        ours = site in ("same-origin", "none")
    else:
        ours = origin is None or origin.partition("://")[2] == request.headers.get("host")
    if not ours:
        raise Forbidden("This request came from another site. Send a bearer token instead.")
