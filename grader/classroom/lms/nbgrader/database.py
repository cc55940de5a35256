"""Writes our marks into nbgrader's gradebook.db, as the scores of its autograder."""

import contextlib
import importlib.util
import os
import sqlite3
import sysconfig
import warnings
from datetime import UTC
from pathlib import Path
from typing import Any

from ....errors import InputError
from ....intake.notebook import cell_id
from ....results import Results, Standing, StudentResult
from ....text import counted, listed
from .download import NbgraderKeys

_SQLITE = b"SQLite format 3\0"
_MAX_NAMES = 20


def is_database(path: Path) -> bool:
    """Says whether this is a database. gradebook.db need not exist, as nbgrader makes it on use."""
    try:
        with path.open("rb") as file:
            start = file.read(len(_SQLITE))
    except OSError:
        return path.name == "gradebook.db" and path.parent.is_dir() and not path.exists()
    return start == _SQLITE or (not start and path.suffix == ".db")


def check_database(path: Path) -> None:
    """Raises if marks could not be written there. It avoids importing nbgrader, which is slow."""
    if not importlib.util.find_spec("nbgrader"):
        raise InputError(f'{path} needs nbgrader: pip install ".[nbgrader]" in the clone.')
    if path.exists():
        try:
            with contextlib.closing(sqlite3.connect(path)) as database:
                tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        except sqlite3.Error as error:
            raise InputError(f"Cannot read the gradebook {path}: {error}.") from None
        if tables and "submitted_notebook" not in tables:
            raise InputError(f"{path} is a database, but not nbgrader's.")


def write_marks(path: Path, results: Results, penalties: bool) -> list[str]:
    """Writes the marks, and returns what to say of that. Manual scores and extra credit stay."""
    from nbgrader.api import Gradebook, InvalidEntry
    from sqlalchemy.exc import SQLAlchemyError

    # nbgrader starts the command alembic, which is not on the path unless it was activated.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    origins = [one.origin for one in results.students if one.origin.system == "nbgrader"]
    folders = {NbgraderKeys(**origin.keys).assignment for origin in origins} - {""}
    name = folders.pop() if len(folders) == 1 else results.assignment
    sure = [student for student in results.students if student.status == Standing.GRADED]
    try:
        with warnings.catch_warnings(action="ignore"), Gradebook(f"sqlite:///{path}") as book:
            notebooks = _notebooks(book, name, results, path)
            for student in sure:
                _write_student(book, notebooks, student, results, penalties)
    except (SQLAlchemyError, InvalidEntry) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"Cannot write to the gradebook {path}: {cause}") from None
    lines = [f"Wrote {counted(len(sure), 'mark')} for {name} to {path}."]
    left = [f"{s.id} ({s.status})" for s in results.students if s.status != Standing.GRADED]
    commas = [student.id for student in sure if "," in student.id]
    for ids, what in ((left, "Left as they were"), (commas, "A comma will shift its export for")):
        lines += [f"{what}: {listed(ids, most=_MAX_NAMES)}."] if ids else []
    return lines


def _notebooks(book: Any, name: str, results: Results, path: Path) -> dict[str, Any]:
    """Finds or makes a test cell for each check, and returns the notebook that has each.

    It raises if there are other test cells, since their points would be added to ours.
    """
    assignment = book.update_or_create_assignment(name)
    # nbgrader adds up its cells' points for the maximum, so a bonus has none.
    ours = {cell_id(c): 0 if c in results.bonus else own for c, own in results.points.items()}
    for notebook in assignment.notebooks:
        generated = {cell.name for cell in notebook.source_cells}
        answers = {cell.name for cell in notebook.solution_cells}
        for cell in notebook.grade_cells:
            if cell.name in generated - answers - ours.keys() and cell.max_score:
                raise InputError(
                    f"In {path}, {name} has the test cell {cell.name}, which is none of our "
                    "checks, so no mark was written there. Release the notebook again, or "
                    f"remove the assignment with: nbgrader db assignment remove {name}"
                )
    fitting = [n for n in assignment.notebooks if ours.keys() & {c.name for c in n.grade_cells}]
    first = fitting[0] if fitting else book.update_or_create_notebook(results.assignment, name)
    homes = dict.fromkeys(ours, first)
    for notebook in reversed(fitting):
        generated = {cell.name for cell in notebook.source_cells}
        for cell in notebook.grade_cells:
            if cell.name in ours:
                homes[cell.name] = notebook
            elif cell.name not in generated:  # a check that we have dropped
                cell.max_score = 0
                for grade in cell.grades:
                    grade.auto_score = 0
    for cell, points in ours.items():
        options = {"max_score": float(points), "cell_type": "code"}
        book.update_or_create_grade_cell(cell, homes[cell].name, name, **options)
    return homes


def _write_student(
    book: Any, notebooks: dict[str, Any], student: StudentResult, results: Results, penalties: bool
) -> None:
    """Writes one student's scores and late penalty, adding any rows that nbgrader lacks."""
    from nbgrader.api import Grade, SubmittedNotebook

    time = student.origin.submitted
    stamp = {"timestamp": time.astimezone(UTC).replace(tzinfo=None)} if time and time.tzinfo else {}
    book.update_or_create_student(student.id)
    first = next(iter(notebooks.values()))
    submission = book.update_or_create_submission(first.assignment.name, student.id, **stamp)
    # A notebook or cell that was added after the submission has no row for it yet.
    handed_in = {one.notebook: one for one in submission.notebooks}
    for notebook in set(notebooks.values()) - handed_in.keys():
        handed_in[notebook] = SubmittedNotebook(notebook=notebook, assignment=submission)
        book.db.add(handed_in[notebook])

    scores = dict.fromkeys(results.points, 0.0) | {c: float(n) for c, n in student.scores.items()}
    # nbgrader has no total of its own, so the difference goes on the first cell.
    if student.adjusted is not None:
        scores[next(iter(scores))] += float(student.adjusted) - sum(scores.values())
    for check, score in scores.items():
        notebook = notebooks[name := cell_id(check)]
        grade = next((one for one in handed_in[notebook].grades if one.name == name), None)
        if grade is None:
            [cell] = [cell for cell in notebook.grade_cells if cell.name == name]
            book.db.add(grade := Grade(cell_id=cell.id, notebook=handed_in[notebook]))
        grade.auto_score, grade.needs_manual_grade = score, False
    if penalties:  # else nbgrader's own penalty stands
        for notebook, own in handed_in.items():
            own.late_submission_penalty = float(student.penalty) if notebook is first else 0
    book.db.commit()
