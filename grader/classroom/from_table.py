"""Reads adjustments from the instructor's own spreadsheet, or from an edited grades.csv."""

import contextlib
from collections.abc import Sequence
from decimal import Decimal

from ..errors import InputError
from ..intake.times import spelling_of
from ..report.wording import name_and_id
from ..results import Standing, StudentResult
from ..text import listed, one_line
from .adjustment_table import AdjustmentRow, read_rows, score_in
from .draft import AdjustmentRequest, Draft, means_excused
from .finding import Finder
from .gradebook.marks import ClassMarks
from .gradebook.records import OutOf, StoredResult
from .wording import some

_SUMMARIES = ("total", "totals", "sum", "mean", "average", "median")
_YES, _NO = ("yes", "y", "x", "true", "1"), ("no", "n", "false", "0")
_MAX_FAULTS = 10


def drafts_from_table(
    data: bytes, marks: ClassMarks, versions: Sequence[bytes], is_sure: bool
) -> tuple[list[Draft], list[str]]:
    """Drafts the table's adjustments, and returns them with warnings.

    `versions` are the contents of grades.csv that the table may be an edit of, the latest first.
    `is_sure` says that it cannot be an edit of any other.
    """
    checks = list(marks.run.points)
    lines, unused = read_rows(data, checks)
    originals = _original_rows(versions, checks) if any(line.is_ours for line in lines) else {}
    spelling = spelling_of(line.cells.get(n, "") for line in lines for n in ("due", "submitted"))
    finder, faults, outdated = Finder(marks), [], []
    wishes: dict[str, tuple[Draft, AdjustmentRow, AdjustmentRow | None]] = {}
    for line in lines:
        try:
            if not (row := _student(line, finder)):
                continue
            draft, original = Draft(marks, row, spelling), None
            if line.is_ours and (own := originals.get(row.result.id)):
                original = min(own, key=lambda one: line.without(one).size)
                if not is_sure and original is not own[0]:
                    outdated.append(name_and_id(row.result))
                line = line.without(original)
            if earlier := wishes.get(row.result.id):
                line = earlier[1].merged(line)
            wishes[row.result.id] = draft, line, original
        except InputError as cause:
            faults.append((line.number, cause))
    for draft, line, original in wishes.values():
        try:
            _take(line, original, draft)
        except InputError as cause:
            faults.append((line.number, cause))
    if faults:
        faults.sort(key=lambda fault: fault[0])
        rows = [one_line(f"Row {row}: {cause}") for row, cause in faults[:_MAX_FAULTS]]
        if len(faults) > _MAX_FAULTS:
            rows.append(f"... and {len(faults) - _MAX_FAULTS} more.")
        raise InputError("\n  ".join(["mend these, and give it again.", *rows]))
    warnings = [f"Columns that were not used: {listed(list(map(repr, unused)))}."] if unused else []
    if outdated:
        warnings.append(
            f"The file shows an earlier mark for {some(outdated)}, which was "
            "not taken for an edit. To go back to it, use `grade adjust STUDENT`."
        )
    return [draft for draft, _, _ in wishes.values()], warnings


def _original_rows(versions: Sequence[bytes], checks: list[str]) -> dict[str, list[AdjustmentRow]]:
    found: dict[str, list[AdjustmentRow]] = {}
    for version in versions:
        with contextlib.suppress(InputError):
            for line in read_rows(version, checks)[0]:
                found.setdefault(line.student, []).append(line)
    return found


def _student(line: AdjustmentRow, finder: Finder) -> StoredResult | None:
    """Finds the row's student. A note or a sum below the table has none."""
    who = line.student or line.name
    if not finder.all_called(who) and (not line.size or who.casefold() in _SUMMARIES):
        return None
    if not who:
        raise InputError("It names no student.")
    row = finder.find(who)
    named = [one.result.id for one in finder.all_called(line.name)] if line.name else []
    if named and row.result.id not in named and line.name != row.result.origin.name:
        raise InputError(f"The id {who} is not that of {line.name}.")
    return row


def _take(line: AdjustmentRow, original: AdjustmentRow | None, draft: Draft) -> None:
    """Drafts each change that the row asks for, unless the student has it already."""
    cells, status = line.cells, line.cells.get("status", "").casefold()
    draft.add_new_times(cells)
    scores, points = draft.now.scores, draft.marks.run.points
    # A score that was typed beside an outdated result keeps that result, and so is held.
    then = {check: score_in(text) for check, text in original.scores.items()} if original else {}
    for check, text in line.scores.items():
        if check not in scores or score_in(text) != scores[check]:
            was = then.get(check)
            moved = was is not None and was != scores.get(check)
            gave = OutOf.of(was or Decimal(0), points[check]) if moved else None
            draft.add(AdjustmentRequest(check, _normalised_if_score(text)), gave)
    draft.follow_needs(fixed=line.scores)
    total = cells.get("score")
    if means_excused(total) or status == Standing.EXCUSED or _is_yes(cells, "excuse"):
        if draft.now.status != Standing.EXCUSED:
            draft.add(AdjustmentRequest(score=total, excuse=True))
    elif total is not None and score_in(total) not in _totals_had(draft.now, line):
        was = sum(filter(None, then.values()), Decimal(0))
        moved = original is not None and then != scores
        gave = OutOf.of(was, draft.marks.run.max_score) if moved else None
        draft.add(AdjustmentRequest(score=_normalised_if_score(total)), gave)
    if cells.get("comment", draft.now.comment) != draft.now.comment:
        draft.add(AdjustmentRequest(comment=cells["comment"]))
    released = original is not None and status == Standing.GRADED and then == scores
    if (released or _is_yes(cells, "accept")) and draft.now.status == Standing.REVIEW:
        draft.add(AdjustmentRequest(accept=True))


def _totals_had(student: StudentResult, line: AdjustmentRow) -> list[Decimal]:
    """Returns the total that the student has already, if any.

    An unmarked student has none, though grades.csv shows one.
    """
    has_none = student.open_items and not line.is_ours
    return [] if has_none or student.score is None else [student.score]


def _normalised_if_score(text: str) -> str:
    return text if (value := score_in(text)) is None else f"{value.normalize():f}"


def _is_yes(cells: dict[str, str], column: str) -> bool:
    if (text := cells.get(column, "no").casefold()) not in (*_YES, *_NO):
        raise InputError(f"The column {column} takes yes or no, not {cells[column]!r}.")
    return text in _YES
