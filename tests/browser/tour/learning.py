"""Lessons, practice, mistakes, timed tests, progress and cards: new, and after months of study."""

from datetime import UTC, datetime, timedelta
from random import Random

from fastapi.testclient import TestClient

from service.app import create_app
from service.settings import Settings
from tests.browser.site import PHONE
from tests.browser.test_learning import press
from tests.service.people import Clock, Person

DAYS = 100


def veteran(site):
    """A learner who always drops the bias, and otherwise is mostly right."""
    clock, rng = Clock(), Random(0)
    clock.now = datetime.now(UTC) - timedelta(days=DAYS)
    with TestClient(
        create_app(Settings(database_url=site.database_url, rate_limits=False), clock)
    ) as client:
        learner = Person.sign_up(client, "veteran@example.com")
        for _ in range(DAYS):
            size = rng.randint(1, 9)
            # A pack comes with its keys.
            for question in learner.post("/packs", {"size": size, "days": 1})["questions"]:
                options = question["options"]
                tempting = [each for each in options if each["mistakes"] == ["drop-bias"]]
                keys = [each for each in options if each["correct"]]
                chosen = rng.choice(tempting or (keys if rng.random() < 0.9 else options))
                learner.answer(question, option_ids=[chosen["id"]])
            clock.advance(days=rng.choice([1, 1, 1, 1, 1, 2]))
            if clock.now > datetime.now(UTC):
                break
    learner = Person.sign_in(site.client, "veteran@example.com")
    learner.email = "veteran@example.com"
    return learner


def tour(site, look):
    def see(name, text, address=None):
        if address:
            page.goto(f"/#/{address}")
        page.get_by_text(text).first.wait_for()
        look(page, name)

    learner = site.learner()
    page = site.open(learner)
    see("mistakes-empty", "Nothing to show", "mistakes")
    see("progress-empty", "starts here", "progress")
    see("cards-empty", "No cards here", "cards?show=leeches")
    see("lesson-missing", "no such topic", "lessons/neural-networks/Nothing")

    learner.patch("/me", {"typed_answers": True})
    test = learner.post("/tests", {"length": 2, "topics": ["Evaluation and data"]})
    see("tests-running", "Resume test", "tests")
    page.goto(f"/#/tests/{test['id']}")
    page.get_by_label("Your answer").fill("0.5")
    page.get_by_text("Saved", exact=True).wait_for()
    page.get_by_label("Your answer").fill("a half")
    see("test-typed", "Your earlier answer, 0.5, stands")
    learner.delete("/enrolments/neural-networks")
    see("practice-no-course", "not in a course", "practice")

    page = site.open(veteran(site))
    see("lessons", "Playgrounds", "lessons")
    press(page, "Neurons and activations", "link")
    see("lesson", "Practise this topic")
    for topic in learner.get("/banks/neural-networks/syllabus")["topics"][1:]:
        page.get_by_role("link", name="Next topic").click()
        page.get_by_role("heading", name=topic["name"]).wait_for()
        look(page, f"lesson-{topic['name'].split()[0].lower()}", [(PHONE, "light")])
    see("practice", "Free practice", "practice")
    see("mistakes", "Slips", "mistakes")
    see("progress", "Study days", "progress")
    press(page, "My cards", "link")
    page.locator("summary.entry").first.click()
    see("cards", "soonest due")
    press(page, "Reset")
    see("card-reset", "Reset this card?")

    page.goto("/#/tests")
    page.get_by_label("Questions").fill("12")
    press(page, "Start test")
    for _ in range(5):
        page.get_by_role("radio").first.check()
        press(page, "Next")
    page.context.set_offline(True)
    page.get_by_role("radio").last.check()
    press(page, "Flag")
    see("test-unsaved", "Not saved yet")
    page.context.set_offline(False)
    press(page, "All questions")
    see("test-overview", "6 of 12 answered")
    press(page, "Hand in")
    see("test-hand-in", "Hand in the test?")
    press(page, "Hand in")
    page.get_by_text("Question 1", exact=True).click()
    see("test-results", "Worked solution")
    see("tests", "Past tests", "tests")
