"""Judges what a function prints, draws or writes when `agree` calls it on plain tuples."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...results import Topic
from ...sandbox.replies import Outcome
from ..comparing.target import NoFactError
from ..running.batch import Batch
from ..running.failure import Failure
from ..running.questions import question
from ..running.session import Session
from ..running.values import show
from .agree_programs import MAX_SCRIPTS


def judge_effects(
    session: Session, batch: Batch, dues: list[Outcome], as_runs: Callable[[list[Any]], None]
) -> set[int]:
    """Has `as_runs` judge the cases if the solution draws, writes a file, or only prints.

    Returns the numbers of the cases that need no further comparison. Runs start afresh, so a
    function that gives values is also compared on calls that follow one another.
    """
    ended = {number: due for number, due in enumerate(dues) if not due.crash}
    outcomes, numbers = set(ended.values()), list(ended)[:MAX_SCRIPTS]
    gives_nothing = all(due.value is None and due.changed is None for due in outcomes)
    only_prints = gives_nothing and any(due.screen.strip() for due in outcomes)
    draws = any(due.has_drawn for due in outcomes)
    writes = any(due.has_written for due in outcomes)
    asks = any(due.prompts for due in outcomes)  # A tuple has no answers for it.
    if not draws and (asks or not (writes or only_prints)):
        return set()
    if len(ended) > MAX_SCRIPTS and session.is_solution:
        session.evidence.warnings.append(
            f"What {batch.name} prints, draws or writes is compared in {MAX_SCRIPTS} cases only."
        )
    try:
        as_runs([batch.cases[number] for number in numbers])
    except NoFactError:
        if not only_prints:
            raise
        _compare_fixed_text(session, batch, dues)
        return set()
    return set(numbers) if draws or gives_nothing else set()


def _compare_fixed_text(session: Session, batch: Batch, dues: list[Outcome]) -> None:
    """Fails a function that prints nothing where text is due, and asks about any other text."""
    gots = session.call(batch)
    differing = [
        (number, got.screen, due.screen)
        for number, (got, due) in enumerate(zip(gots, dues, strict=True))
        if not (got.crash or due.crash) and got.screen.split() != due.screen.split()
    ]
    if not differing:
        return
    number, got, due = min(differing, key=lambda one: bool(one[1].strip()))
    printed = show(got.rstrip()) if got.strip() else "nothing"
    failure = Failure(f"{batch.show(number)} printed {printed}, but {show(due.rstrip())} was due.")
    if not got.strip():
        raise failure
    asked = question(Topic.PRINTS, [screen for _, screen, _ in differing], [(due, got)])
    session.evidence.add_doubt(replace(failure, doubtful=True, questions=(asked,)))
