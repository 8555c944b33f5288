"""A throwaway Postgres server, started on first use and removed afterwards."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest
from sqlalchemy import make_url

USER = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_programs():
    """The folder with initdb and pg_ctl. Debian keeps them off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).parent for each in found if each), None)


@contextmanager
def _own_folder(within=None):
    with tempfile.TemporaryDirectory(prefix="neurodrill-postgres-", dir=within) as folder:
        if USER:
            shutil.chown(folder, USER)
        yield folder


class Postgres:
    """`url` has no database name."""

    def __init__(self, programs, folder, settings):
        self.programs, self.folder = programs, folder
        port, password = free_port(), uuid4().hex
        self.url = f"postgresql://test:{password}@127.0.0.1:{port}"
        self.options = f"-h 127.0.0.1 -p {port} -k {folder} {settings}"
        Path(folder, "password").write_text(password)
        self._run("initdb", "-U", "test", "-A", "password", "--pwfile=password", "-E", "UTF8", "-N")

    def start(self):
        self._run("pg_ctl", "start", "--wait", "-l", f"{self.folder}/log", "-o", self.options)

    def stop(self, mode="immediate"):
        """`fast` says goodbye to its clients. `immediate` is a crash."""
        self._run("pg_ctl", "stop", "-m", mode)

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=USER, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def own_postgres(programs, settings="", within=None):
    with _own_folder(within) as folder:
        postgres = Postgres(programs, folder, settings)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


@contextmanager
def running_postgres(programs, settings=""):
    """Yields the server's URL, without a database name."""
    with own_postgres(programs, settings) as postgres:
        yield postgres.url


@contextmanager
def running_pgbouncer(database_url):
    """Yields the same database's URL through PgBouncer, which shares four connections."""
    url, port = make_url(database_url), free_port()
    pgbouncer = shutil.which("pgbouncer", path="/usr/sbin") or program("pgbouncer")
    with _own_folder() as folder, Path(folder, "log").open("w") as log:
        Path(folder, "users").write_text(f'"{url.username}" "{url.password}"\n')
        Path(folder, "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={url.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 4\nserver_login_retry = 1\n"
        )
        process = subprocess.Popen([pgbouncer, "pgbouncer.ini"], user=USER, cwd=folder, stderr=log)
        try:
            while "process up" not in (said := Path(log.name).read_text()):
                assert process.poll() is None, said
                time.sleep(0.02)
            yield url.set(port=port).render_as_string(hide_password=False)
        finally:
            process.kill()
            process.wait()


def new_database(server, template="template1"):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{server}/{name}"


def skip_unless_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or skip_unless_ci(f"{name} is not installed")


def required_programs():
    return find_programs() or skip_unless_ci("Postgres is not installed: found no initdb")


@pytest.fixture(scope="session")
def postgres_server():
    # No test cuts the power, and hundreds of databases are made and removed.
    with running_postgres(required_programs(), "-c fsync=off") as server:
        yield server
