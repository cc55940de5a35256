"""`grade run`."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from ..course.catalog import Course, find_course
from ..course.inference import infer_assignment
from ..errors import InputError
from ..intake.entry import file_entry
from ..intake.submission import read_file
from ..marking.worker import Job, Worker
from ..report.feedback import feedback
from ..results import Results, Standing
from ..sandbox.isolation import Isolation
from ..text import printable
from .notices import hidden_paths, tell, warn_if_portable


@dataclass(frozen=True)
class Options:
    assignment: str | None = None
    course: Path | None = None
    out: Path | None = None
    jobs: int | None = None
    seed: int = 0
    isolation: Isolation = Isolation.AUTO
    as_json: bool = False
    gradebook: Path | None = None
    column: str | None = None
    fresh: bool = False
    scheduler: str | None = None

    def job(self, course: Course, name: str, *private: Path | None) -> Job:
        hidden = hidden_paths(course, *filter(None, [*private, self.gradebook]))
        return Job(course.load(name), self.isolation, self.seed, hidden)

    def say(self, text: str) -> None:
        """With --json, standard output is for that alone."""
        print(printable(text), file=sys.stderr if self.as_json else sys.stdout, flush=True)

    def announce(self, name: str, course: Course, level: Isolation, why_not_strict: str) -> None:
        self.say(f"Grading {name} from the course {course.root} ({level} isolation)\n")
        warn_if_portable(level, why_not_strict)


def grade(path: Path, options: Options) -> int:
    if not os.path.exists(path):
        raise InputError(f"There is no file or folder {path}.")
    if options.column is not None and options.gradebook is None:
        raise InputError("--column names a column of an export, so it needs --gradebook FILE.")
    course = find_course(options.course)
    is_class = path.is_dir() or path.suffix.lower() == ".zip"
    if is_class or options.out or options.gradebook or options.scheduler:
        from .recorded import grade_and_record

        results = grade_and_record(path, is_class, course, options)
    else:
        results = _grade_file(path, course, options)
    if options.as_json:
        from ..report.files import results_json

        sys.stdout.write(results_json(results))
    elif not is_class:
        sys.stdout.write(feedback(results.students[0], results.title, results.max_score))
    if faulty := [student for student in results.students if student.status == Standing.ERROR]:
        tell(f"The grader failed on {faulty[0].id}:\n{faulty[0].traceback}")
        return 3
    return 0 if is_class or (results.students[0].score or 0) >= results.max_score else 1


def _grade_file(path: Path, course: Course, options: Options) -> Results:
    submission = read_file(path)
    name = options.assignment or infer_assignment(course, [file_entry(path)])
    with Worker(options.job(course, name, path)) as worker:
        options.announce(name, course, worker.job.isolation, worker.sandbox.why_not_strict)
        students = (worker.grade(submission),)
    job, points = worker.job, worker.proof.marker.points
    header = name, job.assignment.title, str(course.root), points, job.isolation, job.seed
    return Results(*header, students)
