"""Compares the turtle drawing, the charts and the files that a story leaves with the solution's."""

from dataclasses import replace

from ...errors import AuthorError
from ...sandbox.inputs import Inputs
from ...sandbox.made import Made
from ...sandbox.replies import files_in
from ...sandbox.run import Transcript
from ..comparing.fault import Fault
from ..comparing.kinds.difference import Account
from ..comparing.products import product_faults
from ..comparing.target import Settings
from ..running.crashes import in_need_of_window
from ..running.failure import Failure
from ..running.session import Session
from ..running.step import Step
from ..running.values import fingerprint
from .steps import Steps


def compare_products(session: Session, student: Steps, solution: Steps, settings: Settings) -> None:
    """Fails if the pictures or files surely differ, and else notes each doubt about them.

    A file that the story reads back is judged by that alone, since its format may be free.
    """
    due = _left_by(solution, None)
    due.files = {n: data for n, data in due.files.items() if n not in settings.ignore}
    got = _left_by(student, list(due.files))
    found = [*product_faults(session, (0, 0), got, due, settings.within, settings.exact_drawing)]
    if found and session.is_solution:
        raise AuthorError(
            "a story must draw and write the same each time that it is told. A file that differs "
            'can be left out, as in ignore=["log.txt"].'
        )
    if sure := [one for one in found if not one.question]:
        failure = _failure_for(student, sure)
        raise in_need_of_window(failure) if got.made.needs_window else failure
    if questions := tuple(one.question for one in found if one.question):
        doubt = replace(_failure_for(student, found), doubtful=True, questions=questions)
        session.evidence.add_doubt(doubt)


def _left_by(steps: Steps, files: list[str] | None) -> Transcript:
    """Asks a program for its pictures and those files or, for None, all that it has not read back.

    This step is not shown as a part of the story.
    """
    step = Step(steps.taken[-1][0], len(steps.taken), "made", (files,))
    left = steps.runner.step(step, "Drawing or writing")
    return Transcript(Inputs(), files=files_in({"files": left.value}), made=left.made or Made())


def _failure_for(student: Steps, faults: list[Fault]) -> Failure:
    first = faults[0]
    account = first.account() if first.account else Account(first.text, first.hint)
    return Failure(
        student.after_session(account.text),
        account.status,
        account.hint,
        behaviour=fingerprint([one.seen for one in faults]),
        summary=account.text,
        pictures=account.pictures,
    )
