"""Regenerate the README's picture: python -m tests.browser.screenshot"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from tests.browser.site import chromium, running_site

PICTURE = Path(__file__).parents[2] / "docs/screenshot.png"
GAP, CORNER = 48, 40


def screens(site):
    learner = site.learner()
    options = {"viewport": {"width": 390, "height": 760}, "device_scale_factor": 1.5}
    page = site.open(learner, "#/review", **options)
    while True:  # until an answer is wrong
        page.get_by_role("radio").first.check()
        question = page.screenshot()
        page.get_by_role("button", name="Check").click()
        page.get_by_role("button", name="Next").wait_for()
        if page.get_by_text("Not quite").is_visible():
            break
        learner.post("/cards/neural-networks/neuron-output/reset")
        page.reload()
    feedback = page.screenshot(animations="disabled")
    page.emulate_media(color_scheme="dark")
    page.goto("/#/playground/descent")
    page.get_by_role("button", name="Step").wait_for()
    for _ in range(4):
        page.get_by_role("button", name="Step").click()
        page.wait_for_timeout(600)
    page.evaluate("scrollTo(0, 0)")
    return question, feedback, page.screenshot()


def side_by_side(pictures):
    width, height = pictures[0].size
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), CORNER, fill=255)
    sheet = Image.new("RGB", (GAP + len(pictures) * (width + GAP), height + 2 * GAP), "#dfe4f3")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + place * (width + GAP), GAP), corners)
    return sheet


if __name__ == "__main__":
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        running_site(folder, browser) as site,
    ):
        sheet = side_by_side([Image.open(BytesIO(each)) for each in screens(site)])
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
