"""Asks about a file that has the due data in another layout, where a handout may leave that free.

It may for a file that the program reads back itself, unless a script fills that, since the handout
must then have said how to read it. And it may for a text with wording or rules around its data.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from ...results import Topic
from ...sandbox.inputs import Inputs
from ...sandbox.run import Transcript
from ...text import as_text
from ..answers.key import AnswerKey
from ..running.questions import question
from .fault import Fault

_MOST_SCRIPTS = 4  # that are run again, to see whether the solution reads its files back
_NO_TEXT = b"\xff\n"
_ITEM = re.compile(r"-?\d+(?:\.\d+)?|[^\W\d_]+")
_RULE = re.compile(r"([-=_.*#])\1\1")
_STRUCTURED = (".csv", ".tsv", ".json")


class FileLayouts:
    """Knows from the solution's runs which of its files may be laid out otherwise."""

    def __init__(self, key: AnswerKey, runs: Sequence[Transcript]) -> None:
        self._runs = runs
        self._own = _files_read_back(key, runs)

    def doubted(self, fault: Fault) -> Fault:
        """Returns the fault with a question, if it is only about the layout of such a file."""
        if not fault.files or fault.question:
            return fault
        (got, due), name = fault.files, fault.lost_on
        given = {item.casefold() for item in _items_given(self._runs[fault.run].inputs)}
        if name in self._own:
            may_be_right = _has_the_answers(got, due, given)
        else:
            may_be_right = _has_the_data(got, due, given, self._wording_in(name, due, given))
        if not may_be_right:
            return fault
        asked = question(Topic.LAYOUT, [name, _layout_of(got, due, given)], [(due, got)])
        return replace(fault, question=asked)

    def _wording_in(self, name: str, text: str, given: set[str]) -> set[str] | None:
        """Returns the words that all runs write by themselves, or None if it is mere data."""
        texts = [as_text(run.files[name]) or "" for run in self._runs if run.files.get(name)]
        always = set.intersection(*({*_ITEM.findall(one)} for one in texts)) if texts[1:] else set()
        words = {word for word in always if word.isalpha() and word.casefold() not in given}
        has_wording = (words or _RULE.search(text)) and not name.lower().endswith(_STRUCTURED)
        return words if has_wording else None


def _layout_of(got: str, due: str, given: set[str]) -> list[object]:
    """Returns a file's different lines without their data, and whether its inputs are in order.

    One answer then settles just the programs that lay the file out alike.
    """
    lines = sorted({_without_data(line, given) for line in got.split("\n")})
    return [lines, _inputs_in(got, given) == _inputs_in(due, given)]


def _without_data(line: str, given: set[str]) -> str:
    """Returns the line with # for each input and number, and with each rule cut to one sign."""

    def masked(item: re.Match[str]) -> str:
        return item[0] if item[0].isalpha() and item[0].casefold() not in given else "#"

    return re.sub(r"(\W|_)\1+", r"\1", _ITEM.sub(masked, line))


def _inputs_in(text: str, given: set[str]) -> list[str]:
    """Returns the inputs that a file repeats. A lone digit or letter may be there by chance."""
    return [item for item in _ITEM.findall(text) if item[1:] and item.casefold() in given]


def _has_the_answers(got: str, due: str, given: set[str]) -> bool:
    """Returns whether a file has the due inputs, and the due numbers if it is laid out alike."""
    own, right = ([_value_of(item) for item in _ITEM.findall(text)] for text in (got, due))
    if _without_data(got, given) == _without_data(due, given):
        return Counter(own) == Counter(right)
    return {_value_of(item) for item in _ITEM.findall(due) if item.casefold() in given} <= set(own)


def _value_of(item: str) -> Decimal | str:
    return Decimal(item) if item[-1].isdecimal() else item


def _has_the_data(got: str, due: str, given: set[str], wording: set[str] | None) -> bool:
    """Returns whether each line's data is on a line of its own, with no more lines like those."""
    if wording is None or _inputs_in(got, given) != _inputs_in(due, given):
        return False
    items = map(_ITEM.findall, due.split("\n"))
    rows = ([item for item in row if item not in wording] for row in items)
    lines, found = iter(got.split("\n")), []
    for row in filter(None, rows):
        found.append(next((ln for ln in lines if _is_part_of(row, _ITEM.findall(ln))), ""))
    layouts = {_without_data(line, given) for line in found}
    alike = [line for line in got.split("\n") if _without_data(line, given) in layouts]
    return all(found) and len(alike) == len(found)


def _is_part_of(row: Sequence[str], line: Sequence[str]) -> bool:
    rest = map(_value_of, line)
    return all(_value_of(item) in rest for item in row)


def _items_given(inputs: Inputs) -> Iterator[str]:
    """Yields the words and numbers of all that a run is given."""
    files = (as_text(data) or "" for _, data in inputs.files)
    called = map(str, inputs.call.args) if inputs.call else ()
    for text in (*inputs.answers, *inputs.args, inputs.stdin or "", *files, *called):
        yield from _ITEM.findall(text)


def _files_read_back(key: AnswerKey, runs: Sequence[Transcript]) -> set[str]:
    """Returns the files that the solution writes and reads back, and that no script fills.

    It reads them if it shows something else when it finds them written already, or unreadable.
    """
    filled = {name for run in runs for name, data in run.inputs.files if data.strip()}
    for run in sorted(runs, key=lambda run: -len(run.screen))[:_MOST_SCRIPTS]:
        written = {name: data for name, data in run.files.items() if data and name not in filled}
        for found in (written, dict.fromkeys(written, _NO_TEXT)) if written else ():
            files = tuple((dict(run.inputs.files) | found).items())
            if key.run(replace(run.inputs, files=files)).screen != run.screen:
                return set(written)
    return set()
