"""Send Schemathesis at a server of our own, on each database: python -m tests.fuzz.api"""

import json
import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.postgres import find_programs, new_database, running_postgres
from tests.server import serving

LEAST_REQUESTS = 10_000
_ROOT = Path(__file__).parents[2]
_CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
# Hundreds of throwaway learners sign up and in, and real hashes are slow on purpose.
_SERVE_WITH_CHEAP_HASHES = """
from argon2 import PasswordHasher, profiles
from service import cli
from service.accounts import passwords
passwords._hasher = PasswordHasher.from_parameters(profiles.CHEAPEST)
cli.main()
"""


def fuzz(folder, database_url, seed, *options):
    """Whether every reply passed, and each operation's count of replies by status."""
    tally = Path(folder, "tally.json")
    settings = {"NEURODRILL_DATABASE_URL": database_url, "NEURODRILL_RATE_LIMITS": "off"}
    serve = (sys.executable, "-c", _SERVE_WITH_CHEAP_HASHES, "serve")
    with serving(folder, serve, **settings) as server:
        [setup_token] = re.findall(r"setup\?token=(\S+)", server.log.read_text())
        run = {"url": server.url, "setup_token": setup_token, "seed": seed, "tally": str(tally)}
        environment = {
            "SCHEMATHESIS_HOOKS": "tests.fuzz.api_hooks",
            "FUZZ_RUN": json.dumps(run),
            "PYTHONPATH": str(_ROOT),
            "no_proxy": "127.0.0.1",
        }
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
            *(f"--checks={_CHECKS}", f"--seed={seed}", "--continue-on-failure", "--no-shrink"),
            *("--suppress-health-check=all", "--warnings=off", "--request-timeout=60"),
            *("--generation-database=none", "--generation-with-security-parameters=false"),
        ]
        result = subprocess.run(
            [*command, *options], cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE
        )
    print(result.stdout.decode(), flush=True)
    return result.returncode == 0, json.loads(tally.read_text())


def _summary(statuses):
    totals = sum(map(Counter, statuses.values()), Counter())
    never = [name for name, counts in statuses.items() if min(counts) >= "300"]
    return (
        f"{totals.total():,} requests to {len(statuses)} operations: {dict(sorted(totals.items()))}"
        f"\n  Never succeeded: {', '.join(never) or 'none'}"
    )


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=int, default=25, help="random ones for each operation")
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"), help="for server logs")
    arguments = parser.parse_args()
    options = ("--phases=examples,coverage,fuzzing", f"--max-examples={arguments.examples}")

    def fuzz_on(name, url, seed):
        folder = (arguments.folder / f"api-{name}").resolve()
        folder.mkdir(parents=True, exist_ok=True)
        passed, statuses = fuzz(folder, url, seed, *options)
        print(f"{name}: {_summary(statuses)}", flush=True)
        return passed, sum(sum(counts.values()) for counts in statuses.values())

    with (
        TemporaryDirectory() as data,
        running_postgres(find_programs()) as postgres,
        ThreadPoolExecutor() as pool,
    ):
        urls = (f"sqlite:///{data}/fuzz.db", new_database(postgres))
        runs = list(pool.map(fuzz_on, ("sqlite", "postgres"), urls, count(arguments.seed)))
    requests = sum(sent for _, sent in runs)
    if requests < LEAST_REQUESTS:
        sys.exit(f"Only {requests:,} requests were sent. Raise --examples.")
    sys.exit(0 if all(passed for passed, _ in runs) else 1)


if __name__ == "__main__":
    main()
