"""Finds the top-level statements that a program cannot be loaded with."""

from collections.abc import Iterable

from ...sandbox.guest import StoppedError
from ...sandbox.names import plain
from ...sandbox.replies import Position
from ...sandbox.wire import Message


class Skips:
    """Leaves out each statement that has stopped a guest. After two, only definitions are run.

    `without_demo` also leaves out the top-level code that tries the program's classes out.
    """

    def __init__(self, without_demo: bool = False) -> None:
        self.without_demo = without_demo
        self._skipped: list[Position] = []
        self._hangs: list[Position] = []
        self._seen_in: set[str] = set()  # the functions in which a long load has spent time
        self.running = Position()

    def for_another_session(self, without_demo: bool, stand_ins: Iterable[str]) -> "Skips":
        """Passes on the statements that hang, unless the new session's code may let them end."""
        other = Skips(without_demo)
        if not (without_demo or self._seen_in.intersection(map(plain, stand_ins))):
            other._skipped, other._hangs = list(self._hangs), list(self._hangs)
            other._seen_in = set(self._seen_in)
        return other

    @property
    def has_hung(self) -> bool:
        return bool(self._hangs)

    def request(self) -> Message:
        """Returns the part of a request that says how to load."""
        self.running = Position()
        return {
            "skip": [[place.file, place.line] for place in self._skipped],
            "definitions_only": len(self._skipped) > 1,
            "without_demo": self.without_demo,
        }

    def observe(self, message: Message) -> None:
        """Notes from a guest's report which statement is running, and in which function."""
        if "statement" in message:
            self.running = Position.read(message["statement"])
        if "place" in message:
            self._seen_in.add(plain(Position.read(message["place"]).function))

    def skip_running(self, stop: StoppedError) -> bool:
        """Leaves out the statement that was running, and returns whether to try loading again."""
        self._skipped.append(self.running)
        if stop.slow and self.running.line:
            self._hangs.append(self.running)
        return bool(self.running.line) and len(self._skipped) <= 2
