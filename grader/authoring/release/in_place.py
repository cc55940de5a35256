"""Lets a student who edits starter/ in a clone of the course check it with pytest."""

import functools
from pathlib import Path

import pytest

from ...course.catalog import Course
from ...errors import InputError
from ...intake.submission import read_file
from ...kit.plugin import Exercise, Plugin
from ...marking.worker import Job, Worker
from ...results import StudentResult


def course_plugin(root: Path) -> Plugin:
    course = Course(root)
    try:
        files = {course.solution(name).name: name for name in course.names()}
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    paths = {root / part / file: files[file] for file in files for part in ("starter", "solution")}
    return Plugin({p: functools.partial(_exercise, course, name, p) for p, name in paths.items()})


def _exercise(course: Course, name: str, path: Path) -> Exercise:
    job = Job(course.load(name), hidden=(course.root,))
    with Worker(job) as worker:
        checks = [check.id for check in worker.prepared.rubric.checks.values() if not check.hidden]

    def grade() -> StudentResult:
        with Worker(job) as worker:
            return worker.grade(read_file(path))

    return Exercise(checks, job.assignment.limits, grade)
