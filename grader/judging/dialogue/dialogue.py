"""Cuts a run's screen into steps: what was printed before the first answer, and after each."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from ...sandbox.scratch import without_scratch_paths
from ...text import without_escapes


@dataclass
class Dialogue:
    """Rows count the lines of `screen`, which shows what was typed too."""

    screen: str = ""
    steps: list[str] = field(default_factory=lambda: [""])
    first_rows: list[int] = field(default_factory=lambda: [0])
    pause_rows: set[int] = field(default_factory=set)

    @property
    def taken(self) -> int:
        return len(self.steps) - 1


def read_dialogue(pieces: Iterable[tuple[str, str]], pauses: Container[int] = ()) -> Dialogue:
    """The answers whose numbers are in `pauses` start no step, and neither does a second Ctrl-D."""
    dialogue, row, answers, ended = Dialogue(), 0, 0, False
    for stream, text in pieces:
        if stream in ("out", "err"):
            text = without_scratch_paths(without_escapes(text)).replace("\r", "")
            dialogue.steps[-1] += text
            dialogue.screen += text
            row += text.count("\n")
            continue
        for typed in text.split("\n")[:-1]:
            dialogue.screen += "^D\n" if stream == "eof" else f"{typed}\n"
            row += 1
            if {"echo": answers in pauses, "eof": ended}.get(stream, True):
                dialogue.steps[-1] += "\n"
                dialogue.pause_rows.add(row - 1)
            else:
                dialogue.steps.append("")
                dialogue.first_rows.append(row)
            answers, ended = answers + (stream == "echo"), ended or stream == "eof"
    return dialogue
