"""Makes the data: addresses of pictures.

All of a drawing is a student's, so an SVG gets only numbers, checked colours and escaped text.
"""

import base64
import html
import re
from collections.abc import Sequence

from ....sandbox.made import Drawing, Mark
from ....text import one_line
from .lines import Segment

_MARGIN = 15
_SMALLEST = 120  # pixels on a side
_MOST_PNG = 1_000_000  # characters
_MARKER = "#ff8c00"
_ANCHORS = {"center": "middle", "right": "end"}


def svg_address(drawing: Drawing, marked: Sequence[Segment] = (), at_least: float = 0) -> str:
    """Returns a data: address of the picture, with a highlight under the `marked` lines.

    Two pictures have the same scale if each is `at_least` as large as the other's `extent`.
    """
    left, right, bottom, top = _bounding_box(drawing)
    side = max(extent(drawing), at_least, _SMALLEST) * 1.05 + 2 * _MARGIN
    box = f"{(left + right - side) / 2:g} {(-bottom - top - side) / 2:g} {side:g} {side:g}"
    path = "".join(f"M{a.real:g} {-a.imag:g}L{b.real:g} {-b.imag:g}" for a, b in marked)
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="400" height="400" '
        f'style="background:{_safe_colour(drawing.background)}" fill="none" fill-rule="evenodd" '
        'stroke-linecap="round" stroke-linejoin="round" font-family="sans-serif">'
        + "".join(_svg_element(mark, side / 400) for mark in drawing.marks)
        + f'<path d="{path}" stroke="{_MARKER}" opacity=".55" stroke-width="{side / 35:g}"/></svg>'
    )
    return address_of("svg+xml", text.encode())


def png_address(png: str, spot: Sequence[float] = ()) -> str:
    """Returns the address of a chart's picture, with a ring around the `spot`, if there is one."""
    try:
        data = base64.b64decode(png[:_MOST_PNG])
    except ValueError:  # Only a guest that was tampered with sends this.
        data = b""
    plain = address_of("png", data)
    if not spot:
        return plain
    width, height = (int.from_bytes(data[at : at + 4]) for at in (16, 20))
    text = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<image href="{plain}" width="{width}" height="{height}"/>'
        f'<circle cx="{spot[0] * width:g}" cy="{spot[1] * height:g}" r="16" fill="none" '
        f'stroke="{_MARKER}" stroke-width="5"/></svg>'
    )
    return address_of("svg+xml", text.encode())


def address_of(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def extent(drawing: Drawing) -> float:
    """Returns the larger of a drawing's width and height."""
    left, right, bottom, top = _bounding_box(drawing)
    return max(right - left, top - bottom)


def _bounding_box(drawing: Drawing) -> tuple[float, float, float, float]:
    xs, ys = [], []
    for mark in drawing.marks:
        up = mark.size if mark.text else mark.size / 2
        across = up * max(1, len(mark.text) / 2)
        xs += [x + way * across for x in mark.points[::2] for way in (-1, 1)]
        ys += [y + way * up for y in mark.points[1::2] for way in (-1, 1)]
    return min(xs, default=0), max(xs, default=0), min(ys, default=0), max(ys, default=0)


def _safe_colour(text: str) -> str:
    return text if re.fullmatch("#[0-9a-f]{6}", text) else "#000000"


def _svg_element(mark: Mark, thinnest: float) -> str:
    pairs = [(x, -y) for x, y in zip(mark.points[::2], mark.points[1::2], strict=False)]
    colour, points = _safe_colour(mark.colour), " ".join(f"{x:g},{y:g}" for x, y in pairs)
    x, y = pairs[0] if pairs else (0, 0)
    if mark.kind == "line":
        width = max(mark.size, thinnest)
        return f'<polyline points="{points}" stroke="{colour}" stroke-width="{width:g}"/>'
    if mark.kind == "dot":
        return f'<circle cx="{x:g}" cy="{y:g}" r="{mark.size / 2:g}" fill="{colour}"/>'
    if mark.kind == "text":
        anchor = _ANCHORS.get(mark.align, "start")
        style = f'font-size="{mark.size:g}" text-anchor="{anchor}" fill="{colour}"'
        return f'<text x="{x:g}" y="{y:g}" {style}>{html.escape(one_line(mark.text))}</text>'
    return f'<polygon points="{points}" fill="{colour}"/>'
