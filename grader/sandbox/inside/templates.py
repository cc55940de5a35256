"""Describes each text that a program builds as fixed text, with holes where values go."""

import ast
import contextlib
import itertools
import re
import string
from collections.abc import Iterator

# A template has fixed texts and numbered holes: f"Total: {x}" gives ["Total: ", 0].
Template = list[str | int]

_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[-+ #0]*[\d*]*(?:\.[\d*]*)?[a-zA-Z%]")
_CONSTANT = -1  # This hole stands for an expression without variables, such as "-" * 20.


class Templates:
    """Makes templates whose holes all differ. `used` holds the literals that they account for."""

    def __init__(self, first_hole: int = 0) -> None:
        self.used: list[ast.expr] = []
        self._holes = itertools.count(first_hole)

    def of_call(self, call: ast.Call) -> list[Template]:
        """Returns one for each text that the call writes, in the order of writing.

        There are none where their number cannot be known, as with `print(*row)`.
        """
        if any(isinstance(argument, ast.Starred) for argument in call.args):
            return []
        if name_of(call) != "print":
            return [self.of_text(argument) for argument in call.args[:1]]
        given = {keyword.arg: self.of_text(keyword.value) for keyword in call.keywords}
        writes = []
        for argument in call.args:
            writes += [self.of_text(argument), given.get("sep", [" "])]
        return [*writes[:-1], given.get("end", ["\n"])]

    def of_text(self, node: ast.expr) -> Template:
        template: Template = []
        for item in self._texts_and_holes(node):
            if template and isinstance(item, str) and isinstance(template[-1], str):
                template[-1] += item
            elif item != "":
                template.append(item)
        return template

    def _texts_and_holes(self, node: ast.expr) -> Template:
        match node:
            case ast.Constant(str(text)):
                self.used.append(node)
                return [text]
            case ast.JoinedStr(values):
                return [item for value in values for item in self._texts_and_holes(value)]
            case ast.BinOp(left, ast.Add(), right) if _has_text(node):
                return self._texts_and_holes(left) + self._texts_and_holes(right)
            case ast.BinOp(ast.Constant(str(text)) as literal, ast.Mod()):
                self.used.append(literal)
                return list(self._percent_items(text))
            case ast.Call(ast.Attribute(ast.Constant(str(text)) as literal, "format")):
                with contextlib.suppress(ValueError):
                    items = list(self._format_items(text))
                    self.used.append(literal)
                    return items
        has_variable = any(isinstance(inner, ast.Name) for inner in ast.walk(node))
        return [_CONSTANT if _has_text(node) and not has_variable else next(self._holes)]

    def _percent_items(self, text: str) -> Iterator[str | int]:
        end = 0
        for field in _PERCENT_FIELD.finditer(text):
            yield text[end : field.start()]
            yield "%" if field[0] == "%%" else next(self._holes)
            end = field.end()
        yield text[end:]

    def _format_items(self, text: str) -> Iterator[str | int]:
        for fixed, field, _, _ in string.Formatter().parse(text):
            yield fixed
            if field is not None:
                yield next(self._holes)


def name_of(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _has_text(node: ast.expr) -> bool:
    """Says whether an expression is a string literal, or is built from one."""
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.BinOp(left, _, right):
            return _has_text(left) or _has_text(right)
        case ast.Call(ast.Attribute(value)) | ast.FormattedValue(value):
            return _has_text(value)
    return False


def fill(template: Template, text: str) -> list[tuple[str, int | None]] | None:
    """Cuts the text into its stretches, each with its hole, or with None if it is fixed.

    The result is None if the text does not fit the template.
    """
    stretches: list[tuple[str, int | None]] = []
    at = 0
    for number, item in enumerate(template):
        if isinstance(item, str):
            if not text.startswith(item, at):
                return None
            end = at + len(item)
        elif (end := _end_of_hole(text, at, template[number + 1 :])) < at:
            return None
        is_fixed = isinstance(item, str) or item == _CONSTANT
        stretches.append((text[at:end], None if is_fixed else int(item)))
        at = end
    return stretches if at == len(text) else None


def _end_of_hole(text: str, start: int, rest: Template) -> int:
    """Returns where a hole's text ends. Its padding is not mistaken for the next fixed text."""
    if not rest:
        return len(text)
    if isinstance(rest[0], str) and len(rest) == 1:
        return len(text) - len(rest[0])
    filled = len(text) - len(text[start:].lstrip(" "))
    if isinstance(rest[0], int):
        gap = re.compile(r"\s|$").search(text, filled)
        return gap.start() if gap else filled
    found = text.find(rest[0], filled)
    return found if found >= 0 else text.find(rest[0], start)
