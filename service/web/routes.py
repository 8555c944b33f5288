"""The web client's files. It is plain ES modules, and calls only the public API."""

import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware

STATIC = Path(__file__).resolve().parent / "static"

HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
}

_MODULE_IN_PAGE = re.compile(r'"static/(js/[^"]+)"')
_IMPORT = re.compile(r'^import [^"]*"([^"]+)";$', re.MULTILINE)

_router = APIRouter(include_in_schema=False)


def serve_client(app: FastAPI) -> None:
    app.include_router(_router)
    app.mount("/static", GZipMiddleware(_Files(directory=STATIC)))


@_router.get("/")
def home() -> HTMLResponse:
    return HTMLResponse(_page(), headers=HEADERS)


@_router.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, since a worker serves only the pages below its own address."""
    return Response(_worker(), headers=HEADERS, media_type="text/javascript")


class _Files(StaticFiles):
    def file_response(self, *args: Any, **options: Any) -> Response:
        response = super().file_response(*args, **options)
        response.headers.update(HEADERS)
        return response


@cache
def _page() -> str:
    """It names all that its modules import, or each level of imports would cost a round trip."""
    page = (STATIC / "index.html").read_text("utf-8")
    named = {STATIC / name for name in _MODULE_IN_PAGE.findall(page)}
    imported = sorted(_with_imports(named) - named)
    links = [f'  <link rel="modulepreload" href="{_address(path)}">\n' for path in imported]
    return page.replace("</head>", f"{''.join(links)}</head>")


def _with_imports(modules: set[Path]) -> set[Path]:
    imported = {
        (module.parent / name).resolve()
        for module in modules
        for name in _IMPORT.findall(module.read_text("utf-8"))
    }
    return modules if imported <= modules else _with_imports(modules | imported)


def _address(path: Path) -> str:
    return f"static/{path.relative_to(STATIC).as_posix()}"


@cache
def _worker() -> str:
    """Its text changes with any file of the client, which makes browsers fetch them all again."""
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    version = sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]
    files = [_address(path) for path in paths]
    source = (STATIC.parent / "service-worker.js").read_text("utf-8")
    return f"const VERSION = {json.dumps(version)};\nconst FILES = {json.dumps(files)};\n{source}"
