"""Send Schemathesis at a server of our own, on each database: python -m tests.fuzz.api"""

import json
import os
import re
import subprocess
import sys
from argparse import ArgumentParser
from collections import Counter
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


def fuzz(folder, database_url, seed, *options):
    """Whether every reply passed, and each operation's count of replies by status."""
    tally = Path(folder, "tally.json")
    settings = {"NEURODRILL_DATABASE_URL": database_url, "NEURODRILL_RATE_LIMITS": "off"}
    with serving(folder, **settings) as server:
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
        result = subprocess.run([*command, *options], cwd=folder, env=os.environ | environment)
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
    parser.add_argument("--examples", type=int, default=40, help="random ones for each operation")
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"), help="for server logs")
    arguments = parser.parse_args()
    options = ("--phases=examples,coverage,fuzzing", f"--max-examples={arguments.examples}")
    passed, requests = True, 0
    with TemporaryDirectory() as data, running_postgres(find_programs()) as postgres:
        urls = {"sqlite": f"sqlite:///{data}/fuzz.db", "postgres": new_database(postgres)}
        for offset, (name, url) in enumerate(urls.items()):
            folder = (arguments.folder / f"api-{name}").resolve()
            folder.mkdir(parents=True, exist_ok=True)
            clean, statuses = fuzz(folder, url, arguments.seed + offset, *options)
            print(f"{name}: {_summary(statuses)}", flush=True)
            passed &= clean
            requests += sum(sum(counts.values()) for counts in statuses.values())
    if requests < LEAST_REQUESTS:
        sys.exit(f"Only {requests:,} requests were sent. Raise --examples.")
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
