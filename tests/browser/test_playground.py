import pytest
from playwright.sync_api import expect

from tests.browser.site import press


@pytest.fixture(scope="module")
def learner(shared_site):
    return shared_site.learner()


def test_the_neuron_opens_on_the_example_and_the_latest_change_wins(site, learner):
    page = site.open(learner, "#/playground/neuron")
    working = page.locator(".play-working")
    expect(working).to_contain_text("0.90 × 2.0 + (−0.060) × 70 + 1.5")
    expect(working).to_contain_text("sigmoid(−0.90) = 0.289")

    held = []
    page.route("**/playground/neuron", lambda route: held.append(route))
    for bias in "2", "3", "4.4", "5000":
        page.get_by_label("Bias b", exact=True).fill(bias)
    expect(page.get_by_text("Type a number from −1,000 to 1,000.")).to_be_visible()
    page.get_by_label("Input x₂ slider").press("ArrowRight")
    assert len(held) == 1
    with page.expect_request("**/playground/neuron"):
        held[0].continue_()
    page.unroute("**/playground/neuron")
    expect(working).to_contain_text("sigmoid(1.94) = 0.874")


def test_the_ball_sticks_finds_the_lower_valley_or_bounces(site, learner):
    page = site.open(learner, "#/playground/descent")
    press(page, "Step", "Step")
    expect(page.locator(".stats")).to_contain_text("Step2Weight−2.59")
    press(page, "Reset")
    expect(page.locator(".stats")).to_contain_text("Step0Weight−3.20")
    for preset, motion, says in [
        ("Small", "reduce", "stuck"),
        ("Large", "reduce", "bouncing"),
        ("Medium", "no-preference", "lower valley"),
    ]:
        page.emulate_media(reduced_motion=motion)
        press(page, preset)
        page.get_by_role("button", name=preset, pressed=True).wait_for()
        press(page, "Play")
        expect(page.locator(".play-ending")).to_contain_text(says)


def test_the_network_learns_the_circle_only_with_an_activation(site, learner):
    page = site.open(learner, "#/playground/network", reduced_motion="reduce")
    press(page, "Play")
    expect(page.locator(".play-ending")).to_contain_text("has learned the pattern")
    page.get_by_label("Activation").select_option("None")
    page.get_by_role("img", name="boundary at epoch 0").wait_for()
    press(page, "Play")
    expect(page.locator(".play-ending")).to_contain_text("stays straight")
