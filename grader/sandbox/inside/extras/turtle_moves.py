"""Moves a turtle as Python's own does, but at once, and tells where it is."""

import contextlib
import math
from collections import deque
from collections.abc import Iterator
from typing import Any

from .colours import ink_of
from .turtle_screen import Vec2D, screen

NEW_PEN = {
    "shown": True,
    "pendown": True,
    "pencolor": "black",
    "fillcolor": "black",
    "pensize": 1,
    "speed": 3,
    "resizemode": "noresize",
    "stretchfactor": (1.0, 1.0),
    "shearfactor": 0.0,
    "outline": 1,
    "tilt": 0.0,
}
canvas = screen._canvas


class TNavigator:
    """Holds what a turtle's moves use and change. Programs see its name in error messages."""

    def __init__(self, undobuffersize: int, visible: bool) -> None:
        self._marks: list[int] = []
        self._history: deque[Any] = deque(maxlen=undobuffersize)
        self._is_in_step = False
        self._poly: list[Vec2D] = []
        self._is_in_poly = False
        self._unit = 1.0  # degrees for each of the program's units of angle
        # The undo history keeps each pen, so this is replaced and never changed.
        self._pen: dict[str, Any] = NEW_PEN | {"shown": visible}
        self._start_again()

    def _start_again(self) -> None:
        self._position = Vec2D(0.0, 0.0)
        self._orient = Vec2D(0.0, 1.0) if screen._mode == "logo" else Vec2D(1.0, 0.0)
        self._pen = self._pen | {"pendown": True}
        # An open fill has its mark's number, its path, and the colours of the lines around it.
        self._fill: tuple[int, list[Vec2D], set[str]] | None = None

    # Undoing

    def _save_for_undo(self) -> None:
        if not self._is_in_step:
            path = len(self._fill[1]) if self._fill else 0
            state = self._position, self._orient, self._pen, self._fill
            self._history.append((state, len(self._marks), path))

    @contextlib.contextmanager
    def _one_step(self) -> Iterator[None]:
        """Makes all that happens inside it a single step for `undo`."""
        self._save_for_undo()
        outer, self._is_in_step = self._is_in_step, True
        try:
            yield
        finally:
            self._is_in_step = outer

    def undo(self) -> None:
        if self._history:
            state, marks, path = self._history.pop()
            self._position, self._orient, self._pen, self._fill = state
            canvas.remove(self._marks[marks:])
            del self._marks[marks:]
            if self._fill:
                del self._fill[1][path:]
                canvas.change(self._fill[0], "fill", "", [])

    def undobufferentries(self) -> int:
        return len(self._history)

    def setundobuffer(self, size: int | None) -> None:
        self._history = deque(maxlen=max(size or 0, 0))

    # Moving

    def _goto(self, x: Any, y: Any) -> None:
        """Moves there as one step to undo, and adds to the line, fill and polygon being drawn."""
        end = Vec2D(x - 0, y - 0)  # Subtracting refuses a text, as Python's own turtle does.
        self._save_for_undo()
        if (pen := self._pen)["pendown"]:
            ink = ink_of(pen["pencolor"])
            self._marks.append(canvas.add("line", ink, pen["pensize"], (self._position, end)))
            if self._fill and ink:
                self._fill[2].add(ink)
        if self._fill:
            self._fill[1].append(end)
        if self._is_in_poly:
            self._poly.append(end)
        self._position = end

    def _go(self, distance: float) -> None:
        """Moves the turtle forward by that distance."""
        (x, y), (across, up) = self._position, self._orient
        self._goto(x + across * distance, y + up * distance)

    def _turn(self, degrees: float) -> None:
        self._save_for_undo()
        self._orient = self._orient.rotate(degrees)

    def forward(self, distance: float) -> None:
        self._go(distance)

    def back(self, distance: float) -> None:
        self._go(-distance)

    def left(self, angle: float) -> None:
        self._turn(angle * self._unit)

    def right(self, angle: float) -> None:
        self._turn(-angle * self._unit)

    def goto(self, x: Any, y: Any = None) -> None:
        self._goto(*(x if y is None else (x, y)))

    def setx(self, x: float) -> None:
        self._goto(x, self._position[1])

    def sety(self, y: float) -> None:
        self._goto(self._position[0], y)

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def setheading(self, to_angle: float) -> None:
        degrees = (to_angle - self._heading_of_vector(self._orient)) * self._unit
        self._turn(((-degrees if screen._mode == "logo" else degrees) + 180) % 360 - 180)

    def circle(self, radius: float, extent: Any = None, steps: Any = None) -> None:
        """Draws the same regular polygon that Python's own turtle draws for a circle."""
        degrees = 360.0 if extent is None else extent * self._unit
        if steps is None:
            steps = 1 + int(min(11 + abs(radius) / 6, 59) * abs(degrees) / 360)
        turn = degrees / steps
        side = 2 * abs(radius) * math.sin(math.radians(turn / 2))
        turn = -turn if radius < 0 else turn
        with self._one_step():
            self._turn(turn / 2)
            for _ in range(steps):
                self._go(side)
                self._turn(turn)
            self._turn(-turn / 2)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._unit = 360 / fullcircle

    def radians(self) -> None:
        self.degrees(math.tau)

    # Telling where it is

    def position(self) -> Vec2D:
        return self._position

    def xcor(self) -> Any:
        return self._position[0]

    def ycor(self) -> Any:
        return self._position[1]

    def _heading_of_vector(self, way: Vec2D) -> float:
        degrees = round(math.degrees(math.atan2(way[1], way[0])), 10) % 360
        return (90 - degrees if screen._mode == "logo" else degrees) % 360 / self._unit

    def _vector_to(self, x: Any, y: Any) -> Any:
        place = x._position if isinstance(x, TNavigator) else x if y is None else (x, y)
        return Vec2D(*place) - self._position

    def heading(self) -> float:
        return self._heading_of_vector(self._orient)

    def towards(self, x: Any, y: Any = None) -> float:
        return self._heading_of_vector(self._vector_to(x, y))

    def distance(self, x: Any, y: Any = None) -> float:
        return math.hypot(*self._vector_to(x, y))

    # Recording a polygon

    def begin_poly(self) -> None:
        self._poly, self._is_in_poly = [self._position], True

    def end_poly(self) -> None:
        self._is_in_poly = False

    @contextlib.contextmanager
    def poly(self) -> Iterator[None]:
        self.begin_poly()
        yield
        self.end_poly()

    def get_poly(self) -> tuple[Vec2D, ...]:
        return tuple(self._poly)

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
