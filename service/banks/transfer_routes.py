"""Uploading a file of questions, and downloading a bank."""

import asyncio
from collections.abc import AsyncIterator
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect

from service.banks import transfer
from service.banks.formats import (
    DEFAULT_VARIANTS,
    MOST_VARIANTS,
    ExportFormat,
    ImportFormat,
    registry,
)
from service.banks.formats.outlines import SheetOutline
from service.banks.formats.source import MOST_BYTES, Source, named_columns
from service.dependencies import Admin, Db, Now
from service.errors import Forbidden, Invalid, NotFound, NotSignedIn, Unavailable
from service.models import Page, Slug, Storable
from service.problems import problems

MOST_UPLOAD_SECONDS = 600

router = APIRouter(tags=["Banks"], responses=problems(NotSignedIn, Forbidden))

_FILE = {"schema": {"type": "string", "format": "binary"}}
_importing = Lock()


async def _allow_a_large_body(request: Request) -> None:
    """An inner body limit replaces the application's. It reads nothing itself."""

    async def nothing(*_: object) -> None:
        pass

    limit = RequestBodyLimitMiddleware(nothing, max_body_size=MOST_BYTES)
    await limit(request.scope, request.receive, nothing)


async def _upload(request: Request, _: Admin) -> AsyncIterator[bytes]:
    """Read only for an admin, and for one at a time, since an import takes much memory."""
    if not _importing.acquire(blocking=False):
        raise Unavailable("Another import is running. Try again when it has finished.")
    try:
        yield await _body(request)
    finally:
        _importing.release()


async def _body(request: Request) -> bytes:
    try:
        return await asyncio.wait_for(request.body(), MOST_UPLOAD_SECONDS)
    except (TimeoutError, ClientDisconnect):
        raise Invalid("The upload did not finish. Send the file again.") from None


Upload = Annotated[bytes, Depends(_upload, scope="function")]
_TAKES_A_FILE: dict[str, Any] = {
    "dependencies": [Depends(_allow_a_large_body)],
    "openapi_extra": {
        "requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}
    },
}


@router.post("/previews/sheets", **_TAKES_A_FILE)
def preview_sheets(
    data: Upload,
    filename: Annotated[
        str, Storable, Query(max_length=255, description="Hints at the format.")
    ] = "",
) -> Page[SheetOutline]:
    """The top of each sheet in a file, for mapping its columns. Admins only.

    The body is as for an import. A file that is not a spreadsheet has no sheets.
    """
    return Page(items=registry.outlines(Source(data, filename)), next_cursor=None)


@router.post("/banks/{slug}/imports", **_TAKES_A_FILE)
def import_bank(
    slug: Slug,
    data: Upload,
    database: Db,
    now: Now,
    filename: Annotated[
        str, Storable, Query(max_length=255, description="Hints at the format. Titles a new bank.")
    ] = "",
    format: Annotated[ImportFormat | None, Query(description="By default, recognised.")] = None,
    column: Annotated[
        list[str] | None, Query(description="FIELD=COLUMN, for a spreadsheet. Repeatable.")
    ] = None,
    dry_run: Annotated[bool, Query(description="Report, and save nothing.")] = False,
    publish: Annotated[bool, Query(description="Let learners see the bank.")] = False,
) -> transfer.Report:
    """Add a file's new items to a bank and update its changed ones. Admins only.

    The body is the file itself, of up to 200 MB, not a form. A new bank is made as a draft.
    """
    if data.startswith(b"--") and b"Content-Disposition: form-data" in data[:200]:
        raise Invalid("Send the file itself as the body, not a form: curl --data-binary @FILE.")
    parsed = registry.read(Source(data, filename or slug, named_columns(column or [])), format)
    return transfer.import_bank(database, slug, parsed, now, publish=publish, dry_run=dry_run)


@router.get(
    "/banks/{slug}/export",
    response_class=Response,
    responses={
        200: {"content": {writer.media_type: {} for writer in registry.WRITERS.values()}},
        **problems(NotFound),
    },
)
def export_bank(
    slug: Slug,
    _: Admin,
    database: Db,
    format: ExportFormat = "yaml",
    variants: Annotated[
        int, Query(ge=1, le=MOST_VARIANTS, description="Of each family or template.")
    ] = DEFAULT_VARIANTS,
    seed: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    """A bank as a file, keys included. Admins only.

    The header `Export-Warnings` counts what the format could not hold.
    """
    export = transfer.export_bank(database, slug, format, variants, seed)
    writer = registry.WRITERS[format]
    headers = {
        # A slug has no character that needs escaping.
        "Content-Disposition": f'attachment; filename="{slug}{writer.suffix}"',
        "X-Content-Type-Options": "nosniff",
        "Export-Warnings": str(len(export.warnings)),
    }
    return Response(export.data, media_type=writer.media_type, headers=headers)
