"""Draws the tables of questions in a terminal."""

from collections.abc import Iterator, Mapping, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..results import StudentResult
from ..text import counted, listed, one_line
from .question_tables import Wording, question_tables, wordings_in
from .questions import asked
from .wording import name_of

HOW_TO_ANSWER = "Answer in `grade review`, or with `grade questions --accept ROW --refuse ROW`."
_ROWS_AFTER_A_RUN = 8
_NAMES_AFTER_A_RUN = 2
_COLUMN_WIDTH = 18  # a table gets only as many columns as can have this many characters


def print_open_questions(students: Sequence[StudentResult], console: Console) -> None:
    """Prints the open rows that have the most students, and says where to find the others."""
    rows = [row for row in wordings_in(students) if row.is_open]
    if not rows:
        return
    largest = sorted(rows, key=lambda row: -len(row.students))[:_ROWS_AFTER_A_RUN]
    console.print(Text(f"\n{counted(len(rows), 'question')} for you:", "bold yellow"))
    shown = [row for row in rows if row in largest]
    print_questions(shown, students, console, most_names=_NAMES_AFTER_A_RUN)
    if len(rows) > len(shown):
        console.print(f"`grade questions` shows {len(rows) - len(shown):,} more.")
    console.print(HOW_TO_ANSWER)


def print_questions(
    rows: Sequence[Wording],
    students: Sequence[StudentResult],
    console: Console,
    states: Mapping[str, str] | None = None,
    most_names: int | None = None,
) -> None:
    """Prints a table for each check. `states` says, by a row's id, how it has been answered."""
    for table in question_tables(rows):
        for part in _fitting(table.rows, max(1, console.width // _COLUMN_WIDTH - 2)):
            columns = list(dict.fromkeys(due for row in part for due in row.cells))
            headings = [f"{table.check}\nThe solution shows:", *map(one_line, columns), "Students"]
            drawn = Table(box=box.SQUARE, show_lines=True)
            for heading in headings:
                drawn.add_column(Text(heading), overflow="fold")
            for row in part:
                state = states.get(row.id, "") if states else ""
                about = Text.assemble(
                    (row.name, "bold"), f" {asked(row.question)} {state}".rstrip()
                )
                cells = [row.cells.get(due, " ") or "(nothing)" for due in columns]
                names = listed([name_of(students[at]) for at in row.students], most=most_names)
                drawn.add_row(about, *(Text(one_line(text)) for text in [*cells, names]))
            console.print(drawn, soft_wrap=False)


def _fitting(rows: Sequence[Wording], most_columns: int) -> Iterator[list[Wording]]:
    """Splits a table that would be too wide, between its rows."""
    part: list[Wording] = []
    for row in rows:
        before = {due for one in part for due in one.cells}
        if part and len(before | row.cells.keys()) > max(most_columns, len(before), len(row.cells)):
            yield part
            part = []
        part.append(row)
    yield part
