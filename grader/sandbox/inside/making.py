"""Collects what the program makes besides its screen and its files. The `extras` fill it in."""

from typing import Any, NoReturn, Protocol

from ..wire import Message
from .channel import Channel


class Maker(Protocol):
    """Keeps one kind of thing that programs make."""

    def begin(self) -> None:
        """Forgets what was made while the program was loaded."""

    def report(self) -> Any:
        """Returns what has been made so far."""


class Making:
    """Holds a maker for each field of `Made` that the program has given cause for."""

    channel: Channel

    def __init__(self) -> None:
        self.makers: dict[str, Maker] = {}
        self.has_drawn = self.needs_window = False
        self.figures_made = 0  # since the guest started
        self.keeps_charts = False  # Only runs and stories report, so nothing else needs pictures.

    def begin(self, keeps_charts: bool = False) -> None:
        """Clears all drawings and charts before a new run."""
        self.has_drawn = self.needs_window = False
        self.keeps_charts = keeps_charts
        for maker in self.makers.values():
            maker.begin()

    def report(self) -> Message:
        """Returns what has been drawn or charted, or nothing if no such library was used."""
        if not (self.makers or self.needs_window):
            return {}
        from ..made import Made

        made = {name: maker.report() for name, maker in self.makers.items()}
        return {"made": Made(**made, needs_window=self.needs_window)}

    def need_window(self) -> None:
        """Says so at once, since a game that waits for keys is stopped before it can report."""
        if not self.needs_window:
            self.needs_window = True
            self.channel.progress({"needs_window": True})

    def overflow(self) -> NoReturn:
        self.channel.give_up("drawing")


making = Making()
