"""Provides a turtle module that needs no Tk. Its turtles move as Python's own do, but at once."""

import contextlib
import copy
import functools
import math
from collections import deque
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from . import turtle_screen
from .colours import hex_of
from .turtle_screen import TurtleGraphicsError, Vec2D, ignored, listener, screen

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}
_NEW_PEN = {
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
_canvas = screen._canvas


@functools.cache
def _ink(colour: str) -> str:
    return hex_of(colour) or ""


class Turtle:
    """Draws on the canvas. Programs extend it, so each name of our own starts with `_`."""

    def __init__(self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True):
        self.screen = screen
        self._marks: list[int] = []
        self._stamps: list[int] = []
        self._history: deque[Any] = deque(maxlen=undobuffersize)
        self._is_in_step = False
        self._poly: list[Vec2D] = []
        self._is_in_poly = False
        self._unit = 1.0  # degrees for each of the program's units of angle
        Turtle.shape(self, shape)
        self._pen: dict[str, Any] = _NEW_PEN | {"shown": visible}  # replaced, and never changed
        self._start_again()
        screen._turtles.append(self)

    def reset(self) -> None:
        self._pen = _NEW_PEN
        self._start_again()
        Turtle.clear(self)

    def _start_again(self) -> None:
        self._position = Vec2D(0.0, 0.0)
        self._orient = Vec2D(0.0, 1.0) if screen._mode == "logo" else Vec2D(1.0, 0.0)
        self._pen = self._pen | {"pendown": True}
        self._fill: tuple[int, list[Vec2D], set[str]] | None = None  # its mark, path and inks

    def clear(self) -> None:
        _canvas.remove(self._marks)
        self._marks, self._stamps, self._fill = [], [], None
        self._history.clear()

    def clone(self) -> "Turtle":
        twin = copy.copy(self)
        twin._marks, twin._stamps, twin._fill, twin._poly = [], [], None, list(self._poly)
        twin._history = deque(maxlen=self._history.maxlen)
        screen._turtles.append(twin)
        return twin

    # Undoing

    def _remember(self) -> None:
        if not self._is_in_step:
            path = len(self._fill[1]) if self._fill else 0
            state = self._position, self._orient, self._pen, self._fill
            self._history.append((state, len(self._marks), path))

    @contextlib.contextmanager
    def _one_step(self) -> Iterator[None]:
        self._remember()
        outer, self._is_in_step = self._is_in_step, True
        try:
            yield
        finally:
            self._is_in_step = outer

    def undo(self) -> None:
        if self._history:
            state, marks, path = self._history.pop()
            self._position, self._orient, self._pen, self._fill = state
            _canvas.remove(self._marks[marks:])
            del self._marks[marks:]
            if self._fill:
                del self._fill[1][path:]
                self._shape_fill([], "")

    def undobufferentries(self) -> int:
        return len(self._history)

    def setundobuffer(self, size: int | None) -> None:
        self._history = deque(maxlen=max(size or 0, 0))

    # Moving

    def _goto(self, x: Any, y: Any) -> None:
        end = Vec2D(x - 0, y - 0)  # Subtracting refuses a text, as Python's own turtle does.
        self._remember()
        if (pen := self._pen)["pendown"]:
            ink = _ink(pen["pencolor"])
            self._marks.append(_canvas.add("line", ink, pen["pensize"], (self._position, end)))
            if self._fill and ink:
                self._fill[2].add(ink)
        if self._fill:
            self._fill[1].append(end)
        if self._is_in_poly:
            self._poly.append(end)
        self._position = end

    def _go(self, distance: float) -> None:
        (x, y), (across, up) = self._position, self._orient
        self._goto(x + across * distance, y + up * distance)

    def _turn(self, degrees: float) -> None:
        self._remember()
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

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        breaks_fill, pen = self._fill and not fill_gap, self._pen
        if breaks_fill:
            self.end_fill()
        self._pen = pen | {"pendown": False}
        self._goto(self.xcor() if x is None else x, self.ycor() if y is None else y)
        self._pen = pen
        if breaks_fill:
            self.begin_fill()

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def setheading(self, to_angle: float) -> None:
        degrees = (to_angle - self._angle_of(self._orient)) * self._unit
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

    def _angle_of(self, way: Vec2D) -> float:
        degrees = round(math.degrees(math.atan2(way[1], way[0])), 10) % 360
        return (90 - degrees if screen._mode == "logo" else degrees) % 360 / self._unit

    def _way_to(self, x: Any, y: Any) -> Any:
        place = x._position if isinstance(x, Turtle) else x if y is None else (x, y)
        return Vec2D(*place) - self._position

    def heading(self) -> float:
        return self._angle_of(self._orient)

    def towards(self, x: Any, y: Any = None) -> float:
        return self._angle_of(self._way_to(x, y))

    def distance(self, x: Any, y: Any = None) -> float:
        return math.hypot(*self._way_to(x, y))

    # The pen

    def _set(self, **changes: Any) -> None:
        if any(self._pen[name] != value for name, value in changes.items()):
            self._remember()
            self._pen = self._pen | changes

    def _setting(self, name: str, value: Any) -> Any:
        """Returns a setting of the pen if `value` is None, and else changes it."""
        return self._pen[name] if value is None else self._set(**{name: value})

    def pen(self, pen: Any = None, **pendict: Any) -> Any:
        changes = (pen if isinstance(pen, dict) else {}) | pendict
        for name in changes.keys() & {"pencolor", "fillcolor"}:
            changes[name] = screen._given_colour([changes[name]])
        self._set(**changes)
        return None if changes else dict(self._pen)

    def penup(self) -> None:
        self._set(pendown=False)

    def pendown(self) -> None:
        self._set(pendown=True)

    def isdown(self) -> Any:
        return self._pen["pendown"]

    def pensize(self, width: Any = None) -> Any:
        return self._setting("pensize", float(width) if isinstance(width, str) else width)

    def speed(self, speed: Any = None) -> Any:
        if speed is not None:
            speed = _SPEEDS.get(speed, speed)
            speed = round(speed) if 0.5 < speed < 10.5 else 0
        return self._setting("speed", speed)

    def _colour(self, name: str, args: Any) -> Any:
        if args:
            return self._setting(name, screen._given_colour(args))
        return screen._told_colour(self._pen[name])

    def pencolor(self, *args: Any) -> Any:
        return self._colour("pencolor", args)

    def fillcolor(self, *args: Any) -> Any:
        return self._colour("fillcolor", args)

    def color(self, *args: Any) -> Any:
        if not args:
            return self._colour("pencolor", ()), self._colour("fillcolor", ())
        pen, fill = map(screen._given_colour, zip(args) if len(args) == 2 else (args, args))
        self._set(pencolor=pen, fillcolor=fill)
        return None

    # Fills, dots and text

    def filling(self) -> bool:
        return bool(self._fill)

    def begin_fill(self) -> None:
        self._remember()
        if not self._fill:  # The fill lies below the lines that are drawn around it.
            self._marks.append(_canvas.add("fill", "", 0, ()))
        self._fill = self._fill[0] if self._fill else self._marks[-1], [self._position], set()

    def end_fill(self) -> None:
        if self._fill and len(self._fill[1]) > 2:
            self._remember()
            self._shape_fill(self._fill[1], _ink(self._pen["fillcolor"]))
        self._fill = None

    @contextlib.contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        yield
        self.end_fill()

    def _shape_fill(self, path: list[Vec2D], ink: str) -> None:
        if self._fill:
            kind = "inside" if self._fill[2] - {ink, _canvas.background} else "fill"
            _canvas.change(self._fill[0], kind, ink, list(path))

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple) and not color:
            size, color = None, (size,)
        ink = _ink(screen._given_colour(color) if color else self._pen["pencolor"])
        size = float(size or self._pen["pensize"] + max(self._pen["pensize"], 4))
        self._remember()
        self._marks.append(_canvas.add("dot", ink, size, [self._position]))

    def write(self, arg: Any, move: Any = False, align: str = "left", font: Any = None) -> None:
        text, after = str(arg), {"left": 1, "center": 0.5, "right": 0}[align.lower()]
        parts = font.split() if isinstance(font, str) else font if isinstance(font, tuple) else ()
        height = 4 / 3 * next((int(part) for part in parts if str(part).isdecimal()), 8)
        with self._one_step():
            ink, place = _ink(self._pen["pencolor"]), [self._position]
            self._marks.append(_canvas.add("text", ink, height, place, text[:1000], align.lower()))
            if move:  # No font is at hand, so a letter is taken to be half as wide as high.
                self.setx(self.xcor() + after * len(text) * height / 2 / _canvas.scale[0])

    # The turtle's own shape

    def shape(self, name: str | None = None) -> str | None:
        if name is None:
            return self._shape
        if name not in screen._shapes:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape: str = name
        return None

    def shapesize(
        self, stretch_wid: Any = None, stretch_len: Any = None, outline: Any = None
    ) -> Any:
        width, length = self._pen["stretchfactor"]
        if stretch_wid is stretch_len is outline is None:
            return width, length, self._pen["outline"]
        if 0 in (stretch_wid, stretch_len):
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        stretch = stretch_wid or width, stretch_len or stretch_wid or length
        self._set(resizemode="user", stretchfactor=stretch, outline=outline or self._pen["outline"])
        return None

    def resizemode(self, rmode: Any = None) -> Any:
        return self._setting("resizemode", rmode)

    def shearfactor(self, shear: Any = None) -> Any:
        return self._setting("shearfactor", shear)

    def tiltangle(self, angle: Any = None) -> Any:
        return self._setting("tilt", angle)

    def tilt(self, angle: float) -> None:
        self.tiltangle(self._pen["tilt"] + angle)

    def showturtle(self) -> None:
        self._set(shown=True)

    def hideturtle(self) -> None:
        self._set(shown=False)

    def isvisible(self) -> Any:
        return self._pen["shown"]

    def get_shapepoly(self) -> tuple[tuple[float, float], ...]:
        width, length = self._pen["stretchfactor"]
        return tuple((x * width, y * length) for x, y in screen._shapes[self._shape].outline)

    def stamp(self) -> int:
        ahead, (across, up) = self._orient.rotate(self._pen["tilt"] * self._unit), _canvas.scale
        turned = (ahead.rotate(-90) * x + ahead * y for x, y in self.get_shapepoly())
        points = [self._position + Vec2D(x / across, y / up) for x, y in turned]
        self._remember()
        self._marks.append(_canvas.add("stamp", _ink(self._pen["fillcolor"]), 0, points))
        self._stamps.append(self._marks[-1])
        return self._marks[-1]

    def clearstamp(self, stampid: int) -> None:
        if stampid in self._stamps:
            self._stamps.remove(stampid)
            _canvas.remove([stampid])

    def clearstamps(self, n: int | None = None) -> None:
        for stamp in self._stamps[n:] if n and n < 0 else self._stamps[:n]:
            self.clearstamp(stamp)

    def begin_poly(self) -> None:
        self._poly, self._is_in_poly = [self._position], True

    def end_poly(self) -> None:
        self._is_in_poly = False

    def get_poly(self) -> tuple[Vec2D, ...]:
        return tuple(self._poly)

    def getturtle(self) -> "Turtle":
        return self

    def getscreen(self) -> turtle_screen.TurtleScreen:
        return screen

    fd, bk, backward, lt, rt = forward, back, back, left, right
    setpos, setposition, seth, pos = goto, goto, setheading, position
    pu, up, pd, down, width = penup, penup, pendown, pendown, pensize
    st, ht, turtlesize, settiltangle, getpen = (
        showturtle,
        hideturtle,
        shapesize,
        tiltangle,
        getturtle,
    )
    shapetransform = _tracer = _delay = ignored
    onclick = onrelease = ondrag = listener


class RawTurtle(Turtle):
    """Is a turtle that is told its screen."""

    def __init__(self, canvas: Any = None, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)


def _for_default_turtle(method: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(method)
    def function(*args: Any, **options: Any) -> Any:
        screen._default_turtle = screen._default_turtle or Turtle()
        return method(screen._default_turtle, *args, **options)

    return function


def module_for(name: str) -> ModuleType:
    """Returns the module that programs import, with a function for each public method."""
    names = {n: getattr(screen, n) for n in vars(type(screen)) if n[0] != "_"}
    names |= {n: _for_default_turtle(one) for n, one in vars(Turtle).items() if n[0] != "_"}
    classes = "Shape", "Terminator", "TurtleScreen", "Vec2D"
    names |= {one: getattr(turtle_screen, one) for one in classes}
    names |= {"Turtle": Turtle, "Pen": Turtle, "RawTurtle": RawTurtle, "RawPen": RawTurtle}
    names |= {"Screen": lambda: screen, "done": screen.mainloop}
    module = ModuleType(name)
    vars(module).update(names, __all__=list(names))
    vars(module).update(TurtleGraphicsError=TurtleGraphicsError, _Screen=type(screen))
    return module
