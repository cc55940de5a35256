"""Decides which column of an export takes the marks."""

import re
import unicodedata
from collections.abc import Sequence

from ....errors import InputError
from ....text import listed
from .sheet import Column, Sheet
from .writing import marks_in


def choose_column(
    sheet: Sheet, asked: str | None, assignment: Sequence[str], earlier: str = ""
) -> Column:
    """Returns the column that takes the marks, or raises if that is not clear.

    `asked` is what the instructor named, `assignment` has what such a column may be called, and
    `earlier` is the heading that was used last time.
    """
    gradable = [column for column in sheet.columns if not column.refusal]
    if asked is None:
        named = [column for column in sheet.columns if _is_called(column, assignment)]
        as_before = [c for c in named or gradable if sheet.header[c.index] == earlier]
        fitting = as_before or _called(sheet, assignment) or gradable or sheet.columns[:1]
    else:
        whole = [c for c in sheet.columns if _words(sheet.header[c.index]) == _words(asked)]
        fitting = whole or _called(sheet, [asked]) or _containing(sheet, asked)
    fitting = [column for column in fitting if not column.refusal] or fitting[:1]
    if len(fitting) == 1 and fitting[0].refusal:
        heading = sheet.header[fitting[0].index]
        raise InputError(f"the column {heading!r} cannot take marks, as {fitting[0].refusal}")
    if len(fitting) == 1:
        return fitting[0]
    if not gradable:
        raise InputError("it has no column for marks; create one in the LMS and export it again")
    if asked is None:
        problem = "it is unclear which column is for this assignment"
    else:
        problem = f"{'several columns for marks fit' if fitting else 'no column for marks fits'} "
        problem += repr(asked)
    choices = listed([repr(sheet.header[column.index]) for column in gradable], "or")
    raise InputError(f"{problem}; choose {choices} with --column")


def refuse_if_for_another(sheet: Sheet, column: Column, name: str, others: Sequence[str]) -> None:
    """Raises if the heading fits another assignment of the course better than this one."""
    if sum(not other.refusal for other in sheet.columns) > 1:
        for other in others:
            longer = _words(other)
            if longer != _words(name) and _words(name) in longer and longer in _words(column.title):
                raise InputError(
                    f"The column {column.title!r} seems to be for {other}; name one with --column."
                )


def refuse_if_taken(sheet: Sheet, column: Column, assignment: Sequence[str]) -> None:
    """Raises if a column that only partly fits holds marks, while another column is empty."""
    if _is_called(column, assignment) or not marks_in(sheet, column):
        return
    empty = [other for other in sheet.columns if not other.refusal and not marks_in(sheet, other)]
    if empty:
        choices = listed([repr(sheet.header[one.index]) for one in (*empty, column)], "or")
        raise InputError(
            f"Only a part of the heading {column.title!r} fits this assignment, and that column "
            f"holds marks already; choose {choices} with --column."
        )


def refuse_if_moved(sheet: Sheet, column: Column, earlier: str, assignment: Sequence[str]) -> None:
    """Raises if the earlier column is gone, and an unrelated one that holds marks was chosen."""
    if (
        earlier not in sheet.header
        and column not in _called(sheet, assignment)
        and marks_in(sheet, column)
    ):
        raise InputError(
            f"The column {earlier!r} is gone from the export. To replace the marks in "
            f"{column.title!r}, name it with --column."
        )


def _called(sheet: Sheet, titles: Sequence[str]) -> list[Column]:
    """Finds columns by whole words: Homework 1 is neither Homework 10 nor Homework 1.5."""
    wanted = [words for words in map(_words, titles) if words.strip()]
    same = [column for column in sheet.columns if _is_called(column, titles)]
    return same or [c for c in sheet.columns if any(w in _words(c.title) for w in wanted)]


def _is_called(column: Column, titles: Sequence[str]) -> bool:
    return _words(column.title) in {words for words in map(_words, titles) if words.strip()}


def _containing(sheet: Sheet, text: str) -> list[Column]:
    """Finds columns by their whole heading, with what the LMS adds, such as a column's number."""
    return [c for c in sheet.columns if _words(text) in _words(sheet.header[c.index])]


def _words(text: str) -> str:
    """Returns the text's words in lower case, with a space before and after each."""
    text = unicodedata.normalize("NFC", text).casefold()
    words = re.findall(r"\d+(?:\.\d+)*[^\W\d_]*|[^\W\d_]+", text)
    return f" {' '.join(words)} "
