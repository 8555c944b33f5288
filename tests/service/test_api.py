"""What holds for every route."""

import pytest
from fastapi.testclient import TestClient
from openapi_spec_validator import validate

from service import engines
from service.accounts import registry
from service.app import create_app
from service.settings import Settings


def test_the_openapi_document_is_valid_and_describes_everything(client):
    document = client.get("/openapi.json").json()
    validate(document)
    for operation in (each for path in document["paths"].values() for each in path.values()):
        assert operation["description"]
        for status, response in operation["responses"].items():
            if int(status) >= 400:
                assert list(response["content"]) == ["application/problem+json"]
                assert response["content"]["application/problem+json"]["example"]


JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status", "says"),
    [
        ("GET", "/nothing", None, {}, 404, "/docs"),
        ("PUT", "/me", None, {}, 405, "/docs"),
        ("GET", "/me", None, {}, 401, "Bearer"),
        ("POST", "/tokens", '{"email": ', JSON, 422, "not valid JSON"),
        ("POST", "/tokens", b"\xff\xfe\xfd", JSON, 422, "parsing"),
        ("POST", "/tokens", "email=a", {}, 422, "Content-Type"),
        ("POST", "/tokens", '{"email": "a@b", "password": "\\ud800"}', JSON, 422, "password"),
        ("POST", "/tokens", '{"\\ud800": NaN}', JSON, 422, "body"),
        ("POST", "/tokens", "[" * 100_000, JSON, 422, "body"),
        ("POST", "/tokens", " " * 1_000_001, JSON, 413, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_every_error_is_a_problem(client, method, path, body, headers, status, says):
    reply = client.request(method, f"/api/v1{path}", content=body, headers=headers)
    assert reply.headers["content-type"] == "application/problem+json"
    assert reply.status_code == reply.json()["status"] == status
    assert says in reply.json()["detail"]


def test_a_locked_database_gives_503_and_loses_nothing(
    learner, database, database_url, clock, monkeypatch
):
    monkeypatch.setattr(engines, "WAIT_SECONDS", 0.05)
    question, me = learner.question(), learner.get("/me")
    with TestClient(create_app(Settings(database_url=database_url), clock)) as learner.client:
        with database.write() as db:
            registry.lock(db, me["id"])
            learner.answer(question, expect=503)
        learner.answer(question)
        assert len(learner.list("/answers")) == 1
