"""Keeps the sample output in a handout equal to what the solution prints."""

import re
import shlex
from pathlib import Path
from typing import Any

from ..course.assignment import Assignment
from ..errors import InputError
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..sandbox.scratch import without_scratch_paths
from .script_options import inputs_from_options

_SAMPLE = re.compile(r"(<!-- sample\b(.*?)-->\s*```\w*\n).*?^```", re.DOTALL | re.MULTILINE)


def with_fresh_samples(handout: str, folder: Path, assignment: Assignment, sandbox: Sandbox) -> str:
    """Rewrites each fenced block that follows a comment such as `<!-- sample --dice 6,4 -->`.

    In a lab, the comment's first word may name the file to run.
    """

    def fresh(match: re.Match[str]) -> str:
        file, _, rest = (script := match[2].strip()).partition(" ")
        file, script = (file, rest) if file in assignment.files else ("", script)
        screen = _screen_of_sample(script, folder, assignment.solution_of(file), sandbox)
        lines = (line.rstrip() for line in screen.splitlines())
        return match[1] + "".join(f"{line}\n" for line in lines) + "```"

    return _SAMPLE.sub(fresh, handout)


def _parse_sample_options(script: str) -> dict[str, Any]:
    """Reads the options in a sample's comment, such as `--dice 6,4`, into a dictionary."""
    options: dict[str, Any] = {}
    words = iter(shlex.split(script))
    for word in words:
        if word == "--eof":
            options["eof"] = True
        elif word in ("--arg", "--file", "--draw"):
            options.setdefault(word[2:], []).append(next(words))
        elif word in ("--dice", "--answers", "--stdin"):
            options[word[2:]] = next(words)
        else:
            raise ValueError(word)
    return options


def _screen_of_sample(script: str, folder: Path, solution: Program, sandbox: Sandbox) -> str:
    """Runs the solution with a sample's options, and returns what is on its screen."""
    try:
        inputs = inputs_from_options(folder, **_parse_sample_options(script))
    except (ValueError, StopIteration):
        raise InputError(
            "The handout's sample takes --dice, --answers, --stdin, --arg, --file, --draw and "
            f"--eof, and not {script!r}."
        ) from None
    except InputError as error:
        raise InputError(f"In the handout's sample: {error}") from None
    run = sandbox.run_once(solution, inputs, "0")
    if run.ending not in ("finished", "waiting"):
        raise InputError(f"For the handout's sample {script!r}, the solution ends as {run.ending}.")
    return without_scratch_paths(run.screen)
