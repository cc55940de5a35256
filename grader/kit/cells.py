"""Checks a student's notebook when one of its test cells is run."""

import functools
import tempfile
from dataclasses import replace
from pathlib import Path

from ..errors import GraderError, InputError
from ..report.sections import main_of
from ..report.wording import notes_for
from ..results import Status, StudentResult
from ..sandbox.box import native_isolation
from .kit import Kit, in_words

_SAVE = "(This checks the notebook as you last saved it.)"


class NotPassedError(AssertionError):
    """Fails a test cell."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback, which would quote a hidden check."""
        return str(self).split("\n")


def expect(home: Path, unpacked: Path, name: str, sealed: str = "") -> float | None:
    """Raises unless the check passes on the saved notebook, which runs in a guest of its own.

    For partial credit it returns the points instead, which nbgrader takes as the cell's score.
    """
    try:
        kit = _open_kit(unpacked, sealed)
        saves = tuple(path.stat().st_mtime_ns for path in home.glob("*.ipynb"))
        result = _graded(home, unpacked, sealed, kit.checks.get(name, ""), saves)
    except (InputError, GraderError) as error:
        raise NotPassedError(str(error)) from None
    check = next((check for check in result.checks if check.id == name), None)
    if check is None:
        raise NotPassedError("\n".join([*notes_for(result), result.traceback]))
    if check.status == Status.PASSED:
        print(f"{name}: passed. {_SAVE}")
        return None
    notes = (f"Note: {note}" for note in notes_for(result))
    lines = [in_words(check, main_of(check, result)), *notes, _SAVE]
    if not (check.bonus or check.score):
        raise NotPassedError("\n".join([f"{name}: not passed.", *lines]))
    print("\n".join(lines if check.bonus else [f"{name}: passed in part.", *lines]))
    return None if check.bonus else float(check.score)


@functools.cache
def _open_kit(unpacked: Path, sealed: str) -> Kit:
    return Kit.unseal(sealed) if sealed else Kit.read(unpacked)


@functools.lru_cache(maxsize=2)
def _graded(home: Path, unpacked: Path, sealed: str, file: str, saves: object) -> StudentResult:
    """Grades the notebook. `saves` has the times of saving, so that a save renews the cache."""
    kit = _open_kit(unpacked, sealed)
    with tempfile.TemporaryDirectory() as folder:
        if sealed:
            kit = replace(kit, assignment=kit.assignment.moved(Path(folder)))
        return kit.grade(home, native_isolation(), [file] if file else [], ".ipynb")
