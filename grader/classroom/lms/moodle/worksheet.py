"""Reads Moodle's offline grading worksheet, whose headings are in the instructor's language."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ....errors import InputError
from ....intake.times import spelling_of
from ..exports.numbers import number
from ..exports.sheet import Column, Person, Sheet, identifier, respelled
from ..exports.table import Row, Table, cell

_NEEDED = ("Identifier", "Grade", "Last modified (grade)")
_IDENTIFIER = re.compile(r"(?P<word>\D{2,}?)\s*(?P<number>[0-9]+)")
_TIME = re.compile(r".*(\d{4}|\d([/.-])\d+\2\d\d).*\d ?[:.h] ?\d\d.*")
_TIME_OR_NONE = re.compile(f"-|{_TIME.pattern}")
_NO_WORD = re.compile(r"\d|^-$")  # tells a time from the "Yes" in the column before it


def read(table: Table) -> Sheet | None:
    """Reads the table as a worksheet in any language, or returns None if it is not one."""
    return (
        _read_english_sheet(table)
        if {"identifier", "grade"} <= set(table.headings)
        else _in_other_language(table)
    )


def _read_english_sheet(table: Table) -> Sheet:
    who, grade, modified = map(table.find, _NEEDED)
    if who is None or grade is None or modified is None:
        raise InputError(f"Moodle needs the column {_NEEDED[-1]}, which is gone; download it again")
    rows = [row for row in table.rows if _is_participant(row, who, modified)]
    column = table.find("Maximum grade")
    maximum = cell(rows[0], column) if rows else ""
    odd = [row.number for row in rows if number(cell(row, column)) != number(maximum)]
    refusal = f"rows {rows[0].number} and {odd[0]} differ in their maximum" if odd else ""
    if not maximum:
        refusal = "there is no Maximum grade, so the assignment is not marked in points"
    at = {
        "name": table.find("Full name"),
        "email": table.find("Email address"),
        "sid": table.find("ID number"),
        "username": table.find("Username"),
        "group": table.find("Group"),
        "status": table.find("Status"),
        "changeable": table.find("Grade can be changed"),
    }
    people = [
        Person(
            row,
            _participant(row, who)
            | {kind: identifier(row, at[kind]) for kind in ("email", "sid", "username")},
            cell(row, at["name"]),
            groups=(cell(row, at["group"]),),
            locked=cell(row, at["changeable"]).casefold() == "no",
            draft=cell(row, at["status"]).casefold().startswith("draft"),
        )
        for row in rows
    ]
    submitted = table.find("Last modified (submission)")
    people, grades = (
        _with_hand_in_times(people, submitted, modified),
        Column(grade, "Grade", maximum, refusal),
    )
    people = _with_own_deadlines(people, set(range(grade)) - {submitted, modified})
    known = {who, column, submitted, modified, *at.values()}
    return _sheet(respelled(table, *_NEEDED), people, who, grades, known)


def _is_participant(row: Row, who: int, modified: int) -> bool:
    """Tells a participant's row from a note below the table. A damaged identifier raises."""
    identified = bool(_IDENTIFIER.fullmatch(cell(row, who)))
    if cell(row, modified) and not identified:
        raise InputError(
            f"the Identifier {cell(row, who)!r} in row {row.number} is not like "
            "'Participant 123', which Moodle needs; download it again"
        )
    return identified and sum(map(bool, row.cells)) > 1


def _in_other_language(table: Table) -> Sheet | None:
    """Reads a worksheet in another language by its shape: grade, maximum, and later the times."""
    if not table.rows or not _IDENTIFIER.fullmatch(cell(table.rows[0], 0)):
        return None
    rows = [row for row in table.rows if any(row.cells[1:])]
    words = {found and found["word"] for found in (_IDENTIFIER.fullmatch(cell(r, 0)) for r in rows)}
    columns = [[cell(row, index) for row in rows] for index in range(len(table.header))]
    timed = [i for i, cells in enumerate(columns) if _holds_times(cells)]
    if len(words) != 1 or None in words or not timed:
        return None
    grades = [i for i in range(1, timed[-1] - 2) if _is_grade(*columns[i : i + 3])]
    if len(grades) != 1:
        return None
    [grade] = grades
    emails = [i for i in range(1, grade) if all("@" in text for text in columns[i])]
    people = [
        Person(
            row,
            _participant(row, 0) | {"email": cell(row, min(emails, default=None))},
            # Anonymous marking leaves out name and email, and the status moves up.
            cell(row, 1) if grade > 2 else "",
            groups=(cell(row, grade - 1), cell(row, grade - 2)) if grade > 3 else (),
        )
        for row in rows
    ]
    # The last time is that of the grade, and only feedback follows it.
    modified = timed[-1]
    between = range(grade + 3, modified)
    submitted = next((i for i in between if any(map(_NO_WORD.search, columns[i]))), None)
    column = Column(grade, table.header[grade], columns[grade + 1][0])
    people = _with_hand_in_times(people, submitted, modified)
    people = _with_own_deadlines(people, range(grade))
    known = {0, 1, *emails, grade + 1, grade + 2, submitted, modified}
    return _sheet(table.header, people, 0, column, known)


def _with_hand_in_times(people: list[Person], submitted: int | None, modified: int) -> list[Person]:
    if submitted is None:
        return people
    spelling = spelling_of(cell(p.row, i) for p in people for i in (submitted, modified))
    return [replace(p, submitted=cell(p.row, submitted), spelling=spelling) for p in people]


def _with_own_deadlines(people: list[Person], columns: Collection[int]) -> list[Person]:
    """Marks as having their own deadline those with a time in these columns that most lack.

    Moodle writes an extension into the status, and adds the due dates if some have an override.
    """
    times = [
        [(at, text) for at in columns if _TIME.fullmatch(text := cell(person.row, at))]
        for person in people
    ]
    counts = Counter(time for own in times for time in own)
    return [
        replace(person, has_own_deadline=any(counts[time] * 2 <= len(people) for time in own))
        for person, own in zip(people, times, strict=True)
    ]


def _holds_times(cells: list[str]) -> bool:
    times = list(filter(_TIME_OR_NONE.fullmatch, cells))
    return all(cells) and len(times) * 2 > len(cells)


def _is_grade(grades: list[str], maxima: list[str], following: list[str]) -> bool:
    maximum = number(maxima[0])
    if not maximum or any(number(text) != maximum for text in maxima):
        return False
    marks = [number(text) for text in grades if text]
    in_words = all(text and number(text) is None for text in following)
    return in_words and all(mark is not None and mark <= maximum for mark in marks)


def _participant(row: Row, who: int) -> dict[str, str]:
    """Returns the number and word in the row's identifier, and trims that cell in place."""
    found = _IDENTIFIER.fullmatch(cell(row, who))
    assert found
    row.cells[who] = found[0]  # Moodle counts the bytes before the number
    return {"participant": found["number"], "word": found["word"]}


def _sheet(
    header: list[str],
    people: list[Person],
    who: int,
    column: Column,
    known: Collection[int | None],
) -> Sheet:
    """Builds a sheet that sends only the `known` columns back.

    Moodle also imports the comments and marks of each marker. That would undo later changes, and
    strip a comment of its links and paragraphs.
    """
    numbers = [column.maximum, *(cell(person.row, column.index) for person in people)]
    commas = any(re.fullmatch(r"[\d.\s]*,\d\d?", text) for text in numbers)
    return Sheet(
        "moodle",
        header,
        people,
        [column],
        [i for i in range(column.index) if i in known],
        [who],
        copied_after=[i for i in range(column.index + 1, len(header)) if i in known],
        decimal_mark="," if commas else ".",
        is_worksheet=True,
    )
