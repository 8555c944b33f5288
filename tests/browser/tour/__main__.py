"""Visit every screen, at two widths, light and dark: make tour [ARGS="study admin"]

Each module here has a `tour(site, look)`. `look(page, name)` checks the page as it stands with
axe-core and for overflow, and saves its four pictures side by side in build/tour.
"""

import os
import sys
from importlib import import_module
from io import BytesIO
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from PIL import Image

from tests.browser.site import DESKTOP, PHONE, chromium, running_site

ROOT = Path(__file__).parents[3]
PICTURES = ROOT / "build/tour"
AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
TALLEST = 1700

VIOLATIONS = """async () => {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.map((each) => `${each.impact} ${each.id}: ${each.nodes[0].html.slice(0, 120)}`);
}"""
OVERFLOWS = """() => [...document.querySelectorAll("html, body *")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1 && each.clientWidth > 1)
  .filter((each) => !each.matches("input, textarea, select, svg *, math *, .study-top, .scroller"))
  .filter((each) => each.matches("html") || getComputedStyle(each).overflowX !== "visible")
  .map((each) => `too wide: ${each.outerHTML.slice(0, 120)}`)"""

faults = []


def look(page, name, views=None):
    """`views` is a list of (viewport, colour scheme)."""
    page.evaluate(f"window.axe || (() => {{ {AXE.read_text()} }})() && null")
    before, pictures, found = page.viewport_size, [], set()
    for viewport, scheme in views or [(v, s) for v in (PHONE, DESKTOP) for s in ("light", "dark")]:
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=scheme)
        found.update(page.evaluate(OVERFLOWS), page.evaluate(VIOLATIONS))
        height = min(TALLEST, page.evaluate("document.documentElement.scrollHeight"))
        page.set_viewport_size(viewport | {"height": height})
        picture = Image.open(BytesIO(page.screenshot(animations="disabled")))
        pictures.append(picture.reduce(2) if viewport == DESKTOP else picture)
    page.set_viewport_size(before)
    page.emulate_media(color_scheme="light")

    size = sum(each.width + 8 for each in pictures), max(each.height for each in pictures)
    sheet, left = Image.new("RGB", size, "grey"), 0
    for picture in pictures:
        sheet.paste(picture, (left, 0))
        left += picture.width + 8
    sheet.save(PICTURES / f"{name}.png")
    faults.extend(f"{name}: {fault}" for fault in sorted(found))


if __name__ == "__main__":
    PICTURES.mkdir(parents=True, exist_ok=True)
    here = os.fspath(Path(__file__).parent)
    names = sys.argv[1:] or [each.name for each in iter_modules([here]) if each.name != "__main__"]
    with (
        TemporaryDirectory() as folder,
        chromium() as browser,
        running_site(folder, browser) as site,
    ):
        for name in names:
            import_module(f"{__package__}.{name}").tour(site, look)
    sys.exit("\n".join(faults) or None)
