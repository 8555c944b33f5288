import json
from pathlib import Path

import pytest
import yaml

from service.banks import transfer, transfer_routes
from service.banks.formats import registry
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from service.errors import TooLarge

ITEMS = "/banks/demo/items"
GIFT = "Capital of France? {=Paris ~Rome#That is in Italy. ~Bern}\n\nThe sun is a star. {T}\n"


def asked(stem, key, *wrong, **fields):
    options = [{"text": key, "correct": True}, *({"text": text} for text in wrong)]
    return {"stem": stem, "options": options, **fields}


FRANCE = asked("Capital of France?", "Paris", "Rome", "Bern")


def manual_example():
    page = (Path(__file__).parents[3] / "docs" / "templates.md").read_text(encoding="utf-8")
    return yaml.safe_load(page.split("```yaml")[1].split("```")[0])["items"]


def upload(admin, data, slug="demo", expect=200, **params):
    return admin.post(f"/banks/{slug}/imports", content=data, params=params, expect=expect)


def load(admin, *items, **fields):
    return upload(admin, json.dumps({"title": "Demo", "items": items, **fields}))


def counts(report):
    return report["created"], report["updated"], report["unchanged"]


def download(admin, slug="demo", **params):
    reply = admin.client.get(f"/api/v1/banks/{slug}/export", params=params, headers=admin.headers)
    assert reply.status_code == 200, reply.text
    return reply


def test_a_dry_run_previews_and_a_file_with_no_title_titles_only_a_new_bank(admin):
    report = upload(admin, GIFT, dry_run=True)
    assert (counts(report), report["preview"][0]["stem"]) == ((2, 0, 0), "Capital of France?")
    admin.get("/banks/demo", expect=404)
    assert upload(admin, GIFT, filename="Week 1.txt", publish=True)["published"]
    report = upload(admin, GIFT, filename="copy.txt")
    assert (counts(report), report["warnings"]) == ((0, 0, 2), [])
    assert admin.get("/banks/demo")["title"] == "Week 1"


@pytest.mark.parametrize(
    "edited",
    [
        asked("Capital of France?", "Paris", "Rome", "Lyon"),
        asked("What is the capital of France?", "Paris", "Rome", "Bern"),
    ],
)
def test_an_edited_question_with_no_id_becomes_a_version(admin, edited):
    load(admin, FRANCE)
    [before] = admin.list(ITEMS)
    report = load(admin, edited)
    assert counts(report) == (0, 1, 0)
    assert before["id"] in report["warnings"][0]["reason"]
    again = load(admin, edited)
    assert (counts(again), again["warnings"]) == ((0, 0, 1), [])
    assert counts(load(admin, FRANCE, edited)) == (1, 0, 1)
    assert counts(load(admin, FRANCE, edited)) == (0, 0, 2)
    assert admin.get(f"{ITEMS}/{before['id']}")["version"] == 2


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([FRANCE], [FRANCE, asked("Capital of France?", "Paris", "Lyon")]),
        ([FRANCE], [asked("Capital of Italy?", "Rome", "Paris", "Bern")]),
        ([asked("Which is true?", "a", "b")], [asked("Which is true?", "c", "d")]),
        ([asked("Ice is cold.", "True", "False")], [asked("Fire is hot.", "True", "False")]),
        ([asked("Pick", "a", "b"), asked("Pick", "a", "c")], [asked("Pick", "a", "d")]),
    ],
)
def test_a_different_question_never_overwrites_one(admin, first, second):
    load(admin, *first)
    assert counts(load(admin, *second))[:2] == (1, 0)


def test_a_repeated_question_is_kept_with_a_warning_and_added_only_once(admin):
    report = load(admin, FRANCE, FRANCE | {"solution": "On the Seine."})
    assert (counts(report), report["warnings"][0]["where"]) == ((2, 0, 0), "item 2")
    assert counts(load(admin, FRANCE, FRANCE | {"solution": "On the Seine."})) == (0, 0, 2)


def test_a_retired_item_stays_retired_and_only_our_formats_export_it(admin):
    load(admin, FRANCE | {"id": "q1", "retired": True}, asked("2 + 2?", "4", "5"))
    assert "stays so" in load(admin, FRANCE | {"id": "q1"})["warnings"][0]["reason"]
    assert "France" in download(admin).text
    gift = download(admin, format="gift")
    assert ("France" in gift.text, gift.headers["Export-Warnings"]) == (False, "1")
    assert counts(load(admin, FRANCE | {"id": "q1", "retired": False})) == (0, 1, 0)


def test_an_older_export_does_not_bring_a_retired_item_back(admin):
    load(admin, FRANCE | {"id": "q1"})
    files = [download(admin, format=format).content for format in ("csv", "moodle-xml")]
    admin.patch(f"{ITEMS}/q1", {"retired": True})
    for data in files:
        assert "stays so" in upload(admin, data)["warnings"][0]["reason"]
        assert admin.get(f"{ITEMS}/q1")["retired"]


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_our_formats_keep_lessons_templates_and_every_kind_of_item(admin, format):
    report = load(
        admin,
        *[item for item in manual_example() if "template" in item],
        {"stem": "Zero?", "answer": 0, "tolerance": 1e-7, "retired": True},
        FRANCE | {"multiple": True},
        lessons=[{"topic": "Maps", "markdown": "# North\n\nIs up."}, {"markdown": "No topic"}],
    )
    assert not report["skipped"]
    assert "Lesson 2 was left out" in report["warnings"][0]["reason"]
    data = download(admin, format=format).content
    upload(admin, data, "copy")
    assert admin.list("/banks/copy/items") == admin.list(ITEMS)
    assert b"Is up." in data
    assert b"template" in data
    assert download(admin, "copy", format=format).content == data


@pytest.mark.parametrize("format", ["gift", "moodle-xml", "qti", "csv"])
def test_an_export_with_variants_is_recognised_and_imported(admin, format):
    load(admin, FRANCE, {"family": "gd-update"})
    reply = download(admin, format=format, variants=3, seed=1)
    name = f"demo{registry.WRITERS[format].suffix}"
    assert reply.headers["Content-Disposition"] == f'attachment; filename="{name}"'
    assert counts(upload(admin, reply.content, "copy")) == (4, 0, 0)


def test_columns_can_be_named(admin):
    sheet = "x,y,z\nRome,Paris,Capital of France?\n"
    upload(admin, sheet, column=["question=3", "correct=2", "wrong=1", "header=1"])
    [item] = admin.list(ITEMS)
    assert [option["text"] for option in item["options"] if option["correct"]] == ["Paris"]


@pytest.mark.parametrize(
    ("data", "params", "says"),
    [
        (b"", {}, "empty"),
        (b"Dear all", {}, "GIFT, Aiken"),
        (b"%PDF-1.7\n\x81\x8d\0\0", {}, "not recognised"),
        (GIFT, {"format": "json"}, "not valid JSON"),
        (GIFT, {"column": "question"}, "FIELD=COLUMN"),
        (b'--x\r\nContent-Disposition: form-data; name="f"', {}, "--data-binary"),
        (json.dumps({"title": "T", "items": [0] * 60_001}), {}, "60,000"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_a_refused_upload_says_why_and_changes_nothing(admin, data, params, says):
    assert says in upload(admin, data, expect=413 if says == "60,000" else 422, **params)["detail"]
    admin.get("/banks/demo", expect=404)


@pytest.mark.parametrize(
    ("format", "question"),
    [
        ("gift", "Q? {=a ~b}\n\n"),
        ("aiken", "Q?\nA. a\nB. b\nANSWER: A\n\n"),
        ("blackboard", "MC\tQ?\ta\tcorrect\tb\tincorrect\n"),
    ],
)
def test_too_many_questions_are_refused_before_any_is_read(format, question, monkeypatch):
    monkeypatch.delattr(ParsedBank, "add")
    with pytest.raises(TooLarge, match="60,000"):
        registry.read(Source(question.encode() * 61_000, "long.txt"), format)


def test_an_upload_has_its_own_limit_which_comes_after_the_role(admin, learner, monkeypatch):
    monkeypatch.setattr(transfer_routes, "MOST_BYTES", 3_000_000)
    padded = json.dumps({"title": "Demo", "items": [FRANCE]}) + " " * 2_000_000
    upload(learner, padded, expect=403)
    upload(admin, padded * 2, expect=413)
    assert counts(upload(admin, padded)) == (1, 0, 0)


def test_an_edit_made_while_an_import_is_prepared_is_not_overlooked(admin, monkeypatch):
    load(admin, FRANCE | {"id": "q1"})
    prepare = transfer._prepare

    def prepare_then_edit(*arguments):
        monkeypatch.setattr(transfer, "_prepare", prepare)
        admin.put(f"{ITEMS}/q1", FRANCE | {"solution": "Edited."})
        return prepare(*arguments)

    monkeypatch.setattr(transfer, "_prepare", prepare_then_edit)
    assert counts(load(admin, FRANCE | {"id": "q1", "solution": "Imported."})) == (0, 1, 0)
    assert admin.get(f"{ITEMS}/q1")["version"] == 3


def test_one_import_runs_at_a_time(admin):
    with transfer_routes._importing:
        assert "Another import" in upload(admin, GIFT, expect=503)["detail"]
    upload(admin, GIFT)


def test_an_id_that_two_files_use_for_different_questions_gets_a_warning(admin):
    load(admin, FRANCE | {"id": "Q1"})
    assert load(admin, FRANCE | {"id": "Q1", "stem": "France's capital?"})["warnings"] == []
    [warning] = load(admin, asked("2 + 2?", "4", "22", id="Q1"))["warnings"]
    assert "France's capital?" in warning["reason"]
