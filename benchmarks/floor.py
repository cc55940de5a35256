"""`floor.py CLASS WORKERS` forks for each student and runs their code, unconfined and unjudged.

No grader that makes these calls in a process for each student can be much quicker.
"""

import builtins
import gc
import itertools
import os
import sys
from datetime import date
from pathlib import Path
from typing import Any, NoReturn

from grader.judging.vocabulary.expect_fair import ROLLS
from grader.sandbox.inside.console import Console
from grader.sandbox.inside.draws import Draws

HANDS = itertools.combinations_with_replacement(range(1, 7), 5)
EVERY_HAND = [[dice.count(face) for face in range(7)] for dice in HANDS]


def exercise(file: Path) -> None:
    answers = iter(["y"] * 30)
    vars(builtins)["input"] = lambda prompt: next(answers, "n")
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(file.read_text(), names)
    for _ in range(ROLLS):
        names["roll_dice"]()
    for function in names["score_lower"]:
        for counts in EVERY_HAND:
            function(counts)


def fork_for_each(files: list[Path]) -> NoReturn:
    for file in files:
        if not (child := os.fork()):
            exercise(file)
            os._exit(0)
        if os.waitpid(child, 0)[1]:
            os._exit(1)
    os._exit(0)


def main() -> None:
    files, count = sorted(Path(sys.argv[1]).glob("*/yahtzee.py")), int(sys.argv[2])
    draws, console = Draws(date.today().isoformat()), Console(sys.exit)
    draws.patch_random()  # a guest's dice and muted screen are quicker than Python's own
    console.install()
    gc.freeze()
    with console.muted(), draws.unwatched():
        workers = [os.fork() or fork_for_each(files[n::count]) for n in range(count)]
    sys.exit(max(os.waitpid(worker, 0)[1] for worker in workers) > 0)


if __name__ == "__main__":
    main()
