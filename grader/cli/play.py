"""Runs `grade play`."""

import json
from pathlib import Path

from ..course.catalog import find_course
from ..intake.submission import read_file
from ..judging.running import crashes
from ..report.notes import sentence
from ..sandbox.box import Sandbox
from ..sandbox.inputs import Inputs
from ..sandbox.isolation import Isolation
from ..sandbox.program import Limits
from ..sandbox.scratch import without_scratch_paths
from ..text import as_text, printable, shorten
from .notices import tell, warn_if_portable


def play_file(file: Path, inputs: Inputs, seed: int, isolation: Isolation, as_json: bool) -> int:
    """Runs a file in the sandbox, and prints its screen, its files and how it ended."""
    submission = read_file(file)
    program, limits = submission.program, Limits()
    assert program
    with Sandbox(isolation, limits, find_course(None).private_paths()) as sandbox:
        warn_if_portable(sandbox.isolation)
        run = sandbox.run_once(program, inputs, str(seed))

    screen = without_scratch_paths(run.screen)
    if as_json:
        files = {name: as_text(data) for name, data in run.files.items()}
        about = {"ending": run.ending, "screen": screen, "dice_used": run.dice_used}
        print(json.dumps(about | ({"files": files} if files else {})))
    else:
        print(printable(screen).removesuffix("\n"), end="\n" if screen else "", flush=True)
        for name, data in run.files.items():
            text = as_text(data)
            tell(
                f"It wrote {name}." if text is None else f"It wrote {name}:\n{shorten(text, 2000)}"
            )
    for note in submission.notes:
        tell(sentence(note))
    failure = run.crash and crashes.crashed(run.crash, program)
    failure = crashes.stopped(run.stopped, program, limits) if run.stopped else failure
    if failure:
        tell(f"{failure.message}\nHint: {failure.hint}" if failure.hint else failure.message)
    elif run.waiting:
        tell("The program is waiting for another answer; give more with --answers.")
    return 0
