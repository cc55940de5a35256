"""Runs `grade FILE`, and has the printing that it shares with the run of a class."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..classroom.one_file import grade_file
from ..classroom.options import GradingOptions
from ..course.catalog import Course
from ..marking.worker import JobSummary
from ..report.alarms import alarms
from ..report.feedback import feedback
from ..report.notes import sentences
from ..results import Results, Standing
from ..text import printable
from .notices import Teller, tell, warn_if_portable


class Terminal(Teller):
    """Prints what a run has to say. With `as_json`, standard output is kept for the JSON."""

    def __init__(self, as_json: bool) -> None:
        self._stream = sys.stderr if as_json else sys.stdout

    def say(self, text: str) -> None:
        print(printable(text), file=self._stream, flush=True)

    def losing(self, text: str) -> None:
        self.say(text)

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        """Says which assignment is being graded, and warns if programs are not confined."""
        self.say(
            f"Grading {assignment} from the course {course.root} ({summary.isolation} isolation)\n"
        )
        warn_if_portable(summary.isolation)

    def show_alarms(self, results: Results) -> None:
        for alarm in alarms(results.students):
            self.say(alarm)

    def show_json(self, results: Results) -> None:
        from ..report.files import results_json

        sys.stdout.write(results_json(results))

    def show_student(self, results: Results) -> None:
        student = results.students[0]
        sys.stdout.write(feedback(student, results.title, results.max_score))
        if student.status == Standing.REVIEW:
            self.say("\n".join(["\nWhy it needs a look:", *sentences(student.notes)]))

    def show_warnings(self, warnings: Sequence[str]) -> None:
        if warnings:
            self.say("\n".join(["", *warnings]))


def run_file(path: Path, options: GradingOptions, as_json: bool) -> int:
    """Grades one file without an output folder, prints that, and returns the exit status."""
    terminal = Terminal(as_json)
    results, warnings = grade_file(path, options, terminal)
    if as_json:
        terminal.show_alarms(results)
        terminal.show_json(results)
    else:
        terminal.show_student(results)
    terminal.show_warnings(warnings)
    return exit_status(results, one_file=True)


def exit_status(results: Results, one_file: bool) -> int:
    """Returns the command's exit status, after printing any fault of the grader's own."""
    if faulty := [student for student in results.students if student.status == Standing.ERROR]:
        tell(f"The grader failed on {faulty[0].id}:\n{faulty[0].traceback}")
        return 3
    return 1 if one_file and not _has_full_marks(results) else 0


def _has_full_marks(results: Results) -> bool:
    """Says whether the one student has lost no point, apart from items still to be marked."""
    student = results.students[0]
    to_come = sum(mark.max_score for mark in student.open_items)
    return (student.score_without_bonus or 0) + to_come >= results.max_score
