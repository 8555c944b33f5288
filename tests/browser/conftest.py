"""The tests share one server and one browser. Each makes its own learners and banks."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.site import running_site

expect.set_options(timeout=20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for each in items:
        if Path(__file__).parent in each.path.parents:
            each.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory, browser):
    with running_site(tmp_path_factory.mktemp("site"), browser) as site:
        yield site


@pytest.fixture
def site(shared_site):
    """A test fails if any of its pages logs an error, or asks another host for anything."""
    yield shared_site
    contexts = shared_site.browser.contexts
    errors = [e for each in contexts for page in each.pages for e in getattr(page, "errors", [])]
    for context in contexts:
        context.close()
    assert errors == []
