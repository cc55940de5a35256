"""Provides the turtle module's screen, shapes and vectors, without a display."""

import contextlib
import heapq
import itertools
import math
from collections.abc import Callable
from typing import Any

from ...made import Drawing
from ..making import making
from .canvas import Canvas
from .colours import hex_of

_DISPLAY = 1920, 1080
_MOST_TIMERS = 20_000  # After so many timers or idle updates, an animation counts as endless.
_OUTLINES = {
    "arrow": ((-10, 0), (10, 0), (0, 10)),
    "blank": (),
    "circle": tuple(
        (10 * math.cos(n * math.pi / 10), 10 * math.sin(n * math.pi / 10)) for n in range(20)
    ),
    "classic": ((0, 0), (-5, -9), (0, -7), (5, -9)),
    "square": ((10, -10), (10, 10), (-10, 10), (-10, -10)),
    "triangle": ((10, -5.77), (0, 11.55), (-10, -5.77)),
    "turtle": (
        (0, 16),
        (-3, 9),
        (-9, 8),
        (-6, 1),
        (-8, -7),
        (0, -6),
        (8, -7),
        (6, 1),
        (9, 8),
        (3, 9),
    ),
}


class TurtleGraphicsError(Exception):
    """Says that an argument is not one that the turtle module accepts."""


class Terminator(Exception):
    """Exists because programs catch it for a closed window. Here it is never raised."""


class Vec2D(tuple[Any, Any]):
    """Represents a position, with the arithmetic of a vector."""

    def __new__(cls, x: Any, y: Any) -> "Vec2D":
        return tuple.__new__(cls, (x, y))

    def __getnewargs__(self) -> tuple[Any, Any]:
        return self[0], self[1]

    def __add__(self, other: Any) -> Any:
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Any) -> Any:
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def rotate(self, angle: float) -> "Vec2D":
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return Vec2D(self[0] * cos - self[1] * sin, self[1] * cos + self[0] * sin)


class Shape:
    """Holds the outline of a turtle. A compound shape keeps its last part's; an image has none."""

    def __init__(self, type_: str, data: Any = None) -> None:
        self.outline = tuple(data) if type_ == "polygon" else ()

    def addcomponent(self, poly: Any, fill: Any, outline: Any = None) -> None:
        self.outline = tuple(poly)


class Widget:
    """Stands for Tk's canvas or window, whose methods programs call for looks alone."""

    def __getattr__(self, name: str) -> "Widget":
        if name.startswith(("create_", "bind")):
            making.need_window()
        return self

    def __call__(self, *args: Any, **options: Any) -> "Widget":
        return self


def ignored(*args: Any, **options: Any) -> None:
    """Stands for a function that changes nothing in the finished drawing."""


def waits_for_event(owner: Any, fun: Any, *args: Any, **options: Any) -> None:
    """Stands for a function that waits for a key or a click, which never comes."""
    if fun is not None:
        making.need_window()


class TurtleScreen:
    """Holds the canvas that all turtles share. There is only one."""

    def __init__(self) -> None:
        self._canvas = Canvas()
        self._shapes = {name: Shape("polygon", points) for name, points in _OUTLINES.items()}
        self._mode = "standard"
        self._window = _DISPLAY[0] // 2, _DISPLAY[1] * 3 // 4
        self._size = 400, 300
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._timer_numbers = itertools.count()
        self._now = 0.0
        self._idle = self._latest_at_update = 0
        self.cv = self._root = Widget()
        self.clear()

    def clear(self) -> None:
        self._canvas.marks.clear()
        self._turtles: list[Any] = []
        self._default_turtle: Any = None
        self._colormode: float = 1.0
        self._tracer, self._delay = 1, 10
        self.bgcolor("white")

    def reset(self) -> None:
        for turtle in self._turtles:
            turtle.reset()

    def _read_colour(self, args: Any) -> str:
        """Reads a colour's name, or its three parts, into the text that Tk would be given."""
        colour = args[0] if len(args) == 1 else args
        if isinstance(colour, str):
            if colour and not hex_of(colour):
                raise TurtleGraphicsError(f"bad color string: {colour}")
            return colour
        try:
            red, green, blue = colour
        except (TypeError, ValueError):
            raise TurtleGraphicsError(f"bad color arguments: {colour}") from None
        parts = [round(255.0 * one) if self._colormode == 1 else one for one in (red, green, blue)]
        if not all(0 <= part <= 255 for part in parts):
            raise TurtleGraphicsError(f"bad color sequence: {colour}")
        return "#%02x%02x%02x" % tuple(parts)  # noqa: UP031

    def _colour_for_program(self, colour: str) -> Any:
        """Returns a colour as `pencolor()` does: its name, or its three parts."""
        if not colour.startswith("#"):
            return colour
        return tuple(
            part * self._colormode / 255 for part in bytes.fromhex(str(hex_of(colour))[1:])
        )

    def bgcolor(self, *args: Any) -> Any:
        if not args:
            return self._colour_for_program(self._background)
        self._background: str = self._read_colour(args)
        self._canvas.background = hex_of(self._background) or "#ffffff"
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode in (1, 255):
            self._colormode = 1.0 if cmode == 1 else 255
        return self._colormode if cmode is None else None

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        self._mode = mode.lower()
        if self._mode != "world":
            self._canvas.scale = 1.0, 1.0
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        if self._mode != "world":
            self.mode("world")
        self._size = width, height = self._window[0] - 20, self._window[1] - 20
        self._canvas.scale = width / (urx - llx), height / (ury - lly)

    def setup(self, width: Any = 0.5, height: Any = 0.75, startx: Any = 0, starty: Any = 0) -> None:
        across, up = (
            int(size * whole if isinstance(size, float) and 0 <= size <= 1 else size)
            for size, whole in zip((width, height), _DISPLAY, strict=True)
        )
        self._window = across, up

    def screensize(self, canvwidth: Any = None, canvheight: Any = None, bg: Any = None) -> Any:
        if canvwidth is canvheight is bg is None:
            return self._size
        self._size = canvwidth or self._size[0], canvheight or self._size[1]
        return self.bgcolor(bg) if bg else None

    def window_width(self) -> int:
        return self._window[0]

    def window_height(self) -> int:
        return self._window[1]

    def tracer(self, n: Any = None, delay: Any = None) -> int | None:
        if n is None:
            return self._tracer
        self._tracer = int(n)
        return None

    def delay(self, delay: Any = None) -> int | None:
        if delay is None:
            return self._delay
        self._delay = int(delay)
        return None

    def register_shape(self, name: str, shape: Any = None) -> None:
        kind = "polygon" if isinstance(shape, tuple | list) else "image"
        self._shapes[name] = shape if isinstance(shape, Shape) else Shape(kind, shape)

    def getshapes(self) -> list[str]:
        return sorted(self._shapes)

    def turtles(self) -> list[Any]:
        return self._turtles

    def getcanvas(self) -> Widget:
        return self.cv

    def textinput(self, title: Any, prompt: Any) -> str:
        return input(f"{prompt} ")

    def numinput(
        self, title: Any, prompt: Any, default: Any = None, minval: Any = None, maxval: Any = None
    ) -> float:
        """Asks until it gets a number within the limits, as the dialog does."""
        while True:
            try:
                number = float(input(f"{prompt} ") or default)
            except (TypeError, ValueError):
                continue
            if (minval is None or number >= minval) and (maxval is None or number <= maxval):
                return number

    def ontimer(self, fun: Callable[[], object] | None, t: float = 0) -> None:
        if fun:
            heapq.heappush(self._timers, (self._now + t, next(self._timer_numbers), fun))

    def mainloop(self) -> None:
        """Lets the timers run out, and goes on as if the window had then been closed."""
        for _ in range(_MOST_TIMERS):
            if self._timers and not self._canvas.is_closed:
                self._now, _, function = heapq.heappop(self._timers)
                function()
        if self._timers:
            making.need_window()
        self.bye()

    def update(self) -> None:
        """Ends the program if it has long done nothing but call this, to keep its window open."""
        self._idle = self._idle + 1 if self._canvas.latest == self._latest_at_update else 0
        self._latest_at_update = self._canvas.latest
        if self._idle > _MOST_TIMERS:
            making.need_window()
            raise SystemExit

    def no_animation(self) -> contextlib.nullcontext[None]:
        return contextlib.nullcontext()

    def bye(self) -> None:
        self._canvas.is_closed = True

    exitonclick = mainloop
    addshape, clearscreen, resetscreen = register_shape, clear, reset
    title = save = listen = bgpic = ignored
    onclick = onscreenclick = onkey = onkeypress = onkeyrelease = waits_for_event


class _Drawings:
    """Reports the canvas as a part of what a run has made."""

    def begin(self) -> None:
        """Undoes what a file's own demonstration did, before one of its functions is run."""
        for turtle in screen._turtles if screen._canvas.marks else ():
            turtle._start_again()
        screen._canvas.wipe()

    def report(self) -> Drawing:
        return screen._canvas.report()


screen = TurtleScreen()
making.makers["drawing"] = _Drawings()
