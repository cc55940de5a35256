"""`grade play`."""

import json
from pathlib import Path

from ..course.catalog import find_course
from ..errors import InputError
from ..intake.submission import read_file
from ..running import crashes as explain
from ..sandbox.box import Sandbox
from ..sandbox.isolation import Isolation
from ..sandbox.program import Budget, Limits
from ..sandbox.run import Run
from ..text import printable
from .notices import hidden_paths, tell, warn_if_portable


def play_file(
    file: Path, dice: str, answers: str | None, seed: int, isolation: Isolation, as_json: bool
) -> int:
    faces = dice.replace(",", " ").split()
    if not set(faces) <= set("123456"):
        raise InputError(f"--dice takes faces from 1 to 6, as in 6,6,4, and not {dice!r}.")
    submission = read_file(file)
    program, limits = submission.program, Limits()
    assert program
    with Sandbox(isolation, limits, hidden_paths(find_course(None))) as sandbox:
        warn_if_portable(sandbox.isolation, sandbox.why_not_strict)
        run = Run(sandbox.start(program), Budget(limits.seconds))
        try:
            typed = [] if answers is None else answers.split(",")
            run.start(str(seed), list(map(int, faces)), typed, live=True)
        finally:
            run.guest.close()

    if as_json:
        print(json.dumps({"ending": run.ending, "screen": run.screen, "dice_used": run.dice_used}))
    elif run.screen:
        print(printable(run.screen).removesuffix("\n"), flush=True)
    for note in submission.notes:
        tell(note)
    failure = run.crash and explain.crashed(run.crash, program)
    failure = explain.stopped(run.stopped, program, limits) if run.stopped else failure
    if failure:
        tell(f"{failure.message}\nHint: {failure.hint}" if failure.hint else failure.message)
    elif run.waiting:
        tell("The program is waiting for another answer; give more with --answers.")
    return 0
