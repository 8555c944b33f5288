"""Lessons, practice, mistakes, timed tests and progress, as a learner meets them."""

import re

from playwright.sync_api import expect

from tests.browser.site import sign_in


def press(page, name, role="button"):
    page.get_by_role(role, name=name).last.click()


def test_a_timed_test_survives_a_lost_connection_and_a_reload(site):
    learner = site.learner()
    page = site.open(learner, "#/tests")
    page.get_by_label("Losses").check()
    page.get_by_label("Questions").fill("3")
    press(page, "Start test")
    page.get_by_role("radio").nth(0).check()
    press(page, "Clear answer")
    press(page, "Next")
    page.get_by_role("radio").nth(0).check()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()

    page.context.set_offline(True)
    page.get_by_role("radio").nth(2).check()
    page.get_by_role("radio").nth(1).check()
    press(page, "Flag")
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_role("heading", name="Question 2 of 3")).to_be_visible()
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[67]:\d\d$"))

    press(page, "All questions")
    expect(page.get_by_label("Question 2, answered, flagged")).to_be_visible()
    press(page, "Hand in")
    expect(page.get_by_text("2 questions have no answer")).to_be_visible()
    press(page, "Hand in")
    expect(page.get_by_role("heading", name="Test results")).to_be_visible()
    [test] = learner.list("/tests")
    responses = learner.get(f"/tests/{test['id']}")["responses"]
    given = [(each["option_ids"], each["flagged"]) for each in responses]
    assert given == [([], False), (["b"], True), ([], False)]
    page.get_by_text("Question 1", exact=True).click()
    expect(page.get_by_text("Worked solution")).to_be_visible()


def test_a_tests_unsaved_answer_outlives_its_sign_in_and_anothers_sign_out(site):
    learner = site.learner()
    address = f"/tests/{learner.post('/tests', {'length': 1})['id']}"
    page = site.open(learner, f"#{address}")
    page.get_by_role("timer").wait_for()
    page.context.clear_cookies()
    page.get_by_role("radio").nth(1).click()
    page.get_by_role("heading", name="Welcome back").wait_for()
    assert "401" in page.errors.pop()

    sign_in_again = page.url
    page.goto("/#/sign-in?next=%23/settings")
    sign_in(page, site.admin.email)
    press(page, "Sign out")
    page.get_by_role("heading", name="Welcome back").wait_for()
    page.goto(sign_in_again)
    sign_in(page, learner.email)
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert learner.get(address)["responses"][0]["option_ids"] == ["b"]


def test_a_timed_test_goes_to_its_results_at_the_deadline(site):
    learner = site.learner()
    page = site.open(learner, "#/cards")
    test = learner.post("/tests", {"length": 1, "seconds_per_question": 1})
    page.goto(f"/#/tests/{test['id']}")
    expect(page.get_by_role("heading", name="0 of 1 correct")).to_be_visible()


def test_from_a_lesson_to_practice_a_drill_and_progress(site):
    learner = site.learner()
    page = site.open(learner, "#/lessons")
    press(page, "Losses", "link")
    press(page, "Practise this topic", "link")
    expect(page.get_by_role("heading", name="Losses")).to_be_visible()
    # The key's place is random, so answer until one is wrong.
    while not (made := [each for each in learner.list("/mistakes") if each["chosen"]]):
        page.get_by_role("radio").first.check()
        press(page, "Check")
        press(page, "Next")

    press(page, "Leave practice", "link")
    press(page, "My mistakes", "link")
    expect(page.get_by_text("No habits found")).to_be_visible()
    expect(page.locator("summary")).to_have_count(len(made))
    page.locator("summary").first.click()
    press(page, f"Drill: {made[0]['name']}", "link")
    press(page, "I don’t know")
    expect(page.get_by_text("Drill: 1 answer")).to_be_visible()

    press(page, "Leave drill", "link")
    press(page, "Progress", "link")
    expect(page.get_by_text(f"{len(learner.list('/answers'))} answers on 1 day")).to_be_visible()
    press(page, "My cards", "link")
    page.locator("summary.entry").first.click()
    press(page, "Suspend")
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    assert sum(card["suspended"] for card in learner.list("/cards")) == 1
