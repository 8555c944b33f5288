import re
from collections import Counter

from service.web.routes import STATIC


def classes_in(sheets):
    return {name for each in sheets for name in re.findall(r"\.([a-z][\w-]*)", rules_of(each))}


def rules_of(sheet):
    return re.sub(r"/\*.*?\*/", "", sheet.read_text("utf-8"))


def test_no_two_screens_stylesheets_share_a_class_of_their_own():
    """A sheet stays loaded, so a screen would look different after a visit to the other."""
    page, sheets = (STATIC / "index.html").read_text("utf-8"), list(STATIC.glob("css/*.css"))
    common = classes_in(each for each in sheets if f"css/{each.name}" in page)
    owners = Counter(name for each in sheets for name in classes_in([each]) - common)
    assert owners["calendar"] == 1
    assert [name for name, count in owners.items() if count > 1] == []
