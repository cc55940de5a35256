"""Runs a student's tests in one guest, on a version of a module that runs in another."""

from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from ...errors import AuthorError
from ...sandbox.guest import Guest, StoppedError
from ...sandbox.program import Budget, Program
from ...sandbox.replies import Crash, Position, crash_in, field, texts
from ...sandbox.wire import Message, WireError
from .session import Session

_PYTEST_SECONDS = 2  # for pytest's own start, which is not the student's to pay for


@dataclass(frozen=True)
class Report:
    """Says how a run of the tests went. It ends at the first failure."""

    passed: int = 0
    failed: str | None = None  # the test's name, which is empty if the file could not be imported
    crash: Crash | None = None
    calls: tuple[str, ...] = ()  # the last ones of the test that failed, in words
    fixture: str = ""  # one that the test asks for, but that does not exist
    is_unusual: bool = False  # that test did something that may not cross to the module truly
    never_run: tuple[tuple[str, int, str], ...] = ()  # each name and line, and a word for why
    stopped: StoppedError | None = None

    @property
    def has_failed(self) -> bool:
        return self.failed is not None or self.stopped is not None

    @classmethod
    def read(cls, reply: Message) -> "Report":
        """Reads the testing guest's reply, or raises `WireError` for any other shape."""
        never_run = field(reply, "never_run", list, [])
        if any(type(one) is not list or [*map(type, one)] != [str, int, str] for one in never_run):
            raise WireError("not tests that never run")
        return cls(
            field(reply, "passed", int, 0),
            field(reply, "failed", str)[:200] if "failed" in reply else None,
            crash_in(reply),
            texts(reply, "calls"),
            field(reply, "fixture", str, "")[:100],
            field(reply, "is_unusual", bool, False),
            tuple(map(tuple, never_run[:100])),
        )


class OwnTests:
    """Runs the tests on one version after another, the right one first, each in new guests."""

    def __init__(self, session: Session, module: str) -> None:
        self._session = session
        files = {name: data for name, data in session.program.files.items() if name != module}
        # A guest imports the libraries that its files name before its time starts to count.
        self._tests = replace(session.program, files=files | {"_libraries.py": b"import pytest"})
        self._request: Message = {"do": "suite", "seed": "tests", "names": None}
        self._request["module"] = PurePosixPath(module).stem

    def run_on(self, version: Program) -> Report:
        """Runs the student's tests on that version of the module, each in a new guest."""
        start = self._session.sandbox.start
        with closing(start(version)) as module, closing(start(self._tests)) as tests:
            try:
                return self._relay(module, tests)
            except StoppedError as stop:
                if not module.alive:
                    stop.place = Position()  # It is a line of the solution's.
                return Report(stopped=stop)

    def _relay(self, module: Guest, tests: Guest) -> Report:
        """Passes each message of one guest to the other, until the tests have ended."""
        own, theirs = (Budget(self._session.limits.seconds + _PYTEST_SECONDS) for _ in range(2))
        loaded = module.ask(self._request | {"side": "tested"}, theirs, dict)
        if crash := crash_in(loaded):
            raise AuthorError(f"importing the module raises {crash.title}: {crash.message}")
        if self._request["names"] is None:  # Every version must look like the right one.
            self._request |= loaded["said"]
        heard = tests.ask(self._request | {"side": "testing"}, own, _said_or_report)
        while not isinstance(heard, Report):
            if isinstance(said := module.ask(heard, theirs, _said_or_report), Report):
                return Report(failed="")  # Only a forged message makes the module end.
            heard = tests.ask(said, own, _said_or_report)
        return heard


def _said_or_report(reply: Message) -> Message | Report:
    if reply["kind"] == "says":
        return {"do": "answer", "said": field(reply, "said", dict)}
    return Report.read(reply)
