from playwright.sync_api import expect


def test_a_reset_link_ends_with_the_learner_signed_in(site):
    learner = site.learner()
    link = site.admin.post(f"/users/{learner.get('/me')['id']}/password-reset")["link"]
    page = site.open(address=link)
    page.get_by_label("New password").fill("another passphrase")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Password and devices").click()
    expect(page.get_by_role("listitem")).to_contain_text(["This device"])
    learner.get("/me", expect=401)
