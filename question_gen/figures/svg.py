"""Writing SVG. Ink is `currentColor`, so that a figure suits a light page and a dark one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from html import escape

WIDTH = 360
"""That of a phone, so that text is drawn at about the size at which it is read."""

# Each has a contrast of at least 3 to 1 on white and on near-black.
BLUE, ORANGE = "#3b7dd8", "#cf6a12"


@dataclass(frozen=True)
class Figure:
    svg: str
    alt: str
    """What it shows, in words."""


def shape(name: str, **attributes: float | str) -> str:
    """shape("circle", cx=10, cy=10, r=4, stroke_width=2): an outline, unless it is filled."""
    return f"<{name}{_attributes(attributes)}/>"


def label(x: float, y: float, text: str, **attributes: float | str) -> str:
    """Text centred on a point, unless `text_anchor` is given."""
    written = _attributes({"x": x, "y": y, "fill": "currentColor", "stroke": "none", **attributes})
    return f'<text{written} dy=".35em">{escape(text)}</text>'


def figure(parts: Iterable[str], height: float, alt: str) -> Figure:
    canvas = {
        "xmlns": "http://www.w3.org/2000/svg",
        "viewBox": f"0 0 {WIDTH} {height:g}",
        "role": "img",
        "fill": "none",
        "stroke": "currentColor",
        "font_family": "system-ui, sans-serif",
        "font_size": 13,
        "text_anchor": "middle",
    }
    return Figure(
        f"<svg{_attributes(canvas)}><title>{escape(alt)}</title>{''.join(parts)}</svg>", alt
    )


def _attributes(attributes: Mapping[str, object]) -> str:
    return "".join(map(_attribute, attributes, attributes.values()))


@lru_cache(4096, typed=True)  # A family's figures differ in their labels, and little else.
def _attribute(name: str, value: object) -> str:
    text = f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))
    return f' {name.replace("_", "-")}="{text}"'
