"""Lets a student who edits starter/ in a clone of the course check it with pytest."""

import functools
from collections.abc import Callable, Sequence
from pathlib import Path

import pytest

from ...course.catalog import Course
from ...errors import InputError
from ...intake.submission import read_alone
from ...kit.plugin import Exercise, Plugin, checks_by_path
from ...marking.worker import Job, Worker
from ...results import StudentResult
from ...sandbox.box import native_isolation


def course_plugin(root: Path) -> Plugin:
    course = Course(root)
    exercises: dict[Path, Callable[[], Exercise]] = {}
    try:
        solutions = {name: list(course.solutions(name).values()) for name in course.names()}
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    for name, own in solutions.items():
        for paths in (own, list(map(course.starter, own))):
            exercises |= {
                p: functools.partial(_exercise_for_file, course, name, p, paths) for p in paths
            }
    return Plugin(exercises)


def _exercise_for_file(course: Course, name: str, path: Path, paths: Sequence[Path]) -> Exercise:
    job = Job(course.load(name), native_isolation(), hidden=(course.root,))
    with Worker(job) as worker:
        checks = {c.id: c.file for c in worker.prepared.declared.checks.values() if not c.hidden}

    def grade() -> StudentResult:
        with Worker(job) as worker:
            return worker.grade(read_alone(path, course.wanted(name)))

    return Exercise(checks_by_path(checks, paths)[path], job.assignment.limits, grade)
