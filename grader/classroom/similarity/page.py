"""Draws similar.html, which shows the most alike pairs side by side."""

import bisect
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from ...report.pages.listing import listing
from ...report.pages.rendering import render
from ...text import shorten
from .comparison import Compared
from .given import Given
from .oddities import Kind
from .pairs import Pair
from .passages import WorkLine, passages
from .work import Work

_BINS = 25
_SIDE_BY_SIDE = 60  # showing more pairs in full would make the page slow to open
_LEAST_SIDE_BY_SIDE = 10  # for each file of a lab
_LISTED = 1000
_ODDITIES = 6


class Row(NamedTuple):
    """Holds a line of code. The first line of each shared part links to the other program's."""

    number: int
    code: Markup
    part: int  # the number of the shared part that holds the line, or 0
    is_first: bool


Side = dict[str, list[Row]]  # one program's rows, under the name of each file or cell


class ShownPair(NamedTuple):
    """Holds a pair with all that the page says about it."""

    number: int
    pair: Pair
    works: tuple[Work, Work]
    above: float  # the percentage of all pairs that it is more alike than
    evidence: list[str]
    sides: list[Side]


def similar_page(
    title: str, compared: Sequence[Compared], given: Given, notices: Sequence[str]
) -> str:
    works = {work.id: work for one in compared for work in one.works if not work.earlier_of}
    return render(
        "similar.html",
        title=title,
        students=sum(not work.is_outside for work in works.values()),
        outside=sum(work.is_outside for work in works.values()),
        today=date.today(),
        notices=notices,
        sections=[_section(one, at, len(compared), given) for at, one in enumerate(compared)],
    )


def _section(compared: Compared, position: int, sections: int, given: Given) -> dict[str, object]:
    """Returns what the page shows of one file. Pairs are numbered through all its sections."""
    works, found, before = compared.works, compared.comparison, position * _LISTED
    in_full = max(_LEAST_SIDE_BY_SIDE, _SIDE_BY_SIDE // sections)
    shown, scores = [], sorted(found.scores)
    pairs = sorted(found.pairs, key=lambda one: not one.is_flagged)
    for number, pair in enumerate(pairs[:_LISTED], 1):
        two = works[pair.one], works[pair.other]
        below = bisect.bisect_left(scores, pair.score) / len(scores)
        sides = _highlighted_sides(two, given, pair.by_tokens) if number <= in_full else []
        evidence = list(_evidence(pair, *two))
        shown.append(ShownPair(before + number, pair, two, min(below * 100, 99.9), evidence, sides))
    bins = Counter(min(int(score * _BINS), _BINS - 1) for score in found.scores)
    closest = {one.pair.one: one.number for one in reversed(shown) if one.pair.is_flagged}
    groups = [
        ([works[m] for m in group], min((closest[m] for m in group if m in closest), default=0))
        for group in found.groups
    ]
    most = max(bins.values(), default=1)
    return {
        "file": compared.file,
        "found": found,
        "flags": sum(pair.is_flagged for pair in pairs),
        # On an even scale, the few pairs that matter would be too low to see.
        "bars": [math.log1p(bins[at]) / math.log1p(most) for at in range(_BINS)],
        "flagged": [one for one in shown if one.pair.is_flagged],
        "others": [one for one in shown if not one.pair.is_flagged],
        "groups": groups,
    }


def _evidence(pair: Pair, work: Work, other: Work) -> Iterator[str]:
    """Yields a sentence for each odd detail that the two programs share."""
    if work.is_identical_to(other):
        yield "The code is identical, letter for letter."
    for oddity, holders in pair.oddities[:_ODDITIES]:
        who = "Only these two" if holders == 2 else f"These two and {holders - 2} more"
        if oddity.kind == Kind.FAILURE:
            yield f"{who} fail the check “{work.failures[oddity.text]}” in just this way."
        elif oddity.kind == Kind.SPELLING:
            yield f"{who} have the odd spelling “{oddity.text}”."
        else:
            yield f"{who} have the words “{shorten(oddity.text, 100)}”."


def _highlighted_sides(two: tuple[Work, Work], given: Given, by_tokens: bool) -> list[Side]:
    shared = passages(*two, given, by_tokens)
    return [_side(work, [passage[side] for passage in shared]) for side, work in enumerate(two)]


def _side(work: Work, parts: list[list[WorkLine]]) -> Side:
    """Returns one program's rows, each marked with the shared part that it belongs to."""
    part_of = {line: part for part, lines in enumerate(parts, 1) for line in lines}
    firsts = {lines[0]: part for part, lines in enumerate(parts, 1)}
    sections: Side = {}
    for index, (file, text) in enumerate(work.compared_files().items()):
        heading, top, cells = file, 1, dict(work.cells if index == 0 else ())
        for number, code in listing(text).lines.items():
            if number in cells:
                heading, top = f"{file}, cell {cells[number]}", number
            line = WorkLine(file, number)
            part = firsts.get(line) or part_of.get(line, 0)
            sections.setdefault(heading, []).append(
                Row(number - top + 1, code, part, line in firsts)
            )
    return sections
