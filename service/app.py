"""The FastAPI application: every feature's routes under one roof."""

from asyncio import get_running_loop
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from random import Random, SystemRandom

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from service.accounts import password_routes as passwords
from service.accounts import routes as accounts
from service.accounts import user_routes as users
from service.accounts.gate import Gate
from service.banks import routes as banks
from service.banks import transfer_routes as transfers
from service.database import Database
from service.errors import Invalid, TooLarge, TooOften, Unavailable
from service.exams import routes as exams
from service.mistakes import routes as mistakes
from service.my_data import routes as my_data
from service.offline import routes as offline
from service.operations import routes as operations
from service.operations.front_door import FrontDoor
from service.operations.metrics import Metrics
from service.playground import routes as playground
from service.problems import OversizeAsProblem, handle_problems, label_problems, problems
from service.progress import routes as progress
from service.settings import Settings, from_environment
from service.study import routes as study
from service.study.express import Express
from service.study.hall import StudyHall
from service.study.intake import Intake
from service.study.pool import Pool
from service.teaching import routes as teaching
from service.web import routes as web

API = "/api/v1"
MOST_BODY_BYTES = 1_000_000
FEATURES = (
    study,  # first, since routes are tried in order
    accounts,
    passwords,
    users,
    my_data,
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


def wall_clock() -> datetime:
    return datetime.now(UTC)


def create_app(
    settings: Settings | None = None,
    clock: Callable[[], datetime] = wall_clock,
    new_maker: Callable[[], Executor] | None = None,
) -> FastAPI:
    """Serve a database that `startup.prepare` has made ready."""
    settings = settings or from_environment()
    app = _with_routes()
    app.state.metrics = Metrics() if settings.metrics_token else None
    _add_middleware(app, settings)
    connect(app, settings, clock, SystemRandom(), new_maker)
    return app


def connect(
    app: FastAPI,
    settings: Settings,
    clock: Callable[[], datetime],
    rng: Random,
    new_maker: Callable[[], Executor] | None = None,
) -> None:
    """Give the application all that its routes ask for in `dependencies.py`."""
    state = app.state
    state.settings, state.clock = settings, clock
    state.database = Database(settings.database_url)
    state.gate = Gate(state.database, settings, clock)
    state.pool = Pool(state.database, rng, new_maker)
    state.study_hall = StudyHall(state.database, state.pool, clock, rng)
    state.intake = Intake(state.study_hall, state.gate)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    stock = app.state.pool.stocker.stock_built_in_bank
    stocking = get_running_loop().call_later(1, stock)  # not while the server is still starting
    yield
    stocking.cancel()
    for each in (app.state.intake, app.state.pool, app.state.database):
        each.close()


def _with_routes() -> FastAPI:
    app = FastAPIOffline(
        title="neurodrill",
        version=version("neurodrill"),
        description=DESCRIPTION,
        openapi_tags=[{"name": "Accounts"}],
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},  # the default calls another host
        generate_unique_id_function=lambda route: route.name,
        separate_input_output_schemas=False,
        redirect_slashes=False,  # a redirect would take its host from the request
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=_lifespan,
    )
    handle_problems(app)
    anywhere = problems(TooLarge, Invalid, TooOften, Unavailable)
    for feature in FEATURES:
        app.include_router(feature.router, prefix=API, responses=anywhere)
    app.include_router(operations.router)
    web.serve_client(app)

    describe = app.openapi
    app.openapi = lambda: label_problems(describe())  # type: ignore[method-assign]
    return app


def _add_middleware(app: FastAPI, settings: Settings) -> None:
    """From the innermost outwards."""
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MOST_BODY_BYTES)
    app.add_middleware(OversizeAsProblem)
    app.add_middleware(Express, path=f"{API}/answers")
    # A smaller reply, such as most answers', takes longer to compress than to send.
    app.add_middleware(GZipMiddleware, minimum_size=20_000, compresslevel=4)
    if settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "X-Request-ID"],
            expose_headers=["Content-Disposition", "Retry-After", "X-Request-ID"],
        )
    app.add_middleware(FrontDoor, metrics=app.state.metrics)
    if settings.trusted_proxies:
        trusted = [str(network) for network in settings.trusted_proxies]
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=trusted)
