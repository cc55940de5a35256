"""Defines what a run made besides its screen and its files: a turtle drawing, and charts."""

import functools
from typing import Any, NamedTuple, get_args, get_type_hints

from .wire import WireError

MAX_STROKES = 100_000
MAX_CHARTS = 30
FAR = 1e7  # A point that is more pixels away than this is moved in to this distance.


class Mark(NamedTuple):
    """Holds one thing that a turtle put on the canvas, in pixels and with y pointing up.

    `kind` is "line", "dot", "stamp", "text", "fill", or "inside" for a fill around which the pen
    drew in another colour. `size` is the width of a line or a dot, or the height of a text.
    """

    kind: str
    colour: str  # as #rrggbb
    size: float
    points: tuple[float, ...]  # x and y in turn
    text: str = ""
    align: str = ""


class Drawing(NamedTuple):
    """Holds a turtle's canvas, with the lowest mark first."""

    marks: tuple[Mark, ...] = ()
    background: str = "#ffffff"
    goes_on: bool = False  # some of it was drawn after the window had been closed
    has_turtle: bool = False  # the program imported the module, even if it drew nothing
    # These are the pixels for each unit, across and up, unless the run itself has changed them.
    given_scale: tuple[float, ...] = ()


class Point(NamedTuple):
    """Holds one bar, slice or point. `name` is the category or the date that stands at `x`."""

    x: float
    y: float
    name: str
    spot: tuple[float, ...] = ()  # where it is, as shares of the picture from its top left


class Series(NamedTuple):
    """Holds the data of one series.

    `kind` is "bar", "line", "point", "slice", "box", "guide" for a line across the whole plot, or
    "other" for anything else, whose one point is named by a digest of its data.
    """

    kind: str
    legend: str
    points: tuple[Point, ...]
    layout: str = ""  # "sideways", "stacked", "overlapping", or "textual" for texts as values


class Plot(NamedTuple):
    """Holds one pair of axes. `texts` names those that it has, such as "title"."""

    series: tuple[Series, ...]
    texts: tuple[str, ...]
    shared_texts: tuple[str, ...]  # those for which another text of the figure may stand


class Chart(NamedTuple):
    """Holds a Matplotlib figure as it was when it was shown or saved, or when the run ended."""

    plots: tuple[Plot, ...]
    is_shown: bool
    saved_as: str
    png: str  # in base 64


class Made(NamedTuple):
    """Holds all that a run made."""

    drawing: Drawing = Drawing()
    charts: tuple[Chart, ...] = ()
    needs_window: bool = False  # it opened a window of its own, or waited for keys or clicks

    @classmethod
    def read(cls, data: object) -> "Made":
        made: Made = _shaped(data, cls)
        return made


def _shaped(data: Any, kind: Any) -> Any:
    """Builds a record, a tuple or a plain value from JSON, as its annotations say."""
    if kind is float and type(data) in (int, float) and abs(data) < 1e300:
        return float(data)
    if kind in (str, int, bool) and type(data) is kind:
        return data
    if isinstance(data, list | tuple):
        if items := get_args(kind):
            return tuple(_shaped(item, items[0]) for item in data)
        if len(fields := _field_types_of(kind)) == len(data) > 0:
            return kind(*map(_shaped, data, fields))
    raise WireError("not something that a run makes")


@functools.cache
def _field_types_of(kind: type) -> list[Any]:
    return list(get_type_hints(kind).values())
