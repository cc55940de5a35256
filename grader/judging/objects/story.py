"""Runs a story on the solution and on the student's program, and finds the first difference."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ...errors import AuthorError
from ...sandbox import nested
from ...sandbox.wire import Ref
from ..answers.key import AnswerKey
from ..comparing.target import Settings
from ..running.cases import Cases
from ..running.failure import Failure
from ..running.session import Session
from ..running.values import fingerprint
from .compared_steps import ComparedSteps, StorySteps, callees_in
from .steps import RaisedError, Steps, without_handles

Story = Callable[[Any], Any]


@dataclass(frozen=True)
class _Program:
    """Looks up the program's classes and functions for the story to which it is passed."""

    _steps: Steps

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self._steps.find(name, self._steps.key.noun_for(name))


def stories_agree(
    session: Session,
    key: AnswerKey,
    stories: list[Story],
    settings: Settings,
    chance: random.Random,
) -> None:
    """Fails unless each story goes the same way on the student's program as on the solution.

    `chance` is the check's own source of random numbers. It is rewound for the student's turn, so
    that the story draws the same numbers both times.
    """
    failures: dict[int, Failure] = {}
    # For each story, this has the random state before it, the solution's steps, and their result.
    solved: list[tuple[Any, Steps, Any]] = []
    giving_values: set[str] = set()

    def compare(session: Session, number: int) -> None:
        state, solution, due = solved[number]
        chance.setstate(state)
        session.unload()
        student = ComparedSteps(session, solution, settings, giving_values)
        student.conclude(_run_story(stories[number], student), due)

    def agrees(session: Session, number: int) -> bool:
        try:
            compare(session, number)
        except Failure:
            return False
        return True

    def judge(session: Session, numbers: Sequence[int]) -> list[bool]:
        return [agrees(session, number) for number in numbers]

    for story in stories:
        state = chance.getstate()
        solution = StorySteps(key, key)
        due = _run_story(story, solution)
        if session.is_solution:
            session.evidence.warnings += _warnings(story, solution, due)
        solved.append((state, solution, due))
        for number, name in callees_in(solution).items():
            # A command may say False when it refuses, and None when it has done its work.
            if not isinstance(solution.taken[number][1].value, bool | None):
                giving_values.add(name)
    after = chance.getstate()
    for number in range(len(stories)):
        try:
            compare(session, number)
        except Failure as failure:
            if not failure.behaviour:  # After a missing name or a hang, more stories add nothing.
                failure.cases = Cases(number + 1, [number, *failures], judge)
                raise
            failures[number] = failure
    chance.setstate(after)
    session.evidence.prompt_lines = []
    if failures:
        wrong = sorted(failures, key=lambda number: failures[number].message.count(">>>"))
        shortest = failures[wrong[0]]
        shortest.cases = Cases(len(solved), wrong, judge)
        shortest.behaviour = fingerprint({n: one.behaviour for n, one in failures.items()})
        raise shortest


def _run_story(story: Story, steps: Steps) -> Any:
    """Runs a story on one program. Returns what it returns, or None if an exception ends it."""
    try:
        value = story(_Program(steps))
    except RaisedError:
        return None
    except TypeError as error:
        if "catching classes" in str(error):
            raise AuthorError(
                "a story catches with `except Exception:`. The class is compared all the same."
            ) from error
        raise
    steps.refresh(value)
    return without_handles(value)


def _warnings(story: Story, solution: Steps, due: Any) -> list[str]:
    """Returns what the author should know about a story, judging by its run on the solution."""
    name = getattr(story, "__name__", "a story")
    if not solution.taken:
        raise AuthorError(f"the story {name} does nothing with the program that it is given.")
    warnings = []
    if nested.found(due, Ref):
        warnings.append(f"{name} returns an object, which is not compared. Return what it holds.")
    step, last = solution.taken[-1]
    if last.crash and not last.crash.place.line and last.crash.kind != "StopIteration":
        source = solution.prompt.source(step)
        if step.action == "getattr" and last.crash.similar:
            raise AuthorError(f"{name} asks for {source}. Did you mean {last.crash.similar}?")
        warnings.append(f"{name} ends at {source}, with {last.crash.kind}. Is that meant?")
    return warnings
