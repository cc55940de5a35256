"""Asks about a program that relies on the columns of a file which the checks have only guessed."""

import csv
import io
from collections.abc import Container
from dataclasses import replace

from ...results import Topic
from ...sandbox.inputs import Inputs
from ..running.questions import question
from .products import are_alike
from .trial import Judge, Trial

_ERRORS_OF_COLUMNS = ("KeyError", "IndexError", "ValueError", "TypeError", "AttributeError")


def doubted_if_columns_matter(judge: Judge, trial: Trial) -> Trial:
    """Turns the faults into questions if the program may expect other columns than these."""
    if not judge.target.settings.guessed or not trial.sure or _fits_columns(judge, trial):
        return trial
    asked = question(Topic.COLUMNS, judge.session.program.source)
    return replace(trial, faults=[replace(one, question=asked, crash=None) for one in trial.faults])


def _fits_columns(judge: Judge, trial: Trial) -> bool:
    """Returns whether a wrong run is known not to be wrong by the columns, by reversing them.

    A program that then does just the same finds its columns by name. One that then crashes, on a
    file of two columns, has had the only order that it can read.
    """
    fault, guessed = trial.sure[0], judge.target.settings.guessed
    if fault.crash:
        return not any(map(fault.crash.has_raised, _ERRORS_OF_COLUMNS))
    due, first = judge.target.runs[fault.run], trial.played[fault.run].run
    judge.session.budget.renew()
    again = judge.play(_with_columns_reversed(trial.guess.inputs_for(due), guessed), due)
    if again.crash:
        headers = (data.partition(b"\n")[0] for name, data in due.inputs.files if name in guessed)
        return all(header.count(b",") == 1 for header in headers)
    return again.run.screen == first.screen and are_alike(again.run, first, False)


def _with_columns_reversed(inputs: Inputs, names: Container[str]) -> Inputs:
    def reversed_table(data: bytes) -> bytes:
        written, rows = io.StringIO(), csv.reader(data.decode(errors="replace").splitlines())
        csv.writer(written, lineterminator="\n").writerows(row[::-1] for row in rows)
        return written.getvalue().encode()

    files = [(name, reversed_table(data) if name in names else data) for name, data in inputs.files]
    return replace(inputs, files=tuple(files))
