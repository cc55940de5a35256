"""Words those of Ruff's findings that a beginner can act on as comments for the student."""

import functools
import json
import os
import re
import subprocess
from typing import NamedTuple

from ruff.__main__ import find_ruff_bin

_SNAKE_CASE = "in small letters, with _ between its words"
_WORDS = {
    "F401": "{} is imported, but never used.",
    "F841": "{} is given a value that is never used.",
    "F811": "{} is defined a second time, so the first one is never used.",
    "A001": "{} is the name of one of Python's built-ins, which this hides. Choose another name.",
    "A002": "{} is the name of one of Python's built-ins, which this hides. Choose another name.",
    "E741": "{} is easily taken for a digit. Choose a name that says what it holds.",
    "N801": "Write the name of the class {} with a capital for each word, as in BankAccount.",
    "N802": f"Write the name of the function {{}} {_SNAKE_CASE}.",
    "N803": f"Write the name {{}} {_SNAKE_CASE}.",
    "N806": f"Write the name {{}} {_SNAKE_CASE}.",
    "N816": f"Write the name {{}} {_SNAKE_CASE}.",
    "B006": "This default value is made once, and then shared by every call.",
    "E711": "Compare with None by writing is None or is not None.",
    "E712": "There is no need to compare with True or False: the condition is enough.",
    "E722": "A bare except also hides your own mistakes. Name the exception that you expect.",
    "PLW0603": "Rather than making {} global, pass it in and return its new value.",
    "D103": "Give each function a docstring that says what it does.",
}
_MAX_CHARACTERS = 100_000
_MAX_FINDINGS = 30
_SECONDS = 5


class Suggestion(NamedTuple):
    """Represents a comment that the marker may add."""

    line: int
    text: str


@functools.lru_cache(maxsize=256)
def suggestions_for(source: str) -> tuple[Suggestion, ...]:
    """Lists each finding at its first line. Ruff runs none of the code, and reads no settings."""
    if len(source) > _MAX_CHARACTERS:
        return ()
    options = ["--isolated", "--no-cache", "--ignore-noqa", "--output-format", "json"]
    options += ["--select", ",".join(_WORDS), "--stdin-filename", "program.py", "-"]
    try:
        done = subprocess.run(
            [find_ruff_bin(), "check", *options],
            input=source.encode(errors="replace"),
            capture_output=True,
            timeout=_SECONDS,
            env={name: text for name, text in os.environ.items() if not name.startswith("RUFF_")},
        )
        findings = json.loads(done.stdout)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return ()  # marking can go on without them
    lines: dict[str, int] = {}
    for finding in findings:
        if words := _WORDS.get(finding["code"]):
            name = re.search(r"`([^`]+)`", finding["message"])
            lines.setdefault(words.format(name[1] if name else "This"), finding["location"]["row"])
    return tuple(sorted(Suggestion(line, text) for text, line in lines.items())[:_MAX_FINDINGS])
