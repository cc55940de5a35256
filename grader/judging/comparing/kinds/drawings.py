"""Compares a turtle drawing with the solution's."""

import functools
import itertools
import operator
import re
from collections import Counter
from collections.abc import Sequence

from ....results import Picture
from ....sandbox.made import FAR, Drawing, Mark
from ....text import listed
from .difference import Account, Difference
from .lines import Lines, Motion, Segment, are_congruent, lie_alike, nearest_motion, uncovered
from .paint import Paint
from .svg import extent, svg_address

_EDGE = 3.0  # Within so many pixels of an edge, the colour of either side will do.


def is_compared(drawing: Drawing) -> bool:
    """Returns whether a drawing has anything besides stamps, which never count."""
    return any(mark.kind != "stamp" for mark in drawing.marks)


@functools.lru_cache(maxsize=32)
def drawing_difference(got: Drawing, due: Drawing, is_exact: bool) -> Difference | None:
    if got == due or not due.has_turtle:
        return None
    got = _at_scale_of(due, got)
    own, right = Paint(got), Paint(due)
    if not (_same_in_place if is_exact else _same_shape)(own, right):
        lines = own.lines(own.all)
        seen = [round(lines.radius), round(lines.length / 10)]
        if is_exact:
            centre = lines.centre if lines.segments else 0
            seen += [round(centre.real), round(centre.imag)]
        colours = sorted({mark.colour for mark in got.marks}) if is_exact else []
        return Difference([seen, colours], lambda: _account(own, right, is_exact))
    if absent := list(_words(due) - _words(got)):
        text = f"Your drawing does not write {listed(absent, most=5)}, as the solution's does."
        written = " ".join(_words(got).elements())
        doubt = f"the text {' '.join(_words(due).elements())}", written or "no text"
        return Difference(absent, lambda: Account(text, "", _both_pictures(got, due)), doubt)
    if got.goes_on and not due.goes_on:
        text = "Your program draws on after its window has been closed, which often crashes."
        hint = "Does done, mainloop or exitonclick come last, and only once?"
        doubt = "all drawn before the window closes", "some drawn after it has closed"
        return Difference("goes on", lambda: Account(text, hint, _both_pictures(got, due)), doubt)
    return None


def _at_scale_of(due: Drawing, got: Drawing) -> Drawing:
    """Redraws a function's marks in the solution's world coordinates.

    A file may set those when it is loaded, and that says nothing about its function.
    """
    scales = got.given_scale, due.given_scale
    if scales[0] == scales[1] or not all(len(one) == 2 and all(one) for one in scales):
        return got
    factors = [right / own for own, right in zip(*scales, strict=True)]

    def rescaled(mark: Mark) -> Mark:
        points = map(operator.mul, mark.points, itertools.cycle(factors))
        return mark._replace(points=tuple(max(-FAR, min(FAR, one)) for one in points))

    return got._replace(marks=tuple(map(rescaled, got.marks)))


def _words(drawing: Drawing) -> Counter[str]:
    """Counts the words and numbers that are written on the canvas."""
    text = " ".join(mark.text for mark in drawing.marks).casefold()
    return Counter(re.findall(r"-?\d+(?:\.\d+)?|[^\W\d]+", re.sub(r"(?<=\d)\.0+\b", "", text)))


def _same_shape(got: Paint, due: Paint) -> bool:
    """Returns whether the lines are the same once they are moved, turned or mirrored.

    Fills are free, so they may hide lines of either drawing, or add edges to the student's.
    """
    if are_congruent(got.lines(got.all), right := due.lines(due.all)):
        return True
    if got.of_the_pen != got.all and are_congruent(got.lines(got.of_the_pen), right):
        return True
    hides = got.visible != got.all or due.visible != due.all
    return hides and are_congruent(got.lines(got.visible), due.lines(due.visible))


def _same_in_place(got: Paint, due: Paint) -> bool:
    """Returns whether lines, colours, fills and background are the same, as they lie."""
    if got.drawing.background != due.drawing.background or _other_fill(got, due) is not None:
        return False
    colours = {mark.colour for one in (got, due) for mark in one.drawing.marks}
    return any(
        all(lie_alike(got.lines(own, colour), due.lines(right, colour)) for colour in colours)
        for own, right in ((got.all, due.all), (got.visible, due.visible))
    )


def _other_fill(got: Paint, due: Paint) -> complex | None:
    """Returns a point that is filled otherwise, and not just at the edge of an area."""
    for point in itertools.chain(due.painted(), got.painted()):
        differs = got.colour_at(point) != due.colour_at(point)
        if differs and not (got.edges.has(point, _EDGE) and due.edges.has(point, _EDGE)):
            return point
    return None


def _account(got: Paint, due: Paint, is_exact: bool) -> Account:
    """Explains how two unlike drawings differ, by the simplest cause that fits."""
    own, right = got.lines(got.visible), due.lines(due.visible)
    plain = _both_pictures(got.drawing, due.drawing)
    if right.segments and not own.segments:
        hint = "Is the pen down and in a colour that shows, and is your drawing code called?"
        return Account("Your program draws no line.", hint, plain)
    if is_exact and lie_alike(own, right):
        return _account_of_colours(got, due)
    if is_exact and are_congruent(own, right):
        text = "Your drawing has the right shape, but it lies elsewhere, or is turned or mirrored."
        return Account(text, "Where does the turtle start, and which way does it face?", plain)
    size = own.radius / right.radius if right.segments else 1
    if are_congruent(Lines((a / size, b / size) for a, b in own.segments), right):
        text = f"Your drawing has the right shape, but {size:.3g} times the size that is due."
        return Account(text, "", plain)
    motion = Motion() if is_exact else nearest_motion(own, right)
    extra, lacking = uncovered(own, right, motion), uncovered(right, own, motion.inverse)
    if extra and not lacking:
        text = "Your drawing has a line too many."
        hint = "Is the pen up wherever the turtle only moves?"
    elif lacking and not extra:
        text = "Your drawing lacks a line."
        hint = "Does each loop run often enough, with the pen down?"
    else:
        text = "Some lines of your drawing lie otherwise than the solution's."
        hint = "Is each angle the one that the turtle turns by, and each length right?"
    return Account(text, hint, _both_pictures(got.drawing, due.drawing, extra, lacking))


def _account_of_colours(got: Paint, due: Paint) -> Account:
    """Explains how two drawings with the same lines differ in their colours."""
    extra: list[Segment] = []
    if (own := got.drawing.background) != (right := due.drawing.background):
        text = f"The background is {own}, but {right} was due."
    elif (point := _other_fill(got, due)) is not None:
        own, right, extra = got.colour_at(point), due.colour_at(point), [(point, point)]
        text = f"At ({point.real:g}, {point.imag:g}) the fill is {own}, but {right} was due."
    else:
        text = "Your drawing has the right lines, but some have another colour."
        for colour in dict.fromkeys(mark.colour for mark in got.drawing.marks):
            extra += uncovered(
                got.lines(got.visible, colour), due.lines(due.visible, colour), Motion()
            )
    return Account(text, "", _both_pictures(got.drawing, due.drawing, extra, extra))


def _both_pictures(
    got: Drawing, due: Drawing, extra: Sequence[Segment] = (), lacking: Sequence[Segment] = ()
) -> tuple[Picture, ...]:
    return (
        Picture("shown", svg_address(got, extra, extent(due)), bool(extra)),
        Picture("due", svg_address(due, lacking, extent(got)), bool(lacking)),
    )
