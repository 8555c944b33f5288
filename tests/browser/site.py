"""A real server and Chromium, for the browser tests and the tour."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from uuid import uuid4

import httpx2
from playwright.sync_api import Browser, sync_playwright

from tests.postgres import program
from tests.server import NEURODRILL, serving
from tests.service.people import PASSWORD, Person

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
ADMIN = "admin@example.com"

# Quicker than filling in the form, which `sign_in` does.
SIGN_IN = """async ([email, password, address]) => {
  await (await import("/static/js/account.js")).signIn(email, password);
  (await import("/static/js/router.js")).redirect(address);
}"""


@dataclass
class Site:
    url: str
    database_url: str
    browser: Browser
    client: httpx2.Client
    admin: Person

    def learner(self):
        """A new account, to call the API with. It has an `email`."""
        email = f"{uuid4().hex[:8]}@example.com"
        learner = Person.sign_up(self.client, email)
        learner.email = email
        return learner

    def open(self, person=None, address="", **options):
        """A page in a new browser, signed in if a person is given. It collects its `errors`."""
        options = {"viewport": PHONE, "service_workers": "block", "locale": "en-GB"} | options
        page = self.browser.new_context(base_url=self.url, **options).new_page()
        page.set_default_timeout(20_000)
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.on("request", lambda sent: self._is_ours(sent.url) or page.errors.append(sent.url))
        if person:
            page.goto("/#/sign-in")
            page.evaluate(SIGN_IN, [person.email, PASSWORD, address or "#/"])
        else:
            page.goto(f"/{address}")
        return page

    def _is_ours(self, url):
        return url.startswith((self.url, "data:", "blob:"))


def sign_in(page, email):
    page.get_by_label("Email address").fill(email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(lambda url: "sign-in" not in url)


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def wait_until_stored(page):
    """Until the device has the client's files and a pack."""
    # The content security policy refuses `wait_for_function`.
    while not page.evaluate(
        "navigator.serviceWorker.controller && localStorage['neurodrill:packed']"
    ):
        page.wait_for_timeout(50)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"))


@contextmanager
def running_site(folder, browser):
    settings = {"NEURODRILL_DATABASE_URL": f"sqlite:///{folder}/site.db"}
    add_admin = [*NEURODRILL, "user", "add", ADMIN, "--admin", "--password-stdin"]
    with (
        serving(folder, **settings) as server,
        httpx2.Client(base_url=server.url, timeout=60) as client,
    ):
        subprocess.check_output(add_admin, input=PASSWORD, text=True, env=server.environment)
        admin = Person.sign_in(client, ADMIN)
        admin.email = ADMIN
        yield Site(server.url, settings["NEURODRILL_DATABASE_URL"], browser, client, admin)
