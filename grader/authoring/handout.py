"""Keeps the sample output in a handout equal to what the solution prints."""

import re
import shlex

from ..errors import InputError
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..vocabulary.script import inputs_from_options

_SAMPLE = re.compile(r"(<!-- sample\b(.*?)-->\s*```\w*\n).*?^```", re.DOTALL | re.MULTILINE)


def with_fresh_samples(handout: str, solution: Program, sandbox: Sandbox) -> str:
    """Rewrite each fenced block that follows a comment such as `<!-- sample --dice 6,4 -->`."""

    def fresh(match: re.Match[str]) -> str:
        screen = _screen(match[2].strip(), solution, sandbox)
        lines = (line.rstrip() for line in screen.splitlines())
        return match[1] + "".join(f"{line}\n" for line in lines) + "```"

    return _SAMPLE.sub(fresh, handout)


def _screen(script: str, solution: Program, sandbox: Sandbox) -> str:
    try:
        words = shlex.split(script)
        options = dict(zip(words[::2], words[1::2], strict=True))
        inputs = inputs_from_options(**{name[2:]: value for name, value in options.items()})
    except (ValueError, TypeError, InputError):
        raise InputError(
            f"The handout's sample takes --dice, --answers and --stdin, and not {script!r}."
        ) from None
    run = sandbox.run_once(solution, inputs, "0")
    if run.ending not in ("finished", "waiting"):
        raise InputError(f"For the handout's sample {script!r}, the solution ends as {run.ending}.")
    return run.screen
