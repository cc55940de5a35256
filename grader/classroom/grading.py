"""Grades a class or one student, and records that in an output folder."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..course.by_hand import hand_items, refuse_shared_ids
from ..errors import InputError
from ..intake.submission import read_entry, read_file
from ..marking.worker import Job, JobSummary, Worker
from .batch.cluster import Cluster
from .batch.local import Pool, cores
from .destination import Destination, choose_destination
from .folder import Folder, Update
from .gathering import gather
from .gradebook import database
from .gradebook.kept import work_digest
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt, GradingRun, StoredResult
from .hand_back import protect
from .lms.nbgrader import database as nbgrader
from .observer import Observer
from .one_file import is_lone_file, require_path
from .opening import open_folder, read_folder
from .options import GradingOptions
from .plan import Plan, plan_run
from .recording import GradeAll, Recording
from .timing import about_times, by_the_rule


def grade(paths: Sequence[Path], options: GradingOptions, observer: Observer) -> Update:
    """Grades the submissions into an output folder. One student of a class is only shown."""
    for path in paths:
        require_path(path)
    if not paths and not options.add:
        raise InputError("Give the submissions, or --add to grade the same class again.")
    if options.student is not None and not (options.add and len(paths) == 1):
        raise InputError("--student says whose one added path is, so it needs --add and one path.")
    if is_lone_file(paths, options):
        gradebook = options.gradebook
        if gradebook and not nbgrader.is_database(gradebook):
            raise InputError("--gradebook needs a class, as a folder or zip, and not one file.")
        read_file(paths[0])  # raises before a folder is made
    plan = plan_run(paths, options)
    for notice in plan.notices:
        observer.notice(notice)
    if plan.is_one_student:
        return _show_student(plan, observer)
    if not database.exists(plan.out):
        _destination_for_marks(plan, None)  # raises before a folder is made
    protect(plan.out, *paths, options.gradebook)
    with (
        _open_cluster_or_pool(plan) as (summary, grade_them),
        open_folder(plan.out, observer, plan.assignment) as folder,
    ):
        return _grade_class(plan, paths, folder, summary, grade_them, observer)


def _show_student(plan: Plan, observer: Observer) -> Update:
    """Grades one student with the class's adjustments and late rule, and stores nothing."""
    with read_folder(plan.out) as store:
        marks = ClassMarks.current(store)
    assert marks
    submission = read_entry(plan.downloads[0].entries[0], plan.course.wanted(plan.assignment))
    seed = marks.run.seed if plan.options.seed is None else plan.options.seed
    with Worker(replace(_grading_job(plan), seed=seed)) as worker:
        observer.began(plan.assignment, plan.course, worker.summary, 1)
        result = worker.grade(submission)
        run = replace(_new_run_record(plan, worker.summary), seed=seed)
    attempt = by_the_rule(Attempt(result.id, result.origin, work_digest(submission)), run.late)
    for held in marks.graded:
        if held.result.id == result.id and held.work == attempt.work:
            attempt = held.attempt
    marks = replace(marks, run=replace(run, renamed=marks.run.renamed), graded=())
    student = marks.final(marks.answered(StoredResult(result, None, attempt)))
    warning = (
        f"This is one student, so the class in {plan.out} was left as it is. "
        "To take this work into it, give --add."
    )
    return Update(replace(marks.results(), students=(student,)), warnings=[warning])


def _grade_class(
    plan: Plan,
    paths: Sequence[Path],
    folder: Folder,
    summary: JobSummary,
    grade_them: GradeAll,
    observer: Observer,
) -> Update:
    """Gathers the class's work, grades what has no result yet, and records the run."""
    before = ClassMarks.current(folder.store)
    held = before if plan.options.add else None
    run, assignment = _new_run_record(plan, summary), plan.course.load(plan.assignment)
    destination = _destination_for_marks(plan, before)
    gathered = gather(plan, folder.store, before, destination.export)
    for loss in gathered.losses:
        observer.losing(loss)
    attempts = [attempt for attempt in gathered.attempts if attempt.is_whole]
    observer.began(plan.assignment, plan.course, summary, len(attempts))

    downloads = [*(held.run.downloads if held else ())]
    downloads += [str(one.path) for one in plan.downloads if one.is_whole]
    given = {**summary.given.public, **summary.given.hidden}
    run = replace(
        run,
        submissions=", ".join(str(path.resolve()) for path in paths),
        gradebook=destination.path,
        column=destination.column,
        heading=destination.export.heading if destination.export else "",
        added=held is not None,
        downloads=tuple(dict.fromkeys(downloads)),
        renamed=gathered.renamed,
        folder=str(plan.out.resolve()),
        given={name: folder.store.kept.add(data) for name, data in given.items()},
        paths_used=tuple(summary.given.used),
        limits=assignment.limits,
        requires=assignment.requires,
        today=assignment.today.isoformat(),
    )
    rows = {row.attempt.student: row for row in held.graded} if held else {}
    not_kept = [replace(rows[a.student], attempt=a) for a in gathered.attempts if not a.is_whole]
    marks = ClassMarks(run, not_kept, before.events if before else (), destination.data)
    recording = Recording(folder, marks, attempts, summary.digest, observer)
    with contextlib.closing(grade_them(recording.ungraded(plan.options.fresh))) as reports:
        recording.take_marks(reports)
        marks, update = recording.finish(reports, before)
    warnings = [*gathered.warnings, *destination.warnings]
    if plan.options.add and before is None:
        warnings.append(f"{plan.out} had no class to add to, so this has started one.")
    if not_kept:
        warnings.append(
            "An earlier release did not keep everyone's files. To grade those students again, "
            "give their download once more, with --add."
        )
    return update.warning(*warnings, *about_times(marks, update.results, before))


def _destination_for_marks(plan: Plan, before: ClassMarks | None) -> Destination:
    origins = [{entry.id: entry.origin for entry in one.entries} for one in plan.downloads]
    return choose_destination(plan.options, plan.course, plan.assignment, origins, before)


def _grading_job(plan: Plan) -> Job:
    return plan.options.job(plan.course, plan.assignment, *plan.private)


def _new_run_record(plan: Plan, summary: JobSummary) -> GradingRun:
    settings = plan.course.settings(plan.assignment)
    about = plan.assignment, settings.title, str(plan.course.root)
    seed, items = plan.options.seed or 0, hand_items(settings.by_hand)
    refuse_shared_ids(items, summary.points)
    points = summary.points | {item.id: item.max_score for item in items}
    run = GradingRun(*about, points, summary.isolation, seed, "", settings.late, by_hand=items)
    files = tuple(plan.course.solutions(plan.assignment)) if settings.files else ()
    return replace(run, bonus=summary.bonus, files=files)


@contextlib.contextmanager
def _open_cluster_or_pool(plan: Plan) -> Iterator[tuple[JobSummary, GradeAll]]:
    """Starts the workers, and yields the job's summary and a function that grades on them."""
    job, options = _grading_job(plan), plan.options
    if options.scheduler is not None:
        with Cluster(options.scheduler, job) as cluster:
            yield cluster.summary, cluster.grade_all
        return
    size = options.jobs or cores()
    if not options.add:
        size = min(size, sum(len(download.entries) for download in plan.downloads))
    # The pool starts before the worker, but must also end before it, as it uses its sandbox.
    with Pool(size) as pool, Worker(job) as worker, pool:
        yield worker.summary, functools.partial(pool.grade_all, worker)
