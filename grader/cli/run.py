"""`grade run`."""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ..batch import cores, grade_all
from ..checking.results import Results, Standing, StudentResult
from ..course.catalog import Course, find_course
from ..course.inference import entries_for, infer_assignment
from ..errors import InputError
from ..intake.entries import Entry, class_entries, file_entry
from ..intake.submission import read_entry, read_file
from ..report import files
from ..report.feedback import feedback
from ..sandbox.box import Isolation
from ..text import printable
from ..worker import Job, Worker
from . import lms
from .notices import hidden_paths, tell, warn_if_portable


@dataclass(frozen=True)
class Options:
    assignment: str | None
    course: Path | None
    out: Path | None
    jobs: int | None
    seed: int
    isolation: Isolation
    as_json: bool
    gradebook: Path | None
    column: str | None


def grade(path: Path, options: Options) -> int:
    if not os.path.exists(path):
        raise InputError(f"There is no file or folder {path}.")
    course = find_course(options.course)
    is_class = path.is_dir() or path.suffix.lower() == ".zip"
    lms.check_options(options.gradebook, options.column, is_class)
    results = (_grade_class if is_class else _grade_file)(path, course, options)
    if options.as_json:
        sys.stdout.write(files.results_json(results))
    if faulty := [student for student in results.students if student.status == Standing.ERROR]:
        tell(f"The grader failed on {faulty[0].id}:\n{faulty[0].traceback}")
        return 3
    return 0 if is_class or results.students[0].score == results.max_score else 1


def _grade_file(path: Path, course: Course, options: Options) -> Results:
    submission = read_file(path)
    name = options.assignment or infer_assignment(course, [file_entry(path)])
    job = _job(course, name, options, path)
    if options.out:
        files.prepare(options.out)
    with Worker(job) as worker:
        _announce(worker, course, options)
        results = _results(worker, course, [worker.grade(submission)])
    if options.out:
        files.write(results, options.out)
    if not options.as_json:
        sys.stdout.write(feedback(results.students[0], results.title, results.max_score))
    return results


def _grade_class(path: Path, course: Course, options: Options) -> Results:
    entries = _entries(path, course, options.out or Path("grades"), options.gradebook)
    name = options.assignment or infer_assignment(course, entries)
    entries = entries_for(course, name, entries)
    out = options.out or Path("grades", name)
    job, wanted = _job(course, name, options, path, out), course.wanted(name)
    export = lms.open_export(options.gradebook, options.column, job.assignment)
    lms.protect(out, path, options.gradebook)
    if export:
        lms.complete(entries, export)
    with Worker(job) as worker:
        files.prepare(out)
        _announce(worker, course, options)
        submissions = (read_entry(entry, wanted) for entry in entries)
        graded = grade_all(worker, submissions, min(options.jobs or cores(), len(entries)))
        results = _results(worker, course, _with_progress(graded, len(entries)))
    files.write(results, out)
    lines = lms.write(results, export, out)
    if options.as_json:
        for line in lines:
            tell(line)
    else:
        from rich.console import Console

        from ..report.summary import print_summary

        print_summary(results, Console(highlight=False, soft_wrap=not sys.stdout.isatty()))
        print(printable(f"\nWrote results.json, grades.csv and feedback/ to {out}"))
        for line in lines:
            print(printable(line))
    return results


def _entries(path: Path, course: Course, out: Path, gradebook: Path | None) -> list[Entry]:
    """An output folder inside the class is no student, and a student's is no output folder."""
    folder, out = path.resolve(), Path(os.path.realpath(out))
    own = [top for top in (out, *out.parents) if top.parent == folder]
    if out == folder or not (all(map(files.holds_only_output, own)) or lms.was_written(out)):
        raise InputError(
            f"The output folder {out} is among the submissions; choose another with -o."
        )
    if gradebook:  # under its own name, and under the name of what it links to
        own += [Path(os.path.realpath(gradebook.parent), gradebook.name)]
        own += [Path(os.path.realpath(gradebook))]
    return class_entries(path, [f"{name}.py" for name in course.names()], own, tell)


def _job(course: Course, name: str, options: Options, *private: Path) -> Job:
    private += (options.gradebook,) if options.gradebook else ()
    return Job(course.load(name), options.isolation, options.seed, hidden_paths(course, *private))


def _announce(worker: Worker, course: Course, options: Options) -> None:
    job = worker.job
    line = (
        f"Grading {job.assignment.name} from the course {course.root} ({job.isolation} isolation)"
    )
    if options.as_json:
        tell(line)
    else:
        print(printable(line), end="\n\n", flush=True)
    warn_if_portable(worker.sandbox)


def _with_progress(graded: Iterator[StudentResult], total: int) -> Iterable[StudentResult]:
    if not sys.stderr.isatty():
        return graded
    from rich.console import Console
    from rich.progress import track

    return track(graded, "Grading", total, console=Console(stderr=True), transient=True)


def _results(worker: Worker, course: Course, students: Iterable[StudentResult]) -> Results:
    job = worker.job
    return Results(
        job.assignment.name,
        job.assignment.title,
        str(course.root),
        worker.points,
        job.isolation,
        job.seed,
        tuple(sorted(students, key=lambda student: student.id.casefold())),
    )
