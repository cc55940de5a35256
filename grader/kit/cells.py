"""Checks a student's notebook when one of its test cells is run."""

import functools
import tempfile
from dataclasses import replace
from pathlib import Path

from ..errors import GraderError, InputError
from ..report.wording import notes_for
from ..results import Status, StudentResult
from ..sandbox.isolation import Isolation
from .kit import FOLDER, Kit, in_words

_SAVE = "(This checks the notebook as you last saved it.)"


class NotPassedError(AssertionError):
    """Fails a test cell."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback, which would quote a hidden check."""
        return str(self).split("\n")


def expect(home: Path, name: str, sealed: str = "") -> None:
    """Raises unless the check passes on the saved notebook, which runs in a guest of its own."""
    try:
        path = home / Path(_public(home).assignment.solution.main).with_suffix(".ipynb")
        result = _graded(path, path.exists() and path.stat().st_mtime_ns, sealed)
    except (InputError, GraderError) as error:
        raise NotPassedError(str(error)) from None
    check = next((check for check in result.checks if check.id == name), None)
    if check is None:
        raise NotPassedError("\n".join([*notes_for(result), result.traceback]))
    if check.status != Status.PASSED:
        notes = (f"Note: {note}" for note in notes_for(result))
        words = in_words(check, result.main)
        raise NotPassedError("\n".join([f"{name}: not passed.", words, *notes, _SAVE]))
    print(f"{name}: passed. {_SAVE}")


@functools.cache
def _public(home: Path) -> Kit:
    return Kit.read(home / FOLDER)


@functools.lru_cache(maxsize=2)
def _graded(path: Path, saved_at: int, sealed: str) -> StudentResult:
    """Grades the notebook once for each save: `saved_at` is only a part of the cache's key."""
    if not sealed:
        return _public(path.parent).grade(path, Isolation.AUTO)
    kit = Kit.unseal(sealed)
    with tempfile.TemporaryDirectory() as folder:
        kit = replace(kit, assignment=kit.assignment.moved(Path(folder)))
        return kit.grade(path, Isolation.AUTO)
