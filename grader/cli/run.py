"""Runs `grade run` with an output folder, and prints its outcome."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..classroom.folder import Update
from ..classroom.gradebook.changes import changes
from ..classroom.grading import grade
from ..classroom.one_file import is_lone_file
from ..classroom.options import GradingOptions
from ..course.catalog import Course
from ..marking.worker import JobSummary
from ..report.summary import print_summary
from ..results import Results
from ..text import counted
from .console import ProgressBar, console
from .run_file import Terminal, exit_status


class _TerminalWithProgress(Terminal):
    """With `shows_class`, it prints the class's marks as soon as they are known."""

    def __init__(self, as_json: bool, shows_class: bool) -> None:
        super().__init__(as_json)
        self._shows_class = shows_class
        self.bar = ProgressBar()

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        super().began(assignment, course, summary, students)
        self.bar.start("Grading", students)

    def student_done(self) -> None:
        self.bar.advance()

    def marked(self, results: Results) -> None:
        """Prints the class's table as soon as all marks are known."""
        self.bar.remove()
        if self._shows_class:
            with (table := console()).capture() as summary:
                print_summary(results, table)
            # A reader that has left, as `head` does, must not cost the class its places.
            with contextlib.suppress(BrokenPipeError):
                print(summary.get(), flush=True)

    def finishing(self, students: int) -> None:
        self.bar.start("Finding lines and writing feedback", students)


def run(paths: Sequence[Path], options: GradingOptions, as_json: bool) -> int:
    """Grades the paths, prints the outcome, and returns the exit status."""
    one_file = is_lone_file(paths, options)
    terminal = _TerminalWithProgress(as_json, shows_class=not (as_json or one_file))
    try:
        update = grade(paths, options, terminal)
    finally:
        terminal.bar.remove()
    results = update.results
    if as_json:
        terminal.show_alarms(results)
    if update.folder:
        terminal.say("\n".join(_describe_update(update)) + ("\n" if one_file else ""))
    if as_json:
        terminal.show_json(results)
    elif one_file or not update.folder:
        terminal.show_student(results)
    if not update.folder:
        terminal.show_warnings(update.warnings)
    return 130 if update.was_interrupted else exit_status(results, one_file)


def _describe_update(update: Update) -> Iterator[str]:
    if update.results.reused:
        yield f"Reused {counted(update.results.reused, 'earlier result')}."
    if update.before:
        yield from [*changes(update.before, update.results), ""]
    yield from update.warnings
    yield f"Wrote report.html, grades.csv, results.json and feedback/ to {update.folder}"
    yield from update.notices
