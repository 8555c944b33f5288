from service.study import making
from tests.service.study.course import study_only


def test_questions_made_as_a_family_runs_out_are_served(learner, admin, monkeypatch):
    make = making.render_item
    monkeypatch.setattr(
        making, "render_item", lambda content, tier, serial, *rest: make(content, tier, serial % 3)
    )
    study_only(learner, admin, [{"id": "step", "family": "gd-update"}])
    learner.question()  # puts one of the three on the shelf

    test = learner.post("/tests", {"length": 6})

    assert len({each["question"]["stem"]["markdown"] for each in test["responses"]}) == 3
