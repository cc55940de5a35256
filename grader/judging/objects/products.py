"""Compares the turtle drawing, the charts and the files that a story leaves with the solution's."""

from dataclasses import replace

from ...errors import AuthorError
from ...results import Topic
from ...sandbox import nested
from ...sandbox.inputs import Inputs
from ...sandbox.made import Made
from ...sandbox.replies import files_in
from ...sandbox.run import Transcript
from ...text import as_text
from ..comparing.fault import Fault
from ..comparing.kinds.difference import Account
from ..comparing.kinds.opened import is_opened
from ..comparing.products import product_faults
from ..comparing.target import Settings
from ..running.crashes import in_need_of_window
from ..running.failure import Failure
from ..running.questions import question
from ..running.session import Session
from ..running.step import Step
from ..running.values import fingerprint
from .steps import Steps


def compare_products(session: Session, student: Steps, solution: Steps, settings: Settings) -> None:
    """Fails if the pictures or files surely differ, and else notes each doubt about them.

    A file that the solution also reads may be in a format of its own, and so may a pickle or the
    like. Neither is compared.
    """
    due = _left_by(solution, None)
    due.files = {
        name: data
        for name, data in due.files.items()
        if name not in settings.ignore and (as_text(data) is not None or is_opened(name, data))
    }
    got = _left_by(student, list(due.files))
    found = [*product_faults(session, (0, 0), got, due, settings.within, settings.exact_drawing)]
    named = {text for step, _ in solution.taken for text in nested.found(step.operands, str)}
    found = [_in_doubt(one) if one.lost_on in due.files.keys() - named else one for one in found]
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


def _in_doubt(fault: Fault) -> Fault:
    """Asks about a file that the story does not name, as it may be a log of the solution's own."""
    columns = [(f"{fault.lost_on} as the solution writes it", fault.text)]
    return replace(fault, question=question(Topic.PRODUCT, fault.seen, columns))


def _left_by(steps: Steps, files: list[str] | None) -> Transcript:
    """Asks a program for its pictures and those files or, for None, all that it has only written.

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
