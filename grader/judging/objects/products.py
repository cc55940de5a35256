"""Compares the turtle drawing and the charts that a story leaves with the solution's."""

from dataclasses import replace

from ...errors import AuthorError
from ...sandbox.made import Made
from ..comparing.kinds.difference import Difference
from ..comparing.products import picture_differences
from ..comparing.target import Settings
from ..running.crashes import in_need_of_window
from ..running.failure import Failure
from ..running.session import Session
from ..running.step import Step
from ..running.values import fingerprint
from .steps import Steps


def compare_pictures(session: Session, student: Steps, solution: Steps, settings: Settings) -> None:
    """Fails if the finished pictures surely differ, and else notes each doubt about them."""
    got, due, is_notebook = _made_by(student), _made_by(solution), bool(session.program.cells)
    found = [*picture_differences(got, due, settings.within, settings.exact_drawing, is_notebook)]
    if found and session.is_solution:
        raise AuthorError("a story must draw the same each time that it is told.")
    if sure := [one for one in found if not one.doubt]:
        failure = _picture_failure(student, sure)
        raise in_need_of_window(failure) if got.needs_window else failure
    if questions := tuple(one.question for one in found if one.question):
        doubt = replace(_picture_failure(student, found), doubtful=True, questions=questions)
        session.evidence.add_doubt(doubt)


def _made_by(steps: Steps) -> Made:
    """Asks a program what it has drawn. This step is not shown as a part of the story."""
    step = Step(steps.taken[-1][0], len(steps.taken), "made", (None,))
    return steps.runner.step(step, "Drawing").made or Made()


def _picture_failure(student: Steps, differences: list[Difference]) -> Failure:
    text, hint, pictures, status = differences[0].account()
    behaviour = fingerprint([one.seen for one in differences])
    message = student.after_session(text)
    return Failure(message, status, hint, behaviour=behaviour, summary=text, pictures=pictures)
