"""Finds the top-level statements that a program cannot be loaded with."""

from ..sandbox.replies import Position
from ..sandbox.wire import Message


class Skips:
    """A statement that stops its guest is left out for good. After two, only definitions run."""

    def __init__(self, without_demo: bool = False) -> None:
        self._without_demo = without_demo
        self._skipped: list[Position] = []
        self.running = Position()

    def request(self) -> Message:
        """The part of a request that says how to load."""
        self.running = Position()
        return {
            "skip": [[place.file, place.line] for place in self._skipped],
            "definitions_only": len(self._skipped) > 1,
            "without_demo": self._without_demo,
        }

    def observe(self, message: Message) -> None:
        if "statement" in message:
            self.running = Position.read(message["statement"])

    def skip_running(self) -> bool:
        """False if another try is pointless."""
        self._skipped.append(self.running)
        return bool(self.running.line) and len(self._skipped) <= 2
