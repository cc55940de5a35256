"""Cuts a run's screen into steps: what was printed before the first answer, and after each."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from ...sandbox.events import Event
from ...sandbox.scratch import without_scratch_paths
from ...text import without_escapes


@dataclass
class Dialogue:
    """Holds a run's screen cut into steps: `steps` has each step's text, and `prints` its events.

    A row is the number of a line in `screen`, which also shows what was typed.
    """

    screen: str = ""
    steps: list[str] = field(default_factory=list)
    prints: list[list[Event]] = field(default_factory=lambda: [[]])
    first_rows: list[int] = field(default_factory=lambda: [0])
    pause_rows: set[int] = field(default_factory=set)

    @property
    def taken(self) -> int:
        """Returns how many answers the run took."""
        return len(self.steps) - 1


def read_dialogue(events: Iterable[Event], pauses: Container[int] = ()) -> Dialogue:
    """Cuts the events into steps. A second Ctrl-D, or an answer in `pauses`, starts no step."""
    dialogue, row, answers, ended = Dialogue(), 0, 0, False
    screen = []
    for event in events:
        if event.is_print:
            text = without_scratch_paths(event.text)
            dialogue.prints[-1].append(event if text == event.text else Event(event.stream, text))
            screen.append(text)
            row += text.count("\n")
            continue
        for typed in event.text.split("\n")[:-1]:
            screen.append("^D\n" if event.stream == "eof" else f"{typed}\n")
            row += 1
            if {"echo": answers in pauses, "eof": ended}.get(event.stream, True):
                dialogue.prints[-1].append(Event("out", "\n"))
                dialogue.pause_rows.add(row - 1)
            else:
                dialogue.prints.append([])
                dialogue.first_rows.append(row)
            answers, ended = answers + (event.stream == "echo"), ended or event.stream == "eof"
    dialogue.screen = _visible_text(screen)
    dialogue.steps = [_visible_text(event.text for event in step) for step in dialogue.prints]
    return dialogue


def _visible_text(texts: Iterable[str]) -> str:
    return without_escapes("".join(texts)).replace("\r", "")
