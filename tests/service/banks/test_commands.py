import json

import pytest
from typer.testing import CliRunner

from service.cli import app
from service.errors import Invalid, NotFound
from tests.service.banks.samples import fixed

ITEMS = "/banks/demo/items"


@pytest.fixture
def bank(database_url):
    """Runs `neurodrill bank ...`, and returns what it printed."""

    def run(*arguments):
        result = CliRunner(env={"NEURODRILL_DATABASE_URL": database_url}).invoke(
            app, ["bank", *map(str, arguments)], catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
def file_of(tmp_path):
    def write(*items, **fields):
        path = tmp_path / "bank.json"
        path.write_text(json.dumps({"title": "Demo", "items": items, **fields}))
        return path

    return write


@pytest.fixture
def load(bank, file_of):
    def run(*items, flags=(), **fields):
        path = file_of(*items, **fields)
        return json.loads(bank("import", path, "--bank", "demo", "--json", *flags))

    return run


def report(created=0, updated=0, unchanged=0):
    counts = {"created": created, "updated": updated, "unchanged": unchanged}
    return counts | {"skipped": [], "warnings": []}


def test_importing_again_adds_nothing(load, admin):
    items = [fixed(), fixed(None), {"family": "gd-update"}]
    assert load(*items) == report(created=3)
    assert load(*items) == report(unchanged=3)
    assert [item["version"] for item in admin.list(ITEMS)] == [1, 1, 1]
    assert not admin.get("/banks/demo")["published"]


def test_a_changed_item_gets_a_version_and_learners_keep_their_cards(load, admin, learner):
    load(fixed(), flags=["--publish"])
    learner.delete("/enrolments/neural-networks")
    learner.put("/enrolments/demo")
    learner.answer(learner.question(), "4")
    [card] = learner.list("/cards")

    assert load(fixed(stem="Two and two?"), fixed("q2")) == report(created=1, updated=1)
    assert admin.get(f"{ITEMS}/q1")["version"] == 2
    assert [each["due_on"] for each in learner.list("/cards")] == [card["due_on"]]
    assert learner.get("/banks/demo")["published"]


def test_the_files_order_is_taken_and_absent_items_keep_their_places(load, admin):
    load(*map(fixed, "abc"))
    assert load(*map(fixed, "dca")) == report(created=1, unchanged=2)
    assert [item["id"] for item in admin.list(ITEMS, limit=1)] == list("dbca")


def test_a_dry_run_reports_and_saves_nothing(load, admin):
    assert load(fixed(), flags=["--dry-run"]) == report(created=1)
    admin.get("/banks/demo", expect=404)
    load(fixed())
    assert load(fixed(key="5"), flags=["--dry-run", "--publish"]) == report(updated=1)
    assert admin.get(f"{ITEMS}/q1")["version"] == 1
    assert not admin.get("/banks/demo")["published"]


def test_a_skipped_item_leaves_its_stored_version_alone(load, admin):
    load(fixed())
    result = load(fixed(wrong="4"), fixed("q2"))
    assert (result["created"], result["skipped"][0]["where"]) == (1, "item 1 ('q1')")
    assert admin.get(f"{ITEMS}/q1")["options"][1]["text"] == "22"


def test_a_new_title_is_reported_and_an_absent_description_is_kept(load, admin):
    load(description="For June.")
    [warning] = load(title="Unit 4")["warnings"]
    assert "'Unit 4'" in warning["reason"]
    saved = admin.get("/banks/demo")
    assert (saved["title"], saved["description"]) == ("Unit 4", "For June.")


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_export_then_import_loses_nothing(format, bank, load, admin, tmp_path):
    load(
        fixed("007", "∂ŷ: costs $5\n\n  # 😀", "0.40", "null", topic="No", solution="$\\beta$"),
        fixed(None),
        {"family": "gd-update", "topic": ""},
        {"id": "again", "family": "gd-update"},
        description="Één",
    )
    path = tmp_path / f"out.{format}"
    bank("export", "demo", "--output", path)
    bank("import", path, "--bank", "copy")
    assert len(admin.list(ITEMS)) == 4
    assert admin.list("/banks/copy/items") == admin.list(ITEMS)
    assert bank("export", "copy", "--format", format) == path.read_text(encoding="utf-8")


def test_a_files_text_cannot_control_the_terminal(bank, file_of):
    path = file_of(fixed("\x1b[2J"), title="Demo\x07")
    assert r"Skipped: item 1 ('\x1b[2J')" in bank("import", path, "--bank", "demo")
    assert bank("list").splitlines()[-1].split() == ["demo", "draft", "0", r"Demo\x07"]


def test_bad_arguments_are_explained_and_change_nothing(bank, file_of, tmp_path):
    with pytest.raises(Invalid, match="not a slug"):
        bank("import", file_of(), "--bank", "Unit 4")
    with pytest.raises(Invalid, match="Cannot read"):
        bank("import", tmp_path / "absent.yaml", "--bank", "demo")
    with pytest.raises(Invalid, match="upgrade"):
        bank("import", file_of(fixed(), format=2), "--bank", "demo")
    with pytest.raises(Invalid, match="Cannot write"):
        bank("export", "neural-networks", "--format", "yaml", "--output", tmp_path)
    with pytest.raises(NotFound, match="no bank 'demo'"):
        bank("export", "demo")


def test_a_dry_run_shows_the_first_questions(bank, file_of):
    assert "1. 2 + 2?\n   [x] 4\n   [ ] 22\n" in bank(
        "import", file_of(fixed()), "--bank", "demo", "--dry-run"
    )


def generated(path, *flags):
    arguments = ["generate", "gd-update", "-n", "3", "--seed", "1", "--output", str(path), *flags]
    assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
    return path


@pytest.mark.parametrize("name", ["q.yaml", "q.gift", "q.xml", "q.zip", "q.csv"])
def test_generated_questions_can_be_imported(name, bank, tmp_path):
    path = generated(tmp_path / name)
    assert json.loads(bank("import", path, "--bank", "demo", "--json"))["created"] == 3


def test_generated_questions_share_an_id_only_if_they_are_the_same(tmp_path):
    easy, again, hard = (
        [item["id"] for item in json.loads(path.read_bytes())["items"]]
        for path in (generated(tmp_path / "q.json", "--tier", tier) for tier in "112")
    )
    assert easy == again
    assert len({*easy, *hard}) == 6
    assert easy[1].endswith("-s1-v2")
