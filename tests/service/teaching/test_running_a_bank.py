import numpy as np
import pytest

from question_gen.catalogue import NAMES
from tests.service.people import Person
from tests.service.study.course import finish_day, item, option_text, study_only

BANK = "/banks/course"


def test_a_retired_item_is_not_asked_and_keeps_its_cards(learner, admin, clock):
    study_only(learner, admin, [item("a"), item("b")])
    finish_day(learner)
    assert admin.patch(f"{BANK}/items/a", {"retired": True})["retired"]
    clock.advance(days=1)
    assert finish_day(learner) == ["b"]
    assert (len(learner.list("/cards")), learner.get(BANK)["item_count"]) == (2, 1)
    admin.patch(f"{BANK}/items/a", {"retired": False})
    assert finish_day(learner) == ["a"]
    admin.patch(f"{BANK}/items/c", {"retired": True}, expect=404)


def test_search_finds_every_word_in_any_case_and_pages(learner, admin):
    items = [item("a", "One", "Éta 100%"), item("b", "Two", "ÉTA"), item("c", "One")]
    study_only(learner, admin, items)

    def found(**params):
        return [each["id"] for each in admin.list(f"{BANK}/items", **params)]

    assert found(search="éta", limit=1) == ["a", "b"]
    assert found(search="which ÉTA two") == ["b"]
    assert found(search="%") == ["a"]
    assert found(topic="One") == ["a", "c"]
    assert found(search="why_not") == found(retired=True) == []


def test_a_preview_shows_the_key_and_saves_nothing(admin):
    before = admin.list("/banks")
    assert admin.post("/previews", item("a"))["options"][0]["correct"]
    family = {"family": "gd-update"}
    assert admin.post("/previews?seed=1", family) != admin.post("/previews?seed=2", family)
    assert admin.list("/banks") == before


def test_an_admins_lesson_is_shown_until_it_is_removed(learner, admin):
    study_only(learner, admin, [item("a", "Losses"), item("b", "Ours / theirs")])

    def lessons():
        return [topic["lesson"] for topic in learner.get(f"{BANK}/syllabus")["topics"]]

    built_in, none = lessons()
    assert none is None
    for topic in ("Losses", "Ours / theirs"):
        admin.put(f"{BANK}/lessons", {"topic": topic, "markdown": "*Ours* <script>"})
    assert [each["html"] for each in lessons()] == ["<p><em>Ours</em> &lt;script&gt;</p>"] * 2
    admin.put(f"{BANK}/lessons", {"topic": "Losses", "markdown": ""})
    assert lessons()[0] == built_in


def test_a_bank_with_a_join_code_is_invisible_until_the_code_is_typed(learner, admin, client):
    study_only(learner, admin, [item("a") | {"tags": ["x"]}])
    code = admin.patch(BANK, {"needs_code": True})["join_code"]
    outsider = Person.sign_up(client, "bob@example.com")
    assert "course" not in [bank["slug"] for bank in outsider.list("/banks")]
    for path in (BANK, f"{BANK}/syllabus"):
        outsider.get(path, expect=404)
    outsider.put("/enrolments/course", expect=404)
    outsider.delete("/enrolments/course", expect=404)
    outsider.post("/enrolments", {"join_code": "WRONG"}, expect=404)

    joined = outsider.post("/enrolments", {"join_code": f" {code[:5]}-{code[5:].lower()}"})
    assert (joined["slug"], joined["enrolled"], joined["join_code"]) == ("course", True, None)
    outsider.put("/enrolments/course", {"track": "x"})
    assert admin.patch(BANK, {"needs_code": True})["join_code"] != code
    outsider.post("/enrolments", {"join_code": code}, expect=404)
    assert finish_day(learner) == ["a"]


def test_new_learners_do_not_get_a_built_in_bank_that_needs_a_code(admin, client):
    admin.patch("/banks/neural-networks", {"needs_code": True})
    assert Person.sign_up(client, "bob@example.com").question() is None


def test_a_report_reaches_the_admin_with_the_question_and_can_be_closed(learner, admin):
    study_only(learner, admin, [item("a")])
    question = learner.question()
    path = f"/questions/{question['id']}/report"
    admin.put(path, {"comment": "Not mine."}, expect=404)
    for comment in ("Typo", "Both are <b>right</b>"):
        learner.put(path, {"comment": comment})
    [report] = admin.list(f"{BANK}/reports")
    assert (report["comment"], report["stem"]) == (comment, question["stem"])
    assert admin.list("/banks/neural-networks/reports") == []
    admin.patch(f"/reports/{report['id']}", {"closed": True})
    assert admin.list(f"{BANK}/reports") == []
    assert admin.list(f"{BANK}/reports", closed=True) == [report | {"closed": True}]
    admin.patch("/reports/99999999999", {"closed": True}, expect=404)


# Learner n is right on the items that need less than n, and the other way round on a wrong key.
NEEDS = {"easy": 2, "middling": 6, "fair": 5, "hard": 9, "miskeyed": 4}
RIGHT = np.array(
    [[(n > need) != (id == "miskeyed") for id, need in NEEDS.items()] for n in range(12)]
)


def test_statistics_match_a_separate_calculation_and_flag_the_wrong_key(learner, admin, client):
    study_only(learner, admin, [item(name) for name in NEEDS])
    for n, row in enumerate(RIGHT):
        pupil = Person.sign_up(client, f"{n}@example.com")
        pupil.put("/enrolments/course")
        pupil.delete("/enrolments/neural-networks")
        for right in row:
            pupil.answer(pupil.question(), "right" if right else "wrong")
        finish_day(pupil)  # repeats do not count

    found = admin.list(f"{BANK}/statistics", limit=3)
    for column, each in zip(RIGHT.T, found, strict=True):
        assert each["facility"] == pytest.approx(column.mean())
        rest = RIGHT.sum(axis=1) - column
        assert each["discrimination"] == pytest.approx(np.corrcoef(column, rest)[0, 1])
        assert [option["count"] for option in each["options"]] == [column.sum(), (~column).sum()]
    assert [each["suspected_key"] for each in found] == [None, None, None, None, "wrong"]

    admin.put(f"{BANK}/items/miskeyed", item("miskeyed", key="mended"))
    assert admin.list(f"{BANK}/statistics")[-1]["learners"] == 0


def test_the_class_view_counts_recent_answers_and_mistakes(learner, admin, client, database, clock):
    study_only(learner, admin, [{"family": "gd-update"}])
    Person.sign_up(client, "idle@example.com").put("/enrolments/course")
    made = []
    for _ in range(2):
        question = learner.question()
        reply = learner.answer(question, option_text(database, question, correct=False))
        made += reply["diagnosis"]["mistakes"]
        clock.advance(days=1)

    view = admin.get(f"{BANK}/class")
    day = {"answers": 1, "correct": 0, "learners": 1}
    assert view["days"] == [day | {"study_day": f"2030-03-0{n}"} for n in (1, 2)]
    assert all(each["name"] == NAMES[each["id"]] for each in view["mistakes"])
    assert {each["id"]: each["count"] for each in view["mistakes"]} == {
        m: made.count(m) for m in made
    }
    assert [tuple(each.values()) for each in view["learners"]["items"]] == [
        (2, 0, "ada@example.com", "2030-03-02"),
        (0, 0, "idle@example.com", None),
    ]
    assert len(admin.get(f"{BANK}/class?days=1")["days"]) == 1
