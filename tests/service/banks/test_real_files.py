"""Banks that other people wrote, with their questions counted independently of our readers."""

import csv
import re

import pytest

from service.banks.formats import registry
from service.banks.formats.source import Source
from service.banks.parsed import ParsedBank
from tests.shared import SHARED

BANKS = SHARED / "banks"


def expected():
    if not BANKS.exists():
        return [pytest.param(None, marks=pytest.mark.skip("../shared is not beside this checkout"))]
    rows = csv.DictReader((BANKS / "EXPECTED.tsv").read_text().splitlines(), delimiter="\t")
    return [pytest.param(row, id=row["file"]) for row in rows]


def read(row, name=None) -> ParsedBank:
    return registry.read(Source((BANKS / row["file"]).read_bytes(), name or row["file"]))


def is_single_choice(item):
    return item.options and not item.multiple


@pytest.mark.parametrize("row", expected())
def test_every_question_is_imported_or_reported(row):
    bank = read(row)
    assert len(bank.items) + len(bank.skipped) == int(row["total"])
    single = list(filter(is_single_choice, bank.items))
    true_false = re.search(r"true_?false\w*=(\d+)", row["other_breakdown"])
    assert len(single) == int(row["single_answer_mc"]) + (int(true_false[1]) if true_false else 0)
    if row["first_mc_correct_answer"]:
        first = next(item for item in single if item.options[0].text != "True")
        [key] = [option.text for option in first.options if option.correct]
        assert as_plain_text(key) == row["first_mc_correct_answer"]
    if "matches-no-choice" in row["other_breakdown"]:
        assert not bank.items
        assert all("match" in note.reason for note in bank.skipped)


@pytest.mark.parametrize("row", expected())
def test_the_format_is_recognised_without_a_suffix(row):
    assert read(row, "upload").items == read(row).items


def as_plain_text(markdown):
    """The expected keys were taken without their pictures, emphasis and subscripts."""
    return re.sub(r"!\[.*?\]\(.*?\)|\*", "", markdown).replace("₂", "2").strip()
