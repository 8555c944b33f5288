from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse, RedirectResponse

STATIC = Path(__file__).parent / "static"

router = APIRouter(include_in_schema=False)


@router.get("/")
async def home() -> RedirectResponse:
    return RedirectResponse("docs")


@router.get("/setup")
async def setup_page() -> FileResponse:
    return FileResponse(STATIC / "setup.html", headers={"Cache-Control": "no-cache"})
