"""`grade run` with an output folder."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ..batch.local import cores, grade_all
from ..classroom import hand_back as gradebooks
from ..classroom.folder import open_folder
from ..classroom.recording import GradeAll, record_run
from ..classroom.students import class_entries
from ..course.catalog import Course
from ..course.inference import entries_for, infer_assignment
from ..course.late import LateRule
from ..errors import InputError
from ..gradebook import database
from ..gradebook.changes import changes
from ..gradebook.marks import Marks
from ..gradebook.records import Run
from ..intake.entry import Entry, file_entry
from ..intake.submission import Submission, read_entry, read_file
from ..lms.nbgrader import database as nbgrader
from ..marking.worker import Facts, Job, Worker
from ..report import files
from ..results import Results
from ..text import counted, listed
from .notices import tell
from .run import Options


def grade_and_record(path: Path, is_class: bool, course: Course, options: Options) -> Results:
    gradebook = options.gradebook
    if gradebook and not is_class and not nbgrader.is_database(gradebook):
        raise InputError("--gradebook needs a class, as a folder or zip, and not one file.")
    alone = [] if is_class else [read_file(path)]
    entries = _entries(path, course, options) if is_class else [file_entry(path)]
    name = options.assignment or infer_assignment(course, entries)
    entries = entries_for(course, name, entries)
    out = options.out or Path("grades", name)
    job, wanted = options.job(course, name, path, out), course.wanted(name)
    title, late = job.assignment.title, course.settings(name).late
    export = None
    if gradebook:
        export = gradebooks.open_gradebook(gradebook, options.column, course, name, entries)
    gradebooks.protect(out, path, gradebook)
    about_times = _about_times(late, entries)

    with _graders(job, options) as (facts, grade), open_folder(out, name) as folder:
        options.announce(name, course, facts.isolation, facts.why_not_strict)
        run = Run(
            *(name, title, str(course.root), facts.points, facts.isolation, options.seed),
            submissions=str(path.resolve()),
            late=late,
            gradebook=str(gradebook.resolve()) if gradebook else None,
            column=options.column,
            students=len(entries),
        )
        before = Marks.current(folder.store)
        submissions: Iterable[Submission] = alone or (read_entry(e, wanted) for e in entries)
        marks = record_run(folder, run, export, submissions, grade, facts.digest, options.fresh)
        results, lines = folder.write(marks)

    if is_class and not options.as_json:
        _print_summary(results)
    said = [*changes(before.results(), results), ""] if before else []
    if results.reused:
        said.insert(0, f"Reused {counted(results.reused, 'earlier result')}.")
    wrote = f"Wrote report.html, grades.csv, results.json and feedback/ to {out}"
    options.say("\n".join([*said, *about_times, wrote, *lines]) + "\n" * (not is_class))
    return results


def _entries(path: Path, course: Course, options: Options) -> list[Entry]:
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
    return class_entries(path, course.file_names(), own, tell)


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
def _graders(job: Job, options: Options) -> Iterator[tuple[Facts, GradeAll]]:
    if options.scheduler is not None:
        from ..batch.cluster import Cluster

        with Cluster(options.scheduler, job) as cluster:
            yield cluster.facts, cluster.grade_all
    else:
        with Worker(job) as worker:
            processes = options.jobs or cores()
            yield worker.facts, functools.partial(grade_all, worker, processes=processes)


def _print_summary(results: Results) -> None:
    from rich.console import Console

    from ..report.summary import print_summary

    print_summary(results, Console(highlight=False, soft_wrap=not sys.stdout.isatty()))
    print()
