from playwright.sync_api import expect

from tests.service.people import PASSWORD, Person
from tests.service.study.course import item


def test_a_shared_link_takes_a_newcomer_to_the_courses_first_question(site):
    site.admin.post("/banks", {"slug": "by-code", "title": "By code"})
    site.admin.post("/banks/by-code/items", item("a", topic="Codes"))
    bank = site.admin.patch("/banks/by-code", {"published": True, "needs_code": True})
    page = site.open(address=f"#/courses?code={bank['join_code']}")
    page.get_by_role("link", name="Create an account").click()
    page.get_by_role("button", name="Create account").wait_for()
    page.get_by_label("Email address").fill("by-code@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Start").click()
    expect(page.get_by_text("Which, for a?")).to_be_visible()


def test_preferences_are_saved_and_an_account_can_be_taken_away_and_deleted(site):
    learner = site.learner()
    page = site.open(learner, "#/settings")
    page.get_by_label("New cards a day").fill("7")
    page.get_by_label("Type my answers").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert learner.get("/me").items() >= {"new_per_day": 7, "typed_answers": True}.items()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert learner.email in download.value.path().read_text()
    page.get_by_role("button", name="Delete account").click()
    page.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("has been deleted")).to_be_visible()
    Person(site.client).post("/tokens", {"email": learner.email, "password": PASSWORD}, expect=401)
