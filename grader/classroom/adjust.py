"""Changes one student's mark."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, time
from decimal import Decimal
from pathlib import Path

from ..errors import InputError
from ..gradebook.marks import ClassMarks, Decisions, checks_gave
from ..gradebook.records import Adjustment, GradingRun, StoredResult
from ..report.wording import name_and_id
from ..results import Standing, StudentResult, plain_number
from ..text import counted, listed, printable
from .folder import Update, existing_folder, open_folder
from .observer import Observer

_EXTRA_CREDIT = Decimal("1.25")  # a total above this share is more likely a slip


@dataclass(frozen=True)
class AdjustmentRequest:
    """The options of `grade adjust`, as they were typed."""

    check: str | None = None
    score: str | None = None
    comment: str | None = None
    due: str | None = None
    accept: bool = False
    clear: bool = False


def adjust(
    student: str, request: AdjustmentRequest, out: Path | None, observer: Observer
) -> tuple[Adjustment, Update]:
    if request.check is not None and request.score is None and not request.clear:
        raise InputError("--check needs --score, or --clear to take its score back.")
    if request == AdjustmentRequest():
        raise InputError("Say what to change: --score, --comment, --due, --accept or --clear.")
    with open_folder(existing_folder(out), observer) as folder:
        marks = folder.current_marks()
        made = _adjustment(_find(student, marks), request, marks)
        folder.store.add_adjustment(made)
        update = folder.write(folder.current_marks(), marks)
    now = next(student for student in update.results.students if student.id == made.student)
    return made, replace(update, warnings=list(_warnings(made, now, marks.run)))


def _warnings(made: Adjustment, now: StudentResult, run: GradingRun) -> Iterator[str]:
    if now.status == Standing.REVIEW:
        yield f"{name_and_id(now)} is still in review; --accept releases the mark."
    if made.due and not (run.late and now.origin.submitted):
        yield "The deadline is kept, but counts only with a [late] table and a time of submission."
    if now.adjusted is not None and made.check:
        yield "The total that was set by hand still stands, until --clear drops all adjustments."
    if now.days_late and made.due:
        yield f"Even by that deadline, the work is {counted(now.days_late, 'day')} late."


def _find(student: str, marks: ClassMarks) -> StoredResult:
    """By id, or else by a name that only one student has."""
    for words in (
        lambda row: row.result.id == student,
        lambda row: row.result.id.casefold() == student.casefold(),
        lambda row: (row.result.origin.name or "").casefold() == student.casefold() != "",
    ):
        if len(found := list(filter(words, marks.rows))) == 1:
            return found[0]
        if found:
            ids = listed([row.result.id for row in found], "or")
            raise InputError(f"Several students are called {student}; give the id, {ids}.")
    known = {n: row for row in marks.rows for n in (row.result.id, row.result.origin.name) if n}
    close = [] if student.isdigit() else difflib.get_close_matches(student, known, 1)
    near = [name_and_id(known[name].result) for name in close]
    advice = f"did you mean {near[0]}?" if near else "grades.csv has the ids."
    raise InputError(f"The last run has no student {student!r}; {advice}")


def _adjustment(row: StoredResult, request: AdjustmentRequest, marks: ClassMarks) -> Adjustment:
    run, result, check = marks.run, row.result, request.check
    earlier = marks.decisions.get(result.id.casefold(), Decisions())
    if check is not None and check not in run.points and check not in earlier.scores:
        raise InputError(f"There is no check {check!r}; choose {listed(list(run.points), 'or')}.")
    score = None
    if request.score is not None:
        if check is not None and not result.checks:
            raise InputError(f"{result.id} is {result.status}, so only the total can be set.")
        most = run.max_score * _EXTRA_CREDIT if check is None else run.points.get(check, Decimal(0))
        score = _score(request.score, most)
    due = None if request.due is None else _time(request.due)
    if due and run.late:
        run.late.days(result.origin.submitted or due, due)  # raises if they cannot be compared
    comment = request.comment and printable(request.comment)
    made = Adjustment(result.id, row.work, check, score, comment, due, None, request.clear)
    if score is not None:
        made = replace(made, instead_of=checks_gave(result, run, check))
    if request.accept:
        if (now := marks.final(row)).score is None and score is None:
            raise InputError(f"{result.id} is {now.status}, with no mark to accept; give --score.")
        return replace(made, accepted_notes=list(now.notes))
    return made


def _score(text: str, most: Decimal) -> Decimal:
    if re.fullmatch(r"\d{1,9}([.,]\d{1,2}|\.\d{1,9})?|\.\d{1,9}", text := text.strip(), re.ASCII):
        score = Decimal(text.replace(",", "."))
        if score <= most:
            return score
    raise InputError(f"--score takes a number from 0 to {plain_number(most)} here, not {text!r}.")


def _time(text: str) -> datetime:
    """A day by itself means its end."""
    try:
        moment = datetime.fromisoformat(text := text.strip())
        if not 1970 <= moment.year <= 9000:
            raise ValueError
    except ValueError:
        raise InputError(f"--due takes a time such as 2026-11-02T20:00, not {text!r}.") from None
    return datetime.combine(moment, time(23, 59, 59)) if len(text) <= 10 else moment
