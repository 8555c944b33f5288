"""Fixed questions other than single choice."""

from tests.service.study.course import study_only

PICTURE = "data:image/png;base64," + "AAAA" * 5000


def test_multiple_response_needs_every_key_and_no_other(learner, admin):
    options = [{"text": text, "correct": text != "4"} for text in "234"]
    study_only(learner, admin, [{"stem": "Which are prime?", "multiple": True, "options": options}])
    question = learner.question()
    ids = {each["text"]["markdown"]: each["id"] for each in question["options"]}
    assert question["multiple"]
    for chosen, correct in [("32", True), ("2", False), ("234", False)]:
        reply = learner.answer(question, option_ids=[ids[text] for text in chosen])
        assert reply["correct"] is correct


def test_a_numeric_question_is_marked_within_its_tolerance(learner, admin):
    study_only(learner, admin, [{"stem": "π?", "answer": 3.14, "tolerance": 0.01}])
    question = learner.question()
    assert question["options"] == []
    assert question["value_format"] == {"unit": "number", "decimals": None}
    for value, correct in [("3,15", True), ("3.13", True), ("22/7", True), ("3.151", False)]:
        reply = learner.answer(question, value=value)
        assert (reply["correct"], reply["right_value"]) == (correct, 3.14)


def test_an_embedded_picture_is_shown_and_is_never_a_link(learner, admin):
    study_only(learner, admin, [{"stem": f"![a net]({PICTURE}) [open]({PICTURE})", "answer": 0}])
    html = learner.question()["stem"]["html"]
    assert f'<img src="{PICTURE}" alt="a net">' in html
    assert "href" not in html
