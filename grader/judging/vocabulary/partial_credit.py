"""Finds out which scripts and stories agree, for a check that gives partial credit."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ...errors import AuthorError
from ...results import Question, Status
from ...sandbox.wire import Ref
from ..comparing.feedback import failure_of
from ..comparing.playing import Played
from ..comparing.target import DueRun, Target
from ..comparing.trial import Judge, Trial
from ..dialogue.dialogue import Dialogue
from ..objects.story import Story
from ..running.failure import Failure
from ..running.session import Session
from ..running.tally import CaseVerdict, Tally
from ..running.values import canonical


def tally_for(session: Session, failure: Failure | None) -> Tally | None:
    """Returns the check's tally, unless the failure ends even a check with partial credit.

    Missing code earns nothing. An attempt that runs out of a shortened time limit is repeated.
    """
    is_brief = session.budget.seconds < session.limits.seconds
    if failure and (failure.status == Status.MISSING or (failure.out_of_time and is_brief)):
        return None
    return session.evidence.tally


def count_stories(
    session: Session, stories: Sequence[Story], compare: Callable[[list[Story]], None]
) -> None:
    """Runs the stories one at a time, and adds each one's verdict to the check's tally."""
    evidence = session.evidence
    assert evidence.tally
    for story in stories:
        has_hung = evidence.tally.hangs > 0
        if has_hung and not evidence.tally.make_time(session.budget, len(stories)):
            evidence.tally.add([CaseVerdict(is_wrong=True)])
            continue
        earlier, evidence.doubtful, evidence.step_values = evidence.doubtful, None, []
        failure = None
        try:
            compare([story])
        except Failure as raised:
            if not tally_for(session, failure := raised):
                raise
            evidence.tally.hangs += raised.status in (Status.TIMED_OUT, Status.OVER_LIMIT)
        doubt: Failure | None = evidence.doubtful
        evidence.doubtful = earlier
        if doubt and not failure:
            evidence.add_doubt(doubt)
        values = {canonical(v) for v in evidence.step_values if not isinstance(v, Ref | None)}
        answer = values.pop() if len(values) == 1 else f"story {len(evidence.tally.verdicts)}"
        keys = tuple(question.key for question in doubt.questions) if doubt else ()
        evidence.tally.add([CaseVerdict(bool(failure), answer, keys)], failure)
    if evidence.tally.hangs:
        session.budget.renew()


def count_scripts(
    judge: Judge, trial: Trial, tally: Tally, target_of: Callable[[list[int]], Target]
) -> list[CaseVerdict]:
    """Returns each script's verdict, and notes a doubt about those that are not surely wrong.

    `target_of` gives the target that has only the scripts with these numbers.
    """
    trial = _with_every_script(judge, trial, tally) if trial.astray else trial
    left, asked, dues = _without_wrong_scripts(judge, trial, target_of)
    questions = {fault.question.key: fault.question for fault in asked.faults if fault.question}
    if left and questions:
        judge.session.evidence.add_doubt(failure_of(asked, dues))
    screens = {n: (judge.target.runs[n].dialogue, trial.played[n].dialogue) for n in left}
    concerned = {key: _concerned(question, screens) for key, question in questions.items()}
    return [
        CaseVerdict(
            number not in left,
            _answer(trial.played.get(number)),
            tuple(key for key, numbers in concerned.items() if number in numbers),
        )
        for number in range(len(judge.target.runs))
    ]


def _without_wrong_scripts(
    judge: Judge, trial: Trial, target_of: Callable[[list[int]], Target]
) -> tuple[list[int], Trial, Sequence[DueRun]]:
    """Returns the numbers of the scripts that may be right, their trial, and that trial's runs.

    A wrong run can make the others' wording look unclear, so those are judged again without it.
    """
    dues = judge.target.runs
    left = _not_wrong(trial, range(len(dues))) if len(trial.played) == len(dues) else []
    asked = replace(trial, faults=[fault for fault in trial.faults if fault.run in left])
    while left and len(left) < len(dues):
        try:
            target = target_of(left)
        except AuthorError:  # By themselves, these scripts prove nothing more.
            break
        played = {at: trial.played[number] for at, number in enumerate(left)}
        again = Judge(judge.session, target).judged(trial.guess, played)
        if not again.sure:
            return (left, again, target.runs) if again.faults else (left, asked, dues)
        left = _not_wrong(again, left)
    return left, asked, dues


def _concerned(question: Question, screens: Mapping[int, tuple[Dialogue, Dialogue]]) -> set[int]:
    """Returns the numbers of the scripts that a question is about.

    In those, one of its lines is due and the student does not show it exactly. If some line is in
    no script, all count. `screens` has the solution's and then the student's.
    """

    def wording(text: str) -> str:
        return " ".join(re.sub(r"\d+([.,]\d+)*", "0", text).split()).removesuffix("...")

    def lacking(line: str, due: Dialogue, own: Dialogue) -> bool:
        rows = {row for row in due.screen.split("\n") if wording(line) in wording(row)}
        return not rows.issubset(own.screen.split("\n"))

    lines = [column.due for column in question.columns if column.due != column.shown]
    found = [{n for n, both in screens.items() if lacking(line, *both)} for line in lines]
    return set().union(*found) if found and all(found) else set(screens)


def _with_every_script(judge: Judge, trial: Trial, tally: Tally) -> Trial:
    """Runs the scripts that a hang kept from running, and judges each, however the others end."""
    played, dues, budget = dict(trial.played), judge.target.runs, judge.session.budget
    for number, due in enumerate(dues):
        if number not in played and tally.make_time(budget, len(dues)):
            played[number] = judge.play(trial.guess.inputs_for(due), due)
            tally.hangs += bool(played[number].run.stopped)
    budget.renew()
    return judge.judged(trial.guess, played, past_endings=True)


def _not_wrong(trial: Trial, numbers: Sequence[int]) -> list[int]:
    """Returns those of the `numbers` whose script in the trial has no sure fault."""
    wrong = {fault.run if fault.of_one_run else None for fault in trial.sure}
    # A last question that one run could not get past is a fault wherever it is asked.
    asking = {
        n: one.run.prompts_seen[-1].site for n, one in trial.played.items() if one.run.waiting
    }
    stuck = {site for n, site in asking.items() if n in wrong and trial.played[n].status is None}
    wrong |= {n for n, site in asking.items() if site in stuck and trial.played[n].reply}
    return [] if None in wrong else [n for at, n in enumerate(numbers) if at not in wrong]


def _answer(played: Played | None) -> str:
    """Returns all that a run showed and made, to tell whether a program always answers alike.

    What the program only repeats of the typed answers is left out.
    """
    if played is None:
        return ""
    text = "\n".join(played.dialogue.steps)
    for typed in filter(None, played.run.inputs.answers):
        text = re.sub(rf"(?<![\w.]){re.escape(typed)}(\.0+)?(?!\.?\w)", "", text)
    return repr([text, played.run.files, played.run.made, played.run.value, played.run.ending])
