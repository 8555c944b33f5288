"""Making a bank, filling it, sharing it and watching its class."""

from tests.browser.site import press
from tests.browser.test_admin import CSV
from tests.service.people import PASSWORD


def tour(site, look):
    page = site.open(site.admin, "#/admin")

    def see(name, text, address=None):
        if address is not None:
            page.goto(f"/#/admin/banks/unit-4{address}")
        page.get_by_text(text).locator("visible=true").first.wait_for()
        look(page, f"admin-{name}")

    press(page, "New bank")
    page.get_by_label("Title").fill("Unit 4")
    see("banks", "Short name")
    press(page, "Create")
    page.get_by_label("Drop a file").wait_for()
    see("items-empty", "No items here", "")
    see("import", "Drop a file", "/import")
    file = {"name": "quiz.csv", "mimeType": "text/csv", "buffer": CSV}
    page.get_by_label("Drop a file").set_input_files(file)
    columns = {"Question": "Vraag", "Key": "Juist", "Option 1": "Een", "Option 2": "Twee"}
    for label, heading in columns.items():
        page.get_by_label(label, exact=True).select_option(label=heading)
    press(page, "Preview with these columns")
    see("mapping", "What will be imported")
    press(page, "Import 1 item")
    page.get_by_role("heading", name="Imported", exact=True).wait_for()

    see("family", "Difficulty", "/new/family")
    press(page, "Save")
    page.get_by_text("version 1").wait_for()
    see("template", "Mistake 1", "/new/template")
    page.get_by_label("Steps", exact=True).fill("product = w * y\nz = product + b")
    page.locator(".preview .notice").wait_for()
    see("template-error", "Preview")
    page.get_by_label("Steps", exact=True).fill("product = w * x\nz = product + b")
    page.get_by_label("Topic").fill("Sums")
    press(page, "Save")
    press(page, "Retire")
    press(page, "Bring back")
    see("choice", "Option 1", "/new/choice")
    see("items", "3 items in use", "")
    see("lessons", "No lesson", "/lessons")
    page.get_by_role("link", name="Sums").click()
    page.get_by_label("Lesson").fill("A neuron computes $z = wx + b$.")
    page.locator("math").wait_for()
    see("lesson", "Preview")
    page.context.clear_cookies()
    press(page, "Save")
    see("sign-in-again", "Please sign in again")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.get_by_text("Signed in.").wait_for()
    assert "401" in page.errors.pop()
    press(page, "Save")
    page.get_by_role("link", name="Sums").wait_for()

    code = site.admin.patch("/banks/unit-4", {"published": True, "needs_code": True})["join_code"]
    see("share", "Share link", "/share")
    learner = site.learner()
    learner.delete("/enrolments/neural-networks")
    learner.post("/enrolments", {"join_code": code})
    for _ in range(3):
        question = learner.question()
        learner.answer(question, option_ids=["a"])
    learner.put(f"/questions/{question['id']}/report", {"comment": "I think b is right too."})
    page.goto("/#/admin/banks/unit-4/statistics")
    page.locator("summary").first.click()
    see("statistics", "Chosen")
    see("reports", "I think b", "/reports")
    see("class", "last on", "/class")

    page.goto("/#/admin/banks/neural-networks")
    press(page, "Next")
    see("items-paged", "Page 2")
    page.get_by_label("Search").fill("no such words")
    see("items-unmatched", "No items match")

    page.goto("/#/admin/users")
    press(page, "Add a user")
    page.get_by_label("Email address").fill("grace@example.com")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Add")
    press(page, "Manage grace@example.com")
    press(page, "Make an admin")
    press(page, "Change role")
    page.locator(".entry .badge").wait_for()
    see("users", "Joined")
    assert [each for each in page.errors if "status of 422" not in each] == []
