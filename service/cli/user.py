import sys
from datetime import UTC, datetime
from typing import Annotated, Literal

import typer

from service.errors import Invalid

app = typer.Typer(help="Manage accounts.", no_args_is_help=True)


@app.command()
def add(
    email: str,
    admin: Annotated[bool, typer.Option("--admin", help="Let it manage banks.")] = False,
    password_stdin: Annotated[
        bool, typer.Option("--password-stdin", help="Read the password from a pipe.")
    ] = False,
    timezone: Annotated[str, typer.Option(help="Such as Europe/London.")] = "UTC",
) -> None:
    """Make an account."""
    from pydantic import ValidationError

    from service.accounts import registry
    from service.accounts.models import SignUp
    from service.cli.opening import open_database
    from service.models import explain

    if password_stdin:
        password = sys.stdin.readline().rstrip("\r\n")
    else:
        password = typer.prompt("Password", hide_input=True, confirmation_prompt=True)
    try:
        details = SignUp(email=email, password=password, timezone=timezone)
    except ValidationError as error:
        raise Invalid(explain(error.errors())) from None
    with open_database() as database:
        now = datetime.now(UTC)
        account = registry.sign_up(database, details, "admin" if admin else "learner", now)
    typer.echo(f"Added the {account.role} {account.email}.")


@app.command("role")
def set_role(email: str, role: Literal["learner", "admin"]) -> None:
    """Make an existing account an admin or a learner."""
    from service.accounts import registry
    from service.cli.opening import open_database

    with open_database() as database, database.write() as db:
        registry.set_role(db, email, role)
    typer.echo(f"The role of {email} is now {role}.")
