import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from service.cli import app
from service.errors import Problem
from tests.server import NEURODRILL
from tests.service.people import PASSWORD, Person


def run(*arguments, **options):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, **options)
    assert result.exit_code == 0, result.output
    return result.stdout


def generated(*arguments):
    return [json.loads(line) for line in run("generate", *arguments, "--format=jsonl").splitlines()]


def test_families_are_listed_with_their_mistakes():
    listed = {each["id"]: each for each in json.loads(run("families", "--json"))}
    assert listed["neuron-output"]["kind"] == "computed"
    assert "drop-bias" in listed["neuron-output"]["mistakes"]
    assert len(run("families").splitlines()) == len(listed)


def test_a_seed_repeats_its_questions_and_tiers_are_mixed():
    questions = generated("gd-update", "-n", "30", "--seed", "7")
    assert questions == generated("gd-update", "-n", "30", "--seed", "7")
    assert {each["tier"] for each in questions} == {1, 2, 3}
    assert {each["tier"] for each in generated("gd-update", "-n", "9", "--tier", "2")} == {2}
    assert {"family", "tier", "givens", "stem", "options", "solution"} <= set(questions[0])


def test_a_tempted_mistake_is_in_every_question():
    for question in generated("updates-per-training", "-n", "3", "--tempt", "omit-epochs"):
        assert ["omit-epochs"] in [option["mistakes"] for option in question["options"]]
    with pytest.raises(Problem, match="has no mistake 'omit-epochs'"):
        generated("gd-update", "--tempt", "omit-epochs")


@pytest.mark.parametrize(
    ("family", "given", "values"),
    [
        (
            "neuron-output",
            {"inputs": [0.5, 2.0], "weights": [0.4, -0.3], "bias": 0.1, "activation": "sigmoid"},
            {"": 0.43, "drop-bias": 0.40, "flip-z-sign": 0.57, "ignore-weight-signs": 0.71},
        ),
        (
            "mlp-param-count",
            {"layers": [10, 8, 4, 1]},
            {"": 129, "drop-bias": 116, "drop-output-bias": 128, "bias-on-inputs": 139},
        ),
    ],
)
def test_given_numbers_make_the_textbook_question(family, given, values):
    [question] = generated(family, "--given", json.dumps(given))
    assert question["givens"] == given
    assert {"+".join(each["mistakes"]): each["value"] for each in question["options"]} == values


@pytest.mark.parametrize(
    "given", ["10-8-4", "{}", '{"layers": [3]}', '{"layers": [3, 2.5]}', '{"layer": [3, 2]}']
)
def test_bad_givens_are_refused_with_an_example(given):
    with pytest.raises(Problem, match=r"(?s)--given: .+For example: --given '\{\"layers\""):
        generated("mlp-param-count", "--given", given)


def test_text_shows_the_key_and_why_not_the_others():
    text = run("generate", "neuron-output")
    assert (text.count("Answer: "), text.count("Why not "), text.count("$")) == (1, 3, 0)


def test_a_typed_question_is_printed_with_no_options():
    text = run("generate", "mlp-param-count", "--given", '{"layers": [10, 8, 4, 1]}', "--typed")
    assert "A. " not in text
    assert "Answer: 129" in text
    assert "Why not 116? " in text


def test_an_error_is_one_line_and_a_failing_status():
    done = subprocess.run(
        [*NEURODRILL, "generate", "neuron-ouptut"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "Did you mean neuron-output?" in done.stderr


def test_help_imports_nothing_heavy():
    script = "import sys, service.cli; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"fastapi", "sqlalchemy", "numpy", "pydantic"} & set(imported)


def test_user_add_makes_an_admin_who_can_sign_in(client, database_url, monkeypatch):
    monkeypatch.setenv("NEURODRILL_DATABASE_URL", database_url)
    run("user", "add", "Root@example.com", "--admin", "--password-stdin", input=f"{PASSWORD}\r\n")
    run("user", "add", "ada@example.com", input=f"{PASSWORD}\n{PASSWORD}\n")
    assert Person.sign_in(client, "root@example.com").get("/me")["role"] == "admin"
    assert Person.sign_in(client, "ada@example.com").get("/me")["role"] == "learner"
    with pytest.raises(Problem, match="already has an account"):
        run("user", "add", "ada@example.com", "--admin", "--password-stdin", input=PASSWORD)
    run("user", "role", "Ada@example.com", "admin")
    assert Person.sign_in(client, "ada@example.com").get("/me")["role"] == "admin"
    with pytest.raises(Problem, match="has no account"):
        run("user", "role", "bob@example.com", "admin")
    with pytest.raises(Problem, match="password: String should have at least 8"):
        run("user", "add", "bob@example.com", "--password-stdin", input="")


def test_a_user_is_reset_and_disabled_from_the_console(admin, learner, database_url, monkeypatch):
    monkeypatch.setenv("NEURODRILL_DATABASE_URL", database_url)
    monkeypatch.setenv("NEURODRILL_PUBLIC_URL", "https://example.org")
    with pytest.raises(Problem, match="only admin"):
        run("user", "role", "admin@example.com", "learner")
    run("user", "disable", "ada@example.com")
    learner.get("/me", expect=401)
    run("user", "enable", "ada@example.com")
    assert run("user", "reset", "Ada@example.com").startswith("https://example.org/#/reset?token=")


def test_check_reports_on_a_family():
    [report] = json.loads(run("check", "gd-update", "-n", "40", "--json"))
    assert (report["family"], report["distinct_stems"]) == ("gd-update", 40)
    assert 0 < report["redraw_rate"] < 1
    assert report["offered"]["ascend-gradient"] > 0
    assert "blind rules: " in run("check", "gd-update", "-n", "5")
