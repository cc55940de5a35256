"""Grades a class or one file, and records that in an output folder."""

import contextlib
import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..batch.cluster import Cluster
from ..batch.local import cores, grade_all
from ..course.catalog import Course, find_course
from ..course.inference import entries_for, infer_assignment
from ..course.late import LateRule
from ..errors import InputError
from ..gradebook import database
from ..gradebook.marks import ClassMarks
from ..gradebook.records import GradingRun
from ..intake.entry import Entry, file_entry
from ..intake.submission import Submission, read_entry, read_file
from ..lms.nbgrader import database as nbgrader
from ..marking.worker import Job, JobSummary, Worker
from ..report import files
from ..results import Results
from ..sandbox.isolation import Isolation
from ..text import listed
from .folder import Update, open_folder
from .hand_back import open_gradebook, protect
from .observer import Observer
from .recording import GradeAll, record_run
from .students import class_entries


@dataclass(frozen=True)
class GradingOptions:
    """Those of `grade run`."""

    assignment: str | None = None
    course: Path | None = None
    out: Path | None = None
    jobs: int | None = None
    seed: int = 0
    isolation: Isolation = Isolation.AUTO
    gradebook: Path | None = None
    column: str | None = None
    fresh: bool = False
    scheduler: str | None = None

    def job(self, course: Course, name: str, *private: Path | None) -> Job:
        hidden = course.private_paths(*filter(None, [*private, self.gradebook]))
        return Job(course.load(name), self.isolation, self.seed, hidden)


def is_class(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".zip"


def grade(path: Path, options: GradingOptions, observer: Observer) -> Update:
    if not os.path.exists(path):
        raise InputError(f"There is no file or folder {path}.")
    if options.column is not None and options.gradebook is None:
        raise InputError("--column names a column of an export, so it needs --gradebook FILE.")
    course = find_course(options.course)
    if is_class(path) or options.out or options.gradebook or options.scheduler:
        return _grade_and_record(path, course, options, observer)
    submission = read_file(path)
    name = options.assignment or infer_assignment(course, [file_entry(path)])
    with Worker(job := options.job(course, name, path)) as worker:
        observer.began(name, course, summary := worker.summary, 1)
        students = (worker.grade(submission),)
    header = name, job.assignment.title, str(course.root), summary.points, summary.isolation
    return Update(Results(*header, job.seed, students))


def _grade_and_record(
    path: Path, course: Course, options: GradingOptions, observer: Observer
) -> Update:
    gradebook = options.gradebook
    if gradebook and not is_class(path) and not nbgrader.is_database(gradebook):
        raise InputError("--gradebook needs a class, as a folder or zip, and not one file.")
    alone = [] if is_class(path) else [read_file(path)]
    entries = _entries(path, course, options, observer) if is_class(path) else [file_entry(path)]
    name = options.assignment or infer_assignment(course, entries)
    entries = entries_for(course, name, entries)
    out = options.out or Path("grades", name)
    job, wanted = options.job(course, name, path, out), course.wanted(name)
    title, late = job.assignment.title, course.settings(name).late
    export = None
    if gradebook:
        export = open_gradebook(gradebook, options.column, course, name, entries)
    protect(out, path, gradebook)
    about_times = _about_times(late, entries)

    with _graders(job, options) as (summary, grade), open_folder(out, observer, name) as folder:
        observer.began(name, course, summary, len(entries))
        run = GradingRun(
            *(name, title, str(course.root), summary.points, summary.isolation, options.seed),
            submissions=str(path.resolve()),
            late=late,
            gradebook=str(gradebook.resolve()) if gradebook else None,
            column=options.column,
            students=len(entries),
        )
        before = ClassMarks.current(folder.store)
        submissions: Iterable[Submission] = alone or (read_entry(e, wanted) for e in entries)
        marks = record_run(
            folder, run, export, submissions, grade, summary.digest, options.fresh, observer
        )
        return replace(folder.write(marks, before), warnings=about_times)


def _entries(
    path: Path, course: Course, options: GradingOptions, observer: Observer
) -> list[Entry]:
    """An output folder inside the class is no student, and a student's is no output folder."""
    folder, out = path.resolve(), Path(os.path.realpath(options.out or "grades"))
    own = [top for top in (out, *out.parents) if top.parent == folder]
    used_before = any(out.glob(database.FILE)) or any(out.glob(f"*/{database.FILE}"))
    if out == folder or not (used_before or all(map(files.holds_only_output, own))):
        raise InputError(
            f"The output folder {out} is among the submissions; choose another with -o."
        )
    if gradebook := options.gradebook:  # under its own name, and that of what it links to
        own += [Path(os.path.realpath(gradebook.parent), gradebook.name)]
        own += [Path(os.path.realpath(gradebook))]
    return class_entries(path, course.file_names(), own, observer.notice)


def _about_times(late: LateRule | None, entries: Sequence[Entry]) -> list[str]:
    """Also finds out, before anyone is graded, whether the times can be compared."""
    if late is None:
        return []
    times = {entry.id: entry.origin.submitted for entry in entries if entry.sources}
    for time in filter(None, times.values()):
        late.days(time)
    if not (unknown := [student for student, time in times.items() if time is None]):
        return []
    who = listed(unknown) if len(unknown) < len(times) else "anyone"
    return [f"The download has no time of submission for {who}, so no late penalty was worked out."]


@contextlib.contextmanager
def _graders(job: Job, options: GradingOptions) -> Iterator[tuple[JobSummary, GradeAll]]:
    if options.scheduler is not None:
        with Cluster(options.scheduler, job) as cluster:
            yield cluster.summary, cluster.grade_all
    else:
        with Worker(job) as worker:
            processes = options.jobs or cores()
            yield worker.summary, functools.partial(grade_all, worker, processes=processes)
