"""Makes the data files that a solution reads: like a sample, or else by a guess from its code."""

import ast
import contextlib
import csv
import importlib
import io
import json
import re
from typing import Any

from ..running.scripted_io import Script
from ..usage.reader import usage_in
from ..usage.usage import ITEM, JSON, ROWS, Usage
from ..values.choices import Choice, Length
from ..values.from_examples import shape_like
from ..values.from_labels import number_for, text_for
from ..values.numbers import Number, is_number
from ..values.seeded_random import SeededRandom
from ..values.shapes import Items, Record, Shape
from ..values.sources import ValueChooser, ValueSource
from ..values.texts import Text
from .guessed_shapes import shape_for
from .text_shapes import columns_of, has_columns

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")
_TEXTS = {"empty": "", "absent": None}
_GROUPS_ROWS = r"\.(get|setdefault|groupby|count)\(|Counter|\] \+= |\bset\(|\] == "


class DataFile(ValueSource):
    """Chooses whether one data file is there, and makes its text."""

    def __init__(self, name: str, sample: str | None, tree: ast.Module) -> None:
        super().__init__()
        self.is_guessed, self._has_sample = sample is None, sample is not None
        self.is_read = self._keeps_answers = False
        files, code = usage_in(tree).files, ast.unparse(tree)
        usage = files.get(name) or files[""]
        row = usage.peek(ITEM).split[1]
        is_table = has_columns(usage.peek(ITEM)) and bool(row.fields or row.columns)
        self._is_known = sample is not None or is_table
        # Unless the code unpacks whole rows, the real file may have more columns or another order.
        is_whole = row.has("unpacked") and not _skips_header(usage)
        self.has_guessed_columns = self.is_guessed and is_table and not is_whole
        self._shape: Shape | None
        if sample is not None:
            self._shape = _file_like(sample, name)
        elif is_table:
            self._shape = _guessed_table(usage, not re.search(_GROUPS_ROWS, code))
        else:
            self._shape = _guessed_file(usage, name, code)

    @property
    def is_own(self) -> bool:
        """Returns whether the solution keeps answers in it for later, in a layout of its choice."""
        return self._keeps_answers and self.is_read and not self._has_sample

    def learn_from_written(self, text: str, name: str, run: Script) -> None:
        """Takes what the solution has written for a sample, unless a better one is known.

        It shows what an earlier run would have left there.
        """
        is_all_its_own = not run.files.get(name)
        self._keeps_answers |= any(answer[2:] and answer in text for answer in run.answers)
        if not self._is_known or (is_all_its_own and self.is_own and self.is_guessed):
            self.is_guessed, self._is_known = False, True
            self._shape = _file_like(text, name)

    def make(self, chooser: ValueChooser) -> str | bytes | None:
        state = chooser.take(self) if self._shape else "absent"
        return self._shape.make(chooser) if self._shape and state == "filled" else _TEXTS[state]

    def usual_value(self, rng: SeededRandom) -> str:
        return "empty" if self.is_own and rng.happens(0.6) else "filled"

    def unusual_kinds(self) -> list[str]:
        return ["absent"]

    def unusual_value(self, kind: str, rng: SeededRandom) -> str:
        return kind


def _skips_header(file: Usage) -> bool:
    return file.has("skips first") or file.peek(ROWS).has("skips first")


def file_name_for(path: Usage, tree: ast.Module) -> str:
    """Returns a name for a file that the code opens or creates, but does not name itself."""
    ending = re.search(r"(?:endswith\('\.|import (?=csv|json))(\w+)", ast.unparse(tree))
    return f"{'data' if path.has('opens') else 'result'}.{ending[1] if ending else 'txt'}"


def _file_like(sample: str, name: str) -> Shape:
    """Returns the shape of files with the sample's JSON structure, or its header and columns."""
    if name.endswith(".json"):
        with contextlib.suppress(ValueError):
            return Record([shape_like([json.loads(sample)])], lambda only: json.dumps(only[0]))
    separator, rows = _split_into_rows(sample)
    if not separator and not all(_NUMBER.fullmatch(line) for [line] in rows):
        lines = Choice(sample.splitlines()[:200] or ["apple"], has_traits=False)
        return Items(lines, lambda own: "".join(f"{line}\n" for line in own), Length(3, 12))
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


def _guessed_table(file: Usage, has_key: bool) -> Shape:
    """Returns a table with the columns that the code names, or that it takes by their position."""
    separator, row = file[ITEM].split
    # Numbers tend to come last.
    columns = sorted(row.fields.values(), key=lambda one: one.is_converted) or columns_of(row)
    names = [one.label.strip("_") or f"column{at}" for at, one in enumerate(columns, 1)]
    shapes = [_guessed_column(one, name, has_key) for one, name in zip(columns, names, strict=True)]
    header = [names] if row.fields or _skips_header(file) else []
    return _table_shape(header, shapes, separator, has_key)


def _guessed_column(usage: Usage, name: str, is_varied: bool) -> Shape:
    """Returns numbers, varied texts, or three texts that come again and again."""
    if usage.is_converted or usage.has("number"):
        return number_for(name, usage.has("float text"))
    rng, text = SeededRandom(), text_for(name)
    count = 6 if is_varied else 3
    # Columns with names of other lengths skip to other texts.
    return _column_like([text.usual_value(rng) for _ in range(count + len(name))][-count:])


def _picture(values: list[Any]) -> bytes:
    """Returns a small PNG file of this width and height. The third value varies its colours."""
    width, height, start = map(abs, values)
    pixels = bytes((start + 67 * at * at + 29 * at) % 251 for at in range(3 * width * height))
    image = importlib.import_module("PIL.Image").frombytes("RGB", (width, height), pixels)
    image.save(written := io.BytesIO(), "PNG")
    return written.getvalue()


def _guessed_file(file: Usage, name: str, code: str) -> Shape | None:
    """Guesses a file that is no table: JSON, numbers, sentences, one word, or a word a line."""
    separator, pieces = max(file.peek(ITEM).split, file.split, key=lambda pair: len(pair[0]))
    if name.endswith((".png", ".jpg", ".jpeg", ".bmp")) and "PIL" in code:
        return Record([Length(2, 4), Length(2, 4), Number(3, 200)], _picture)
    if JSON in file.parts:
        file[JSON].settle("")
        shape = shape_for(file[JSON], "", {})
        return Record([shape], lambda only: json.dumps(only[0])) if file[JSON].parts else None
    if numbers := [one for one in (file.peek(ITEM), pieces.peek(ITEM)) if one.is_converted]:
        number = Number(decimals=2 if numbers[0].has("float text") else 0)
        return _table_shape([], [number] * (3 if separator.strip() else 1), separator)
    if separator.strip() or not re.search(r"\.(txt|py|md|log)$", name) or "'a')" in code:
        return None  # It has a form of its own.
    if not separator and ".read().strip()" in code:
        return Record([Text(may_change_style=False)], lambda only: f"{only[0]}\n")
    if (item := pieces.peek(ITEM) if separator else file.peek(ITEM)).has("typed"):
        # An answer is sought among its items. One a line suits the most ways to read them.
        return _table_shape([], [text_for(" ".join(item.prompts))], "")
    style = "sentence" if separator else "word"
    return _table_shape([], [Text([style], may_change_style=False)], "")
