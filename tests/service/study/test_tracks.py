from question_gen import FAMILIES
from question_gen.topics import Topic
from tests.service.study.course import finish_day, item, study_only


def test_a_track_holds_only_its_items_and_switching_keeps_cards(learner, admin, clock):
    tags = {"a": ["FRM", "uni"], "b": ["frm-2"], "c": ["uni"], "d": []}
    study_only(learner, admin, [item(name) | {"tags": tags[name]} for name in tags])
    learner.put("/enrolments/course", {"track": "frm"})
    assert learner.get("/banks/course")["track"] == "frm"
    assert finish_day(learner) == ["a"]
    learner.put("/enrolments/course", {"track": "frm-2"})
    clock.advance(days=1)
    assert finish_day(learner) == ["b"]
    learner.put("/enrolments/course")
    assert finish_day(learner) == ["a", "c", "d"]


def test_an_unknown_track_is_refused_with_the_choices(learner):
    problem = learner.put("/enrolments/neural-networks", {"track": "cfa"}, expect=422)
    assert "clinician, frm, university" in problem["detail"]


def test_the_built_in_bank_has_every_family_and_a_lesson_for_each_topic(learner):
    syllabus = learner.get("/banks/neural-networks/syllabus")
    assert [topic["name"] for topic in syllabus["topics"]] == list(Topic)
    assert sum(topic["item_count"] for topic in syllabus["topics"]) == len(FAMILIES)
    assert "FRM1.QA.15.h" in syllabus["topics"][0]["syllabus_codes"]
    for topic in syllabus["topics"]:
        assert "<math" in topic["lesson"]["html"]
        assert "$" not in topic["lesson"]["html"]


def test_a_drafts_syllabus_is_hidden_from_learners(learner, admin):
    admin.post("/banks", {"slug": "draft", "title": "Draft"})
    assert admin.get("/banks/draft/syllabus") == {"topics": [], "tracks": []}
    learner.get("/banks/draft/syllabus", expect=404)
