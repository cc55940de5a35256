"""Writes drafted checks as the Python of checks.py and hidden.py."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import Enum

from ruff.__main__ import find_ruff_bin

from ..cases.case import LIBRARIES, Case
from .draft import Draft

_WIDTH = 100
_WORD = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\S)+""")  # A text stays whole.


class Part(Enum):
    """Names the checks that one draft is written as, by the endings of their ids."""

    PUBLIC = ""
    HIDDEN = "_hidden"
    GUESSES = "_guessed"


_SHARES = {Part.HIDDEN: Decimal("0.3"), Part.GUESSES: Decimal("0.2")}


def checks_file(drafts: Sequence[Draft], hidden: bool) -> str:
    """Returns the text of checks.py or, if `hidden`, that of hidden.py."""
    parts = [Part.HIDDEN] if hidden else [Part.PUBLIC, Part.GUESSES]
    own = [(draft, part) for draft in drafts for part in parts if _cases_of(draft, part)]
    body = "\n\n".join(text for draft, part in own for text in _source_of_check(draft, part))
    cases = [case for draft, part in own for case in _cases_of(draft, part)]
    cases += [case for draft in drafts for case in draft.set_aside if case.is_story and not hidden]
    libraries = sorted({name for case in cases for name in case.libraries})
    imports = [f"import {LIBRARIES[name]} as {name}\n" for name in libraries]
    if any(line.startswith("with ") for case in cases for line in case.lines):
        imports.insert(0, "from contextlib import suppress\n" + ("\n" if libraries else ""))
    used = [name for name in ("new_turtle", "script") if any(name in c.names for c in cases)]
    used[:0] = ["expect_code"] if "expect_code(" in body else []
    imports.append(f"\nfrom grader import {', '.join(['agree', 'check', *used])}\n")
    return _format_code("".join(imports) + "\n" + body)


def _cases_of(draft: Draft, part: Part) -> list[Case]:
    return {Part.PUBLIC: draft.public, Part.HIDDEN: draft.hidden, Part.GUESSES: draft.guesses}[part]


def _points_of(draft: Draft, part: Part) -> Decimal:
    if part == Part.PUBLIC:
        return draft.points - sum(_points_of(draft, other) for other in _SHARES)
    return (draft.points * _SHARES[part] * bool(_cases_of(draft, part))).quantize(draft.points)


def _source_of_check(draft: Draft, part: Part) -> Iterator[str]:
    """Yields the Python of one check, after that of its stories."""
    id, points, cases = draft.id + part.value, _points_of(draft, part), _cases_of(draft, part)
    set_aside = draft.set_aside if part == Part.PUBLIC else {}
    written = {}
    for number, case in enumerate([*cases, *set_aside], 1):
        story = f"{re.sub(r'(?<=[a-z])(?=[A-Z])', '_', id).lower()}_story_{number}"
        if case.is_story:
            yield case.definition(story)
        written[case] = story if case.is_story else case.expression
    rows = [f"{written[case]},\n" for case in cases]
    rows += ["# Add these only if the handout settles them:\n"] if set_aside else []
    rows += [f"# {_in_double_quotes(written[case])},  # {why}\n" for case, why in set_aside.items()]
    file = f", file={json.dumps(draft.file)}" if draft.file else ""
    helper = ", helper=True" if draft.is_helper else ""
    helper += ", guess=True" if part == Part.GUESSES else ""
    function = f".{draft.function}" if draft.function else ""
    rule = f'    expect_code(student.{draft.found.name}, uses=["recursion"])\n'
    options = "".join(f", {name}={value!r}" for name, value in draft.options.items())
    goal = draft.goal if part == Part.PUBLIC else f"{draft.goal} This check has other cases."
    goal = re.sub(r'\\|"(?="|$)', r"\\\g<0>", goal)
    yield (
        f"@check(points={points}{file}{helper})\n"
        f"def {id}(student, solution):\n"
        f'    """{goal}"""\n'
        f"{rule if draft.must_recurse else ''}"
        f"    cases = [\n{''.join(rows)}]\n"
        f"    agree(student{function}, solution{function}, on=cases{options})\n"
    )


def _in_double_quotes(code: str) -> str:
    """Returns code with the quotes that Ruff would give it, since Ruff leaves comments alone."""
    return code if '"' in code else code.replace("'", '"')


def _format_code(code: str) -> str:
    """Lays the code out. A long case is wrapped like text, as Ruff would give each value a line."""
    command = [find_ruff_bin(), "format", "--isolated", "--no-cache", "--line-length", "320", "-"]
    done = subprocess.run(command, input=code.encode(), capture_output=True, check=True)
    return re.sub(r"(?m)^ {8}(script)?\(.{90,}$", _wrap_long_case, done.stdout.decode())


def _wrap_long_case(case: re.Match[str]) -> str:
    """Breaks the line of a long case between its words, and never inside a text."""
    lines = [" " * 7]
    for word in _WORD.findall(case[0]):
        if len(lines[-1]) + len(word) >= _WIDTH and lines[-1].strip():
            lines.append(" " * 11)
        lines[-1] += f" {word}"
    return "\n".join(lines)
