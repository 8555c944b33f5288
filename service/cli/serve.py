import gc
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from fastapi import FastAPI

SHUTDOWN_SECONDS = 25
"""How long requests in progress get after SIGTERM. Kubernetes and compose.yaml allow 30."""


def serve(
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to let other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes.")] = 1,
) -> None:
    """Serve the web client and the API."""
    with _loading_for_good():
        import uvicorn

        from service.accounts import first_admin
        from service.cli.opening import open_database
        from service.operations import logs
        from service.settings import from_environment

        # Done here, once, so that the workers find the database ready.
        with open_database() as database:
            setup_token = first_admin.invite(database, datetime.now(UTC))

    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = str(from_environment().public_url or f"http://{name}:{port}").rstrip("/")
    typer.echo(f"Database: {database.url}")
    typer.echo(f"Study:    {address}/")
    typer.echo(f"API:      {address}/docs")
    if setup_token:
        typer.echo("There is no admin yet. To become the first, open this link within 24 hours:")
        typer.echo(f"          {address}/#/setup?token={setup_token}")

    with ExitStack() as cleanup:
        if workers > 1:
            folder = cleanup.enter_context(TemporaryDirectory(prefix="neurodrill-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        uvicorn.run(
            "service.cli.serve:load_worker",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            log_config=logs.CONFIG,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # the application trusts only the proxies in its settings
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )


def load_worker() -> "FastAPI":
    # A thread that has waited for the database must win the interpreter back from any that is
    # importing a file or training a network. At the usual 5 ms a time, answers would crawl.
    sys.setswitchinterval(0.0005)
    with _loading_for_good():
        from service.app import create_app
        from service.study import making

        return create_app(new_maker=making.in_another_process)


@contextmanager
def _loading_for_good() -> Iterator[None]:
    """Modules and routes last as long as the process, so the garbage collector can skip them.

    That shortens the start, and also the pause of every full collection after it.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(20_000)  # a group of answers makes thousands of short-lived objects
        gc.enable()
