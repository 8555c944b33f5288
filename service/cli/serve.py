from datetime import UTC, datetime
from typing import Annotated

import typer


def serve(
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to let other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes.")] = 1,
) -> None:
    """Serve the web client and the API."""
    import uvicorn

    from service.accounts import first_admin
    from service.cli.opening import open_database

    # Done here, once, so that the workers find the database ready.
    with open_database() as database:
        setup_token = first_admin.invite(database, datetime.now(UTC))

    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    typer.echo(f"Database: {database.url}")
    typer.echo(f"Study:    http://{name}:{port}/")
    typer.echo(f"API:      http://{name}:{port}/docs")
    if setup_token:
        typer.echo("There is no admin yet. To become the first, open this link within 24 hours:")
        typer.echo(f"          http://{name}:{port}/#/setup?token={setup_token}")
    uvicorn.run("service.app:create_app", factory=True, host=host, port=port, workers=workers)
