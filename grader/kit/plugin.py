"""Shows checks as pytest's tests. The checker judges them, and pytest only displays the results."""

import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from ..course.packages import require_packages
from ..errors import GraderError, InputError
from ..report.messages import message_of
from ..report.problems import Problem, is_on_offer, offer_of
from ..report.sections import main_of
from ..report.wording import notes_for
from ..results import Status, StudentResult
from ..sandbox.program import Budget, Limits
from .kit import Kit


@dataclass(frozen=True)
class Exercise:
    """Names the checks for one of the student's files, and says how to grade it."""

    checks: Sequence[str]
    limits: Limits
    grade: Callable[[], StudentResult]


class Plugin:
    """Collects checks for each file in `exercises`, which has a function that loads them."""

    def __init__(
        self, exercises: Mapping[Path, Callable[[], Exercise]], not_judged: str = ""
    ) -> None:
        self._exercises = exercises
        self._not_judged = not_judged

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """Prints the notice about what this run has not judged, if there is one."""
        if self._not_judged:
            terminalreporter.write_line(self._not_judged)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Any:
        """Collects a student's file as its checks, and leaves any other file to pytest."""
        collectors = yield
        if not (load := self._exercises.get(file_path.resolve())):
            return collectors
        # pytest's own collectors would import the student's file. Ours is not named after the file,
        # or `-k yahtzee` would select every check.
        return [Checks.from_parent(parent, path=file_path, name="checks", load=load)]


def kit_plugin(home: Path, unpacked: Path) -> Plugin:
    """Returns the plugin that a kit's conftest.py registers."""
    try:
        kit = Kit.read(unpacked)
        paths = kit.programs_in(home)
        require_packages(kit.assignment.requires)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None
    checks = kit.checks | dict.fromkeys((test.id for test in kit.tests), "")
    grade = functools.cache(lambda: kit.grade(home))
    exercises = {
        path: functools.partial(Exercise, own, kit.assignment.limits, grade)
        for path, own in checks_by_path(checks, paths).items()
    }
    return Plugin(exercises, kit.not_judged())


def checks_by_path(checks: Mapping[str, str], paths: Sequence[Path]) -> dict[Path, list[str]]:
    """Lists each check under the file that it is about, or else under the first file."""
    by_name = {path.with_suffix(".py").name: path for path in reversed(paths)}
    found: dict[Path, list[str]] = {path: [] for path in paths}
    for check, file in checks.items():
        found[by_name.get(file, paths[0])].append(check)
    return found


class Checks(pytest.File):
    """Collects the checks of one student's file for pytest."""

    def __init__(self, *, load: Callable[[], Exercise], **options: Any) -> None:
        super().__init__(**options)
        self._load = load

    def collect(self) -> Iterator[pytest.Item]:
        """Yields one test for each check, with enough time to grade them all."""
        try:
            self._exercise = exercise = self._load()
        except (InputError, GraderError) as error:
            raise self.CollectError(str(error)) from None
        for name in exercise.checks:
            item = CheckItem.from_parent(self, name=name)
            if self.config.pluginmanager.hasplugin("timeout"):
                # The first test that runs has to grade all checks, so it needs all their time.
                seconds = Budget(exercise.limits.seconds).wall * len(exercise.checks)
                item.add_marker(pytest.mark.timeout(seconds))
            yield item

    @functools.cached_property
    def result(self) -> StudentResult:
        return self._exercise.grade()


class LostError(Exception):
    """Fails a test. Its message is all that pytest shows."""


class CheckItem(pytest.Item):
    """Shows one check as a test."""

    def runtest(self) -> None:
        """Reports the check's result: it fails with the feedback, or skips an unmet bonus."""
        assert isinstance(self.parent, Checks)
        result = self.parent.result
        check = next((check for check in result.checks if check.id == self.name), None)
        if check is None:
            raise LostError("\n".join(notes_for(result)))
        if is_on_offer(check):
            pytest.skip(offer_of(check))
        if check.status != Status.PASSED:
            # pytest's summary shows the first line, so the goal comes last.
            goal = [f"Goal: {check.goal}"] if check.goal else []
            notes = (f"Note: {note}" for note in notes_for(result))
            places = Problem([check]).where_to_look(main_of(check, result))
            raise LostError("\n".join([message_of(check), *places, *goal, *notes]))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, (LostError, InputError, GraderError, pytest.fail.Exception)):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
