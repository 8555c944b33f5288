import pytest

from question_gen import FAMILIES, NoQuestion, generate
from service.banks import variants
from service.banks.models import Item
from service.errors import Invalid, TooLarge

FIXED = Item(id="q1", stem="2 + 2?", answer=4)
FAMILY = Item(family="gd-update")


def test_a_question_keeps_its_key_why_nots_and_solution():
    question = generate(FAMILIES["gd-update"], 3)
    [item] = variants.numbered(FAMILY, 3, [question])
    assert (item.stem, item.solution) == (question.stem, question.solution)
    assert [(each.text, each.correct, each.why_not) for each in item.options] == [
        (each.text, each.correct, each.why_not) for each in question.options
    ]


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_gives_different_variants(family):
    items = variants.fixed([Item(family=family)], 3, 0)
    assert len({item.model_copy(update={"id": None}).name() for item in items}) == 3
    assert {item.topic for item in items} == {str(FAMILIES[family].topic)}
    assert all(item.tags == sorted(FAMILIES[family].tracks) for item in items)


def test_fixed_items_keep_their_place_and_variants_their_labels():
    mine = Item(id="mine", family="gd-update", topic="Week 2", tags=["hard"])
    *made, last = variants.fixed([mine, FIXED], 2, 7)
    assert last == FIXED
    assert [(item.id, item.topic, item.tags) for item in made] == [
        ("mine-s7-v1", "Week 2", ["hard"]),
        ("mine-s7-v2", "Week 2", ["hard"]),
    ]


def test_a_variant_depends_on_its_seed_but_not_on_the_count_or_its_neighbours():
    two = variants.fixed([FAMILY], 2, 1)
    assert variants.fixed([FIXED, FAMILY], 4, 1)[1:3] == two
    other = variants.fixed([FAMILY], 2, 2)
    assert len({item.id for item in two + other}) == len({item.stem for item in two + other}) == 4


def test_items_of_one_family_differ_even_with_the_longest_ids():
    twins = [Item(id="x" * 99 + end, family="gd-update") for end in "ab"]
    items = variants.fixed(twins, 2, 0)
    assert len({item.id for item in items}) == len({item.stem for item in items}) == 4


def test_too_many_are_refused_before_any_is_made(monkeypatch):
    monkeypatch.setattr(variants, "questions", lambda *_: pytest.fail("It began the work"))
    with pytest.raises(TooLarge, match="60,001 questions"):
        variants.fixed([FAMILY, FIXED], 60_000, 0)


def test_a_count_below_one_is_refused():
    with pytest.raises(Invalid, match="at least 1"):
        variants.fixed([FAMILY], 0, 0)


def test_a_generator_that_runs_out_says_how_many_it_has(monkeypatch):
    two = [generate(FAMILIES["gd-update"], seed) for seed in (1, 2)]
    monkeypatch.setattr(variants, "questions", lambda *_: iter(two * 1000))
    with pytest.raises(Invalid, match=r"'gd-update'.*at most 2 variants"):
        variants.fixed([FAMILY], 3, 0)


def test_a_generator_that_fails_is_named(monkeypatch):
    def unfair(*_):
        yield generate(FAMILIES["gd-update"], 1)
        raise NoQuestion("No draw was fair.")

    monkeypatch.setattr(variants, "questions", unfair)
    with pytest.raises(Invalid, match=r"'gd-update'.*No draw was fair"):
        variants.fixed([FAMILY], 2, 0)
