"""Compares screens for match="words" and match="exact", where all but the pauses counts."""

import itertools
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...sandbox.events import Event
from ...text import shorten
from ..dialogue.dialogue import Dialogue
from ..dialogue.ignoring import Rows, without_ignored
from .ending import Played
from .fault import Fault
from .screens.lines import Kind, read_lines
from .screens.moments import Moment
from .screens.numbers import Commas
from .screens.precision import Precision
from .target import Target

Unit = tuple[int, str, Decimal | str]  # its row, the word that it is in, and a letter or a number


def literal_faults(target: Target, runs: Sequence[Played], commas: Commas) -> Iterator[Fault]:
    dues = {
        m: _rows(target.runs[m.run].dialogue, m.index, target.runs[m.run].at_a_pause)
        for m in target.moments
    }
    units = (unit for rows in dues.values() for unit in _units(rows, target.commas))
    precision = target.precision.of(value for *_, value in units)
    for moment, due in dues.items():
        one = runs[moment.run]
        if moment.index > one.dialogue.taken:
            continue
        got = _rows(one.dialogue, moment.index, one.run.waiting and moment.then is None)
        got, due = without_ignored(got, due, target.settings.ignore)
        if target.settings.match == "exact":
            fault = _line_fault(moment, got, due)
        else:
            fault = _word_fault(moment, _units(got, commas), _units(due, target.commas), precision)
        if fault:
            yield fault


def _rows(dialogue: Dialogue, step: int, closes: bool) -> Rows:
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


def _line_fault(moment: Moment, gots: Rows, dues: Rows) -> Fault | None:
    for mine, right in itertools.zip_longest(gots.items(), dues.items()):
        (row, got), (due_row, due) = mine or (None, None), right or (None, None)
        if got != due:
            spaces = got and due and got.split() == due.split()
            hint = "Are the spaces just as in the sample?" if spaces else ""
            text = _in_words(*(None if line is None else repr(line) for line in (got, due)))
            seen = list(gots.values())
            return Fault(
                moment.run, moment.index, text, seen, row, due_row, hint, lost_on=due or ""
            )
    return None


def _word_fault(
    moment: Moment, gots: list[Unit], dues: list[Unit], precision: Precision
) -> Fault | None:
    for mine, right in itertools.zip_longest(gots, dues):
        if not (mine and right and precision.agree(mine[2], right[2])):
            text = _in_words(*(unit and f'"{unit[1]}"' for unit in (mine, right)))
            seen = [precision.seen(value) for *_, value in gots]
            rows = [unit[0] if unit else None for unit in (mine, right)]
            return Fault(
                moment.run,
                moment.index,
                text,
                seen,
                rows[0],
                rows[1],
                lost_on=right[1] if right else "",
            )
    return None


def _units(rows: Rows, commas: Commas) -> list[Unit]:
    """Returns the rows as numbers and single letters, so that "Fizz Buzz" equals "FizzBuzz"."""
    units: list[Unit] = []
    for row, text in rows.items():
        lines = read_lines([Event("out", text)], commas, False)
        for token in (t for line in lines for t in line.tokens if t.kind is not Kind.BAR):
            parts = token.value.replace("'", "") if isinstance(token.value, str) else [token.value]
            units += [(row, token.text, part) for part in parts]
    return units


def _in_words(got: str | None, due: str | None) -> str:
    got, due = (shorten(text or "nothing more", 80) for text in (got, due))
    return f"Your program shows {got}, but {due} was due."
