"""Settings and courses."""


def tour(site, look):
    site.admin.post(
        "/banks", {"slug": "another", "title": "Statistics for clinicians, autumn term"}
    )
    site.admin.patch("/banks/another", {"published": True})
    learner = site.learner()
    page = site.open(learner, "#/settings")
    page.get_by_label("Time zone").wait_for()
    look(page, "settings")
    page.get_by_role("button", name="Delete account").click()
    look(page, "delete-account")
    page.goto("/#/courses")
    page.get_by_label("Join code").fill("WRONG")
    page.keyboard.press("Enter")
    page.get_by_text("No published bank").wait_for()
    look(page, "courses")
    page.get_by_role("link", name="Neural networks").click()
    page.get_by_label("Exam date").fill(learner.get("/progress")["forecast"][2]["due_on"])
    page.get_by_text("cannot be ready").wait_for()
    look(page, "course")
    page.get_by_role("button", name="Save").click()
    page.get_by_text("Behind").wait_for()
    look(page, "today-exam")
    learner.delete("/enrolments/neural-networks")
    page.reload()
    page.get_by_text("not in a course").wait_for()
    look(page, "today-no-course")
