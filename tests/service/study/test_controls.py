from uuid import uuid4

import pytest

from tests.service.people import Person
from tests.service.study.course import finish_day, item, study_only


@pytest.fixture(autouse=True)
def course(learner, admin):
    study_only(learner, admin, [item("a", topic="A & B/C"), item("b"), item("c")])


def everything(learner):
    return learner.list("/cards"), learner.list("/answers"), learner.get("/reviews/next")


@pytest.mark.parametrize("days_studied", [0, 2])
def test_answer_undo_answer_undo_leaves_cards_and_counts_as_before(learner, clock, days_studied):
    learner.patch("/me", {"new_per_day": 2})
    for _ in range(days_studied):
        finish_day(learner)
        clock.advance(days=7)
    before = everything(learner)
    for text in ("wrong", "right"):
        answer = learner.answer(learner.question(), text)
        assert everything(learner) != before
        assert learner.post(f"/answers/{answer['id']}/undo")["next"] == before[2]
        assert everything(learner) == before


def test_answers_are_undone_from_the_last_backwards(learner):
    first, second = (learner.answer(learner.question(), "right")["id"] for _ in range(2))
    assert "later ones" in learner.post(f"/answers/{first}/undo", expect=409)["detail"]
    for id in (second, second, first):
        learner.post(f"/answers/{id}/undo")
    assert finish_day(learner) == ["a", "b", "c"]


def test_a_late_resend_does_not_bring_an_undone_answer_back(learner):
    question, id = learner.question(), str(uuid4())
    first = learner.answer(question, "wrong", id=id)
    learner.post(f"/answers/{id}/undo")
    assert learner.answer(question, "wrong", id=id) == first
    assert learner.list("/cards") == []


def test_nobody_undoes_anothers_answer(learner, client):
    id = learner.answer(learner.question())["id"]
    Person.sign_up(client, "bob@example.com").post(f"/answers/{id}/undo", expect=404)
    assert len(learner.list("/answers")) == 1


def test_a_suspended_card_waits_unchanged_until_it_is_brought_back(learner, clock):
    learner.answer(learner.question(), "right")
    for name in "ab":  # one started, one new and on the screen
        assert learner.patch(f"/cards/course/{name}", {"suspended": True})["suspended"]
    assert finish_day(learner) == ["c"]
    clock.advance(days=1)
    assert finish_day(learner) == ["c"]
    assert [card["due_on"] for card in learner.list("/cards")][:2] == ["2030-03-02", None]
    for name in "ab":
        learner.patch(f"/cards/course/{name}", {"suspended": False})
    assert finish_day(learner) == ["a", "b"]


def test_a_buried_card_is_back_on_the_next_study_day(learner, clock):
    assert learner.patch("/cards/course/a", {"buried": True})["buried"]
    assert finish_day(learner) == ["b", "c"]
    clock.advance(days=1)
    assert finish_day(learner) == ["b", "c", "a"]


def test_a_reset_card_starts_again_and_keeps_its_answers(learner, clock):
    for _ in range(2):
        clock.advance(days=1)
        finish_day(learner)
    card = learner.post("/cards/course/b/reset")
    assert (card["repetitions"], card["due_on"]) == (0, None)
    answer = learner.answer(learner.question(), "right", confidence="sure")
    assert [answer["card"][name] for name in ("item_id", "repetitions", "ease")] == ["b", 1, 2.6]
    assert learner.post(f"/answers/{answer['id']}/undo")["card"] == card
    assert len(learner.list("/answers")) == 6


def test_cards_of_unknown_items_and_hidden_banks_are_not_found(learner, admin):
    learner.patch("/cards/course/z", {"suspended": True}, expect=404)
    admin.patch("/banks/course", {"published": False})
    learner.post("/cards/course/a/reset", expect=404)


def test_a_card_forgotten_six_times_is_a_leech_until_it_recovers(learner, admin, clock):
    admin.put("/banks/course/lessons", {"topic": "A & B/C", "markdown": "Read this."})
    learner.patch("/me", {"new_per_day": 1})
    cards = []
    for text in ["wrong"] * 7 + ["right"] * 3:
        cards.append(learner.answer(learner.question(), text)["card"])
        learner.patch("/me", {"new_per_day": 0})
        clock.advance(days=7)
    assert [card["lapses"] for card in cards] == [0, 1, 2, 3, 4, 5, 6, 6, 6, 6]
    assert [card["leech"] for card in cards] == [False] * 6 + [True] * 3 + [False]
    [topic] = learner.get(cards[6]["lesson"].removeprefix("/api/v1"))["topics"]
    assert topic["lesson"]["markdown"] == "Read this."


def test_review_moves_on_from_a_question_whose_answer_does_not_count(learner, clock):
    learner.patch("/me", {"new_per_day": 1})
    question, served_at = learner.question(), clock.now.isoformat()
    clock.advance(minutes=1)
    learner.answer(question, "wrong")
    earlier = {"id": str(uuid4()), "question_id": question["id"], "answered_at": served_at}
    learner.post("/answers/batch", {"answers": [earlier]})
    shown_again = learner.post(f"/answers/{earlier['id']}/undo")["next"]["question"]

    assert learner.answer(shown_again, "right")["next"]["question"] != shown_again
