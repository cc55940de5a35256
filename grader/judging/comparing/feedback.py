"""Words what a trial found: the shortest failing run, beside the solution's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...text import common_start, listed, printable, shorten
from ..dialogue.dialogue import Dialogue
from ..dialogue.excerpt import last_lines
from ..dialogue.given import given_lines
from ..running.failure import Failure
from ..running.values import fingerprint
from .draws import population_name, shift_hint
from .fault import Fault
from .target import DueRun
from .trial import Trial

_ROWS_SHOWN = 12
_ROWS_AFTER = 3
_WIDTH = 76
_COLUMNS_BEFORE = 25


def shown_fault(trial: Trial, dues: Sequence[DueRun]) -> Fault:
    faults = trial.sure or trial.faults
    return min(faults, key=lambda f: (dues[f.run].length, f.run, f.step, f.due_row or 0))


def failure_of(trial: Trial, dues: Sequence[DueRun]) -> Failure:
    """Returns the trial's first fault as a failure, or as a doubt if no fault is sure."""
    faults, fault = trial.sure or trial.faults, shown_fault(trial, dues)
    played, due = trial.played[fault.run], dues[fault.run]
    wrong = len({one.run for one in faults})
    failure = Failure(fault.text, hint=fault.hint, printed_at=fault.printed_at)
    if trial.sure:
        seen = sorted({fingerprint([f.run, f.step, f.seen]) for f in faults})
        failure.behaviour, failure.lost_on = fingerprint(seen), fault.lost_on
    else:
        asked = {one.question.key: one.question for one in faults if one.question}
        failure.doubtful, failure.questions = True, tuple(asked.values())
        failure.behaviour = fingerprint(sorted(asked))
    if not fault.of_one_run:
        return failure
    is_counted = trial.sure and len(trial.played) == len(dues) > 1
    wrong_runs = (wrong, len(dues)) if is_counted else None
    if fault.account:
        told = fault.account()._asdict()
        text, typed = told.pop("text"), listed([f'"{a}"' for a in due.inputs.answers], most=10)
        answers = [f"It was given {typed}."] if typed else []
        message = "\n".join([*_unseen_inputs(due), *answers, text])
        return replace(failure, message=message, summary=text, wrong_runs=wrong_runs, **told)
    lines = [*_unseen_inputs(due), fault.text]
    if fault.crash:
        if fault.crash.mistake == "syntax_error":
            return fault.crash
        if played.dialogue.screen:
            lines.append(last_lines(played.dialogue.screen))
        return replace(fault.crash, message="\n".join(lines), behaviour=failure.behaviour)
    if trial.cause:
        lines.insert(0, trial.cause)
        failure.hint = "Is the draw inside a loop, so that it is made again each time round?"
    (shown, row), (right, due_row) = _both_excerpts(fault, played.dialogue, due.dialogue)
    return replace(
        failure,
        message="\n".join(lines),
        hint=failure.hint or shift_hint(played),
        shown="\n".join(shown),
        due="\n".join(right),
        pointed=(row, due_row) if shown or right else None,
        of_files=bool(fault.files),
        wrong_runs=wrong_runs,
    )


def _unseen_inputs(due: DueRun) -> Iterator[str]:
    """Yields sentences about the script's inputs that the screen does not show."""
    inputs = due.inputs
    yield from given_lines(inputs)
    for population, values in inputs.draws:
        shown = listed([str(value) for value in values], most=10)
        if values:
            noun = "draw" if len(values) == 1 else "draws"
            yield f"The random {noun} from {population_name(population)} gave {shown}."


def _both_excerpts(fault: Fault, got: Dialogue, due: Dialogue) -> list[tuple[list[str], int]]:
    """Returns lines of both screens or files, each with the index of the row to point at, or -1."""
    screens = fault.files or (got.screen, due.screen)
    texts = [printable(text).rstrip().split("\n") for text in screens]
    starts = [0 if fault.files else dialogue.first_rows[fault.step] for dialogue in (got, due)]
    rows = [
        None if row is None else min(start + row, len(lines) - 1)
        for lines, start, row in zip(texts, starts, (fault.row, fault.due_row), strict=True)
    ]
    pointed = ["" if row is None else lines[row] for lines, row in zip(texts, rows, strict=True)]
    if pointed[0] == pointed[1]:  # The difference lies in what comes next, or in the exit status.
        starts, rows = [row or start for row, start in zip(rows, starts, strict=True)], [None, None]
    columns = fault.columns or (common_start(*pointed),) * 2
    return list(map(_lines_around, texts, rows, starts, columns))


def _lines_around(
    lines: list[str], row: int | None, near: int, column: int
) -> tuple[list[str], int]:
    """Returns some lines that lead up to `row`. That one is cut so as to keep its `column`."""
    if not any(lines):
        return [], -1
    if row is not None and len(lines[row]) > _WIDTH and column > _WIDTH - _COLUMNS_BEFORE:
        lines = [*lines[:row], f"...{lines[row][column - _COLUMNS_BEFORE :]}", *lines[row + 1 :]]
    last = (near + _ROWS_AFTER if row is None else row) + _ROWS_AFTER
    end = min(len(lines), max(_ROWS_SHOWN, last))
    start = max(0, end - _ROWS_SHOWN)
    kept = [shorten(line.expandtabs().rstrip(), _WIDTH) for line in lines[start:end]]
    kept = [*(["..."] if start else []), *kept, *(["..."] if lines[end:] else [])]
    return kept, -1 if row is None else row - start + (start > 0)
