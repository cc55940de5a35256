"""Learns what to type at a prompt from what the solution does with the answer."""

import ast
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any

from . import hints
from .picks import Chance, Picks
from .shapes import Items, Record, Shape, number_like, text_like
from .slots import Choice, Count, Number, Text

Path = tuple[Any, ...]  # leads from an answer to a part of it: a separator and then a position
END_OF_INPUT = "\x04"
_MAKE_ONE = "\x00"  # picked where the answer is to be made from its parts
_EACH = "\x00"  # leads to any character of a text, in place of a separator
_STRIPS = ("strip", "lstrip", "rstrip", "replace", "removeprefix", "removesuffix")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


class Typed(str):
    """Holds a typed answer, or a part of one, and reports how it is converted or split."""

    answer: "Answer"
    path: Path

    def _derived(self, text: str, *steps: Any) -> "Typed":
        return self.answer.typed(text, (*self.path, *steps))

    def note(self, use: str) -> None:
        self.answer.note(self.path, use)

    def __int__(self) -> int:
        self.note("int")
        return int(str(self))

    def __float__(self) -> float:
        self.note("float")
        return float(str(self))

    def __iter__(self) -> Iterator[str]:
        return (self._derived(char, _EACH, 0) for char in str(self))

    def __getitem__(self, at: Any) -> str:
        return self._derived(str(self)[at], *(("", 1) if at == 1 else (_EACH, 0)))

    def split(self, sep: str | None = None, maxsplit: Any = -1) -> list[str]:
        self.answer.note_split(self.path, sep or " ", sys._getframe(1).f_lineno)
        parts = str(self).split(sep, maxsplit)
        return [self._derived(part, sep or " ", at) for at, part in enumerate(parts)]


def _keeping_track(name: str) -> Callable[..., Typed]:
    def method(self: Typed, *args: Any) -> Typed:
        self.answer.ignores_case |= name not in _STRIPS
        if name in _STRIPS and args[:1] in (("$",), ("%",)):
            self.note(args[0])
        return self._derived(getattr(str(self), name)(*args))

    return method


for _name in (*_STRIPS, "lower", "upper", "title", "capitalize", "casefold"):
    setattr(Typed, _name, _keeping_track(_name))


def unpacked_splits(tree: ast.AST) -> dict[int, list[str]]:
    """Returns the names of the parts, for each line such as `a, b = text.split()`."""
    return {
        node.lineno: list(map(ast.unparse, node.targets[0].elts))
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Tuple)
    }


class Answer(Text):
    """Gives the answers to one prompt, or one argument of the command line."""

    def __init__(self, prompt: str, screen: str, unpacked: dict[int, list[str]]) -> None:
        like = hints.text_for(prompt, is_split=False)
        super().__init__(like.styles, is_free=like.is_free)
        self.prompt, self.screen, self._unpacked = prompt, screen, unpacked
        self.samples: list[str] = []  # what the instructor's examples type here
        self.drawn: range | None = None  # the range of a secret that this may be a guess at
        self.version = 0  # grows with each thing that is learned
        self.can_end = True  # Ctrl-D can be pressed here
        self._splits: dict[Path, tuple[str, list[str]]] = {}  # the separator, and the parts' names
        self._uses: set[tuple[Path, str]] = set()

    def typed(self, text: str, path: Path = ()) -> Typed:
        typed = Typed(text)
        typed.answer, typed.path = self, path
        return typed

    def note(self, path: Path, use: str) -> None:
        # All parts from the fourth on count as one, so that a longer answer teaches nothing new.
        path = tuple(min(step, 3) if isinstance(step, int) else step for step in path)
        if (path, use) not in self._uses:
            self._uses.add((path, use))
            self.version += 1
            self.relearn()

    def note_split(self, path: Path, separator: str, line: int) -> None:
        self._splits.setdefault(path, (separator, self._unpacked.get(line, [])))
        self.note(path, "split")

    def is_used_to(self, use: str) -> bool:
        return ((), use) in self._uses

    def relearn(self) -> None:
        shape = self._shape(
            (), self.prompt, [one for one in self.samples if one not in self.options]
        )
        self.parts = None if isinstance(shape, Text) else shape
        if isinstance(shape, Text):
            self.styles, self.examples, self.is_free = shape.styles, shape.examples, shape.is_free

    def _shape(self, path: Path, label: str, samples: list[str]) -> Shape:
        """Returns the shape of an answer or of one part of it, by how the solution uses that."""
        uses = {use for at, use in self._uses if at == path}
        if uses & {"int", "float"} or (path and not samples and hints.is_quantity(label)):
            number = self._number(label, uses & {"int", "float"} == {"float"}, samples)
            form = "${:.2f}" if "$" in uses else "{}%" if "%" in uses else ""
            return Record([number], lambda only: form.format(*only)) if form else number
        separator, names = self._splits.get(path, ("", []))
        inside = {at[len(path) + 1] for at, _ in self._uses if at[:-1] == (*path, separator)}
        if separator and (names or inside or separator != " "):
            return self._joined(path, inside, samples)
        if samples:
            return text_like(samples)
        if ((*path, _EACH, 0), "int") in self._uses:
            return Text(["digits"], is_free=False)
        if ((*path, "", 1), "int") in self._uses:  # It names a square or a seat, such as c4.
            return Record([Choice("abcdefgh"), Choice("12345678")], "".join)
        return hints.text_for(label, bool(separator))

    def _number(self, label: str, has_decimals: bool, samples: list[str]) -> Number:
        texts = filter(_NUMBER.fullmatch, (one.strip("$%") for one in samples))
        numbers = [float(one) if "." in one else int(one) for one in texts]
        # Many right programs read a whole number where the handout names no decimals.
        if is_float := has_decimals and not any(type(one) is float for one in numbers):
            has_decimals = hints.needs_decimals(label)
        number = hints.number_for(label, has_decimals)
        number.could_have_decimals = is_float and not has_decimals
        if numbers and len(number.edges) < 2:
            number = number_like([one for one in numbers if one > 0] or numbers)
            number.vouched += number_like(numbers).vouched
            number.decimals = max(number.decimals, 2) if has_decimals else 0
        elif self.drawn and len(number.edges) < 2 and not has_decimals:
            ends = self.drawn[0], self.drawn[-1]
            number = Number(*ends, 0, *ends)
        number.screen = self.screen
        return number

    def _joined(self, path: Path, converted: set[int], samples: list[str]) -> Shape:
        """Returns the shape of a text that the solution splits. It converts these of its parts."""
        separator, names = self._splits[path]
        width = 2 if re.search(r"(?i)\b(mm|dd|hh)\b", self.prompt) else 0

        def join(parts: list[Any]) -> str:
            return separator.join(str(part).zfill(width) for part in parts)

        rows = [[part.strip() for part in one.split(separator)] for one in samples]
        if not names and (not converted or 0 in converted) and converted != {0, 2}:
            item = self._shape((*path, separator, 0), "", [part for row in rows for part in row])
            return Items(item, join, Count(2, 5))
        labels = names or ["" for _ in range(max(converted) + 1)]
        parts = [
            self._shape((*path, separator, min(at, 3)), label, [r[at] for r in rows if r[at:]])
            for at, label in enumerate(labels)
        ]
        return Record(parts, join)

    def make(self, picks: Picks) -> str:
        text = picks.take(self)
        if text == _MAKE_ONE:
            text = self.parts.make(picks) if self.parts else self.usual(picks.chance)
            picks.shown.setdefault(self, []).append(str(text))
        return str(text)

    def usual(self, chance: Chance) -> Any:
        return _MAKE_ONE if self.parts else super().usual(chance)

    def liberties(self) -> list[str]:
        own = ["word", "empty"] if self.parts else super().liberties()
        return [*own, "end of input"] if self.can_end else own

    def unusual(self, liberty: str, chance: Chance) -> Any:
        return END_OF_INPUT if liberty == "end of input" else super().unusual(liberty, chance)

    def allows(self, value: Any) -> bool:
        return value in self.options if self.parts else super().allows(value)

    def traits(self, value: Any) -> list[Any]:
        return [] if value == _MAKE_ONE else super().traits(value)
