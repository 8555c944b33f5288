import pytest

from tests.service.people import Person
from tests.service.study.course import item, study_only

SOLUTION = "1. First, this:\n   $x^2$\n2. Then that.\n3. So it is right."


@pytest.fixture
def path(learner, admin):
    study_only(learner, admin, [item("a") | {"solution": SOLUTION}])
    return f"/questions/{learner.question()['id']}/hints"


def texts(reply):
    return [each["markdown"] for each in reply["hints"]], reply["remaining"]


def test_hints_come_a_step_at_a_time_and_stop_short_of_the_answer(learner, path):
    question = learner.question()
    assert question["hint_count"] == 2
    assert texts(learner.get(path)) == ([], 2)
    assert texts(learner.post(path)) == (["1. First, this:\n   $x^2$"], 1)
    both = (["1. First, this:\n   $x^2$", "2. Then that."], 0)
    assert (
        texts(learner.post(path)) == texts(learner.post(path)) == texts(learner.get(path)) == both
    )
    assert learner.question() == question


@pytest.mark.parametrize(("confidence", "grade"), [("sure", 3), (None, 3), ("guess", 2)])
def test_a_hint_caps_the_grade(learner, path, confidence, grade):
    learner.post(path)
    learner.answer(learner.question(), "right", confidence=confidence)
    [logged] = learner.list("/answers")
    assert (logged["grade"], logged["hints_taken"]) == (grade, 1)


def test_asking_after_the_answer_changes_no_history(learner, path):
    learner.answer(learner.question(), "right")
    learner.post(path)
    assert learner.list("/answers")[0]["hints_taken"] == 0


def test_another_learner_gets_no_hints(client, path):
    assert Person.sign_up(client, "bob@example.com").post(path, expect=404)["status"] == 404


def test_a_generated_questions_hints_begin_its_solution(learner):
    question = learner.question()
    [hint] = learner.post(f"/questions/{question['id']}/hints")["hints"]
    assert learner.answer(question)["solution"]["markdown"].startswith(hint["markdown"])


def test_feedback_that_is_not_a_list_of_steps_gives_no_hints(learner, admin):
    study_only(learner, admin, [item("a") | {"solution": "Yes, right!\n\n1. Because.\n2. So."}])
    assert learner.question()["hint_count"] == 0
