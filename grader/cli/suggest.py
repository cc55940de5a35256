"""Prints what `grade suggest` finds."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

from ..authoring.suggest import Suggestions, suggest
from ..classroom.wording import some
from ..sandbox.isolation import Isolation
from ..text import printable
from .console import showing_progress


def print_suggestions(
    out: Path | None, course: Path | None, isolation: Isolation, as_json: bool
) -> None:
    with showing_progress() as progress:
        result = suggest(out, course, isolation, progress)
    if as_json:
        rows = [{"check": s.check, "case": s.case, "students": s.students} for s in result.found]
        print(json.dumps({"suggestions": rows}, indent=2))
    else:
        print(printable("\n".join(_describe_suggestions(result))))


def _describe_suggestions(result: Suggestions) -> Iterator[str]:
    for one in result.found:
        yield f"{one.finding}: {some(one.students)}."
        yield f"  For {one.students[0]}:\n{textwrap.indent(one.difference, '    ')}"
        yield f"  To count it, add this to the cases of {one.check}:\n    {one.case},\n"
    yield from result.summary
