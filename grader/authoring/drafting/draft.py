"""Holds a check before it is written, and writes checks.py and hidden.py."""

import builtins
import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ruff.__main__ import find_ruff_bin

from ...judging.vocabulary.agreements import Agreement
from ..cases.bench import Bench
from ..cases.case import LIBRARIES, Case
from ..cases.exploring import Explored, Kind
from ..explorer.picks import Oddity

_WIDTH = 100
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\S)+""")  # A text stays whole.
_TOTAL = 100
_HIDDEN_SHARE = Decimal("0.3")
_TAKEN = {"agree", "check", "script", "suppress", "new_turtle", *LIBRARIES, *vars(builtins)}
ODDITIES = {
    Oddity.NEGATIVE: "a negative number",
    Oddity.ZERO: "zero",
    Oddity.EMPTY: "an empty input",
    Oddity.OTHER: "a choice that is not offered",
    Oddity.CAPITALS: "a choice in another case",
    Oddity.BELOW_ZERO: "a result below zero",
    Oddity.IDLE_LOOP: "an input too small for its loop",
}


@dataclass
class Draft:
    """Holds the check on one function, class or program, and its hidden twin."""

    file: str  # of a lab
    found: Explored
    goal: str
    public: list[Case]
    hidden: list[Case]
    options: dict[str, Any] = field(default_factory=dict)  # for `agree`
    set_aside: dict[Case, str] = field(default_factory=dict)  # each with the reason
    id: str = ""
    points: Decimal = Decimal()

    @property
    def function(self) -> str:
        """Returns the function that `agree` is given, or no name if it is given the program."""
        return "" if self.found.kind == Kind.STORIES else self.found.name

    def agreement(self, cases: Sequence[Case]) -> Agreement:
        values = [case.value(as_expression=False) for case in cases]
        return Agreement(self.function, values, self.options)

    def keep_hidden(self, cases: list[Case], bench: Bench) -> None:
        """Makes these the hidden cases, unless they are too few to tell anything by themselves."""
        self.hidden = cases if cases[1:] and not bench.objection(self.agreement(cases)) else []


def give_ids(drafts: Sequence[Draft]) -> None:
    names = [draft.found.name for draft in drafts]
    for draft, name in zip(drafts, names, strict=True):
        stem = re.sub(r"\W|^(?=\d)", "_", draft.file.removesuffix(".py"))
        if not name:
            name = stem if stem and stem not in names else f"{stem}_program".lstrip("_")
        elif names.count(name) > 1:
            name = f"{stem}_{name}"
        draft.id = f"check_{name}" if name in _TAKEN else name


def give_points(drafts: Sequence[Draft]) -> None:
    """Shares the points out evenly, in whole numbers unless there are too many checks."""
    unit = Decimal(1) if len(drafts) <= _TOTAL // 4 else Decimal("0.1")
    each, extra = divmod(int(_TOTAL / unit), len(drafts))
    for number, draft in enumerate(drafts):
        draft.points = unit * (each + 1 if number < extra else each)


def checks_file(drafts: Sequence[Draft], hidden: bool) -> str:
    own = [(d, d.hidden if hidden else d.public) for d in drafts if d.hidden or not hidden]
    body = "\n\n".join(part for draft, cases in own for part in _check(draft, cases, hidden))
    cases = [case for _, cases in own for case in cases]
    libraries = sorted({name for case in cases for name in case.libraries})
    imports = [f"import {LIBRARIES[name]} as {name}\n" for name in libraries]
    if any(line.startswith("with ") for case in cases for line in case.lines):
        imports.insert(0, "from contextlib import suppress\n" + ("\n" if libraries else ""))
    used = [name for name in ("new_turtle", "script") if any(name in c.names for c in cases)]
    imports.append(f"\nfrom grader import {', '.join(['agree', 'check', *used])}\n")
    return _formatted("".join(imports) + "\n" + body)


def _check(draft: Draft, cases: list[Case], hidden: bool) -> Iterator[str]:
    for_hidden = (draft.points * _HIDDEN_SHARE).quantize(draft.points) if draft.hidden else 0
    id, points = (
        (f"{draft.id}_hidden", for_hidden) if hidden else (draft.id, draft.points - for_hidden)
    )
    rows = []
    for number, case in enumerate(cases, 1):
        story = f"{re.sub(r'(?<=[a-z])(?=[A-Z])', '_', id).lower()}_story_{number}"
        if case.is_story:
            yield case.definition(story)
        rows.append(f"{story if case.is_story else case.expression},\n")
    if draft.set_aside and not hidden:
        rows.append("# Add these only if the handout settles them:\n")
        rows += [f"# {case.expression},  # {why}\n" for case, why in draft.set_aside.items()]
    file = f", file={json.dumps(draft.file)}" if draft.file else ""
    function = f".{draft.function}" if draft.function else ""
    options = "".join(f", {name}={value!r}" for name, value in draft.options.items())
    goal = f"{draft.goal} This check has other cases." if hidden else draft.goal
    goal = re.sub(r'\\|"(?="|$)', r"\\\g<0>", goal)
    yield (
        f"@check(points={points}{file})\n"
        f"def {id}(student, solution):\n"
        f'    """{goal}"""\n'
        f"    cases = [\n{''.join(rows)}]\n"
        f"    agree(student{function}, solution{function}, on=cases{options})\n"
    )


def _formatted(code: str) -> str:
    """Lays the code out. A long case is wrapped like text, as Ruff would give each value a line."""
    command = [find_ruff_bin(), "format", "--isolated", "--no-cache", "--line-length", "320", "-"]
    done = subprocess.run(command, input=code.encode(), capture_output=True, check=True)
    return re.sub(r"(?m)^ {8}(script)?\(.{90,}$", _wrapped, done.stdout.decode())


def _wrapped(case: re.Match[str]) -> str:
    lines = [" " * 7]
    for word in _WORD.findall(case[0]):
        if len(lines[-1]) + len(word) >= _WIDTH and lines[-1].strip():
            lines.append(" " * 11)
        lines[-1] += f" {word}"
    return "\n".join(lines)
