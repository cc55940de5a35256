"""Compares the data of one plot with the solution's."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....sandbox.made import Point, Series
from ....text import counted, one_line, shorten
from .lines import Lines, lie_alike

PLURALS = {"bar": "bars", "line": "lines", "point": "points", "slice": "slices", "box": "boxes"}
_NEAR = 0.005  # A difference below this share of the largest value cannot be seen in a chart.
_MOST_PAIRED = 50  # So many of the student's series are tried for each of the solution's.
_CURVE = 20  # A line with so many points is a curve, which may be worked out at other places.


class Mismatch(NamedTuple):
    """Describes one difference between two plots. With a `doubt`, it may be only style."""

    text: str
    doubt: tuple[str, str] | None = None
    got: Point | None = None
    due: Point | None = None
    hint: str = ""


def severity(mismatches: Sequence[Mismatch]) -> tuple[int, int]:
    """Ranks a list of mismatches, first by how many are sure and then by how many there are."""
    return sum(not mismatch.doubt for mismatch in mismatches), len(mismatches)


def series_mismatches(
    gots: Sequence[Series], dues: Sequence[Series], within: float | None
) -> list[Mismatch]:
    """Lists how the student's series differ from the solution's, kind by kind."""
    gots, dues = _without_markers(gots), _without_markers(dues)
    mismatches: list[Mismatch] = []
    kinds = dict.fromkeys(series.kind for series in dues)
    extra = [s.kind for s in gots if s.kind not in (*kinds, "guide", "other")]
    for kind in kinds:
        own, right = ([one for one in side if one.kind == kind] for side in (gots, dues))
        if kind in ("guide", "other"):
            mismatches += _mismatches_in_extras(kind, own, right, within)
        elif own:
            mismatches += _mismatches_in_kind(own, right, within)
        else:
            instead = PLURALS.get(extra[0], "others") if extra else "none"
            is_unread = not extra and any(one.kind == "other" for one in gots)
            doubt = (PLURALS[kind], "something else") if is_unread else None
            mismatches.append(
                Mismatch(f"The chart should have {PLURALS[kind]}, but yours has {instead}.", doubt)
            )
    if extra:
        doubt = f"no {extra[0]}", f"a further {extra[0]}"
        mismatches.append(
            Mismatch(f"Your chart has a {extra[0]} that the solution's lacks.", doubt)
        )
    return mismatches


def _without_markers(series: Sequence[Series]) -> list[Series]:
    """Leaves out points that only mark those of a line."""
    lines = [{point[:2] for point in one.points} for one in series if one.kind == "line"]
    return [s for s in series if s.kind != "point" or {p[:2] for p in s.points} not in lines]


def _mismatches_in_extras(
    kind: str, gots: list[Series], dues: list[Series], within: float | None
) -> Iterator[Mismatch]:
    """Asks about each guide line, area or image of the solution's that the student lacks.

    These can be drawn in many ways, so a difference is never a sure fault.
    """
    for due in (series.points[0] for series in dues):
        own = [series.points[0] for series in gots if series.points[0].name == due.name]
        if due.name and any(_is_close(got.y, due.y, within) for got in own):
            continue
        what = f"a {due.name} line at {due.y:g}" if kind == "guide" else "an area or an image"
        shown = ", ".join(f"{one.points[0].name} {one.points[0].y:g}" for one in gots)
        yield Mismatch(
            f"The solution's chart has {what} that yours seems to lack.", (what, shown or "none")
        )


def _mismatches_in_kind(
    gots: list[Series], dues: list[Series], within: float | None
) -> list[Mismatch]:
    """Compares all series of one kind, such as all lines.

    They are paired by their legends if those are the same, and otherwise as their data fit best.
    Bars, points and slices may also be pooled into one series.
    """
    kind = dues[0].kind
    own, right = ({_fold_case_and_spaces(one.legend): one for one in side} for side in (gots, dues))
    if len(own) == len(gots) == len(dues) > 1 and own.keys() == right.keys():
        return [
            mismatch for name in right for mismatch in _mismatches(own[name], right[name], within)
        ]
    if len(gots) == len(dues) == 1:
        return _mismatches(gots[0], dues[0], within)
    pooled = _mismatches(_pooled(gots), _pooled(dues), within)
    left, paired, misnamed = list(gots), list[Mismatch](), list[Mismatch]()
    for due in dues[: len(gots)]:
        mismatches = {got: _mismatches(got, due, within) for got in left[:_MOST_PAIRED]}
        left.remove(best := min(mismatches, key=lambda got: severity(mismatches[got])))
        paired += mismatches[best]
        misnamed += _misnamed(best, due, dues) if not mismatches[best] else []
    if misnamed and not paired:
        return misnamed[:1]
    counts = f"{len(dues)} series", f"{len(gots)} series"
    text = f"Your chart has {counts[1]}, but should have {counts[0]}."
    if len(gots) != len(dues) and not paired:
        paired = [Mismatch(text, counts if left else None)]
    is_grouped = len(gots) == len(dues) and len(dues[0].points) > 1
    if kind not in ("line", "box") and not is_grouped:  # A loop may draw each bar by itself.
        return paired if severity(paired)[0] < severity(pooled)[0] else pooled
    if severity(paired)[0] and not severity(pooled)[0] and kind != "box":
        return [Mismatch("Your chart has the right data, but in other series.", counts)]
    return paired


def _misnamed(got: Series, due: Series, dues: list[Series]) -> list[Mismatch]:
    """Asks about a series with the right data whose legend fits only another of the solution's."""
    words = set(_legend_words(got.legend))
    fitting = [one for one in dues if one.legend and words.issuperset(_legend_words(one.legend))]
    if not fitting or any(one.points == due.points for one in fitting):
        return []
    own, right = _short_name(got.legend), _short_name(due.legend)
    doubt = f"the legend {right}", f"the legend {own}"
    return [Mismatch(f"The series that you call {own} has the data of {right}.", doubt)]


def _legend_words(legend: str) -> list[str]:
    return re.findall(r"\w+", legend.casefold()) or [legend]


def _pooled(series: list[Series]) -> Series:
    """Joins series into one. The legend of a lone bar serves as its name."""
    points = [
        point._replace(
            name=point.name or ("" if one.points[1:] or one.kind != "bar" else one.legend)
        )
        for one in series
        for point in one.points
    ]
    if series[0].kind == "line":
        points = sorted({point[:2]: point for point in points}.values())
    return Series(series[0].kind, "", tuple(points), max(one.layout for one in series))


def _mismatches(got: Series, due: Series, within: float | None) -> list[Mismatch]:
    """Compares one series with one: first its data, then its layout and the order of its bars."""
    own, right = list(got.points), list(due.points)
    if due.kind == "bar" and len(own) != len(right):
        own, right = ([bar for bar in bars if bar.y] for bars in (own, right))
    paired = _in_order(own, due), _in_order(right, due)
    if due.kind == "line" and own and not _same_place(own[0], right[0]):
        paired = (own[::-1], right) if _same_place(own[-1], right[0]) else paired
    if mismatch := _first_mismatch(*paired, due, within):
        return [_with_doubt(mismatch, got, due, within)]
    if got.layout != due.layout:
        own_way, due_way = (one.layout or "upright and side by side" for one in (got, due))
        doubt = f"{due.kind}s that are {due_way}", f"{due.kind}s that are {own_way}"
        return [Mismatch(f"Your chart has {doubt[1]}, and the solution's has {doubt[0]}.", doubt)]
    sizes = [bar.y for bar in sorted(right)]
    is_sorted = due.kind == "bar" and len(sizes) > 2 and sorted(sizes) in (sizes, sizes[::-1])
    if is_sorted and not _same_values(sorted(own), sorted(right), within):
        doubt = "bars in the order of their size", "bars in another order"
        return [Mismatch("Your bars are right, but not in the order of the solution's.", doubt)]
    return []


def _allowed_shift(series: Series) -> float:
    """Returns how far all bars may be shifted, as their alignment and their width are free."""
    places = sorted(set(map(_place, series.points))) if series.kind == "bar" else []
    return 0.501 * min((b - a for a, b in itertools.pairwise(places)), default=len(places))


def _in_order(points: list[Point], due: Series) -> list[Point]:
    """Sorts points so that they pair up with those of `due`. Lines and boxes keep their order."""
    if due.kind in ("line", "box"):
        return points
    if all(map(_category, due.points)):
        return sorted(points, key=lambda point: (_category(point), point.y))
    return sorted(points, key=lambda point: (float(f"{_place(point):.7g}"), point.y))


def _first_mismatch(
    gots: list[Point], dues: list[Point], series: Series, within: float | None
) -> Mismatch | None:
    kind = series.kind
    if len(gots) != len(dues):
        noun = "point" if kind == "line" else kind
        return Mismatch(f"Your chart has {counted(len(gots), noun)} where {len(dues):,} are due.")
    unit = "%" if kind == "slice" else ""
    of = f" of {_short_name(series.legend)}" if series.legend else ""
    shift = _place(gots[0]) - _place(dues[0]) if dues else 0
    shift = shift if abs(shift) <= _allowed_shift(series) else 0
    for got, due in zip(gots, dues, strict=True):
        at = f"for {_short_name(due.name)}" if due.name else f"at {due.x:g}"
        has_place = kind != "box" and (kind != "slice" or due.name)
        what = f"{kind}{of} {at}" if has_place else f"{kind}{of}"
        if kind != "box" and not _same_place(got, due, shift):
            return Mismatch(f"Your chart has no {what}.", None, got, due)
        if not _is_close(got.y, due.y, within):
            text = f"The {what} is {got.y:.7g}{unit}, but {due.y:.7g}{unit} was due."
            return Mismatch(text, None, got, due)
    return None


def _with_doubt(mismatch: Mismatch, got: Series, due: Series, within: float | None) -> Mismatch:
    """Adds a doubt to a difference that a right program may have."""
    if got.layout == "textual" != due.layout:
        return mismatch._replace(hint="Are your values still texts? What makes numbers of them?")
    near = _NEAR * max(abs(point.y) for point in due.points)
    own, right = _as_laid_out(got), _as_laid_out(due)
    if _same_values(own, right, within):
        names = [sorted(map(_category, side)) for side in (own, right)]
        if names[0] != names[1]:
            doubt = [", ".join(p.name or f"{p.x:g}" for p in side[:5]) for side in (right, own)]
            return mismatch._replace(doubt=(f"the names {doubt[0]}", f"the names {doubt[1]}"))
    if due.kind == "point" and {p[:2] for p in own} == {p[:2] for p in right}:
        counts = [f"{len(side)} points at these places" for side in (right, own)]
        return mismatch._replace(doubt=(counts[0], counts[1]))
    is_exact = all(point.y.is_integer() for point in right) or within is not None
    if not is_exact and not _first_mismatch(_in_order(own, due), _in_order(right, due), due, near):
        return mismatch._replace(
            doubt=("values that are not rounded", "values that are slightly off")
        )
    if due.kind == "line" and min(len(own), len(right)) >= _CURVE and _same_curve(own, right):
        counts = [f"a curve through {len(side)} points" for side in (right, own)]
        return mismatch._replace(doubt=(counts[0], counts[1]))
    return mismatch


def _as_laid_out(series: Series) -> list[Point]:
    return sorted(series.points) if series.kind == "bar" else list(series.points)


def _same_values(gots: list[Point], dues: list[Point], within: float | None) -> bool:
    pairs = zip(gots, dues, strict=False)
    return len(gots) == len(dues) and all(_is_close(got.y, due.y, within) for got, due in pairs)


def _same_curve(gots: list[Point], dues: list[Point]) -> bool:
    """Returns whether two lines through other points would look nearly the same."""
    width, height = (max(v) - min(v) or 1 for v in ([p.x for p in dues], [p.y for p in dues]))
    own, right = (
        Lines(itertools.pairwise(100 * complex(p.x / width, p.y / height) for p in side))
        for side in (gots, dues)
    )
    return len(gots) != len(dues) and lie_alike(own, right)


def _is_close(got: float, due: float, within: float | None) -> bool:
    return math.isclose(got, due, rel_tol=1e-6, abs_tol=within or 1e-12)


def _fold_case_and_spaces(text: str) -> str:
    return " ".join(text.casefold().split())


def _name_as_number(point: Point) -> float | None:
    text = point.name.strip().replace("\u2212", "-")
    return float(text) if re.fullmatch(r"-?[0-9]{1,30}(\.[0-9]*)?", text) else None


def _category(point: Point) -> str:
    """Returns the name of a point, or an empty text if it has none or that is only a number."""
    return _fold_case_and_spaces(point.name) if _name_as_number(point) is None else ""


def _place(point: Point) -> float:
    """Returns where a point stands on its axis. A name such as "2021" counts as that number."""
    return point.x if (number := _name_as_number(point)) is None else number


def _same_place(got: Point, due: Point, shift: float = 0) -> bool:
    if _category(got) or _category(due):
        return _category(got) == _category(due)
    return _is_close(_place(got) - shift, _place(due), 1e-9)


def _short_name(name: str) -> str:
    return shorten(one_line(name), 40)
