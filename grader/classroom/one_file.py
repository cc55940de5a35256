"""Grades one file and stores nothing, so it loads neither the gradebook nor the pages."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..course.catalog import find_course
from ..course.inference import infer_assignment
from ..errors import InputError
from ..intake.entry import file_entry
from ..intake.submission import read_alone, read_file
from ..marking.worker import Worker
from ..report.by_hand import still_to_come
from ..results import Results
from .observer import Observer
from .options import GradingOptions


def require_path(path: Path) -> None:
    if not os.path.exists(path):
        raise InputError(f"There is no file or folder {path}.")


def is_class(path: Path) -> bool:
    """Says whether the path is a folder or a zip, and so could hold a class."""
    return path.is_dir() or path.suffix.lower() == ".zip"


def is_lone_file(paths: Sequence[Path], options: GradingOptions) -> bool:
    return len(paths) == 1 and not options.add and not is_class(paths[0])


def needs_no_folder(paths: Sequence[Path], options: GradingOptions) -> bool:
    """Says whether one file is given, with none of the options that concern a class."""
    of_a_class = options.out or options.gradebook or options.scheduler or options.column
    return is_lone_file(paths, options) and not of_a_class and options.student is None


def grade_file(
    path: Path, options: GradingOptions, observer: Observer
) -> tuple[Results, list[str]]:
    """Returns the file's results, and the warnings that go with them."""
    require_path(path)
    course = find_course(options.course)
    read_file(path)  # raises before anything is inferred from a file that cannot be used
    name = options.assignment or infer_assignment(course, [file_entry(path)])
    submission = read_alone(path, course.wanted(name))
    with Worker(job := options.job(course, name, path)) as worker:
        observer.began(name, course, summary := worker.summary, 1)
        students = (worker.grade(submission),)
    header = name, job.assignment.title, str(course.root), summary.points, summary.isolation
    later = still_to_come(job.assignment.by_hand)
    return Results(*header, job.seed, students, bonus=summary.bonus), [later] if later else []
