"""Makes the data files that a solution reads: like a sample, or else by a guess from its code."""

import ast
import contextlib
import csv
import io
import json
import re
from typing import Any

from . import hints
from .picks import Chance, Picks, Slot
from .shapes import Items, Record, Shape, shape_of
from .slots import Count, Number, Text

_NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?")


class DataFile(Slot):
    """Picks whether the file is there, and makes its text."""

    def __init__(self, name: str, sample: str | None, tree: ast.Module) -> None:
        super().__init__()
        self.is_guessed = sample is None
        self._shape = _guessed(tree) if sample is None else _like(sample, name)

    def take_sample(self, sample: str, name: str) -> None:
        if not self._shape:
            self.is_guessed, self._shape = False, _like(sample, name)

    def make(self, picks: Picks) -> str | None:
        return str(self._shape.make(picks)) if self._shape and picks.take(self) else None

    def usual(self, chance: Chance) -> bool:
        return True

    def liberties(self) -> list[str]:
        return ["absent"]

    def unusual(self, liberty: str, chance: Chance) -> bool:
        return False


def _like(sample: str, name: str) -> Shape:
    if name.endswith(".json"):
        with contextlib.suppress(ValueError):
            return Record([shape_of([json.loads(sample)])], lambda only: json.dumps(only[0]))
    lines = [line for line in sample.splitlines() if line.strip()][:200]
    for separator in ",;\t: ":
        rows = list(csv.reader(lines, delimiter=separator))
        if len(set(map(len, rows))) == 1 and len(rows[0]) > 1:
            break
    else:
        separator, rows = "\0", [[line] for line in lines or ["apple"]]
    cells = [list(map(_value, row)) for row in rows]
    has_numbers = [any(not isinstance(cell, str) for cell in row) for row in cells]
    has_header = rows[1:] and not has_numbers[0] and (any(has_numbers) or name.endswith(".csv"))
    header, cells = (rows[:1], cells[1:]) if has_header else ([], cells)
    return _table(header, [_column(list(column)) for column in zip(*cells, strict=True)], separator)


def _value(cell: str) -> Any:
    return json.loads(cell) if _NUMBER.fullmatch(cell) else cell


def _column(cells: list[Any]) -> Shape:
    if not all(isinstance(cell, str) for cell in cells):
        return shape_of(cells)
    known = Text(is_free=False)  # The sample's own texts are the only ones known to be valid.
    known.options, known.is_menu = list(dict.fromkeys(cells))[:6], True
    return known


def _table(header: list[list[str]], columns: list[Shape], separator: str) -> Shape:
    def text(rows: list[Any]) -> str:
        if len(columns) == 1:
            return "".join(f"{row[0]}\n" for row in [*header, *rows])
        written = io.StringIO()
        csv.writer(written, delimiter=separator, lineterminator="\n").writerows([*header, *rows])
        return written.getvalue()

    return Items(Record(columns), text, Count(2, 5))


def _guessed(tree: ast.Module) -> Shape | None:
    """Guesses a table if the code names columns, or else lines of numbers if it reads such."""
    code = ast.unparse(tree)
    read = re.findall(r"(?:(int|float)\()?\w+\['([^']+)'\]", code)
    if read and re.search("DictReader|read_csv", code):
        kinds = {name: "" for _, name in read} | {name: kind for kind, name in read if kind}
        names = sorted(kinds, key=lambda name: bool(kinds[name]))  # Numbers tend to come last.
        return _table([names], [_cell(name, kinds[name]) for name in names], ",")
    split = re.search(r"(\w+(?:, \w+)+)\)? (?:(?:=|in) .*\.split\b(?:\('(.)')?|in .*reader)", code)
    if split:
        names = split[1].split(", ")
        converted = {name: kind for kind, name in re.findall(r"(int|float)\((\w+)", code)}
        separator = split[2] or ("," if "reader" in split[0] else " ")
        header = [names] if "next(" in code else []
        return _table(header, [_cell(name, converted.get(name, "")) for name in names], separator)
    kind = re.search(r"\b(int|float)\((?!input)|map\((int|float)", code)
    if kind and not re.search(r"split\('|reader|\[\d\]", code):
        return _table([], [Number(decimals=2 if "float" in kind[0] else 0)], "")
    return None


def _cell(name: str, kind: str) -> Shape:
    """Makes a column's cells. Its few texts come again and again, as those of a key do."""
    chance, text = Chance(), hints.text_for(name, False)
    chosen = [text.usual(chance) for _ in range(3 + len(name))][-3:]
    return hints.number_for(name, kind == "float") if kind else _column(chosen)
