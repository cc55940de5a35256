"""Marks by hand, and comments on the code, as the student reads them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..results import CodeComment, Deduction, HandItem, HandMark, Line, StudentResult, plain_number
from ..text import listed


class MarkerNote(NamedTuple):
    """A deduction or a comment, with its line if it has one."""

    line: Line | None
    text: str
    is_deduction: bool


def still_to_come(items: Iterable[HandItem | HandMark]) -> str:
    parts = [
        f"{plain_number(item.max_score)} point{'s' * (item.max_score != 1)} for {item.id}"
        + f" ({item.goal.removesuffix('.')})" * bool(item.goal)
        for item in items
    ]
    return f"Still to come, marked by hand: {listed(parts)}." if parts else ""


def deduction_in_words(deduction: Deduction) -> str:
    return f"{deduction.text} (-{plain_number(deduction.points)})"


def line_in_words(line: Line) -> str:
    return line.where + " of your earlier work" * line.is_earlier


def marker_notes(student: StudentResult) -> Iterator[MarkerNote]:
    for mark in student.by_hand:
        for deduction in mark.deductions:
            yield MarkerNote(deduction.line, deduction_in_words(deduction), True)
    for comment in in_reading_order(student):
        yield MarkerNote(comment.line, comment.text, False)


def in_reading_order(student: StudentResult) -> list[CodeComment]:
    """The comments on the whole program, those on its lines, and those on earlier work."""

    def position(comment: CodeComment) -> tuple[bool, bool, str, int]:
        line = comment.line or Line(student.main, 0, "", "")
        return line.is_earlier, line.file != student.main, line.file, line.number

    return sorted(student.code_comments, key=position)
