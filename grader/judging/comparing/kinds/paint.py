"""Works out what can be seen of a turtle drawing: the colour at each place, and the lines."""

import cmath
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from ....sandbox.made import Drawing, Mark
from .lines import TOLERANCE, Lines, Segment, points_along

_AREAS = ("fill", "inside", "dot")
_MOST_CELLS = 600  # from the middle of the canvas to its edge
_MOST_PIECES = 100_000

Stroke = tuple[int, Segment]  # the number of a mark, and one of its segments


def points_of(mark: Mark) -> list[complex]:
    return list(map(complex, mark.points[::2], mark.points[1::2]))


def _segments(mark: Mark) -> Iterator[Segment]:
    """Yields a line's segments, or those around an area."""
    points = points_of(mark)
    if mark.kind == "dot":
        points = [
            at + cmath.rect(mark.size / 2, n * math.tau / 60)
            for at in points[:1]
            for n in range(60)
        ]
    return itertools.pairwise(points if mark.kind == "line" else [*points, *points[:1]])


class Paint:
    """Holds the strokes and the filled areas of one drawing.

    `all` has every stroke, and `of_the_pen` leaves out the edges of areas. Such an edge counts as a
    stroke unless the pen drew a line there.
    """

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self._marks = marks = drawing.marks
        self._areas = {n: list(_segments(m)) for n, m in enumerate(marks) if m.kind in _AREAS}
        self.all: list[Stroke] = [
            (number, segment)
            for number, mark in enumerate(marks)
            if mark.kind in ("line", "fill", "dot")
            and (self._areas or mark.colour != drawing.background)
            for segment in _segments(mark)
        ]
        self.of_the_pen = [stroke for stroke in self.all if stroke[0] not in self._areas]
        self.edges = Lines(itertools.chain(*self._areas.values()))
        reach = max((abs(start) for start, _ in self.edges.segments), default=0)
        self._step = max(TOLERANCE, reach / _MOST_CELLS)

    @cached_property
    def _top(self) -> dict[int, list[int]]:
        """Divides the canvas into rows of cells, each with the number of its topmost area or -1."""
        rows: dict[int, list[int]] = defaultdict(lambda: [-1] * (2 * _MOST_CELLS + 1))
        for number, edges in self._areas.items():
            crossings = defaultdict(list)
            for one, other in edges:
                low, high = sorted((one / self._step, other / self._step), key=lambda p: p.imag)
                for row in range(math.ceil(low.imag), math.ceil(high.imag)):
                    x = low.real + (high - low).real * (row - low.imag) / (high - low).imag
                    crossings[row].append(math.ceil(x) + _MOST_CELLS)
            for row, columns in crossings.items():
                columns.sort()
                for start, end in zip(columns[::2], columns[1::2], strict=True):
                    rows[row][start:end] = [number] * (end - start)
        return dict(rows)

    def _area_at(self, point: complex) -> int:
        """Returns the number of the topmost filled area at the point, or -1."""
        row = self._top.get(round(point.imag / self._step), ())
        column = round(point.real / self._step) + _MOST_CELLS
        return row[column] if 0 <= column < len(row) else -1

    def _colour_of(self, area: int) -> str:
        return self._marks[area].colour if area >= 0 else self.drawing.background

    def colour_at(self, point: complex) -> str:
        return self._colour_of(self._area_at(point))

    def painted(self) -> Iterator[complex]:
        """Yields points all over the areas."""
        for row, areas in self._top.items():
            for column, area in enumerate(areas, -_MOST_CELLS):
                if area >= 0:
                    yield complex(column, row) * self._step

    @cached_property
    def visible(self) -> list[Stroke]:
        """Returns the strokes without the parts that lie under an area, or on their own colour."""
        if not self._areas:
            return self.all
        step = max(TOLERANCE, sum(abs(b - a) for _, (a, b) in self.all) / _MOST_PIECES)
        found = []
        for number, segment in self.all:
            points = points_along(segment, step)
            for shows, run in itertools.groupby(points, lambda p, n=number: self._shows(n, p)):  # type: ignore[misc]
                if shows:
                    shown = list(run)
                    found.append((number, (shown[0], shown[-1])))
        return found

    def _shows(self, number: int, point: complex) -> bool:
        """Returns whether the mark with this number can be seen at the point."""
        beside = (self._area_at(point + way * self._step) for way in (1, -1, 1j, -1j))
        colour = self._marks[number].colour
        return any(area <= number and self._colour_of(area) != colour for area in beside)

    def lines(self, strokes: list[Stroke], colour: str = "") -> Lines:
        """Returns the strokes as lines. With a `colour`, it takes only those of that colour."""
        return Lines(one for number, one in strokes if colour in ("", self._marks[number].colour))
