from secrets import compare_digest
from typing import Annotated, Literal

from fastapi import APIRouter, Header, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST
from pydantic import BaseModel
from sqlalchemy import select

from service.dependencies import Configured, Db
from service.errors import NotFound, NotSignedIn, Unavailable
from service.problems import problems
from service.tables import banks

router = APIRouter(tags=["Operations"])


class Health(BaseModel):
    status: Literal["ok"]


@router.get("/healthz")
async def check_health() -> Health:
    """Whether the server is alive, whatever the state of its database."""
    return Health(status="ok")


@router.get("/readyz", responses=problems(Unavailable))
def check_readiness(database: Db) -> Health:
    """Whether the server can reach its database, and so should be sent requests."""
    with database.read() as db:
        db.execute(select(banks.c.id).limit(1))
    return Health(status="ok")


@router.get("/metrics", include_in_schema=False)
def get_metrics(
    request: Request, settings: Configured, authorization: Annotated[str, Header()] = ""
) -> Response:
    if settings.metrics_token is None:
        raise NotFound("Metrics are off. Set NEURODRILL_METRICS_TOKEN to turn them on.")
    expected = f"Bearer {settings.metrics_token.get_secret_value()}"
    if not compare_digest(authorization.encode(), expected.encode()):
        raise NotSignedIn("Send 'Authorization: Bearer <NEURODRILL_METRICS_TOKEN>'.")
    return Response(request.app.state.metrics.text(), media_type=CONTENT_TYPE_LATEST)
