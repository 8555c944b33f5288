from unittest.mock import ANY

from tests.service.study.course import finish_day, item, study_only


def pack(learner, **wanted):
    return learner.post("/packs", wanted)["questions"]


def plan(questions):
    return [(each["item_id"], each["study_day"] and each["study_day"][-2:]) for each in questions]


def test_a_pack_has_the_coming_days_and_then_spares(learner, admin):
    study_only(learner, admin, [item("a"), item("b"), item("c")])
    learner.patch("/me", {"new_per_day": 1})
    days = [("a", "01"), ("a", "02"), ("b", "02")]
    assert plan(pack(learner, size=2)) == days[:2]
    assert plan(pack(learner, size=6, days=2)) == [*days, ("a", None), ("b", None), ("a", None)]
    assert learner.get("/reviews/next")["remaining"] == 1


def test_with_nothing_due_a_pack_is_practice(learner, admin):
    study_only(learner, admin, [item("a"), item("b")])
    finish_day(learner)
    learner.patch("/cards/course/a", {"suspended": True})
    assert plan(pack(learner, size=2, days=1)) == [("b", None)] * 2
    learner.delete("/enrolments/course")
    assert pack(learner) == []


def test_packed_questions_have_keys_options_and_fresh_numbers(learner, admin):
    study_only(learner, admin, [{"family": "gd-update"}])
    learner.patch("/me", {"typed_answers": True})
    questions = pack(learner, size=6) + pack(learner, size=6)
    assert len({each["stem"]["markdown"] for each in questions}) == 12
    for question in questions:
        [key] = [each for each in question["options"] if each["correct"]]
        assert question["solution"]["html"]
        assert len(question["hints"]) == question["hint_count"]
        assert learner.answer(question, option_ids=[key["id"]])["correct"]


def test_a_device_keeps_its_unanswered_questions_unless_they_were_edited(learner, admin):
    study_only(learner, admin, [item("a"), item("b"), item("c")])
    old = pack(learner, size=3, days=1)
    learner.answer(old[0], "wrong")
    admin.put("/banks/course/items/b", item("b", key="corrected"))
    ids = [each["id"] for each in old]
    new = pack(learner, size=3, days=1, keep=[*ids, ids[2], "unknown"])
    assert [each["item_id"] for each in new if each["id"] in ids] == ["c"]


def test_a_client_can_keep_up_by_asking_for_changes(learner, admin):
    study_only(learner, admin, [item("a"), item("b"), item("c")])
    cards, answers, since = {}, {}, 0

    def catch_up():
        nonlocal since
        fetched, more = 0, True
        while more:
            changes = learner.get("/changes", params={"since": since, "limit": 1})
            cards.update((each["item_id"], each) for each in changes["cards"])
            answers.update((each["id"], each) for each in changes["answers"])
            fetched += len(changes["cards"]) + len(changes["answers"])
            since, more = changes["revision"], changes["more"]
        synced = [c | {"title": ANY} for _, c in sorted(cards.items()) if c["due_on"]]
        assert synced == learner.list("/cards")
        assert [a for a in answers.values() if not a["undone"]] == learner.list("/answers")
        return fetched

    finish_day(learner)
    assert (catch_up(), catch_up()) == (6, 0)
    learner.post(f"/answers/{list(answers)[-1]}/undo")
    learner.patch("/cards/course/a", {"suspended": True})
    assert catch_up() == 3
