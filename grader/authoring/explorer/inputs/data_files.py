"""Makes the data files that a solution reads: like a sample, or else by a guess from its code."""

import ast
import contextlib
import csv
import io
import json
import re
from typing import Any

from ..values.choices import Length
from ..values.from_examples import shape_like
from ..values.from_labels import number_for, text_for
from ..values.numbers import Number, is_number
from ..values.seeded_random import SeededRandom
from ..values.shapes import Items, Record, Shape
from ..values.sources import ValueChooser, ValueSource
from ..values.texts import Text

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_GROUPS_ROWS = r"\.(get|setdefault|groupby|count)\(|Counter|\] \+= |\bset\(|\] == "
_READS_HEADER = r"DictReader|read_csv|next\("


class DataFile(ValueSource):
    """Chooses whether one data file is there, and makes its text."""

    def __init__(self, name: str, sample: str | None, tree: ast.Module) -> None:
        super().__init__()
        self.is_guessed = sample is None
        self._shape = _table_guessed_from(tree) if sample is None else _file_like(sample, name)
        code = ast.unparse(tree)
        self.has_guessed_header = self.is_guessed and bool(re.search(_READS_HEADER, code))
        self._is_plain_text = not self._shape and name.endswith(".txt")
        if self._is_plain_text:
            self._shape = _text_guessed_from(code)

    def use_sample_if_unknown(self, sample: str, name: str) -> None:
        """Makes the file like this sample from now on, unless its columns are known or guessed."""
        if self._is_plain_text or not self._shape:
            self.is_guessed = self.has_guessed_header = self._is_plain_text = False
            self._shape = _file_like(sample, name)

    def make(self, chooser: ValueChooser) -> str | None:
        return str(self._shape.make(chooser)) if self._shape and chooser.take(self) else None

    def usual_value(self, rng: SeededRandom) -> bool:
        return True

    def unusual_kinds(self) -> list[str]:
        return ["absent"]

    def unusual_value(self, kind: str, rng: SeededRandom) -> bool:
        return False


def _file_like(sample: str, name: str) -> Shape:
    """Returns the shape of files with the sample's JSON structure, or its header and columns."""
    if name.endswith(".json"):
        with contextlib.suppress(ValueError):
            return Record([shape_like([json.loads(sample)])], lambda only: json.dumps(only[0]))
    separator, rows = _split_into_rows(sample)
    cells = [[json.loads(cell) if _NUMBER.fullmatch(cell) else cell for cell in r] for r in rows]
    has_numbers = [any(map(is_number, row)) for row in cells]
    has_header = rows[1:] and not has_numbers[0] and (any(has_numbers) or name.endswith(".csv"))
    header, cells = (rows[:1], cells[1:]) if has_header else ([], cells)
    columns = [_column_like(list(column)) for column in zip(*cells, strict=True)]
    return _table_shape(header, columns, separator, len({row[0] for row in cells}) == len(cells))


def _split_into_rows(sample: str) -> tuple[str, list[list[str]]]:
    """Returns the first separator that splits all lines alike, and the rows that it gives."""
    lines = [line for line in sample.splitlines() if line.strip()][:200]
    for separator in ",;\t: ":
        rows = list(csv.reader(lines, delimiter=separator))
        if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            return separator, rows
    return "", [[line] for line in lines or ["apple"]]


def _column_like(cells: list[Any]) -> Shape:
    """Returns a column's shape. It keeps to the sample's texts, which are known to be valid."""
    if not all(isinstance(cell, str) for cell in cells):
        return shape_like(cells)
    return Text(may_change_style=False, options=list(dict.fromkeys(cells))[:6], is_menu=True)


def _table_shape(
    header: list[list[str]], columns: list[Shape], separator: str, has_key: bool = False
) -> Shape:
    """Returns the shape of a file's text, which has the header and then up to five rows.

    With `has_key`, no two rows begin with the same cell.
    """

    def as_text(rows: list[Any]) -> str:
        if len(columns) == 1:
            return "".join(f"{row[0]}\n" for row in [*header, *rows])
        rows = list({row[0]: row for row in rows}.values()) if has_key else rows
        written = io.StringIO()
        csv.writer(written, delimiter=separator, lineterminator="\n").writerows([*header, *rows])
        return written.getvalue()

    return Items(Record(columns), as_text, Length(2, 5))


def _table_guessed_from(tree: ast.Module) -> Shape | None:
    """Guesses a table if the code names columns, or else lines of numbers if it reads such."""
    code = ast.unparse(tree)
    has_key = not re.search(_GROUPS_ROWS, code)
    read = re.findall(r"(?:(int|float)\()?\w+\['([^']+)'\]", code)
    if read and re.search("DictReader|read_csv", code):
        types = {name: "" for _, name in read} | {name: kind for kind, name in read if kind}
        names = sorted(types, key=lambda name: bool(types[name]))  # Numbers tend to come last.
        columns = [_column_named(name, types[name], has_key) for name in names]
        return _table_shape([names], columns, ",", has_key)
    split = re.search(r"(\w+(?:, \w+)+)\)? (?:(?:=|in) .*\.split\b(?:\('(.)')?|in .*reader)", code)
    if split:
        names = split[1].split(", ")
        types = {name: kind for kind, name in re.findall(r"(int|float)\((\w+)", code)}
        columns = [_column_named(name, types.get(name, ""), has_key) for name in names]
        separator = split[2] or ("," if "reader" in split[0] else " ")
        return _table_shape([names] if "next(" in code else [], columns, separator, has_key)
    number = re.search(r"\b(int|float)\((?!input)|map\((int|float)", code)
    if number and not re.search(r"split\('|reader|\[\d\]", code):
        return _table_shape([], [Number(decimals=2 if "float" in number[0] else 0)], "")
    return None


def _text_guessed_from(code: str) -> Shape | None:
    """Guesses a plain text: sentences if the code splits it, and else one word or a word a line."""
    if re.search(r"\.split\('(?!\\n| ')|reader|json|'a'\)", code):  # It has a form of its own.
        return None
    if ".read().strip()" in code and ".split" not in code:
        return Record([Text(may_change_style=False)], lambda only: f"{only[0]}\n")
    style = "sentence" if re.search(r"\.split\((' ')?\)", code) else "word"
    return _table_shape([], [Text([style], may_change_style=False)], "")


def _column_named(name: str, number_type: str, is_varied: bool) -> Shape:
    """Returns a guessed column: numbers, varied texts, or three texts that come again and again."""
    if number_type:
        return number_for(name, number_type == "float")
    rng, text = SeededRandom(), text_for(name)
    count = 6 if is_varied else 3
    # Columns with names of other lengths skip to other texts.
    return _column_like([text.usual_value(rng) for _ in range(count + len(name))][-count:])
