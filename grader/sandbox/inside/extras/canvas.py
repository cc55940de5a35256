"""Keeps what turtles have drawn, in place of Tk's canvas."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...made import FAR, MAX_STROKES, Drawing, Mark
from ..making import making

_Style = tuple[Any, ...]  # a mark's kind, colour and size, and any text with its alignment
Points = Sequence[Sequence[float]]


class Canvas:
    """Holds marks by number, the lowest first. Their points are in the program's own units."""

    def __init__(self) -> None:
        self.marks: dict[int, tuple[_Style, Points]] = {}
        self.background = "#ffffff"
        self.scale = 1.0, 1.0  # pixels for each of the program's units
        self._given = self.background, self.scale  # as they were before the run or the call
        self.is_closed = False
        self._goes_on = False
        self.latest = 0  # the number of the last mark

    def add(self, kind: str, colour: str, size: float, points: Points, *text: str) -> int:
        """Puts a mark on top of all others, and returns its number."""
        number = self.latest = self.latest + 1
        self.marks[number] = (kind, colour, size, *text), points
        if len(self.marks) > MAX_STROKES:
            making.overflow()
        making.has_drawn = True
        self._goes_on |= self.is_closed
        return number

    def change(self, number: int, kind: str, colour: str, points: Points) -> None:
        if number in self.marks:
            self.marks[number] = (kind, colour, *self.marks[number][0][2:]), points

    def remove(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self.marks.pop(number, None)

    def wipe(self) -> None:
        self.marks.clear()
        self._given = self.background, self.scale
        self.is_closed = self._goes_on = False

    def report(self) -> Drawing:
        """Returns the marks that have a colour, with each chain of like lines as one mark."""
        chains: list[tuple[_Style, list[Any]]] = []
        last: _Style = ()
        for style, points in self.marks.values():
            if style == last and style[0] == "line" and chains[-1][1][-1] == points[0]:
                chains[-1][1].append(points[1])
            elif style[1] and points:
                chains.append((last := style, list(points)))
        across, up = self.scale
        marks = (
            Mark(
                kind,
                colour,
                _pixels([size])[0],
                _pixels(n for x, y in points for n in (x * across, y * up)),
                *more,
            )
            for (kind, colour, size, *more), points in chains
        )
        given_background, given_scale = self._given
        # A right function must not vanish on a background that only the file's own demo has set.
        is_hidden = {style[1] for style, _ in chains} == {self.background} == {given_background}
        background = "#ffffff" if is_hidden else self.background
        scale = self.scale if self.scale == given_scale else ()
        return Drawing(tuple(marks), background, self._goes_on, True, scale)


def _pixels(numbers: Iterable[float]) -> tuple[float, ...]:
    """Rounds coordinates to a hundredth of a pixel, and keeps them finite."""
    return tuple(
        [round(n * 100) / 100 if -FAR < n < FAR else FAR if n > 0 else -FAR for n in numbers]
    )
