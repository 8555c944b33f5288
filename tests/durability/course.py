"""A course on servers of its own, set up through the command line and the API alone."""

import json
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from tempfile import mkdtemp
from uuid import uuid4

from typer.testing import CliRunner

from service.cli import app
from tests.durability import sizes
from tests.durability.learners import BANK, Learner, Resender
from tests.server import Server
from tests.service.study.course import item


def neurodrill(database_url, *arguments):
    """Run a command in this process, which spares the seconds that another takes to start."""
    environment = {"NEURODRILL_DATABASE_URL": database_url}
    result = CliRunner().invoke(
        app, list(map(str, arguments)), env=environment, catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return result.stdout


@contextmanager
def started_together(count, folder, database_url):
    settings = {"NEURODRILL_DATABASE_URL": database_url, "NEURODRILL_RATE_LIMITS": "off"}
    servers = [Server(mkdtemp(dir=folder), **settings) for _ in range(count)]
    with ExitStack() as stack:
        for server in servers:
            server.start()
            stack.callback(server.kill)
        for server in servers:
            server.wait_until_up()
        yield servers


class Course:
    def __init__(self, database_url, servers, clients):
        self.database_url, self.servers, self.clients = database_url, servers, clients

    def new_learners(self):
        for client in self.clients:
            client.failures.clear()
        names = [f"learner-{uuid4().hex[:8]}" for _ in range(sizes.LEARNERS)]
        return [Learner(self.clients, name, seed) for seed, name in enumerate(names)]

    def failures(self):
        """Why requests have been resent since the last learners joined."""
        return sum((client.failures for client in self.clients), Counter())


@contextmanager
def running_course(folder, database_url, servers):
    with started_together(servers, folder, database_url) as started, ExitStack() as stack:
        bank = folder / "bank.json"
        items = [item(f"q{number}", "topic") for number in range(sizes.ITEMS)]
        bank.write_text(json.dumps({"title": "A course", "items": items}))
        neurodrill(database_url, "bank", "import", bank, "--bank", BANK, "--publish")
        clients = [Resender(server.url) for server in started]
        for client in clients:
            stack.enter_context(closing(client.http))
        yield Course(database_url, started, clients)
