"""Finds the files in which a program keeps its own data, and asks where their layout differs.

A program that reads back what it wrote may lay that out as it likes, unless a script gives the file
with something in it, since the handout must then have said how to read it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ...results import Topic
from ...sandbox.run import Transcript
from ..answers.key import AnswerKey
from ..running.questions import question
from .fault import Fault
from .screens.lines import values_in

_MOST_SCRIPTS = 4
_NO_TEXT = b"\xff\n"


def own_files_in(key: AnswerKey, runs: Sequence[Transcript]) -> set[str]:
    """Returns the files that the solution writes and reads back, and that no script fills.

    It reads them if it shows something else when it finds them written already, or unreadable.
    """
    filled = {name for run in runs for name, data in run.inputs.files if data.strip()}
    for run in sorted(runs, key=lambda run: -len(run.screen))[:_MOST_SCRIPTS]:
        written = {name: data for name, data in run.files.items() if data and name not in filled}
        for found in (written, dict.fromkeys(written, _NO_TEXT)) if written else ():
            files = tuple((dict(run.inputs.files) | found).items())
            if key.run(replace(run.inputs, files=files)).screen != run.screen:
                return set(written)
    return set()


def doubted_if_own_layout(
    faults: Iterable[Fault], names: Collection[str], answers: Sequence[str]
) -> Iterator[Fault]:
    """Turns a fault in such a file into a question, if it has all the answers that are due."""
    typed = {value for answer in answers for value in values_in(answer)}
    for fault in faults:
        if fault.files and fault.lost_on in names and not fault.question:
            got, due = (set(values_in(text)) & typed for text in fault.files)
            if due <= got:
                column = fault.files[1], fault.files[0]
                fault = replace(fault, question=question(Topic.LAYOUT, fault.lost_on, [column]))
        yield fault
