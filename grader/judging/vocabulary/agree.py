"""`agree` compares a function or a whole program with the solution's, on many inputs."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from ...errors import AuthorError
from ..answers.key import AnswerKey
from ..objects.story import stories_agree
from ..running.session import Session
from .agree_functions import functions_agree
from .agree_programs import programs_agree, settings_of
from .agreements import noted
from .check import chance_in_use
from .handles import Function, ProgramHandle
from .partial_credit import count_stories


@noted
def agree(
    student: Function | ProgramHandle,
    solution: Function | ProgramHandle,
    *,
    on: Iterable[Any],
    within: float | None = None,
    describe: Callable[..., str] | None = None,
    noun: str = "cases",
    match: str = "facts",
    words: Iterable[str] | Mapping[str, Iterable[str]] | None = None,
    ignore: Iterable[str] = (),
    drawing: str = "shape",
) -> None:
    """Fails unless both do the same: functions on tuples, or programs on scripts and stories.

    `describe` takes the same arguments as the functions and names a case, as in "the dice 3 4 5".
    """
    if within is not None and within < 0:
        raise AuthorError("within= is a difference, and cannot be negative.")
    if isinstance(student, ProgramHandle) and isinstance(solution, ProgramHandle):
        given = list(on) if isinstance(on, Iterable) else []
        stories, scripts = list(filter(callable, given)), [c for c in given if not callable(c)]
        runner, key = student._runner, solution._runner
        if not isinstance(runner, Session) or not isinstance(key, AnswerKey):
            raise AuthorError("agree takes the student, and then the solution.")
        freed = tuple(ignore)
        if isinstance(ignore, str) or not all(isinstance(t, str) and t.strip() for t in freed):
            raise AuthorError('ignore= takes texts of the solution\'s lines, as in ["Steps"].')
        compare = partial(
            stories_agree, runner, key, within=within, ignore=freed, chance=chance_in_use.get()
        )
        if stories and runner.evidence.tally:
            count_stories(runner, stories, compare)
        elif stories:
            compare(stories)
        if scripts or not stories:
            programs_agree(runner, key, scripts, settings_of(match, words, within, freed, drawing))
        return
    if not isinstance(student, Function) or not isinstance(solution, Function):
        raise TypeError(
            "agree takes the student and the solution, or a function of each; a class needs stories"
        )
    functions_agree(student, solution, list(on), within, describe, noun)
