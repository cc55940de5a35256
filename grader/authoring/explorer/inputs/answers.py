"""Learns what to type at a prompt from how the solution converts and splits the answer."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from ..running.scripted_io import END_OF_INPUT
from ..values.choices import Choice, Length
from ..values.from_examples import number_like, text_like
from ..values.from_labels import names_a_quantity, needs_decimals, number_for, text_for
from ..values.menus import choices_in_prompt
from ..values.numbers import Number
from ..values.seeded_random import SeededRandom
from ..values.shapes import Items, Record, Shape
from ..values.sources import EdgeCase, ValueChooser
from ..values.texts import Text

PartPath = tuple[Any, ...]  # It leads from an answer to a part: a separator, and then a position.
_MADE_FROM_PARTS = "\x00"  # An answer has this value until its parts have been chosen.
_ANY_CHARACTER = "\x00"  # In a path, it stands in place of a separator.
_STRIPPING = ("strip", "lstrip", "rstrip", "replace", "removeprefix", "removesuffix")
_RECASING = ("lower", "upper", "title", "capitalize", "casefold")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class WatchedText(str):
    """Holds a typed answer, or a part of one, and reports to its `Answer` how it is used."""

    answer: "Answer"
    path: PartPath

    def _watched_part(self, text: str, *steps: Any) -> "WatchedText":
        return self.answer.watched(text, (*self.path, *steps))

    def note_use(self, use: str) -> None:
        self.answer.note_use(self.path, use)

    def __int__(self) -> int:
        self.note_use("int")
        return int(str(self))

    def __float__(self) -> float:
        self.note_use("float")
        return float(str(self))

    def __iter__(self) -> Iterator[str]:
        return (self._watched_part(char, _ANY_CHARACTER, 0) for char in str(self))

    def __getitem__(self, at: Any) -> str:
        return self._watched_part(str(self)[at], *(("", 1) if at == 1 else (_ANY_CHARACTER, 0)))

    def split(self, sep: str | None = None, maxsplit: Any = -1) -> list[str]:
        self.answer.note_split(self.path, sep or " ", sys._getframe(1).f_lineno)
        parts = str(self).split(sep, maxsplit)
        return [self._watched_part(part, sep or " ", at) for at, part in enumerate(parts)]


def _watched_method(name: str) -> Callable[..., WatchedText]:
    """Returns a version of a method of `str`, such as `strip`, whose result is still watched."""

    def method(self: WatchedText, *args: Any) -> WatchedText:
        self.answer.ignores_case |= name in _RECASING
        if name in _STRIPPING and args[:1] in (("$",), ("%",)):
            self.note_use(args[0])
        return self._watched_part(getattr(str(self), name)(*args))

    return method


for _name in (*_STRIPPING, *_RECASING):
    setattr(WatchedText, _name, _watched_method(_name))


def unpacked_names(tree: ast.AST) -> dict[int, list[str]]:
    """Returns the names on the left of each line such as `a, b = text.split()`, by its number."""
    return {
        node.lineno: list(map(ast.unparse, node.targets[0].elts))
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple)
    }


class Answer(Text):
    """Gives the answers to one prompt, or the values of one argument of the command line."""

    def __init__(self, prompt: str, screen: str, unpacked: dict[int, list[str]]) -> None:
        like = text_for(prompt)
        super().__init__(like.styles, may_change_style=like.may_change_style)
        self.prompt, self.screen, self._unpacked = prompt, screen, unpacked
        self.samples: list[str] = []  # what the instructor's examples type here
        self.secret_range: range | None = None  # The answer may be a guess at a draw from this.
        self.secret_word = ""  # The answer may be a guess at a letter of this, in the current run.
        self.is_typed = True  # It is no argument of the command line.
        self.uses: set[tuple[PartPath, str]] = set()  # such as "int", for each part
        self._splits: dict[PartPath, tuple[str, list[str]]] = {}  # a separator, and parts' names

    def watched(self, text: str, path: PartPath = ()) -> WatchedText:
        watched = WatchedText(text)
        watched.answer, watched.path = self, path
        return watched

    def note_use(self, path: PartPath, use: str) -> None:
        # All parts from the fourth on count as one, so that a longer answer teaches nothing new.
        path = tuple(min(step, 3) if isinstance(step, int) else step for step in path)
        if (path, use) not in self.uses:
            self.uses.add((path, use))
            self.update_shape()

    def note_split(self, path: PartPath, separator: str, line: int) -> None:
        self._splits.setdefault(path, (separator, self._unpacked.get(line, [])))
        self.note_use(path, "split")

    def is_used_to(self, use: str) -> bool:
        return ((), use) in self.uses

    def update_shape(self) -> None:
        """Works out how answers are made, from the samples and all uses that have been seen."""
        samples = [one for one in self.samples if one not in self.options]
        shape = self._shape_of_part((), self.prompt, samples)
        self.parts = None if isinstance(shape, Text) else shape
        if isinstance(shape, Text):
            self.styles, self.examples = shape.styles, shape.examples
            self.may_change_style = shape.may_change_style
        # The solution may test only a choice's first letter, so that no comparison shows the menu.
        if offered := choices_in_prompt(self.prompt):
            is_plain = isinstance(shape, Text) and not self.uses  # and so not "Speed (km/h)"
            self.options, self.is_menu = offered if is_plain else [], is_plain

    def _shape_of_part(self, path: PartPath, label: str, samples: list[str]) -> Shape:
        """Returns the shape of the answer or of one part of it, by how the solution uses that."""
        uses = {use for at, use in self.uses if at == path}
        if uses & {"int", "float"} or (path and not samples and names_a_quantity(label)):
            number = self._number_source(label, uses & {"int", "float"} == {"float"}, samples)
            form = "${:.2f}" if "$" in uses else "{}%" if "%" in uses else ""
            return Record([number], lambda only: form.format(*only)) if form else number
        separator, names = self._splits.get(path, ("", []))
        converted = {at[len(path) + 1] for at, _ in self.uses if at[:-1] == (*path, separator)}
        if separator == "@" and not samples:
            return text_for("email")
        if separator and (names or converted or separator != " "):
            return self._shape_of_split_text(path, converted, samples)
        if samples:
            return text_like(samples)
        if ((*path, _ANY_CHARACTER, 0), "int") in self.uses:
            return Text(["digits"], may_change_style=False)
        if ((*path, "", 1), "int") in self.uses:  # It names a square or a seat, such as c4.
            return Record([Choice("abcdefgh"), Choice("12345678")], "".join)
        return text_for(label, bool(separator))

    def _number_source(self, label: str, is_float: bool, samples: list[str]) -> Number:
        """Returns numbers in the label's range, or else like the samples or like a drawn secret."""
        texts = filter(_NUMBER.fullmatch, (one.strip("$%") for one in samples))
        shown = [float(one) if "." in one else int(one) for one in texts]
        # Many right programs read a whole number where the handout names no decimals.
        has_decimals = is_float and (float in map(type, shown) or needs_decimals(label))
        number = number_for(label, has_decimals)
        number.could_have_decimals = is_float and not has_decimals
        has_range = len(number.edges) > 1
        if shown and not has_range:
            number = number_like([one for one in shown if one > 0] or shown)
            number.valid_edge_cases += number_like(shown).valid_edge_cases
            number.decimals = max(number.decimals, 2) if has_decimals else 0
        elif self.secret_range and not has_range and not has_decimals:
            ends = self.secret_range[0], self.secret_range[-1]
            number = Number(*ends, 0, *ends)
        number.screen = self.screen
        return number

    def _shape_of_split_text(
        self, path: PartPath, converted: set[int], samples: list[str]
    ) -> Shape:
        """Returns the shape of a text that is split. `converted` has the positions in use."""
        separator, names = self._splits[path]
        width = 2 if re.search(r"(?i)\b(mm|dd|hh)\b", self.prompt) else 0

        def join(parts: list[Any]) -> str:
            return separator.join(str(part).zfill(width) for part in parts)

        rows = [[part.strip() for part in one.split(separator)] for one in samples]
        has_like_parts = not names and (not converted or 0 in converted) and converted != {0, 2}
        if has_like_parts:
            cells = [cell for row in rows for cell in row]
            return Items(self._shape_of_part((*path, separator, 0), "", cells), join, Length(2, 5))
        parts = []
        for at, label in enumerate(names or [""] * (max(converted) + 1)):
            column = [row[at] for row in rows if at < len(row)]
            parts.append(self._shape_of_part((*path, separator, min(at, 3)), label, column))
        return Record(parts, join)

    def make(self, chooser: ValueChooser) -> str:
        text = chooser.take(self)
        if text == _MADE_FROM_PARTS:
            text = self.parts.make(chooser) if self.parts else self.usual_value(chooser.rng)
            chooser.typed.setdefault(self, []).append(str(text))
        return str(text)

    def usual_value(self, rng: SeededRandom) -> Any:
        if self.styles == ["letter"] and self.secret_word and rng.happens(0.7):
            return rng.one_of(self.secret_word)
        return _MADE_FROM_PARTS if self.parts else super().usual_value(rng)

    def unusual_kinds(self) -> list[str]:
        kinds = ["word", EdgeCase.EMPTY] if self.parts else super().unusual_kinds()
        return [*kinds, "end of input"] if self.is_typed else kinds

    def unusual_value(self, kind: str, rng: SeededRandom) -> Any:
        return END_OF_INPUT if kind == "end of input" else super().unusual_value(kind, rng)

    def could_give(self, value: Any) -> bool:
        return value in self.options if self.parts else super().could_give(value)

    def traits_of(self, value: Any) -> list[Any]:
        return [] if value == _MADE_FROM_PARTS else super().traits_of(value)
