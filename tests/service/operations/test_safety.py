import pytest
from fastapi.testclient import TestClient

from service.app import create_app
from service.errors import Invalid
from service.operations import rate
from service.settings import Settings, from_environment
from service.study import review
from tests.service.people import Person

FORWARDED = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9", "X-Forwarded-Proto": "https"}
PREFLIGHT = {
    "Access-Control-Request-Method": "GET",
    "Access-Control-Request-Headers": "authorization",
}


@pytest.fixture
def backend():
    return "sqlite"


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/docs", "/api/v1/me", "/nothing"])
def test_every_reply_has_safe_headers(client, path):
    headers = client.get(path, headers={"Origin": "https://elsewhere.example"}).headers
    assert (headers["x-content-type-options"], headers["x-frame-options"]) == ("nosniff", "DENY")
    assert len(headers.get_list("content-security-policy")) == 1
    assert headers["cache-control"] in ("no-store", "no-cache")
    assert "access-control-allow-origin" not in headers


def test_no_reply_repeats_the_requests_host(client):
    for path in ("/api/v1/banks/", "/static", "/static/js", "/docs/", "/docs", "/openapi.json"):
        reply = client.get(path, headers={"Host": "planted.example"}, follow_redirects=False)
        assert "planted" not in reply.text + str(reply.headers)


def test_only_listed_origins_and_proxies_are_believed(database_url, caplog):
    caplog.set_level("INFO", "service")
    listed = {"cors_origins": "https://App.example/", "trusted_proxies": "10.0.0.0/8"}
    app = create_app(Settings(database_url=database_url, **listed))
    for peer, address in [("10.1.2.3", "203.0.113.9"), ("127.0.0.1", "127.0.0.1")]:
        with TestClient(app, client=(peer, 5000)) as client:
            headers = client.get("/healthz", headers=FORWARDED).headers
        assert caplog.records[-1].fields["client"] == address
        assert ("strict-transport-security" in headers) == (address != peer)
    for origin, allowed in [("https://app.example", True), ("https://app.example.org", False)]:
        headers = client.options("/api/v1/me", headers=PREFLIGHT | {"Origin": origin}).headers
        assert (headers.get("access-control-allow-origin") == origin) == allowed
        assert "access-control-allow-credentials" not in headers


def test_a_crash_tells_the_log_why_and_the_caller_only_its_id(learner, monkeypatch, caplog):
    monkeypatch.setattr(review, "next_for_each", lambda *_: 1 / 0)
    learner.headers["X-Request-ID"] = "from-the-proxy"
    detail = learner.get("/reviews/next", expect=500)["detail"]
    assert "from-the-proxy" in detail
    assert "ZeroDivision" in caplog.text
    assert "ZeroDivision" not in detail


def test_a_hasty_account_waits_and_others_do_not(client, learner, monkeypatch):
    monkeypatch.setattr(rate, "CALLS_PER_SECOND", 0.1)
    monkeypatch.setattr(rate, "BURST_CALLS", 3)
    replies = [client.get("/api/v1/me", headers=learner.headers) for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert 1 <= int(replies[-1].headers["retry-after"]) <= 10
    assert Person.sign_up(client, "bob@example.com").get("/me")["email"] == "bob@example.com"


def test_costly_calls_count_for_more_and_the_allowance_returns(client):
    seconds = 0
    limit = rate.RateLimit(lambda: seconds)
    assert [limit.spend(1, "make_pack") for _ in range(61)] == [0] * 60 + [2]
    seconds = 2
    assert limit.spend(1, "make_pack") == 0
    paths = client.app.openapi()["paths"].values()
    assert set(rate.COSTS) <= {each["operationId"] for path in paths for each in path.values()}


@pytest.mark.parametrize(
    ("name", "value"),
    [("METRICS_TOKEN", "secret"), ("CORS_ORIGINS", "*"), ("TRUSTED_PROXIES", "secret.example")],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(f"NEURODRILL_{name}", value)
    with pytest.raises(Invalid, match=f"NEURODRILL_{name}: ") as refusal:
        from_environment()
    assert "secret" not in str(refusal.value)


def test_metrics_are_off_by_default(client):
    assert client.get("/metrics").status_code == 404
