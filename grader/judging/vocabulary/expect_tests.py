"""`expect_tests` judges a student's own tests by the known mistakes that they catch."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from ...errors import AuthorError
from ...results import Status
from ...sandbox.program import Program
from ...text import counted, one_line, shorten
from ..running import crashes
from ..running.failure import Failure
from ..running.own_tests import OwnTests, Report
from ..running.places import quoted_line
from ..running.session import Session
from ..running.tally import CaseVerdict
from ..running.values import fingerprint
from .handles import ProgramHandle

_WHY_NEVER = {
    "name": "its name does not start with test",
    "twin": "a later function has the same name",
    "class": "its class must extend unittest.TestCase, or be named Test... and have no __init__",
}
_MOST_NAMED = 5


def expect_tests(student: ProgramHandle, *, of: str) -> None:
    """Fails unless the student's tests pass on the module `of`, and fail on each known mistake."""
    session = student._runner if isinstance(student, ProgramHandle) else None
    if not isinstance(session, Session):
        raise AuthorError('write it as in expect_tests(student, of="bank.py").')
    right, faulty = student._steps.key.versions_of(of)
    session.evidence.tested.add(of)
    tests = OwnTests(session, of)
    report = tests.run_on(right)
    if report.has_failed:
        raise _failure_on_right_version(report, session, of)
    never_run = _never_run(report, session)
    if not report.passed:
        text = "\n".join(["Your file has no test that runs.", *never_run])
        hint = "" if never_run else "Is each test a function whose name starts with test?"
        raise Failure(text, Status.MISSING, hint, "no_tests")
    caught = {named: tests.run_on(version).has_failed for named, version in faulty.items()}
    failure = None
    if missed := [named for named, is_caught in caught.items() if not is_caught]:
        (name, hint), versions = missed[0], counted(len(caught), "faulty version")
        text = f"Your tests pass on the right {of}, but also on {len(missed)} of {versions} of it."
        if session.is_solution:
            text += f" They miss {name}."
        failure = Failure("\n".join([text, *never_run]), hint=hint, mistake=f"misses_{name}")
        failure.behaviour = fingerprint(missed)
        if len(missed) == len(caught) and _tests_another_module(session.program, of):
            failure.doubtful, failure.doubt = True, f"they may test {of} under another name"
    if tally := session.evidence.tally:
        tally.add([CaseVerdict(not hit, name) for (name, _), hit in caught.items()], failure)
    elif failure:
        raise failure


def _tests_another_module(program: Program, of: str) -> bool:
    """Returns whether the tests never name the module, but name one that came with them."""
    words = set(re.findall(r"\w+", program.files[program.main].decode(errors="replace")))
    modules = {PurePosixPath(name).stem for name in program.files if name.endswith(".py")}
    return PurePosixPath(of).stem not in words and bool(modules & words)


def _never_run(report: Report, session: Session) -> list[str]:
    program = session.program
    return [
        f"{shorten(one_line(name), 80)}, on {program.where(program.main, line)}, never runs: "
        f"{_WHY_NEVER.get(why, why)}."
        for name, line, why in report.never_run[:_MOST_NAMED]
    ]


def _failure_on_right_version(report: Report, session: Session, of: str) -> Failure:
    """Returns the failure for tests that do not pass on the solution's module."""
    if report.stopped:
        return crashes.stopped(report.stopped, session.program, session.limits, "A test of yours")
    test, crash = one_line(report.failed or ""), report.crash
    if crash and crash.missing_package:
        session.missing_packages.add(crash.name)
    if crash and not test:
        return crashes.crashed(crash, session.program, "Importing your tests")
    summary = f"{test or 'A test'} fails on the right {of}, so your tests earn nothing."
    failure = Failure(summary, hint="What does the handout say should happen there?")
    failure.mistake, lines = "wrong_test", [summary]
    if fixture := one_line(report.fixture):
        lines.append(f"It has the parameter {fixture}, but no fixture has that name.")
        failure.hint = "Who would give a test its arguments?"
    elif crash:
        found = crashes.crashed(replace(crash, variables=()), session.program, "It")
        failure.places = tuple(replace(place, why="The test fails here.") for place in found.places)
        is_assertion = crash.kind == "AssertionError" or crash.title == "Failed"
        if is_assertion and crash.place.line:
            lines.append(quoted_line(session.program, crash.place.file, crash.place.line))
        else:
            lines.append(found.message)
    if report.calls:
        lines += ["On the right version:", *(f"    {one_line(call)}" for call in report.calls)]
    if report.is_unusual:
        failure.doubtful, failure.doubt = True, "a test may not reach the module as it means to"
    return replace(failure, message="\n".join(lines))
