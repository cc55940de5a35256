"""Compares screens for match="words" and match="exact", where all but the pauses counts."""

import itertools
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...sandbox.events import Event
from ...text import shorten
from ..dialogue.dialogue import Dialogue
from ..dialogue.ignoring import Rows, without_ignored
from .fault import Fault
from .playing import Played
from .screens.lines import Kind, read_lines
from .screens.moments import Moment
from .screens.numbers import Commas
from .screens.precision import Precision
from .target import Target

Unit = tuple[int, str, Decimal | str]  # its row, how to quote it, and a line, a letter or a number


def literal_faults(target: Target, runs: Sequence[Played], commas: Commas) -> Iterator[Fault]:
    """Yields the first difference from the solution's screen in each step."""
    dues = {
        m: _compared_rows(target.runs[m.run].dialogue, m.index, target.runs[m.run].at_a_pause)
        for m in target.moments
    }
    units = (unit for rows in dues.values() for unit in _letters_and_numbers(rows, target.commas))
    precision = target.precision.of(value for *_, value in units)
    for moment, due in dues.items():
        one = runs[moment.run]
        if moment.index > one.dialogue.taken:
            continue
        got = _compared_rows(one.dialogue, moment.index, one.run.waiting and moment.then is None)
        got, due = without_ignored(got, due, target.settings.ignore)
        mine, right = (list[Unit]((n, repr(t), t) for n, t in own.items()) for own in (got, due))
        if target.settings.match == "words":
            mine = _letters_and_numbers(got, commas)
            right = _letters_and_numbers(due, target.commas)
        yield from _first_difference(moment, mine, right, precision)


def _compared_rows(dialogue: Dialogue, step: int, closes: bool) -> Rows:
    """Returns a step's lines without its pauses, or a last question if the run `closes` so."""
    lines = dict(enumerate(line.rstrip() for line in dialogue.steps[step].split("\n")))
    pauses = [row for row in lines if dialogue.first_rows[step] + row in dialogue.pause_rows]
    if closes and step == dialogue.taken:
        pauses.append(max(lines))
    for row in pauses:
        if lines.pop(row, "") and lines.get(row - 1) == "":  # The prompt began with a line break.
            del lines[row - 1]
    while step == dialogue.taken and lines and not lines[next(reversed(lines))]:
        lines.popitem()
    return lines


def _first_difference(
    moment: Moment, gots: Sequence[Unit], dues: Sequence[Unit], precision: Precision
) -> Iterator[Fault]:
    """Yields a fault for the first line, letter or number that differs, if any does."""
    pairs = itertools.zip_longest(gots, dues, fillvalue=(None, "nothing more", "\n"))
    for (row, shown, got), (due_row, wanted, due) in pairs:
        if not precision.agree(got, due):
            text = f"Your program shows {shorten(shown, 80)}, but {shorten(wanted, 80)} was due."
            is_spacing = str(got).split() == str(due).split() != []
            hint = "Are the spaces just as in the sample?" if is_spacing else ""
            seen = [precision.seen(value) for *_, value in gots]
            lost_on = "" if due_row is None else wanted[1:-1]
            yield Fault(moment.run, moment.index, text, seen, row, due_row, hint, lost_on=lost_on)
            return


def _letters_and_numbers(rows: Rows, commas: Commas) -> list[Unit]:
    """Returns the rows as numbers and single letters, so that "Fizz Buzz" equals "FizzBuzz"."""
    units: list[Unit] = []
    for row, text in rows.items():
        lines = read_lines([Event("out", text)], commas, False)
        for token in (t for line in lines for t in line.tokens if t.kind is not Kind.BAR):
            parts = token.value.replace("'", "") if isinstance(token.value, str) else [token.value]
            units += [(row, f'"{token.text}"', part) for part in parts]
    return units
