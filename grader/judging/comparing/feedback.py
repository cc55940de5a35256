"""Words what a trial found: the shortest failing run, beside the solution's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...text import listed, printable
from ..dialogue.excerpt import last_lines
from ..dialogue.given import given_lines
from ..running.failure import Failure
from ..running.values import fingerprint
from .drawing import population_name, shift_hint
from .fault import Fault
from .target import DueRun
from .trial import Trial

_ROWS_SHOWN = 12
_ROWS_AFTER = 3


def shown_fault(trial: Trial, dues: Sequence[DueRun]) -> Fault:
    faults = trial.sure or trial.faults
    return min(faults, key=lambda f: (dues[f.run].length, f.run, f.step, f.due_row or 0))


def failure_of(trial: Trial, dues: Sequence[DueRun]) -> Failure:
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
    lines = [*_given(due), fault.text]
    if fault.crash:
        if fault.crash.mistake == "syntax_error":
            return fault.crash
        if played.dialogue.screen:
            lines.append(last_lines(played.dialogue.screen))
        return replace(fault.crash, message="\n".join(lines), behaviour=failure.behaviour)
    if trial.cause:
        lines.insert(0, trial.cause)
        failure.hint = "Is the draw inside a loop, so that it is made again each time round?"
    texts = fault.files or (played.dialogue.screen, due.dialogue.screen)
    offsets = (
        [0, 0]
        if fault.files
        else [d.first_rows[fault.step] for d in (played.dialogue, due.dialogue)]
    )
    (shown, row), (right, due_row) = (
        _excerpt(text, None if at is None else offset + at, offset)
        for text, at, offset in zip(texts, (fault.row, fault.due_row), offsets, strict=True)
    )
    is_counted = trial.sure and len(trial.played) == len(dues) > 1
    return replace(
        failure,
        message="\n".join(lines),
        hint=failure.hint or shift_hint(played),
        shown="\n".join(shown),
        due="\n".join(right),
        pointed=(row, due_row) if shown or right else None,
        of_files=bool(fault.files),
        wrong_runs=(wrong, len(dues)) if is_counted else None,
    )


def _given(due: DueRun) -> Iterator[str]:
    """Yields sentences about the script's inputs that the screen does not show."""
    inputs = due.inputs
    yield from given_lines(inputs)
    for population, values in inputs.draws:
        shown = listed([str(value) for value in values], most=10)
        if values:
            noun = "draw" if len(values) == 1 else "draws"
            yield f"The random {noun} from {population_name(population)} gave {shown}."


def _excerpt(text: str, row: int | None, near: int) -> tuple[list[str], int]:
    """Returns some lines that lead up to `row`, and the index of `row` among them, or -1."""
    lines = [line.expandtabs().rstrip() for line in printable(text).rstrip().split("\n")]
    end = min(
        len(lines), max(_ROWS_SHOWN, (near + _ROWS_AFTER if row is None else row) + _ROWS_AFTER)
    )
    start = max(0, end - _ROWS_SHOWN)
    kept = [*(["..."] if start else []), *lines[start:end], *(["..."] if lines[end:] else [])]
    place = -1 if row is None else min(row, end - 1) - start + (start > 0)
    return (kept, place) if text.strip() else ([], -1)
