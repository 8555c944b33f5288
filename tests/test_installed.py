"""The product as a newcomer meets it: installed from a wheel, away from the checkout."""

import re
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect

from tests.postgres import program
from tests.server import serving
from tests.service.people import PASSWORD, Person

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    options = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, ROOT], check=True)
    assert (site / "service/_migrations/env.py").exists()
    return lambda folder: serving(folder, [site / "bin/neurodrill", "serve"], PYTHONPATH=str(site))


def test_the_readme_example_ends_with_the_next_due_day(installed, tmp_path):
    program("curl"), program("jq")
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    [example] = [block for block in blocks if "curl" in block]
    with installed(tmp_path) as server:
        script = example.replace("http://127.0.0.1:8000", server.url)
        output = subprocess.check_output(["bash", "-eo", "pipefail", "-c", script], text=True)
    assert re.search(r"^d\) ", output, re.MULTILINE)
    tomorrow = (datetime.now(UTC) - timedelta(hours=4)).date() + timedelta(days=1)
    assert f'"due_on": "{tomorrow}"' in output


def test_an_acknowledged_answer_survives_a_killed_server(installed, tmp_path):
    with installed(tmp_path) as server, httpx2.Client(base_url=server.url) as client:
        learner = Person.sign_up(client, "ada@example.com")
        reply = learner.answer(learner.question())
        server.process.kill()
    with installed(tmp_path) as server, httpx2.Client(base_url=server.url) as learner.client:
        [card] = learner.list("/cards")
        assert (reply["card"] | {"suspended": False, "buried": False}).items() <= card.items()
        assert learner.question() == reply["next"]["question"]


def test_the_setup_link_and_the_api_page_work_with_no_other_host(installed, tmp_path, browser):
    with installed(tmp_path) as server, browser.new_context() as context:
        page = context.new_page()
        requested, errors = [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))

        page.goto(re.search(r"http://\S+/setup\S+", server.log.read_text())[0])
        page.get_by_label("Email address").fill("root@example.com")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button").click()
        page.get_by_role("link", name="Admin").wait_for()
        page.goto(f"{server.url}/docs")
        expect(page.get_by_text("/api/v1/reviews/next").first).to_be_visible(timeout=30_000)

        assert errors == []
        assert all(url.startswith((server.url, "data:")) for url in requested)
        with httpx2.Client(base_url=server.url) as client:
            assert Person.sign_in(client, "root@example.com").get("/me")["role"] == "admin"
