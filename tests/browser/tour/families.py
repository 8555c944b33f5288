"""A question of the hardest tier from every family, and its feedback."""

from question_gen import FAMILIES
from tests.browser.site import DESKTOP, PHONE
from tests.service.study.course import study_only

# Colours do not vary by family, so two of the four views will do.
VIEWS = [(PHONE, "light"), (DESKTOP, "dark")]


def tour(site, look):
    learner = site.learner()
    items = [{"family": id, "topic": id} for id in FAMILIES]
    study_only(learner, site.admin, items, slug="families")
    page = site.open(learner, "#/settings")
    for id in FAMILIES:
        page.goto(f"/#/practice/run?tier=3&topic={id}")
        page.get_by_role("heading", name=id).wait_for()
        look(page, f"family-{id}", VIEWS)
        page.keyboard.press("1")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Next").wait_for()
        look(page, f"family-{id}-feedback", VIEWS)
