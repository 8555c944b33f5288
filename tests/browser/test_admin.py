import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.site import press
from tests.service.people import PASSWORD, Person

CSV = b"Juist,Vraag,Een,Twee\nB,What is ReLU(-3)?,Three,Zero\nZ,Has this a key?,Yes,No\n"
HOSTILE = "<img src=x onerror=alert(1)>"
QUESTION = {
    "id": "q1",
    "topic": "Basics",
    "stem": "Which?",
    "options": [{"text": "This", "correct": True}, {"text": "That"}],
}


def new_bank(site, title="Unit", **item):
    slug = uuid4().hex
    site.admin.post("/banks", {"slug": slug, "title": title})
    site.admin.post(f"/banks/{slug}/items", QUESTION | item)
    return slug


def test_a_csv_file_with_unusual_headers_reaches_a_learner(site):
    page = site.open(site.admin, "#/admin")
    press(page, "New bank")
    page.get_by_label("Title").fill("Dutch unit")
    press(page, "Create")
    file = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": CSV}
    page.get_by_label("Drop a file").set_input_files(file)
    columns = {"Question": "Vraag", "Key": "Juist", "Option 1": "Een", "Option 2": "Twee"}
    for label, heading in columns.items():
        page.get_by_label(label, exact=True).select_option(label=heading)
    press(page, "Preview with these columns")
    expect(page.locator(".notice.bad li")).to_contain_text("line 3")
    assert site.admin.list("/banks/dutch-unit/items") == []
    press(page, "Import 1 item")
    page.get_by_role("link", name="Publish and share").click()
    page.get_by_label("Learners with the join code").check()
    press(page, "Apply")
    address, _, code = page.get_by_label("Share link").input_value().partition("?code=")
    assert address == f"{site.url}/#/courses"
    with page.expect_download() as download:
        press(page, "Download")
    assert "What is ReLU(-3)?" in download.value.path().read_text()

    learner = site.learner()
    learner.delete("/enrolments/neural-networks")
    learner.post("/enrolments", {"join_code": code})
    page = site.open(learner, "#/review")
    page.locator("label.option", has_text="Zero").click()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("heading", name="Correct")).to_be_visible()


def test_a_dropped_files_row_numbers_do_not_become_ids(site):
    slug = new_bank(site, id="1")
    page = site.open(site.admin, f"#/admin/banks/{slug}/import")
    files = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'a.csv')); return d }",
        "Id,Question,A,B,Answer\n1,Why?,So,Because,B\n",
    )
    page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})
    page.get_by_text("What will be imported").wait_for()
    page.get_by_text("Columns", exact=True).click()
    press(page, "Preview with these columns")
    press(page, "Import 1 item")
    page.get_by_role("link", name="See the items").wait_for()
    assert [each["stem"] for each in site.admin.list(f"/banks/{slug}/items")] == ["Which?", "Why?"]


def test_an_edit_is_previewed_guarded_and_saved_over_a_clash(site):
    item = f"/banks/{new_bank(site)}/items/q1"
    page = site.open(site.admin, f"#/admin{item}")
    second = page.get_by_role("group", name="Option 2")
    second.get_by_label("Text").fill("")
    expect(second).to_contain_text("Fill this in.")
    second.get_by_label("Text").fill("$x^2$")
    expect(page.get_by_label("Preview").locator("msup")).to_be_visible()

    page.once("dialog", lambda asked: asked.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Unit").click()
    expect(page).to_have_url(re.compile(item))

    site.admin.put(item, QUESTION | {"stem": "Which, then?"})
    press(page, "Save")
    expect(page.get_by_role("dialog")).to_contain_text("Which, then?")
    press(page, "Replace it with mine")
    expect(page.get_by_text("version 3")).to_be_visible()
    assert site.admin.get(item)["options"][1]["text"] == "$x^2$"
    page.errors[:] = [each for each in page.errors if not re.search("status of (409|422)", each)]


def test_an_edit_outlives_a_late_preview_an_expired_sign_in_and_anothers_retiring(site):
    item = f"/banks/{new_bank(site)}/items/q1"
    page, held = site.open(site.admin, f"#/admin{item}"), []
    stem, preview = page.get_by_label("Question"), page.get_by_label("Preview")
    stem.wait_for()
    page.route("**/previews?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/previews?*") as late:
        stem.fill("First?")
    stem.fill("Second?")
    expect(preview).to_contain_text("Second?")
    held[0].continue_()
    late.value.response().finished()

    page.context.clear_cookies()
    press(page, "Save")
    page.get_by_role("dialog").get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(preview).to_contain_text("Second?")
    assert "401" in page.errors.pop()

    site.admin.patch(item, {"retired": True})
    press(page, "Save")
    expect(page.get_by_text("version 2")).to_be_visible()
    assert site.admin.get(item).items() >= {"stem": "Second?", "retired": True}.items()


def test_hostile_text_stays_text(site):
    slug, email = new_bank(site, HOSTILE, stem=HOSTILE), "<img/src=x>@example.com"
    code = site.admin.patch(f"/banks/{slug}", {"published": True, "needs_code": True})["join_code"]
    learner = Person.sign_up(site.client, email)
    learner.delete("/enrolments/neural-networks")
    learner.post("/enrolments", {"join_code": code})
    learner.put(f"/questions/{learner.question()['id']}/report", {"comment": HOSTILE})

    page = site.open(site.admin, "#/admin")
    for address, selector, text in [
        (f"banks/{slug}", ".entry", HOSTILE),
        (f"banks/{slug}/items/q1", ".preview", HOSTILE),
        (f"banks/{slug}/statistics", "summary", HOSTILE),
        (f"banks/{slug}/reports", ".verbatim", HOSTILE),
        (f"banks/{slug}/class", ".entry", email),
        (f"banks/{slug}/share", "h1", HOSTILE),
        ("users?search=img", ".entry", email),
    ]:
        page.goto(f"/#/admin/{address}")
        expect(page.locator(selector, has_text=text)).to_be_visible()
        assert page.locator("main img").count() == 0
