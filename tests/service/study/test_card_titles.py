from tests.service.study.course import item, study_only


def test_a_familys_card_is_titled_with_its_id_in_words(learner):
    learner.patch("/cards/neural-networks/neuron-output", {"suspended": True})
    assert [card["title"] for card in learner.list("/cards")] == ["Neuron output"]


def test_a_fixed_questions_card_is_titled_with_the_start_of_its_stem(admin, learner):
    stems = {"a": "Which is\n\nlarger?", "b": "é" * 101}
    study_only(learner, admin, [item(name) | {"stem": stem} for name, stem in stems.items()])
    for _ in stems:
        learner.answer(learner.question())
    titles = [card["title"] for card in learner.list("/cards")]
    assert titles == ["Which is larger?", "é" * 99 + "…"]
