"""The FastAPI application: every feature's routes under one roof."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from random import Random, SystemRandom
from typing import Literal

from fastapi import APIRouter, FastAPI
from fastapi_offline import FastAPIOffline
from pydantic import BaseModel
from sqlalchemy import select
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware

from service.accounts import routes as accounts
from service.accounts import user_routes as users
from service.banks import routes as banks
from service.banks import transfer_routes as transfers
from service.database import Database
from service.dependencies import Db
from service.errors import Invalid, TooLarge, TooOften, Unavailable
from service.exams import routes as exams
from service.mistakes import routes as mistakes
from service.my_data import routes as my_data
from service.offline import routes as offline
from service.playground import routes as playground
from service.problems import OversizeAsProblem, handle_problems, label_problems, problems
from service.progress import routes as progress
from service.settings import Settings, from_environment
from service.study import routes as study
from service.study.hall import StudyHall
from service.teaching import routes as teaching
from service.web import routes as web

MOST_BODY_BYTES = 1_000_000
FEATURES = (
    accounts,
    users,
    my_data,
    study,
    mistakes,
    progress,
    exams,
    offline,
    playground,
    banks,
    transfers,
    teaching,
)

DESCRIPTION = """
Exam practice for neural networks. To try it here: **sign up**, **sign in**, paste the token into
**Authorize**, get the **next review**, and **answer** it.

- Errors are RFC 9457 problems, whose `detail` says what to do.
- Lists are `{items, next_cursor}`. Texts are `{markdown, html}`.
- A request body may be up to 1 MB, unless its operation says otherwise.
"""


class Health(BaseModel):
    status: Literal["ok"]


def wall_clock() -> datetime:
    return datetime.now(UTC)


def create_app(
    settings: Settings | None = None,
    clock: Callable[[], datetime] = wall_clock,
    rng: Random | None = None,
) -> FastAPI:
    """Serve a database that `startup.prepare` has made ready."""
    settings = settings or from_environment()
    database = Database(settings.database_url)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        database.close()

    app = FastAPIOffline(
        title="neurodrill",
        version=version("neurodrill"),
        description=DESCRIPTION,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # the default calls another host
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
        lifespan=lifespan,
    )
    app.state.settings, app.state.database, app.state.clock = settings, database, clock
    app.state.study_hall = StudyHall(database, clock, rng or SystemRandom())
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BODY_BYTES)
    app.add_middleware(OversizeAsProblem)
    # A smaller reply, such as an answer's, takes longer to compress than to send.
    app.add_middleware(GZipMiddleware, minimum_size=20_000, compresslevel=4)
    handle_problems(app)

    api = APIRouter(prefix="/api/v1", responses=problems(TooLarge, Invalid, TooOften, Unavailable))
    for feature in FEATURES:
        api.include_router(feature.router)
    app.include_router(api)
    web.serve_client(app)
    app.get("/healthz", tags=["Operations"], responses=problems(Unavailable))(check_health)

    describe = app.openapi
    app.openapi = lambda: label_problems(describe())  # type: ignore[method-assign]
    return app


def check_health(database: Db) -> Health:
    """Whether the server is up and can reach its database."""
    with database.read() as db:
        db.execute(select(1))
    return Health(status="ok")
