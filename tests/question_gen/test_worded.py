"""What holds for every worded family, and how a faulty file is refused."""

import re
from collections import Counter
from functools import cache
from itertools import islice
from statistics import mean

import pytest

from question_gen import FAMILIES, TIERS, generate, questions
from question_gen.audit import audit
from question_gen.statements import MalformedFamily, WordedFamily, load

WORDED = {id: each for id, each in FAMILIES.items() if isinstance(each, WordedFamily)}
SAMPLE = 600


# One worker takes all of a family's tests, so that its samples are made once.
@pytest.fixture(params=[pytest.param(id, marks=pytest.mark.xdist_group(id)) for id in WORDED])
def family(request):
    return WORDED[request.param]


@cache
def sample(family, tier):
    return list(islice(questions(family, 0, tier), SAMPLE))


def pools(family, tier):
    keys = {1: [False], 2: [False, True], 3: [True]}[tier]
    return (
        [each.text for each in family.truths if each.subtle in keys],
        [each.text for each in family.mistakes if tier > 1 or not each.subtle],
    )


def test_the_files_are_found():
    assert len(WORDED) >= 24


def test_the_pools_are_large_enough(family):
    assert len(set(family.stems)) >= 3
    assert all(len(pools(family, tier)[0]) >= 3 for tier in TIERS)
    assert len(pools(family, 1)[1]) >= 7
    assert len(family.mistakes) >= 10
    for id in (family.id, *(each.id for each in family.mistakes)):
        assert re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id)


def test_one_option_is_true_and_three_are_explained_misconceptions(family):
    reasons = {each.text: each.because for each in family.truths}
    mistakes = {each.text: ((each.id,), each.why_not) for each in family.mistakes}
    for question in (each for tier in TIERS for each in sample(family, tier)):
        assert len(question.options) == len({option.text for option in question.options}) == 4
        [key] = [option for option in question.options if option.correct]
        assert (key.mistakes, key.why_not) == ((), None)
        assert reasons[key.text] in question.solution
        assert not any(key.text in hint for hint in question.hints)
        for option in question.options:
            assert option.correct or (option.mistakes, option.why_not) == mistakes[option.text]


def test_each_tier_offers_all_of_its_statements_and_no_others(family):
    for tier in TIERS:
        asked, (truths, mistakes) = sample(family, tier), pools(family, tier)
        offered = Counter(option.text for each in asked for option in each.options)
        assert set(offered) == {*truths, *mistakes}
        assert min(offered[text] for text in truths) > SAMPLE / len(truths) / 2
        assert {each.stem for each in asked} == set(family.stems)


def test_a_key_is_not_offered_with_its_denial(family):
    opposed = {each.text: set(each.opposes) for each in family.truths}
    for question in sample(family, 2):
        [key] = [option for option in question.options if option.correct]
        assert not any(opposed[key.text] & set(option.mistakes) for option in question.options)


def test_no_blind_rule_finds_the_key(family):
    for tier in TIERS:
        asked = sample(family, tier)
        scores = audit(asked, []).blind_rules
        for place in range(4):
            scores[f"option {place + 1}"] = mean(each.options[place].correct for each in asked)
        assert max(scores.values()) <= 0.35, (tier, scores)


def test_true_and_false_statements_are_of_like_length(family):
    for tier in TIERS:
        true, false = (mean(map(len, texts)) for texts in pools(family, tier))
        assert true == pytest.approx(false, rel=0.12), tier


def test_the_same_seed_gives_the_same_question(family):
    first, second = ([generate(family, seed) for seed in range(10)] for _ in range(2))
    assert first == second
    assert len({each.options for each in first}) > 5


SMALLEST = """
topic = "Losses"
place = 5
tracks = ["frm"]
stems = ["Which?"]
idea = "Think."
true = [{text = "A", because = "a"}, {text = "B", because = "b", subtle = true}]
false = [
    {id = "c", text = "C", why_not = "Not c"},
    {id = "d", text = "D", why_not = "Not d"},
    {id = "e", text = "E", why_not = "Not e"},
]
"""


def test_the_smallest_file_serves_every_tier(tmp_path):
    path = tmp_path / "small.toml"
    path.write_text(SMALLEST)
    for tier, key in ((1, "A"), (3, "B")):
        options = generate(load(path), 0, tier).options
        assert {each.text for each in options} == {key, "C", "D", "E"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("place = 5", "place =", "line 3"),
        ("place = 5", "", "'place' is missing"),
        ('"Losses"', '"Loss"', "'Loss' is not a valid Topic"),
        ("subtle", "subtel", "'subtel'"),
        (", subtle = true", "", "a subtle one for tier 3"),
        ('"Not e"', '"Not e", subtle = true', "three plain statements"),
        ('"a"}', '"a", opposes = ["z"]}', "the unknown id 'z'"),
        ('"a"}', '"a", opposes = ["c"]}', "to offer with [[true]] 1"),
        ('id = "d"', 'id = "c"', "two statements have the `id` 'c'"),
        ('text = "D"', 'text = "A"', "two statements have the `text` 'A'"),
    ],
)
def test_a_faulty_file_is_refused_by_name_and_field(tmp_path, old, new, message):
    path = tmp_path / "faulty.toml"
    path.write_text(SMALLEST.replace(old, new))
    with pytest.raises(MalformedFamily, match=rf"^faulty\.toml: .*{re.escape(message)}"):
        load(path)
