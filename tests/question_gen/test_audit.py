from question_gen import Option, Question
from question_gen.audit import audit


def question(stem, key, *wrong, draws=1):
    def option(shown, correct):
        value = None if isinstance(shown, str) else shown
        return Option(str(shown), value, correct, () if correct else (f"m{wrong.index(shown)}",))

    options = (option(key, True), *(option(each, False) for each in wrong))
    return Question("demo", 1, {}, stem, options, "", (), draws=draws)


def test_a_rule_that_finds_the_key_scores_high():
    asked = [question("a", 129, 116, 128, 139, draws=3), question("a", 41, 32, 40, 44)]
    found = audit(asked, ["m0", "unused"])
    assert (found.distinct_stems, found.distinct_questions, found.redraw_rate) == (1, 2, 0.5)
    assert found.offered == {"m0": 1, "unused": 0}
    assert (found.blind_rules["second highest"], found.blind_rules["lowest"]) == (1, 0)
    assert found.blind_rules["longest"] == 0.25  # a tie is a guess


def test_hedged_wording_is_noticed():
    asked = [question("a", "It can often help", "It always helps", "It hurts", "It never does")]
    rules = audit(asked, []).blind_rules
    assert (rules["most hedged"], rules["least absolute"], rules["shortest"]) == (1, 0.5, 0)
