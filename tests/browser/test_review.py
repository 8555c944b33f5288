import gzip
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from service.web.routes import STATIC
from tests.browser.site import sign_in, wait_until_stored
from tests.service.people import PASSWORD
from tests.service.study.course import item, study_only

STORED = """async () => [...Object.keys(localStorage), ...await caches.keys()]
  .filter((name) => !name.startsWith("client-"))"""


@pytest.fixture
def learner(site):
    """They have three fixed questions to answer."""
    learner = site.learner()
    items = [item(name) | {"solution": "1. Think.\n2. So."} for name in "abc"]
    study_only(learner, site.admin, items, slug=learner.email.partition("@")[0])
    return learner


def answer(page, name, text):
    expect(page.locator(".stem").first).to_have_text(f"Which, for {name}?")
    page.get_by_label(text).check()
    page.get_by_role("button", name="Check").click()
    verdict = "Correct" if text == "right" else "Not quite"
    expect(page.get_by_role("heading", name=verdict)).to_be_focused()
    page.get_by_role("button", name="Next").click()


def ready_for_offline(site, learner):
    page = site.open(learner, service_workers="allow")
    wait_until_stored(page)
    return page


def grades(learner):
    return [(each["item_id"], each["grade"]) for each in learner.list("/answers")]


def test_a_first_day_by_keyboard(site):
    page = site.open(timezone_id="Asia/Tokyo")
    page.get_by_label("Email address").fill("first-day@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("FRM Part I").check()
    with page.expect_request("**/packs"):
        page.keyboard.press("Enter")
    expect(page.locator(".stem math").first).to_be_visible()

    page.keyboard.press("h")
    expect(page.get_by_text("Weigh the inputs")).to_be_visible()
    page.keyboard.press("?")
    expect(page.get_by_text("comes back later today, and again tomorrow")).to_be_visible()
    page.keyboard.press("z")
    expect(page.get_by_role("button", name="Check")).to_be_visible()

    calls = []
    page.on("request", lambda request: calls.append(request.url.partition("/v1")[2]))
    for key in ("2", "s", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="Worked solution")).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Networks and initialisation")).to_be_focused()
    assert calls == ["/answers"]

    page.keyboard.press("r")
    page.get_by_label("What is wrong").fill("Too easy")
    page.get_by_role("button", name="Send").click()
    expect(page.get_by_text("Thank you")).to_be_visible()
    mine = page.evaluate("fetch('api/v1/me/export').then((reply) => reply.json())")
    assert (mine["account"]["timezone"], mine["enrolments"][0]["track"]) == ("Asia/Tokyo", "frm")
    assert [(a["option_ids"], a["confidence"], a["undone"]) for a in mine["answers"]] == [
        ([], None, True),
        (["b"], "sure", False),
    ]
    assert [each["comment"] for each in mine["reports"]] == ["Too easy"]
    assert page.evaluate("document.cookie") == ""


def test_today_does_not_wait_for_an_exams_plan(site):
    learner = site.learner()
    exam_on = date.fromisoformat(learner.get("/today")["study_day"]) + timedelta(days=90)
    learner.put("/enrolments/neural-networks", {"exam_on": str(exam_on)})
    page, held = site.open(learner, "#/settings"), []
    page.route("**/plan", lambda route: held.append(route))
    with page.expect_request("**/plan"):
        page.goto("/#/")
    expect(page.get_by_role("link", name="Start review")).to_be_visible()
    held[0].continue_()
    expect(page.get_by_role("link", name="Exam in 90 days")).to_contain_text("a dayOn track")


def test_an_offline_review_survives_a_reload_and_uploads_by_itself(site, learner):
    page = ready_for_offline(site, learner)
    page.get_by_role("link", name="Start review").click()
    answer(page, "a", "right")
    page.context.set_offline(True)
    page.reload()
    answer(page, "b", "right")
    page.get_by_role("button", name="Undo").click()
    answer(page, "b", "wrong")
    page.reload()
    answer(page, "c", "right")
    answer(page, "b", "right")
    page.get_by_role("link", name="Finish").click()
    expect(page.get_by_text("3 answers will be uploaded")).to_be_visible()
    assert grades(learner) == [("a", 4)]

    page.context.set_offline(False)
    expect(page.get_by_text("Done for today")).to_be_visible()
    assert grades(learner) == [("a", 4), ("b", 1), ("c", 4), ("b", 4)]


def test_an_answer_whose_reply_is_lost_is_logged_once(site, learner):
    page = ready_for_offline(site, learner)
    page.route("**/answers", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_role("link", name="Start review").click()
    page.get_by_label("right").check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_text("will be marked later")).to_be_visible()
    answer(page, "b", "right")
    expect(page.locator(".stem")).to_have_text("Which, for c?")
    assert grades(learner) == [("a", 4), ("b", 4)]
    assert "ERR_FAILED" in page.errors.pop()


def test_waiting_answers_outlive_a_sign_in_and_go_to_nobody_else(site, learner):
    page, other = ready_for_offline(site, learner), site.learner()
    page.context.set_offline(True)
    page.get_by_role("link", name="Start review").click()
    answer(page, "a", "right")
    page.context.clear_cookies()
    page.context.set_offline(False)
    page.get_by_role("heading", name="Welcome back").wait_for()
    assert "401" in page.errors.pop()

    page.goto("/#/sign-in?next=%23/settings")
    sign_in(page, other.email)
    page.get_by_role("button", name="Sign out").click()
    sign_in(page, learner.email)
    assert (grades(learner), grades(other)) == ([("a", 4)], [])


def test_signing_out_leaves_nothing_even_with_no_network(site, learner):
    page = ready_for_offline(site, learner)
    page.context.set_offline(True)
    page.get_by_role("link", name="Start review").click()
    answer(page, "a", "right")
    page.goto("/#/settings")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("button", name="Sign out anyway").click()
    page.get_by_role("heading", name="Welcome back").wait_for()
    assert page.evaluate(STORED) == ["neurodrill:cookie-to-end"]
    with page.expect_response("**/tokens/current"):
        page.context.set_offline(False)
    # The device's key opens nothing and names nobody. It keeps the next sign-in from a lock-out.
    assert [each["name"] for each in page.context.cookies()] == ["neurodrill_device"]


def test_the_client_is_installable_small_and_under_a_strict_policy(site):
    page = site.open(service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{site.url}/")
    # The worker fetches every file on the first visit.
    files = [path.read_bytes() for path in STATIC.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(each)) for each in files) < 150_000
    home = site.client.get("/")
    assert "unsafe" not in home.headers["content-security-policy"]
    assert re.findall(r"<script(?![^>]* src=)|style=", home.text) == []
    # The page names every module of the first screen, so that none waits for its importer.
    named = {f"{site.url}/{each}" for each in re.findall(r'"(static/js/.+?)"', home.text)}
    assert named == {each for each in fetched if "/static/js/" in each}
    assert site.client.get("/static/js/dom.js").headers["content-encoding"] == "gzip"
