"""Puts a submission's marks, notes and doubts together as the student's row of results."""

import traceback
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ..intake.submission import Submission
from ..notes import LEFT_OUT, Note, NoteKind
from ..results import CheckResult, Standing, Status, StudentResult
from ..sandbox.program import Program
from ..text import listed, one_line
from .checker import Checker, ProgramMarks
from .lab import Lab, better_files, lab_in, not_handed_in
from .needs import with_needs

LaterPass = Callable[[ProgramMarks], ProgramMarks]


@dataclass(frozen=True)
class MarkedWork:
    """Holds a submission whose marks are settled, with all that a later pass needs."""

    submission: Submission
    checker: Checker
    lab: Lab
    programs: Mapping[str, Program]  # by the lab's file, and the whole program under no name
    marks: Mapping[str, ProgramMarks]  # by the same names
    files: Collection[str]  # the files of a lab that were marked
    only: Collection[str]  # the files that were asked for, if that was not all of them

    def row(self, later_pass: LaterPass | None = None) -> StudentResult:
        """Returns the student's row, after any later pass and with `needs` applied."""
        checker, marked, only = self.checker, self.marks, self.only
        if later_pass:
            marked = {file: later_pass(marks) for file, marks in marked.items()}
        found = {c.id: not_handed_in(c) for c in checker.checks.values() if c.file in self.files}
        found |= {check.id: check for marks in marked.values() for check in marks.checks}
        checks = with_needs(
            (found[name] for name in checker.points if name in found), checker.checks
        )
        checks = [check for check in checks if not only or check.file in only]
        row = _row_with_status_and_notes(self.submission, self.lab, checker, checks, marked)
        if checker.files:
            row = _with_lab_sources(row, self.lab, only)
        return replace(row, modules=row.modules | _modules(row, self.programs))


def mark_work(
    submission: Submission, checker: Checker, only: Collection[str] = ()
) -> MarkedWork | StudentResult:
    """Marks a submission, or returns the finished row of one that cannot be marked.

    With `only`, it runs just those files of a lab, and what they need.
    """
    if submission.program is None:
        return bare_row(submission, Standing.MISSING)
    try:
        lab = lab_in(submission.parts, checker) if checker.files else Lab((), {})
        files = _with_files_they_need(only, checker) if only else checker.files
        programs = {file: lab.program(file) for file in files if file in lab.parts}
        if not checker.files or (checker.suites and not only):
            programs[""] = lab.whole() if checker.files else submission.program
        marks = {file: checker.mark(program, file) for file, program in programs.items()}
        if not (only or lab.doubts):
            lab.doubts += better_files(lab, marks, checker)
    except Exception as error:
        return our_fault(submission, error)
    return MarkedWork(submission, checker, lab, programs, marks, files, only)


def marked_row(
    submission: Submission,
    checker: Checker,
    later_pass: LaterPass | None = None,
    only: Collection[str] = (),
) -> StudentResult:
    """Marks a submission, and makes any later pass at once."""
    work = mark_work(submission, checker, only)
    return work.row(later_pass) if isinstance(work, MarkedWork) else work


def _with_files_they_need(files: Collection[str], checker: Checker) -> list[str]:
    found, checks = list(files), checker.checks
    for file in found:
        needs = (name for check in checks.values() if check.file == file for name in check.needs)
        found += sorted({checks[name].file for name in needs}.difference(found))
    return found


def _row_with_status_and_notes(
    submission: Submission,
    lab: Lab,
    checker: Checker,
    checks: Sequence[CheckResult],
    marked: Mapping[str, ProgramMarks],
) -> StudentResult:
    """Sorts all notes into doubts and remarks. Any doubt holds the student."""
    each = marked.values()
    doubts = [*submission.doubts, *lab.doubts, *(note for one in each for note in one.doubts)]
    own_notes = [*lab.notes, *(note for one in each for note in one.notes)]
    unless_right = [
        (note, "")
        for note in submission.doubts_unless_right
        if not (note.kind in LEFT_OUT and checker.given.has(note.particulars[0]))
    ]
    unless_right += [
        (n, file) for file, part in lab.parts.items() for n in part.doubts_unless_right
    ]
    lost = [check for check in checks if check.status != Status.PASSED and not check.bonus]
    notes = list(own_notes)
    for note, file in unless_right:
        matters = any(not file or check.file in ("", file) for check in lost)
        (doubts if matters else notes).append(note)
    misread = [note for one in each for note in _encoding_doubts(submission, one)]
    doubts = list(dict.fromkeys([*doubts, *misread]))
    status = Standing.REVIEW if doubts else Standing.GRADED
    has_error = any(check.status == Status.ERROR for check in checks)
    told = [note for one in each for note in one.doubts_in_brief]
    told += [*lab.doubts, *(note for note, _ in unless_right), *misread, *own_notes]
    return replace(
        bare_row(submission, Standing.ERROR if has_error else status, doubts, notes),
        doubts=tuple(doubts),
        checks=tuple(checks),
        traceback="".join(one.traceback for one in each),
        student_notes=_student_notes(submission, dict.fromkeys(told)),
    )


def _with_lab_sources(row: StudentResult, lab: Lab, only: Collection[str]) -> StudentResult:
    files = tuple(one for one in lab.as_graded() if not only or one.name in only)
    texts = {one.main: lab.parts[one.name].text.decode() for one in files if one.path}
    if first := next((one for one in files if one.path), None):
        file, source = one_line(first.path or ""), texts.pop(first.main)
        row = replace(row, file=file, source=source, main=first.main, cells=first.cells)
    return replace(row, lab=files, modules=texts)


def _modules(row: StudentResult, programs: Mapping[str, Program]) -> dict[str, str]:
    """Returns the text of each file that has a place, other than the row's main one."""
    return {
        place.file: programs[check.file].files[place.file].decode(errors="replace")
        for check in row.checks
        for place in check.places
        if place.file != row.main and place.file in programs[check.file].files
    }


def _encoding_doubts(submission: Submission, marks: ProgramMarks) -> list[Note]:
    """Doubts a check that was lost on text outside ASCII, if our reading of that is a guess."""
    for check in marks.checks if submission.recoded else ():
        texts = [check.message, check.shown, check.due]
        if tried := marks.attempts.final.get(check.id):  # a suite's tests have no attempts
            texts.append(repr([tried.evidence.calls, tried.evidence.runs]))
        if check.status != Status.PASSED and not "".join(texts).isascii():
            return [NoteKind.ENCODING_GUESSED.of(listed(submission.recoded), check.id)]
    return []


def _student_notes(submission: Submission, more: Iterable[Note] = ()) -> tuple[Note, ...]:
    """Returns the notes without the doubts, which are for the instructor and may name others."""
    own = [note for note in submission.notes if note not in submission.doubts]
    return (*own, *more)


def bare_row(
    submission: Submission, status: Standing, first: Iterable[Note] = (), last: Iterable[Note] = ()
) -> StudentResult:
    """Returns a row without checks. The submission's own notes stand between the given ones."""
    notes = (*first, *submission.notes, *last)
    file = submission.file and one_line(submission.file)
    row = StudentResult(one_line(submission.id), file, status, notes, (), submission.origin)
    if program := submission.program:
        source = program.files[program.main].decode()
        row = replace(row, source=source, main=program.main, cells=program.cells)
    return replace(row, student_notes=_student_notes(submission))


def our_fault(submission: Submission, error: BaseException) -> StudentResult:
    row = bare_row(submission, Standing.ERROR, [NoteKind.GRADER_FAILED.of()])
    return replace(
        row,
        traceback="".join(traceback.format_exception(error)),
        student_notes=_student_notes(submission, [NoteKind.GRADER_FAILED_FOR_STUDENT.of()]),
    )
