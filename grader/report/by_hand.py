"""Reports marks by hand and comments on the code, in words and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..results import CodeComment, HandItem, HandMark, MarkedLine, StudentResult, plain_number
from ..text import counted, listed, printable


class MarkerNote(NamedTuple):
    """Represents a deduction or a comment, with its line if it has one."""

    line: MarkedLine | None
    text: str

    @property
    def where(self) -> str:
        """Says at which line the note stands, or returns "" if it has none."""
        if not self.line:
            return ""
        where = self.line.where[:1].upper() + self.line.where[1:]
        return f"{where} of your earlier work" if self.line.is_earlier else where

    def lines(self) -> list[str]:
        """Returns the note as plain text, with its line of code indented below it."""
        said = printable(f"{self.where}: {self.text}" if self.line else self.text).split("\n")
        return [*said, f"    {self.line.code}"] if self.line and self.line.code else said


def still_to_come(items: Iterable[HandItem | HandMark]) -> str:
    parts = []
    for item in items:
        points = "1 point" if item.max_score == 1 else f"{plain_number(item.max_score)} points"
        goal = f" ({item.goal.removesuffix('.')})" if item.goal else ""
        parts.append(f"{points} for {item.id}{goal}")
    return f"Still to come, marked by hand: {listed(parts)}." if parts else ""


def still_to_mark(students: Sequence[StudentResult]) -> str:
    """Tells the instructor what is left to mark by hand, or returns "" if nothing is."""
    waiting = [student for student in students if student.open_items]
    items = list(dict.fromkeys(mark.id for student in waiting for mark in student.open_items))
    if not waiting:
        return ""
    return (
        f"Still to mark by hand: {listed(items)}, for {counted(len(waiting), 'student')}. "
        "Until then it counts as 0, and they are not uploaded."
    )


def deduction_notes(mark: HandMark) -> list[MarkerNote]:
    return [
        MarkerNote(
            one.line, f"{one.text} (-{plain_number(one.points)})" if one.points else one.text
        )
        for one in mark.deductions
    ]


def comment_notes(student: StudentResult) -> list[MarkerNote]:
    """Lists the comments on the whole program, then on its lines, and then on earlier work."""

    def position(comment: CodeComment) -> tuple[bool, bool, str, int]:
        line = comment.line or MarkedLine(student.main, 0, "", "")
        return line.is_earlier, line.file != student.main, line.file, line.number

    return [MarkerNote(one.line, one.text) for one in sorted(student.code_comments, key=position)]


def marker_notes(student: StudentResult) -> Iterator[MarkerNote]:
    for mark in student.by_hand:
        yield from deduction_notes(mark)
    yield from comment_notes(student)


def mark_as_json(mark: HandMark) -> dict[str, object]:
    return {
        "id": mark.id,
        "score": None if mark.score is None else plain_number(mark.score),
        "max_score": plain_number(mark.max_score),
        "marker": mark.marker or None,
        "deductions": [
            {
                "id": one.id,
                "text": one.text,
                "points": plain_number(one.points),
                **_line_as_json(one.line),
            }
            for one in mark.deductions
        ],
    }


def comment_as_json(comment: CodeComment) -> dict[str, object]:
    return {
        "id": comment.id,
        "text": comment.text,
        "marker": comment.marker,
        **_line_as_json(comment.line),
    }


def _line_as_json(line: MarkedLine | None) -> dict[str, object]:
    if line is None:
        return {"file": None, "line": None}
    place = {"file": line.file, "line": line.number, "where": line.where}
    return place | {"code": line.code, "earlier": line.is_earlier}
