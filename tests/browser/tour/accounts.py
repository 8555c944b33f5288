"""Passwords, devices, and each way of signing up."""


def tour(site, look):
    learner = site.learner()
    page = site.open(learner, "#/security")
    page.get_by_label("Current password").fill("wrong")
    page.get_by_label("New password").fill("another passphrase")
    page.keyboard.press("Enter")
    page.get_by_text("password is wrong").wait_for()
    look(page, "security")
    page.get_by_role("button", name="Sign out python").click()
    page.get_by_text("is signed out").wait_for()

    page = site.open(site.admin, f"#/admin/users?search={learner.email}")
    manage = page.get_by_role("button", name=f"Manage {learner.email}")
    manage.click()
    page.get_by_role("button", name="Get a reset link").click()
    link = page.get_by_role("textbox", name="Link").input_value()
    look(page, "reset-link")
    page.keyboard.press("Escape")
    manage.click()
    page.get_by_role("button", name="Disable").click()
    page.get_by_role("dialog", name="Disable this").get_by_role("button", name="Disable").click()
    page.get_by_text("Disabled").wait_for()
    look(page, "user-disabled")

    page = site.open()
    page.goto(link)
    page.get_by_label("New password").fill("another passphrase")
    page.keyboard.press("Enter")
    page.get_by_text("used, expired").wait_for()
    look(page, "reset")
    page.get_by_role("link", name="Get a new one").click()
    page.get_by_text("Ask your teacher").wait_for()
    look(page, "forgot-no-mail")

    # The tour has one server, so these replies stand in for other settings.
    options = {"sign_up": "code", "reset_by_mail": True}
    page.route("**/account-options", lambda route: route.fulfill(json=options))
    page.route("**/password-resets", lambda route: route.fulfill(status=202))
    page.reload()
    page.get_by_label("Email address").fill(learner.email)
    look(page, "forgot")
    page.keyboard.press("Enter")
    page.get_by_text("Check your inbox").wait_for()
    look(page, "forgot-sent")
    page.goto("/#/sign-up")
    page.get_by_label("Join code").wait_for()
    look(page, "sign-up-code")
    options["sign_up"] = "closed"
    page.reload()
    page.get_by_text("Ask them for yours").wait_for()
    look(page, "sign-up-closed")
