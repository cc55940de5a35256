"""Defines the options of `grade run`."""

from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from ..course.catalog import Course
from ..judging.answers.cache import tidy
from ..marking.worker import Job
from ..sandbox.isolation import Isolation


@dataclass(frozen=True)
class GradingOptions:
    """Holds the options of `grade run`, as they were typed."""

    assignment: str | None = None
    course: Path | None = None
    out: Path | None = None
    jobs: int | None = None
    seed: int | None = None
    isolation: Isolation = Isolation.AUTO
    gradebook: Path | None = None
    column: str | None = None
    fresh: bool = False
    scheduler: str | None = None
    add: bool = False
    student: str | None = None

    def job(self, course: Course, name: str, *private: Path) -> Job:
        hidden = course.private_paths(*filter(None, [*private, self.gradebook]))
        tidy(cache := user_cache_path("dice-grader", appauthor=False) / "answers", self.fresh)
        return Job(course.load(name), self.isolation, self.seed or 0, hidden, cache=cache)
