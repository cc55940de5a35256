"""Changes one student's mark, or all the marks that a file gives."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..report.wording import name_and_id
from ..results import Standing, StudentResult
from ..text import counted, listed, one_line
from .draft import AdjustmentRequest, Draft
from .finding import Finder
from .folder import Update
from .from_results import answers_from_results, drafts_from_results, edits_from_results
from .from_table import drafts_from_table
from .gradebook.records import Adjustment, Batch, GradingRun, Spreadsheet
from .lms.exports.table import table_bytes
from .observer import Observer
from .opening import existing_folder, open_folder
from .results_file import filed_results
from .wording import some


def adjust(
    student: str,
    request: AdjustmentRequest,
    out: Path | None,
    observer: Observer,
    marker: str | None = None,
) -> tuple[Adjustment | Batch, Update]:
    """Stores one `grade adjust` for a student, and rewrites the outputs."""
    if request.check is not None and request.score is None and not request.clear:
        raise InputError("--check needs --score, or --clear to take its score back.")
    if request == AdjustmentRequest():
        raise InputError(
            "Say what to change: --score, --comment, --due, --submitted, --excuse, --accept "
            "or --clear."
        )
    with open_folder(existing_folder(out), observer, marker=marker) as folder:
        marks = folder.current_marks()
        draft = Draft(marks, Finder(marks).find(student))
        draft.add(request)
        draft.follow_needs()
        made = Batch(tuple(draft.made)) if draft.made[1:] else draft.made[0]
        folder.store.add(made)
        update = folder.write(folder.current_marks(), marks)
    return made, update.warning(*_warnings(draft.made[0], draft.now, marks.run))


def adjust_from(
    file: Path, out: Path | None, observer: Observer, marker: str | None = None
) -> tuple[Spreadsheet, Update]:
    """Takes in all of the file's adjustments or none. Taking a file in twice changes nothing."""
    data = table_bytes(file)
    with open_folder(existing_folder(out), observer, marker=marker) as folder:
        marks, shared = folder.current_marks(), Batch()
        try:
            if filed := filed_results(data):
                edits, answers = (
                    edits_from_results(filed, marks),
                    answers_from_results(filed, marks),
                )
                shared = Batch(edits=tuple(edits), answers=tuple(answers))
                drafts, warnings = drafts_from_results(filed, marks.with_batch(shared))
            else:
                drafts, warnings = drafts_from_table(
                    data, marks, *folder.outputs.grades_behind(file)
                )
        except InputError as cause:
            raise InputError(f"Nothing was taken from {file}: {cause}") from None
        adjustments = tuple(made for draft in drafts for made in draft.made)
        sheet = Spreadsheet(
            one_line(str(file.resolve())), adjustments, shared.edits, shared.answers
        )
        if not adjustments and shared == Batch():
            return sheet, Update(marks.results(), warnings=warnings)
        folder.store.add(sheet)
        update = folder.write(folder.current_marks(), marks, taken_in=file)
    held = [name_and_id(d.now) for d in drafts if d.made and d.now.status == Standing.REVIEW]
    if held:
        warnings.append(f"In review until you --accept them: {some(held)}.")
    return sheet, update.warning(*warnings)


def _warnings(made: Adjustment, now: StudentResult, run: GradingRun) -> Iterator[str]:
    """Yields the reasons why an adjustment may not have the effect that was meant."""
    timed = made.due or made.submitted
    if now.status == Standing.REVIEW:
        yield f"{name_and_id(now)} is still in review; --accept releases the mark."
    if now.status == Standing.UNMARKED:
        still = listed([mark.id for mark in now.open_items])
        yield f"{name_and_id(now)} is not uploaded until you have marked {still}."
    if now.status == Standing.EXCUSED and not made.excused:
        yield f"{name_and_id(now)} is still excused, until you set a total or give --clear."
    if timed and not run.late:
        yield "The time is kept, but counts only with a [late] table."
    elif made.due and run.late and run.late.percent_if_flagged and not now.origin.submitted:
        yield "With no time of submission, this lifts the penalty for being flagged as late."
    elif made.due and not now.origin.submitted:
        yield "The deadline is kept, but counts only with a time of submission; see --submitted."
    if now.adjusted is not None and (made.check or timed):
        yield "The total that was set by hand still stands, until --clear drops all adjustments."
    if now.days_late and made.due:
        yield f"Even by that deadline, the work is {counted(now.days_late, 'day')} late."
