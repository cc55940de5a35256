"""`grade play`."""

import json
from pathlib import Path

from ..course.catalog import find_course
from ..intake.submission import read_file
from ..running import crashes
from ..sandbox.box import Sandbox
from ..sandbox.isolation import Isolation
from ..sandbox.program import Limits
from ..text import printable
from ..vocabulary.script import inputs_from_options
from .notices import tell, warn_if_portable


def play_file(
    file: Path, dice: str, answers: str | None, seed: int, isolation: Isolation, as_json: bool
) -> int:
    inputs = inputs_from_options(dice, answers)
    submission = read_file(file)
    program, limits = submission.program, Limits()
    assert program
    with Sandbox(isolation, limits, find_course(None).private_paths()) as sandbox:
        warn_if_portable(sandbox.isolation, sandbox.why_not_strict)
        run = sandbox.run_once(program, inputs, str(seed))

    if as_json:
        print(json.dumps({"ending": run.ending, "screen": run.screen, "dice_used": run.dice_used}))
    elif run.screen:
        print(printable(run.screen).removesuffix("\n"), flush=True)
    for note in submission.notes:
        tell(note)
    failure = run.crash and crashes.crashed(run.crash, program)
    failure = crashes.stopped(run.stopped, program, limits) if run.stopped else failure
    if failure:
        tell(f"{failure.message}\nHint: {failure.hint}" if failure.hint else failure.message)
    elif run.waiting:
        tell("The program is waiting for another answer; give more with --answers.")
    return 0
