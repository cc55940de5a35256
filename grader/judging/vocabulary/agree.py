"""`agree` compares a function or a whole program with the solution's, on many inputs."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ...errors import AuthorError
from ...sandbox.inputs import Inputs
from ..answers.key import AnswerKey
from ..objects.story import stories_agree
from ..running.runner import Runner
from ..running.session import Session
from .agree_functions import functions_agree
from .agree_programs import programs_agree, settings_of
from .agreements import noted
from .check import chance_in_use
from .effects import EffectOptions
from .handles import Function, ProgramHandle
from .partial_credit import count_stories
from .script import script_calling

_EVERY_LINE = ("",)  # as `ignore`, since each line holds the empty text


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
    arguments: bool = True,
    guessed: Iterable[str] = (),
) -> None:
    """Fails unless two functions, or two programs, do the same on each tuple, script or story.

    `describe` takes the same arguments as the functions and names a case, as in "the dice 3 4 5".
    With `arguments=False`, a function is free to change what it is given, or to leave it.
    `guessed` names the scripts' CSV files whose columns may differ from those of the handout.
    """
    if within is not None and within < 0:
        raise AuthorError("within= is a difference, and cannot be negative.")
    freed = tuple(ignore)
    if isinstance(ignore, str) or not all(isinstance(t, str) and t.strip() for t in freed):
        raise AuthorError('ignore= takes texts of the solution\'s lines, as in ["Steps"].')
    settings = partial(settings_of, match, words, within, freed, drawing, guessed)
    if isinstance(student, ProgramHandle) and isinstance(solution, ProgramHandle):
        given = list(on) if isinstance(on, Iterable) else []
        stories, scripts = list(filter(callable, given)), [c for c in given if not callable(c)]
        runner, key = _student_and_key(student._runner, solution._runner)
        if any(isinstance(one, Inputs) and one.call for one in scripts):
            raise AuthorError("call= is for functions, as in agree(student.f, solution.f, ...).")
        compare = partial(
            stories_agree, runner, key, settings=settings(), chance=chance_in_use.get()
        )
        if stories and runner.evidence.tally:
            count_stories(runner, stories, compare)
        elif stories:
            compare(stories)
        if scripts or not stories:
            programs_agree(runner, key, scripts, settings())
        return
    if not isinstance(student, Function) or not isinstance(solution, Function):
        raise TypeError(
            "agree takes the student and the solution, or a function of each; a class needs stories"
        )

    def as_runs(cases: list[Any], with_screen: bool = True) -> None:
        if student.name != solution.name:
            raise AuthorError("on scripts or drawings, both functions must have the same name.")
        runs = [script_calling(student.name, case) for case in cases]
        own = replace(settings(), arguments=arguments, ignore=freed if with_screen else _EVERY_LINE)
        programs_agree(*_student_and_key(student.runner, solution.runner), runs, own)

    if Inputs in set(map(type, cases := list(on))):
        as_runs(cases)
    else:
        options = EffectOptions(as_runs, freed, arguments, match != "facts" or words is not None)
        functions_agree(student, solution, cases, within, describe, noun, options)


def _student_and_key(student: Runner, solution: Runner) -> tuple[Session, AnswerKey]:
    if not isinstance(student, Session) or not isinstance(solution, AnswerKey):
        raise AuthorError("agree takes the student, and then the solution.")
    return student, solution
