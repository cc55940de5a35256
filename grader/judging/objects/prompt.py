"""Writes steps down as a session at the >>> prompt."""

import re
from collections import Counter
from typing import Any

from ...sandbox import nested
from ...sandbox.replies import Outcome
from ...sandbox.wire import Ref
from ...text import one_line, shorten
from ..running.step import Step
from ..running.values import show, show_call

_SIGNS = {
    **{"add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//"},
    **{"mod": "%", "pow": "**", "lshift": "<<", "rshift": ">>", "and": "&", "or": "|", "xor": "^"},
}
_FORMS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _SIGNS.items()},
    **{f"__i{name}__": f"{{0}} {sign}= {{1}}" for name, sign in _SIGNS.items()},
    **{"eq": "{0} == {1}", "ne": "{0} != {1}", "lt": "{0} < {1}", "le": "{0} <= {1}"},
    **{"gt": "{0} > {1}", "ge": "{0} >= {1}", "contains": "{1} in {0}"},
    **{"neg": "-{0}", "pos": "+{0}", "invert": "~{0}"},
    **{"getitem": "{0}[{1}]", "setitem": "{0}[{1}] = {2}", "delitem": "del {0}[{1}]"},
    **{"getattr": "{0}.{name}", "setattr": "{0}.{name} = {2}", "delattr": "del {0}.{name}"},
}
CALLABLE_KINDS = ("method", "function", "builtin_function_or_method", "method-wrapper", "type")
_MOST_LINES = 16
_SCREEN_LINES = 6


class _Name(str):
    """Holds a variable's name, which is shown without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


class Prompt:
    """Writes steps down as lines at the >>> prompt, with a variable for each object."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[str, str] = {}  # each object's variable, by its slot
        self._sources: dict[int, str] = {}  # each step's code, by its number
        self._used: Counter[str] = Counter()

    def name_of(self, ref: Ref) -> _Name:
        return _Name(self._names.get(ref.slot, repr(ref)))

    def shown(self, value: Any) -> str:
        return show(nested.replaced(value, Ref, self.name_of))

    def source(self, step: Step) -> str:
        """Returns the Python code that would take this step."""
        operands, named = nested.replaced((step.operands, step.named), Ref, self.name_of)
        first, *rest = operands
        if step.action == "name":
            return str(first)
        if step.action == "overwrite":
            return f"# what {self._sources[first]} gave is changed to {show(rest[0])}"
        if step.action == "recall":
            return f"# what an earlier {self._sources[first]} gave is now"
        if step.action == "call":
            return show_call(first, rest, named)
        if step.action == "format" and not rest[0]:
            return f"str({first})"
        if step.action not in _FORMS:
            return show_call(step.action, operands)
        return _FORMS[step.action].format(
            *map(_show_operand, operands), name=rest[0] if rest else ""
        )

    def write(self, step: Step, outcome: Outcome) -> None:
        """Adds the step's line, followed by what it printed and what it returned or raised."""
        source, value = self.source(step), outcome.value
        self._sources[step.number] = source
        new = [ref for ref in nested.found(value, Ref) if ref.slot not in self._names]
        in_place = step.action.startswith("__i")
        if isinstance(value, Ref) and (in_place or step.action in ("name", "getattr")):
            if in_place:
                self._names[value.slot] = source.split()[0]
                new, value = [], None
            elif step.action == "name" or value.kind in CALLABLE_KINDS:
                self._names[value.slot] = source  # A method is shown only when it is called.
                return
        if new:
            source, value = f"{self._variable_for(value, step)} = {source}", None
        self.lines.append(f">>> {source}")
        self.lines += outcome.screen.splitlines()[:_SCREEN_LINES]
        if crash := outcome.crash:
            self.lines.append(f"{crash.title}: {crash.message}".removesuffix(": "))
        elif value is not None:
            self.lines.append(self.shown(value))

    def _variable_for(self, value: Any, step: Step) -> str:
        """Makes up a variable's name for a step's result, and notes it for the objects in that."""
        kind = value.kind if isinstance(value, Ref) else "items"
        word = [*re.findall(r"[A-Z]?[a-z]+", kind)][-1:] or ["thing"]
        base = str(step.operands[1]) if step.action == "getattr" else word[0].lower()
        base = {"list": "items", "set": "items", "str": "text", "type": "item"}.get(base, base)
        self._used[base] += 1
        name = f"{base}{self._used[base]}" if self._used[base] > 1 else base
        parts = {name: value}
        if isinstance(value, list | tuple):
            parts = {f"{name}[{at}]": item for at, item in enumerate(value)}
        for own, part in parts.items():
            if isinstance(part, Ref):
                self._names.setdefault(part.slot, own)
        return name


def _show_operand(value: Any) -> str:
    if not isinstance(value, slice):
        return show(value)
    bounds = (
        "" if bound is None else show(bound) for bound in (value.start, value.stop, value.step)
    )
    return ":".join(bounds).removesuffix(":")


def _quoted(lines: list[str]) -> list[str]:
    """Indents a session's lines. A long session keeps only its start and its end."""
    if len(lines) > _MOST_LINES:
        lines = [*lines[:3], "...", *lines[4 - _MOST_LINES :]]
    return [f"    {shorten(one_line(line), 200)}" for line in lines]


def after_prompt(lines: list[str], message: str) -> str:
    """Puts the lines of a session at the >>> prompt, if there are any, before the message."""
    return "\n".join(["This is what was tried:", *_quoted(lines), message]) if lines else message
