"""Draws the tables of questions in a terminal."""

from collections.abc import Mapping, Sequence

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
_NAMES_AFTER_A_RUN = 3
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
    for table in question_tables(rows, console.width // _COLUMN_WIDTH - 2):
        drawn = Table(box=box.SQUARE, show_lines=True)
        for heading in [
            f"{table.check}\nThe solution shows:",
            *(one_line(due) or "(nothing)" for due in table.columns),
            "Students",
        ]:
            drawn.add_column(Text(heading), overflow="fold")
        for row in table.rows:
            state = states.get(row.id, "") if states else ""
            about = Text.assemble((row.name, "bold"), f" {asked(row.question)} {state}".rstrip())
            cells = [row.cells.get(due, " ") or "(nothing)" for due in table.columns]
            names = listed([name_of(students[at]) for at in row.students], most=most_names)
            drawn.add_row(about, *(Text(one_line(text)) for text in [*cells, names]))
        console.print(drawn, soft_wrap=False)
