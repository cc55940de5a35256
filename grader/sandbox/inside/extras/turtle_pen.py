"""Gives a turtle its pen, with colours, fills, dots and text."""

import contextlib
from collections.abc import Iterator
from typing import Any

from .colours import ink_of
from .turtle_moves import TNavigator, canvas
from .turtle_screen import screen

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}


class TPen(TNavigator):
    """Adds the pen's settings, and all that a turtle draws besides lines and stamps."""

    def _change_pen(self, **changes: Any) -> None:
        if any(self._pen[name] != value for name, value in changes.items()):
            self._save_for_undo()
            self._pen = self._pen | changes

    def _setting(self, name: str, value: Any) -> Any:
        """Returns a setting of the pen if `value` is None, and else changes it."""
        return self._pen[name] if value is None else self._change_pen(**{name: value})

    def pen(self, pen: Any = None, **pendict: Any) -> Any:
        changes = (pen if isinstance(pen, dict) else {}) | pendict
        for name in changes.keys() & {"pencolor", "fillcolor"}:
            changes[name] = screen._read_colour([changes[name]])
        self._change_pen(**changes)
        return None if changes else dict(self._pen)

    def penup(self) -> None:
        self._change_pen(pendown=False)

    def pendown(self) -> None:
        self._change_pen(pendown=True)

    def isdown(self) -> Any:
        return self._pen["pendown"]

    def pensize(self, width: Any = None) -> Any:
        return self._setting("pensize", float(width) if isinstance(width, str) else width)

    def speed(self, speed: Any = None) -> Any:
        if speed is not None:
            speed = _SPEEDS.get(speed, speed)
            speed = round(speed) if 0.5 < speed < 10.5 else 0
        return self._setting("speed", speed)

    def _get_or_set_colour(self, name: str, args: Any) -> Any:
        if args:
            return self._setting(name, screen._read_colour(args))
        return screen._colour_for_program(self._pen[name])

    def pencolor(self, *args: Any) -> Any:
        return self._get_or_set_colour("pencolor", args)

    def fillcolor(self, *args: Any) -> Any:
        return self._get_or_set_colour("fillcolor", args)

    def color(self, *args: Any) -> Any:
        if not args:
            return self._get_or_set_colour("pencolor", ()), self._get_or_set_colour("fillcolor", ())
        pen, fill = map(screen._read_colour, zip(args) if len(args) == 2 else (args, args))
        self._change_pen(pencolor=pen, fillcolor=fill)
        return None

    # Fills, dots and text

    def filling(self) -> bool:
        return bool(self._fill)

    def begin_fill(self) -> None:
        self._save_for_undo()
        if not self._fill:  # The fill lies below the lines that are drawn around it.
            self._marks.append(canvas.add("fill", "", 0, ()))
        self._fill = self._fill[0] if self._fill else self._marks[-1], [self._position], set()

    def end_fill(self) -> None:
        if self._fill and len(self._fill[1]) > 2:
            self._save_for_undo()
            mark, path, line_inks = self._fill
            ink = ink_of(self._pen["fillcolor"])
            kind = "inside" if line_inks - {ink, canvas.background} else "fill"
            canvas.change(mark, kind, ink, list(path))
        self._fill = None

    @contextlib.contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        yield
        self.end_fill()

    def teleport(self, x: Any = None, y: Any = None, *, fill_gap: bool = False) -> None:
        breaks_fill, pen = self._fill and not fill_gap, self._pen
        if breaks_fill:
            self.end_fill()
        self._pen = pen | {"pendown": False}
        self._goto(self.xcor() if x is None else x, self.ycor() if y is None else y)
        self._pen = pen
        if breaks_fill:
            self.begin_fill()

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple) and not color:
            size, color = None, (size,)
        ink = ink_of(screen._read_colour(color) if color else self._pen["pencolor"])
        size = float(size or self._pen["pensize"] + max(self._pen["pensize"], 4))
        self._save_for_undo()
        self._marks.append(canvas.add("dot", ink, size, [self._position]))

    def write(self, arg: Any, move: Any = False, align: str = "left", font: Any = None) -> None:
        text, after = str(arg), {"left": 1, "center": 0.5, "right": 0}[align.lower()]
        parts = font.split() if isinstance(font, str) else font if isinstance(font, tuple) else ()
        height = 4 / 3 * next((int(part) for part in parts if str(part).isdecimal()), 8)
        with self._one_step():
            ink, place = ink_of(self._pen["pencolor"]), [self._position]
            self._marks.append(canvas.add("text", ink, height, place, text[:1000], align.lower()))
            if move:  # No font is at hand, so a letter is taken to be half as wide as high.
                self.setx(self.xcor() + after * len(text) * height / 2 / canvas.scale[0])

    pu, up, pd, down, width = penup, penup, pendown, pendown, pensize
