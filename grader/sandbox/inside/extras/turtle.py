"""Provides a turtle module that needs no Tk. `module_for` puts it together."""

import copy
import functools
from collections import deque
from collections.abc import Callable
from types import ModuleType
from typing import Any

from . import turtle_screen
from .colours import ink_of
from .turtle_moves import NEW_PEN, canvas
from .turtle_pen import TPen
from .turtle_screen import TurtleGraphicsError, Vec2D, ignored, screen, waits_for_event


class Turtle(TPen):
    """Adds the turtle's shape and stamps. Programs extend it, so our own names start with `_`."""

    def __init__(self, shape: str = "classic", undobuffersize: int = 1000, visible: bool = True):
        TPen.__init__(self, undobuffersize, visible)
        self.screen = screen
        self._stamps: list[int] = []
        Turtle.shape(self, shape)
        screen._turtles.append(self)

    def reset(self) -> None:
        self._pen = NEW_PEN
        self._start_again()
        Turtle.clear(self)

    def clear(self) -> None:
        canvas.remove(self._marks)
        self._marks, self._stamps, self._fill = [], [], None
        self._history.clear()

    def clone(self) -> "Turtle":
        twin = copy.copy(self)
        twin._marks, twin._stamps, twin._fill, twin._poly = [], [], None, list(self._poly)
        twin._history = deque(maxlen=self._history.maxlen)
        screen._turtles.append(twin)
        return twin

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
        self._change_pen(
            resizemode="user", stretchfactor=stretch, outline=outline or self._pen["outline"]
        )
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
        self._change_pen(shown=True)

    def hideturtle(self) -> None:
        self._change_pen(shown=False)

    def isvisible(self) -> Any:
        return self._pen["shown"]

    def get_shapepoly(self) -> tuple[tuple[float, float], ...]:
        width, length = self._pen["stretchfactor"]
        return tuple((x * width, y * length) for x, y in screen._shapes[self._shape].outline)

    def stamp(self) -> int:
        ahead, (across, up) = self._orient.rotate(self._pen["tilt"] * self._unit), canvas.scale
        turned = (ahead.rotate(-90) * x + ahead * y for x, y in self.get_shapepoly())
        points = [self._position + Vec2D(x / across, y / up) for x, y in turned]
        self._save_for_undo()
        self._marks.append(canvas.add("stamp", ink_of(self._pen["fillcolor"]), 0, points))
        self._stamps.append(self._marks[-1])
        return self._marks[-1]

    def clearstamp(self, stampid: int) -> None:
        if stampid in self._stamps:
            self._stamps.remove(stampid)
            canvas.remove([stampid])

    def clearstamps(self, n: int | None = None) -> None:
        for stamp in self._stamps[n:] if n and n < 0 else self._stamps[:n]:
            self.clearstamp(stamp)

    def getturtle(self) -> "Turtle":
        return self

    def getscreen(self) -> turtle_screen.TurtleScreen:
        return screen

    st, ht, getpen = showturtle, hideturtle, getturtle
    turtlesize, settiltangle = shapesize, tiltangle
    shapetransform = _tracer = _delay = ignored
    onclick = onrelease = ondrag = waits_for_event


class RawTurtle(Turtle):
    """Accepts a screen as Python's RawTurtle does, and ignores it, since there is only one."""

    def __init__(self, canvas: Any = None, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)


def _for_default_turtle(method: Callable[..., Any]) -> Callable[..., Any]:
    """Turns a method into a function of the module, which uses one turtle of its own."""

    @functools.wraps(method)
    def function(*args: Any, **options: Any) -> Any:
        screen._default_turtle = screen._default_turtle or Turtle()
        return method(screen._default_turtle, *args, **options)

    return function


def module_for(name: str) -> ModuleType:
    """Returns the module that programs import, with a function for each public method."""
    names = {n: getattr(screen, n) for n in vars(type(screen)) if n[0] != "_"}
    names |= {n: _for_default_turtle(getattr(Turtle, n)) for n in dir(Turtle) if n[0] != "_"}
    classes = "Shape", "Terminator", "TurtleScreen", "Vec2D"
    names |= {one: getattr(turtle_screen, one) for one in classes}
    names |= {"Turtle": Turtle, "Pen": Turtle, "RawTurtle": RawTurtle, "RawPen": RawTurtle}
    names |= {"Screen": lambda: screen, "done": screen.mainloop}
    module = ModuleType(name)
    vars(module).update(names, __all__=list(names))
    vars(module).update(TurtleGraphicsError=TurtleGraphicsError, _Screen=type(screen))
    return module
