"""Reads the data, and which texts there are, from a Matplotlib figure."""

import math
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ...made import MAX_STROKES, Plot, Point, Series
from ..making import making

# A histogram or a box plot leaves this on each of its artists: the series that they draw together.
SERIES = "_graded_series"
LEGEND = "_graded_legend"  # A legend leaves its text for an artist on that artist.
_TEXT_FORMATTERS = ("StrCategoryFormatter", "FixedFormatter", "FuncFormatter")


def plots_of(figure: Any) -> tuple[Plot, ...]:
    """Returns the plots that have data. Twin axes, which lie on one another, are one plot."""
    twins = defaultdict(list)
    for axes in figure.axes:
        if axes.get_visible() and not hasattr(axes, "_colorbar"):
            twins[axes.get_position(original=True).bounds].append(axes)
    found = [
        (own, tuple(one for axes in own for one in _series_of(axes))) for own in twins.values()
    ]
    found = [(own, series) for own, series in found if series]
    return tuple(Plot(series, *_texts(figure, own, len(found) == 1)) for own, series in found)


def _texts(figure: Any, twins: list[Any], is_alone: bool) -> tuple[tuple[str, ...], ...]:
    """Names the titles and labels that a plot has, and then those that it may share."""
    titles = [axes.get_title(side) for axes in twins for side in ("left", "center", "right")]
    own = {"title": titles, "title of the figure": [figure.get_suptitle()]}
    shared = {"title of the figure": titles}
    if is_alone:
        own["title"] += own.pop("title of the figure")
    for name in "xy":
        label, siblings = f"get_{name}label", getattr(twins[0], f"get_shared_{name}_axes")()
        whole = getattr(figure, f"get_sup{name}label")()
        own[f"label on the {name} axis"] = [getattr(axes, label)() for axes in twins]
        others = [getattr(axes, label)() for axes in siblings.get_siblings(twins[0])]
        shared[f"label on the {name} axis"] = [whole, *others]
    return tuple(tuple(n for n in one if "".join(one[n]).strip()) for one in (own, shared))


def _series_of(axes: Any) -> list[Series]:
    try:
        return [series for series in _Reader(axes).series() if series.points]
    except Exception:  # Any library may have put artists of its own there.
        return [Series("other", "", (Point(0, 0, ""),))]


def _legend_of(artist: Any) -> str:
    text = str(getattr(artist, LEGEND, artist.get_label())) if artist is not None else ""
    return "" if text.startswith("_") else text  # Matplotlib hides such a label.


def _is_a(thing: object, *names: str) -> bool:
    """Works like `isinstance`, but by the names of classes, so that nothing need be imported."""
    return any(kind.__name__ in names for kind in type(thing).__mro__)


def _namer(axis: Any, reach: float) -> Callable[[float], str]:
    """Returns a function that gives the date at a place, or the text of a tick within `reach`."""
    formatter = axis.get_major_formatter()
    converter = axis.get_converter() if hasattr(axis, "get_converter") else axis.converter
    if _is_a(converter, "PeriodConverter"):
        period = sys.modules["pandas"].Period
        return lambda x: str(period(ordinal=round(x), freq=axis.freq).to_timestamp())
    if _is_a(converter, "DateConverter", "_SwitchableDateConverter"):
        return lambda x: str(sys.modules["matplotlib.dates"].num2date(x))[:19]
    if _is_a(formatter, "StrCategoryFormatter"):
        return lambda x: str(formatter(x))
    ticks = list(axis.get_majorticklocs()) if _is_a(formatter, *_TEXT_FORMATTERS) else []
    texts = list(zip(ticks, formatter.format_ticks(ticks), strict=True)) if ticks else []
    return lambda x: next((str(text) for at, text in texts if abs(at - x) < reach), "")


class _Reader:
    """Reads one pair of axes."""

    def __init__(self, axes: Any) -> None:
        self._axes = axes
        self._read: set[object] = set()
        self._taken: set[float] = set()  # the places at which bars stand

    def series(self) -> Iterator[Series]:
        """Yields each visible series of the axes: bars, slices, lines, points and others."""
        axes = self._axes
        artists = [*axes.lines, *axes.collections, *axes.patches, *axes.images]
        artists = [artist for artist in artists if artist.get_visible()]
        noted = {id(own): own for one in artists if (own := getattr(one, SERIES, None))}
        for parts in (one for own in noted.values() for one in own):
            yield self._build_series(*parts)
        self._read = {artist for artist in artists if hasattr(artist, SERIES)}
        for container in axes.containers:
            if _is_a(container, "ErrorbarContainer"):
                self._read.update(*container.lines[1:])
            elif _is_a(container, "BarContainer"):
                yield self._read_bars(container, set(artists) - self._read)
        yield self._read_pie_slices([one for one in artists if _is_a(one, "Wedge")])
        for artist in artists:
            if artist not in self._read and not _is_a(artist, "Wedge", "Shadow"):
                yield self._read_artist(artist)

    def _build_series(
        self, kind: str, artist: Any, pairs: Iterable[Any], layout: str = ""
    ) -> Series:
        """Makes a series of the finite points, with their labels and places in the picture."""
        axes, is_sideways = self._axes, layout == "sideways"
        pairs = [(float(x), float(y)) for x, y in pairs if math.isfinite(x) and math.isfinite(y)]
        if len(pairs) > MAX_STROKES:
            making.overflow()
        along, up = (axes.yaxis, axes.xaxis) if is_sideways else (axes.xaxis, axes.yaxis)
        name = _namer(along, 0.5 if _is_a(artist, "BarContainer") else 1e-6)
        legend = _legend_of(artist)
        if kind == "box" and pairs and not name(pairs[0][0]).isdecimal():
            legend = name(pairs[0][0])  # Boxes that have no names are numbered from 1.
        spots = self._spots([pair[::-1] for pair in pairs] if is_sideways else pairs)
        points = (
            Point(x, y, name(x).removesuffix(" 00:00:00"), spot)
            for (x, y), spot in zip(pairs, spots, strict=True)
        )
        layout = "textual" if _is_a(up.get_major_formatter(), "StrCategoryFormatter") else layout
        return Series(kind, legend, tuple(points), layout)

    def _spots(self, pairs: list[Any]) -> list[tuple[float, ...]]:
        """Returns where each point lies in the picture, or an empty tuple if it is outside."""
        to_shares = self._axes.transData + self._axes.figure.transFigure.inverted()
        shares = to_shares.transform(pairs).tolist() if pairs else []
        return [
            (round(x, 3), round(1 - y, 3)) if 0 <= x <= 1 and 0 <= y <= 1 else () for x, y in shares
        ]

    def _read_bars(self, container: Any, unread: set[object]) -> Series:
        bars = [bar for bar in container if bar in unread]
        self._read.update(bars)
        if container.orientation == "horizontal":
            pairs = [(bar.get_center()[1], bar.get_width()) for bar in bars]
            return self._build_series("bar", container, pairs, "sideways")
        pairs = [(bar.get_center()[0], bar.get_height()) for bar in bars]
        places = {round(x, 6) for x, height in pairs if height}
        layout = "overlapping" if places & self._taken else ""
        self._taken |= places
        layout = "stacked" if any(bar.get_y() for bar in bars) else layout
        return self._build_series("bar", container, pairs, layout)

    def _read_pie_slices(self, wedges: list[Any]) -> Series:
        points = []
        for wedge in wedges:
            middle, (x, y) = math.radians(wedge.theta1 + wedge.theta2) / 2, wedge.center
            inside = x + 0.7 * wedge.r * math.cos(middle), y + 0.7 * wedge.r * math.sin(middle)
            share = float(wedge.theta2 - wedge.theta1) / 3.6
            points.append(
                Point(0, share, str(wedge.get_label()) or _legend_of(wedge), *self._spots([inside]))
            )
        return Series("slice", "", tuple(points))

    def _read_artist(self, artist: Any) -> Series:
        """Reads a line, a guide or a scatter. Of any other artist it keeps only a digest."""
        is_flat = self._axes.name != "3d"
        if _is_a(artist, "Line2D") and is_flat:
            pairs = artist.get_xydata().tolist()
            if artist.get_transform() is self._axes.get_yaxis_transform("grid"):
                return Series("guide", "", (Point(0, pairs[0][1], "level"),))
            if artist.get_transform() is self._axes.get_xaxis_transform("grid"):
                return Series("guide", "", (Point(0, pairs[0][0], "upright"),))
            is_line = artist.get_linestyle() != "None" and artist.get_linewidth() and pairs[1:]
            has_points = str(artist.get_marker()).strip().lower() not in ("none", "")
            shown = pairs if is_line or has_points else []
            return self._build_series("line" if is_line else "point", artist, shown)
        if _is_a(artist, "PathCollection") and is_flat:
            pairs = artist.get_offsets().tolist()  # A masked point becomes None.
            return self._build_series("point", artist, [pair for pair in pairs if None not in pair])
        return Series("other", "", (Point(0, 0, _digest(artist)),))


def _digest(artist: Any) -> str:
    """Returns a checksum of an image, an area or the like. It is empty for a plot in 3D."""
    if artist.axes.name == "3d":
        return ""
    if _is_a(artist, "AxesImage", "QuadMesh"):
        arrays = [artist.get_array()]
    elif _is_a(artist, "Patch"):
        arrays = [artist.get_patch_transform().transform(artist.get_path().vertices)]
    else:
        arrays = [path.vertices for path in artist.get_paths()]
    return str(zlib.crc32(b"".join(one.astype("float32").tobytes() for one in arrays)))
