"""Compares the files that the solution writes with the student's."""

import contextlib
import csv
import io
import itertools
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from ...results import Question, Topic
from ...text import as_text, listed
from ..running.questions import question
from ..running.values import same, show
from .fault import Fault
from .screens.precision import Precision

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,30})(\.[0-9]{1,30})?([eE][+-]?[0-9]{1,3})?")
_FULL_STOP = re.compile(r"(?m)\.$")

Files = Mapping[str, bytes | None]
Difference = tuple[str, Any, int | None, int | None]  # a text, what was seen, and the two rows


def file_faults(
    run: int, step: int, gots: Files, dues: Files, within: float | None
) -> Iterator[Fault]:
    """Yields a fault for each file of the solution's that is missing or differs."""
    for name, due in dues.items():
        got = gots.get(name)
        fault = Fault(run, step, "", ["file", name, name in gots], lost_on=name)
        if name not in gots:
            others = listed(sorted(gots.keys() - dues.keys()), most=3)
            hint = f"It writes {others}. Where should the name come from?" if others else ""
            yield replace(fault, text=f"Your program does not write {name}.", hint=hint)
        elif got is None:
            yield replace(fault, text=f"Your program writes far too much to {name}.")
        elif (mine := as_text(got)) is None or (right := as_text(due)) is None:
            if got != due:
                yield replace(fault, text=f"{name} does not hold the right bytes.")
        elif found := _text_difference(name, mine, right, within):
            text, seen, row, due_row = found
            fault = replace(fault, seen=seen, row=row, due_row=due_row, files=(mine, right))
            asked = _near_miss_question(name, mine, right)
            yield replace(fault, text=f"In {name}, {text}", question=asked)


def _near_miss_question(name: str, got: str, due: str) -> Question | None:
    """Asks if all that differs is one more blank line, or the full stops that end sentences."""
    gots, dues = _lines_of(got), _lines_of(due)
    if len(gots) == len(dues) + 1 and [*filter(None, gots)] == [*filter(None, dues)]:
        difference = "with a blank line"
    elif _FULL_STOP.sub("", "\n".join(gots)) == _FULL_STOP.sub("", "\n".join(dues)):
        difference = "but for a full stop"
    else:
        return None
    return question(Topic.PRODUCT, [name, difference], [(name, f"the same, {difference}")])


def _text_difference(name: str, got: str, due: str, within: float | None) -> Difference | None:
    """Compares two text files by value, by cell or by line, as the file's ending suggests."""
    if name.lower().endswith(".json"):
        with contextlib.suppress(ValueError):  # then the solution's is compared as text
            return _json_difference(got, json.loads(due), within)
    if name.lower().endswith((".csv", ".tsv")):
        delimiter = "\t" if name.lower().endswith(".tsv") else ","
        with contextlib.suppress(csv.Error):
            own_rows, due_rows = (_filled_rows(text, delimiter) for text in (got, due))
            return _csv_difference(own_rows, due_rows, within)
    gots, dues = _lines_of(got), _lines_of(due)
    for row, (mine, right) in enumerate(itertools.zip_longest(gots, dues)):
        if mine != right:
            return _describe_mismatch(f"line {row + 1}", mine, right), gots, row, row
    return None


def _lines_of(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n")


def _json_difference(text: str, due: Any, within: float | None) -> Difference | None:
    try:
        got = json.loads(text)
    except (ValueError, RecursionError):
        return "the text is not JSON.", "not JSON", None, None
    if same(got, due, within):
        return None
    return f"the value is {show(got, 80)}, but {show(due, 80)} was due.", got, None, None


def _filled_rows(text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    return [(reader.line_num - 1, cells) for cells in reader if "".join(cells).strip()]


def _csv_difference(
    gots: list[tuple[int, list[str]]], dues: list[tuple[int, list[str]]], within: float | None
) -> Difference | None:
    precision = Precision(within)
    for number, (mine, right) in enumerate(itertools.zip_longest(gots, dues)):
        (row, got), (due_row, due) = mine or (None, None), right or (None, None)
        if got and due and len(got) == len(due):
            cells = [[_cell_value(text, not number) for text in own] for own in (got, due)]
            if all(map(precision.agree, *cells)):
                continue
        texts = [",".join(own) if own else None for own in (got, due)]
        seen = [[precision.seen(_cell_value(text, True)) for text in cells] for _, cells in gots]
        return _describe_mismatch(f"row {number + 1}", *texts), seen, row, due_row
    return None


def _cell_value(text: str, is_header: bool) -> Decimal | str:
    if _PLAIN_NUMBER.fullmatch(text):
        return Decimal(text)
    return text.casefold() if is_header else text


def _describe_mismatch(place: str, *texts: str | None) -> str:
    got, due = ("nothing" if text is None else show(text, 80) for text in texts)
    return f"{place} is {got}, but {due} was due."
