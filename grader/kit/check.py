"""Runs `python check.py`."""

import sys
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from ..errors import GraderError, InputError
from ..intake.lab_names import named_as
from ..report.feedback import feedback
from ..results import StudentResult, maximum_of
from ..text import listed, printable
from .kit import Kit

UNSURE = "provisional: these checks are not sure of your program"


def main(home: Path, unpacked: Path, arguments: Sequence[str]) -> int:
    """Checks the work in `home`, or just the files that are named, and returns the exit status."""
    try:
        kit = Kit.read(unpacked)
        only = _files_named(arguments, kit.assignment.files)
        result = kit.grade(home, only=only)
    except (InputError, GraderError) as error:
        _show(f"{error}\n")
        return 1
    _show(report(kit, result, only))
    return 0 if result.score_without_bonus == possible_in(result) else 1


def possible_in(result: StudentResult) -> Decimal:
    """Returns the most points that the checks in this result can give, without any bonus."""
    bonus = [check.id for check in result.checks if check.bonus]
    return maximum_of({check.id: check.max_score for check in result.checks}, bonus)


def report(kit: Kit, result: StudentResult, only: Sequence[str] = ()) -> str:
    """Returns all that check.py prints for a result."""
    others = f"This checked only {listed(only)}. For the whole lab, run check.py by itself."
    left = others if 0 < len(only) < len(kit.assignment.files) else kit.not_judged()
    text = feedback(result, kit.assignment.title, possible_in(result), left, UNSURE)
    if result.traceback and not result.checks:
        text += f"\nPlease show this to your instructor:\n{result.traceback}"
    return text


def _files_named(arguments: Sequence[str], lab: Sequence[str]) -> list[str]:
    files = []
    for argument in arguments if lab else ():
        if not (file := named_as(Path(argument).name, lab)):
            raise InputError(f"This lab has no file {argument}. Choose {listed(lab, 'or')}.")
        files.append(file)
    return list(dict.fromkeys(files))


def _show(text: str) -> None:
    """Prints the text, with ? for each letter that the terminal or editor cannot encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding), end="", flush=True)
