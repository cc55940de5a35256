"""Runs `grade run` with an output folder, and prints its outcome."""

import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from ..classroom.folder import Update
from ..classroom.gradebook.changes import changes
from ..classroom.grading import grade
from ..classroom.one_file import is_lone_file
from ..classroom.options import GradingOptions
from ..course.catalog import Course
from ..marking.worker import JobSummary
from ..report.summary import print_summary
from ..text import counted
from .console import console
from .run_file import Terminal, exit_status

_REDRAW_SECONDS = 0.1


class _TerminalWithProgress(Terminal):
    def __init__(self, as_json: bool) -> None:
        super().__init__(as_json)
        self._drawn = 0.0
        hidden = not sys.stderr.isatty()
        # A thread that redraws the bar would keep the workers from being forked.
        self.progress = Progress(
            console=Console(stderr=True), auto_refresh=False, transient=True, disable=hidden
        )

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        super().began(assignment, course, summary, students)
        self._task = self.progress.add_task("Grading", total=students)
        self.progress.start()

    def student_done(self) -> None:
        self.progress.advance(self._task)
        if (now := time.monotonic()) - self._drawn > _REDRAW_SECONDS:
            self._drawn = now
            self.progress.refresh()


def run(paths: Sequence[Path], options: GradingOptions, as_json: bool) -> int:
    terminal, one_file = _TerminalWithProgress(as_json), is_lone_file(paths, options)
    try:
        update = grade(paths, options, terminal)
    finally:
        if terminal.progress.live.is_started:
            terminal.progress.stop()
    results, one_student = update.results, one_file or not update.folder
    if as_json:
        terminal.show_alarms(results)
    elif not one_student:
        print_summary(results, console())
        print()
    if update.folder:
        terminal.say("\n".join(_about(update)) + ("\n" if one_file else ""))
    if as_json:
        terminal.show_json(results)
    elif one_student:
        terminal.show_student(results)
    if not update.folder:
        terminal.show_warnings(update.warnings)
    return exit_status(results, one_file)


def _about(update: Update) -> Iterator[str]:
    if update.results.reused:
        yield f"Reused {counted(update.results.reused, 'earlier result')}."
    if update.before:
        yield from [*changes(update.before, update.results), ""]
    yield from update.warnings
    yield f"Wrote report.html, grades.csv, results.json and feedback/ to {update.folder}"
    yield from update.notices
