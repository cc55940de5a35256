"""Runs `grade run`, and prints its outcome."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ..classroom.folder import Update
from ..classroom.gradebook.changes import changes
from ..classroom.grading import grade, is_lone_file
from ..classroom.options import GradingOptions
from ..course.catalog import Course
from ..marking.worker import JobSummary
from ..report.alarms import alarms
from ..report.feedback import feedback
from ..report.files import results_json
from ..report.notes import sentences
from ..report.summary import print_summary
from ..results import Results, Standing
from ..text import counted, printable
from .notices import Teller, console, tell, warn_if_portable


class _Terminal(Teller):
    def __init__(self, as_json: bool) -> None:
        self._stream = sys.stderr if as_json else sys.stdout
        hidden = not sys.stderr.isatty()
        self.progress = Progress(console=Console(stderr=True), transient=True, disable=hidden)

    def say(self, text: str) -> None:
        print(printable(text), file=self._stream, flush=True)

    def losing(self, text: str) -> None:
        self.say(text)

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        self.say(
            f"Grading {assignment} from the course {course.root} ({summary.isolation} isolation)\n"
        )
        warn_if_portable(summary.isolation, summary.why_not_strict)
        self._task = self.progress.add_task("Grading", total=students)
        self.progress.start()

    def student_done(self) -> None:
        self.progress.advance(self._task)


def run(paths: Sequence[Path], options: GradingOptions, as_json: bool) -> int:
    terminal, one_file = _Terminal(as_json), is_lone_file(paths, options)
    try:
        update = grade(paths, options, terminal)
    finally:
        if terminal.progress.live.is_started:
            terminal.progress.stop()
    results, one_student = update.results, one_file or not update.folder
    if as_json:
        for alarm in alarms(results.students):
            terminal.say(alarm)
    elif not one_student:
        print_summary(results, console())
        print()
    if update.folder:
        terminal.say("\n".join(_about(update)) + ("\n" if one_file else ""))
    if as_json:
        sys.stdout.write(results_json(results))
    elif one_student:
        sys.stdout.write(feedback(results.students[0], results.title, results.max_score))
        if results.students[0].status == Standing.REVIEW:
            notes = sentences(results.students[0].notes)
            terminal.say("\n".join(["\nWhy it needs a look:", *notes]))
    if update.warnings and not update.folder:
        terminal.say("\n".join(["", *update.warnings]))
    if faulty := [student for student in results.students if student.status == Standing.ERROR]:
        tell(f"The grader failed on {faulty[0].id}:\n{faulty[0].traceback}")
        return 3
    return 1 if one_file and not _has_full_marks(results) else 0


def _has_full_marks(results: Results) -> bool:
    """Says whether the one student has lost no point, apart from items still to be marked."""
    student = results.students[0]
    to_come = sum(mark.max_score for mark in student.open_items)
    return (student.score or 0) + to_come >= results.max_score


def _about(update: Update) -> Iterator[str]:
    if update.results.reused:
        yield f"Reused {counted(update.results.reused, 'earlier result')}."
    if update.before:
        yield from [*changes(update.before, update.results), ""]
    yield from update.warnings
    yield f"Wrote report.html, grades.csv, results.json and feedback/ to {update.folder}"
    yield from update.notices
