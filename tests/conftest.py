import pytest

pytest_plugins = ["tests.postgres"]


@pytest.fixture(scope="session")
def browser():
    from tests.browser.site import chromium  # only after the plugin above has been loaded

    with chromium() as browser:
        yield browser
