"""What holds for every route."""

import re

import pytest
from fastapi.testclient import TestClient
from openapi_spec_validator import validate

from service import database as database_module
from service.accounts import registry
from service.app import create_app
from service.settings import Settings
from tests.service.people import Person

# Clients are generated from these ids, so they never change.
WHO_MAY_CALL = {
    "anyone": {
        "sign_up",
        "sign_in",
        "sign_in_browser",
        "create_first_admin",
        "check_health",
        "check_readiness",
    },
    "learner": {
        *("sign_out", "get_me", "update_me", "join_bank", "leave_bank", "get_next_review"),
        *("submit_answer", "list_answers", "get_question", "list_cards"),
        "list_mistakes",
        *("run_neuron", "run_descent", "run_network"),
        *("start_practice", "undo_answer", "update_card", "reset_card"),
        *("start_test", "list_tests", "get_test", "respond_in_test", "finish_test", "get_plan"),
        *("make_pack", "upload_answers", "list_changes", "export_my_data", "delete_me"),
        *("get_today", "get_progress", "start_catch_up", "stop_catch_up"),
        *(
            "list_families",
            "list_banks",
            "get_bank",
            "get_syllabus",
            "join_by_code",
            "report_question",
            "take_hint",
            "get_hints",
        ),
    },
    "admin": {
        "create_bank",
        "update_bank",
        "list_items",
        "create_item",
        "get_item",
        "replace_item",
        "retire_item",
        "preview_item",
        "save_lesson",
        "import_bank",
        "export_bank",
        "get_statistics",
        "get_class_view",
        "list_reports",
        "close_report",
        *("preview_sheets", "preview_lesson", "list_users", "add_user", "update_user"),
    },
}


def operations(client):
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        filled = re.sub(r"{\w+}", "1", path.replace("{slug}", "neural-networks"))
        for method, operation in methods.items():
            yield operation, method, filled


def test_every_route_admits_only_those_it_should(client, learner):
    found = set()
    for operation, method, path in operations(client):
        name = operation["operationId"]
        found.add(name)
        learner = Person.sign_in(client, "ada@example.com")
        as_nobody = client.request(method, path, json={}).status_code
        as_learner = client.request(method, path, json={}, headers=learner.headers).status_code
        assert (as_nobody == 401) == (name not in WHO_MAY_CALL["anyone"]), name
        assert (as_learner == 403) == (name in WHO_MAY_CALL["admin"]), name
        assert {str(as_nobody), str(as_learner)} <= set(operation["responses"]), name
    assert found == set.union(*WHO_MAY_CALL.values())


def test_the_openapi_document_is_valid_and_describes_everything(client):
    validate(client.get("/openapi.json").json())
    for operation, _, _ in operations(client):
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
    monkeypatch.setattr(database_module, "WAIT_SECONDS", 0.05)
    question, me = learner.question(), learner.get("/me")
    with TestClient(create_app(Settings(database_url=database_url), clock)) as learner.client:
        with database.write() as db:
            registry.lock(db, me["id"])
            learner.answer(question, expect=503)
        learner.answer(question)
        assert len(learner.list("/answers")) == 1
