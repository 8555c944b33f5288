"""What holds for every computed family. A new one is tested here once it has a reference."""

import json
import os
import re
import runpy
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from itertools import chain
from pathlib import Path
from xml.etree import ElementTree

import pytest
from math_core import LatexToMathML

from question_gen import COMPUTED, TIERS, calibration, generate

REFERENCES = Path(__file__).parent / "references"
SAMPLE = int(os.environ.get("SAMPLE", 300))


# One worker takes all of a family's tests, so that its sample is made once.
@pytest.fixture(params=[pytest.param(id, marks=pytest.mark.xdist_group(id)) for id in COMPUTED])
def family(request):
    return COMPUTED[request.param]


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
    for seed, question in enumerate(chain(sample(family), later)):
        givens = json.loads(json.dumps(question.givens), parse_float=Decimal)
        givens.pop("setting", None)
        assert len({shown(option) for option in question.options}) == 4, question
        assert [option.mistakes for option in question.options if option.correct] == [()]
        for option in (*question.options, *(question.mistaken() if seed < 60 else ())):
            exact = reference["answers"](set(option.mistakes), **givens)
            expected = [Decimal(each).quantize(shown(option), ROUND_HALF_UP) for each in exact]
            assert shown(option) in expected, (question.givens, option)
            assert option.value == float(shown(option))


def test_at_least_two_wrong_options_are_single_mistakes(family):
    for question in sample(family):
        counts = sorted(len(option.mistakes) for option in question.options)
        assert counts in ([0, 1, 1, 1], [0, 1, 1, 2])


def test_four_mistakes_are_offered_and_every_one_can_be_diagnosed(family):
    listed = {(mistake.id,) for mistake in family.mistakes}
    assert len(listed) == len(family.mistakes), "Give one id's variants with or_else."
    assert len(listed & {each.mistakes for q in sample(family) for each in q.options}) >= 4
    assert listed <= {each.mistakes for q in sample(family)[:60] for each in q.mistaken()}


def test_the_key_has_every_rank_and_position_about_equally_often(family):
    ranks, positions = Counter(), Counter()
    for question in sample(family):
        [key] = [option for option in question.options if option.correct]
        ranks[sum(option.value < key.value for option in question.options)] += 1
        positions[question.options.index(key)] += 1
    for counts in (ranks, positions):
        assert all(0.15 < counts[n] / SAMPLE < 0.36 for n in range(4)), counts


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


def test_there_is_a_hint_and_it_stops_short_of_the_last_step(family):
    for question in sample(family):
        assert question.hints
        assert question.solution.startswith("\n".join(question.hints) + "\n")


def test_a_figure_is_well_formed_and_described(family):
    for figure in (question.figure for question in sample(family) if question.figure):
        assert ElementTree.fromstring(figure.svg)[0].text == figure.alt != ""


def test_the_stored_forests_are_current(family):
    assert all(calibration.stored(family, tier) for tier in TIERS), "Run `neurodrill calibrate`."
