import re
from pathlib import Path

import pytest

from question_gen import FAMILIES

ROOT = Path(__file__).parents[1]


def test_the_syllabus_lists_every_family_in_order():
    page = (ROOT / "docs/syllabus.md").read_text()
    listed = re.findall(r"^\| `([a-z0-9-]+)` \|", page, re.MULTILINE)
    assert listed == list(FAMILIES)


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_every_link_leads_to_a_page(page):
    links = re.findall(r"\]\(([\w/.-]+\.md)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
