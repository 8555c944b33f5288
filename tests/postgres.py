"""A throwaway Postgres server, started on first use and removed afterwards."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_programs():
    """The folder with initdb and pg_ctl. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).parent for each in found if each), None)


@contextmanager
def running_postgres(programs, settings=""):
    """Yields the server's URL, without a database name."""
    user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root
    with tempfile.TemporaryDirectory(prefix="neurodrill-postgres-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port, password = free_port(), uuid4().hex
        Path(folder, "password").write_text(password)
        run("initdb", "-U", "test", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")
        options = f"-h 127.0.0.1 -p {port} -k {folder} {settings}"
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql://test:{password}@127.0.0.1:{port}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def new_database(server, template="template1"):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server}/{name}"


def skip_unless_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or skip_unless_ci(f"{name} is not installed")


@pytest.fixture(scope="session")
def postgres_server():
    programs = find_programs()
    if programs is None:
        skip_unless_ci("Postgres is not installed: found no initdb")
    # No test cuts the power, and hundreds of databases are made and removed.
    with running_postgres(programs, "-c fsync=off") as server:
        yield server
