"""What holds for every family. A new family is tested here as soon as it has a reference."""

import json
import re
import runpy
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import chain
from pathlib import Path

import pytest
from math_core import LatexToMathML

from question_gen import FAMILIES, TIERS, generate

REFERENCES = Path(__file__).parent / "references"
SAMPLE = 1000


@pytest.fixture(params=FAMILIES)
def family(request):
    return FAMILIES[request.param]


@cache
def sample(family):
    return [generate(family, seed) for seed in range(SAMPLE)]


def shown(option):
    return Decimal(option.text.replace("−", "-").replace(",", ""))


def texts(question):
    reasons = [option.why_not for option in question.options if not option.correct]
    return [question.stem, question.solution, *reasons]


def test_every_option_matches_an_independent_calculation_and_none_look_alike(family):
    reference = runpy.run_path(REFERENCES / f"{family.id.replace('-', '_')}.py")
    later = (generate(family, seed) for seed in range(SAMPLE, reference.get("SEEDS", SAMPLE)))
    for question in chain(sample(family), later):
        givens = json.loads(json.dumps(question.givens), parse_float=Decimal)
        assert len({shown(option) for option in question.options}) == 4, question
        assert [option.mistakes for option in question.options if option.correct] == [()]
        for option in question.options:
            exact = reference["answers"](set(option.mistakes), **givens)
            expected = [Decimal(each).quantize(shown(option), ROUND_HALF_UP) for each in exact]
            assert shown(option) in expected, (question.givens, option)
            assert option.value == float(shown(option))


def test_at_least_two_wrong_options_are_single_mistakes(family):
    for question in sample(family):
        counts = sorted(len(option.mistakes) for option in question.options)
        assert counts in ([0, 1, 1, 1], [0, 1, 1, 2])


def test_every_mistake_is_offered_on_its_own(family):
    missing = {(mistake.id,) for mistake in family.mistakes}
    assert len(missing) == len(family.mistakes), "Give one id's variants with or_else."
    later = (generate(family, seed) for seed in range(SAMPLE, 5 * SAMPLE))
    for question in chain(sample(family), later):
        missing -= {option.mistakes for option in question.options}
        if not missing:
            break
    assert not missing


def test_the_key_has_every_rank_and_position_about_equally_often(family):
    ranks, positions = Counter(), Counter()
    for question in sample(family):
        [key] = [option for option in question.options if option.correct]
        ranks[sum(option.value < key.value for option in question.options)] += 1
        positions[question.options.index(key)] += 1
    for counts in (ranks, positions):
        assert all(0.17 < counts[n] / SAMPLE < 0.33 for n in range(4)), counts


def test_numbers_are_fresh_in_every_tier(family):
    for tier in TIERS:
        stems = [question.stem for question in sample(family) if question.tier == tier]
        assert len(set(stems)) > len(stems) / 2 > SAMPLE / 10


def test_the_solution_and_each_why_not_end_on_their_options(family):
    for question in sample(family):
        for option in question.options:
            if option.correct:
                assert option.why_not is None
                assert option.text in question.solution.splitlines()[-1]
            else:
                assert option.why_not.endswith(f" {option.text}.")


def test_texts_are_well_formed(family):
    converter = LatexToMathML()
    for text in (text for question in sample(family) for text in texts(question)):
        assert not re.search(r"[+−×] ?[-−]\d|-\d|\{(wrong|right)|−0(\.0+)?(?![.\d])", text), text
        assert not re.search(
            r"(?<![\d.,−])(?<!\+ )(−?[\d.]*\d) instead of \1(?![.,]?\d| \+)", text
        ), text
        pieces = text.split("$")
        assert len(pieces) % 2 == 1, text
        for before, latex, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
            assert latex == latex.strip(), text
            assert not re.search(r"\d", before[-1:] + after[:1]), text
            assert "<math" in converter.convert_with_local_state(latex, displaystyle=False)
