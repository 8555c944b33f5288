from tests.service.study.course import finish_day, item, study_only


def test_the_question_stays_the_same_until_it_is_answered(learner):
    first = learner.get("/reviews/next")
    assert learner.get("/reviews/next") == first
    following = learner.answer(first["question"])["next"]
    assert following["question"]["id"] != first["question"]["id"]
    assert learner.get("/reviews/next") == following


def test_due_cards_come_most_overdue_first_and_before_new_ones(learner, admin, clock):
    study_only(learner, admin, [item("a"), item("b"), item("c")])
    learner.patch("/me", {"new_per_day": 1})
    assert finish_day(learner) == ["a"]
    clock.advance(days=1)
    assert finish_day(learner) == ["a", "b"]  # a is now due in six days, and b in one
    clock.advance(days=30)
    assert learner.get("/reviews/next")["remaining"] == 3
    assert finish_day(learner) == ["b", "a", "c"]


def test_topics_are_interleaved(learner, admin, clock):
    names = [f"{topic}{n}" for topic in "xyz" for n in (1, 2)]
    study_only(learner, admin, [item(name, topic=name[0]) for name in names])
    for _ in ("new", "due"):
        assert finish_day(learner) == ["x1", "y1", "z1", "x2", "y2", "z2"]
        clock.advance(days=1)


def test_daily_limits_hold_and_can_be_raised_the_same_day(learner, admin, clock):
    study_only(learner, admin, [item(name) for name in "abcde"])
    learner.patch("/me", {"new_per_day": 3, "reviews_per_day": 2})
    assert finish_day(learner) == ["a", "b", "c"]
    assert learner.get("/reviews/next") == {"question": None, "remaining": 0}
    clock.advance(days=1)
    assert learner.get("/reviews/next")["remaining"] == 4
    assert finish_day(learner) == ["a", "b", "d", "e"]
    learner.patch("/me", {"reviews_per_day": 3})
    assert finish_day(learner) == ["c"]


def test_a_card_returns_after_the_others_until_it_earns_a_four(learner, admin):
    study_only(learner, admin, [item("a"), item("b"), item("c")])
    order = []
    for text, confidence in [
        ("wrong", None),
        ("right", "guess"),
        ("right", None),
        ("right", "unsure"),
        ("right", "sure"),
        ("right", None),
    ]:
        order.append((question := learner.question())["item_id"])
        learner.answer(question, text, confidence=confidence)
    assert order == ["a", "b", "c", "a", "b", "a"]
    assert learner.question() is None
    assert [card["repetitions"] for card in learner.list("/cards")] == [0, 0, 1]


def test_a_missed_family_returns_today_with_numbers_never_met_before(learner, admin):
    study_only(learner, admin, [{"family": "mlp-param-count"}])
    stems, question = set(), learner.question()
    for _ in range(60):
        stems.add(question["stem"]["markdown"])
        question = learner.answer(question)["next"]["question"]
    assert len(stems) == 60


def test_a_card_is_not_due_until_the_local_day_starts(learner, admin, clock):
    study_only(learner, admin, [item("a")])
    learner.patch("/me", {"timezone": "America/New_York"})
    clock.set("2030-11-14T17:00Z")
    assert learner.answer(learner.question(), "right")["card"]["due_on"] == "2030-11-15"
    clock.set("2030-11-15T06:00Z")
    assert learner.question() is None
    clock.set("2030-11-15T09:00Z")
    assert finish_day(learner) == ["a"]


def test_limits_do_not_reset_in_the_extra_hour_when_the_clocks_go_back(learner, admin, clock):
    study_only(learner, admin, [item("a"), item("b")])
    learner.patch("/me", {"timezone": "Europe/Berlin", "day_starts_at_hour": 0, "new_per_day": 1})
    clock.set("2015-10-24T22:10Z")
    assert finish_day(learner) == ["a"]
    clock.set("2015-10-25T22:28Z")
    assert learner.question() is None


def test_a_card_answered_late_at_night_is_due_the_next_morning(learner, admin, clock):
    study_only(learner, admin, [item("a")])
    clock.set("2030-03-01T23:00Z")
    finish_day(learner)
    clock.set("2030-03-02T08:00Z")
    assert finish_day(learner) == ["a"]


def test_moving_west_rewrites_no_history_and_gives_no_second_allowance(learner, admin, clock):
    study_only(learner, admin, [item("a"), item("b")])
    learner.patch("/me", {"timezone": "Pacific/Auckland", "new_per_day": 1})
    clock.set("2030-03-01T20:00Z")
    finish_day(learner)
    learner.patch("/me", {"timezone": "America/Los_Angeles"})
    assert learner.question() is None
    assert learner.list("/answers")[0]["study_day"] == "2030-03-02"


def test_leaving_a_bank_empties_the_queue_and_keeps_the_history(learner, admin, clock):
    study_only(learner, admin, [item("a"), item("b")])
    learner.answer(learner.question(), "right")
    learner.delete("/enrolments/course")
    assert learner.get("/reviews/next") == {"question": None, "remaining": 0}
    assert len(learner.list("/cards")) == len(learner.list("/answers")) == 1
    learner.put("/enrolments/course")
    assert finish_day(learner) == ["b"]


def test_a_draft_can_be_neither_joined_nor_studied(learner, admin):
    study_only(learner, admin, [item("a")])
    assert learner.question()
    admin.patch("/banks/course", {"published": False})
    assert learner.question() is None
    assert "GET /api/v1/banks" in learner.put("/enrolments/course", expect=404)["detail"]
    learner.delete("/enrolments/no-such-bank", expect=404)


def test_a_corrected_item_replaces_a_question_left_waiting_overnight(learner, admin, clock):
    study_only(learner, admin, [item("a", key="typo")])
    waiting = learner.question()
    admin.put("/banks/course/items/a", item("a"))
    assert learner.question() == waiting
    clock.advance(days=1)
    assert finish_day(learner) == ["a"]
