"""Writes results.json, grades.csv, report.html and the files in feedback/."""

import contextlib
import csv
import io
import json
import os
import re
import tempfile
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path

from ..errors import InputError
from ..results import CheckResult, Place, Results, StudentResult, plain_number
from .by_hand import comment_as_json, mark_as_json
from .feedback import feedback
from .messages import message_of
from .names import GRADES, RESULTS, feedback_files, is_output
from .notes import sentences
from .pages.listing import Colouring
from .pages.overview import Surroundings, class_page
from .pages.student import student_page
from .wording import file_of

FORMAT = 1
_PARTIAL = ".partial-"


def results_json(results: Results) -> str:
    header = {
        "format": FORMAT,
        "assignment": results.assignment,
        "course": results.course,
        "max_score": plain_number(results.max_score),
        "isolation": results.isolation,
        "seed": results.seed,
        "reused": results.reused,
    }
    # Each student gets one line, since json's `indent` would turn off its fast encoder.
    students = ",\n".join(json.dumps(_student_as_json(student)) for student in results.students)
    return f'{json.dumps(header)[:-1]}, "students": [\n{students}\n]}}\n'


def _student_as_json(student: StudentResult) -> dict[str, object]:
    submitted = student.origin.submitted
    return {
        "id": student.id,
        "name": student.origin.name,
        "file": student.file,
        **({"files": {file.name: file.path for file in student.lab}} if student.lab else {}),
        "status": student.status,
        "score": _json_number(student.score),
        "submitted": submitted.isoformat() if submitted else None,
        "late": student.origin.late or student.days_late > 0,
        "days_late": student.days_late,
        "penalty": _json_number(student.penalty),
        "adjusted": _json_number(student.adjusted),
        "comment": student.comment,
        "decided": student.decided,
        "notes": sentences(student.notes),
        "checks": [_check_as_json(check, student) for check in student.checks],
        "by_hand": list(map(mark_as_json, student.by_hand)),
        "code_comments": list(map(comment_as_json, student.code_comments)),
        "traceback": student.traceback or None,
    }


def _check_as_json(check: CheckResult, student: StudentResult) -> dict[str, object]:
    share = check.share
    cases = share and {
        "right": check.cases_right,
        "all": share.cases,
        "score": _json_number(check.gave),
    }
    questions = list(map(asdict, check.questions))
    optional = {"file": check.file, "bonus": check.bonus, "cases": cases, "questions": questions}
    return {
        "id": check.id,
        "status": check.status,
        "score": _json_number(check.score),
        "max_score": _json_number(check.max_score),
        "message": message_of(check),
        "mistake": check.mistake,
        "adjusted": _json_number(check.adjusted),
        "places": [_place_as_json(place, student) for place in check.places],
        **{name: value for name, value in optional.items() if value},
    }


def _place_as_json(place: Place, student: StudentResult) -> dict[str, object]:
    found = {"file": file_of(place, student), "line": place.line, "why": place.why}
    return found | {"line": place.cell_line, "cell": place.cell} if place.cell_line else found


def _json_number(points: Decimal | None) -> int | float | None:
    return None if points is None else plain_number(points)


def grades_csv(results: Results) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "name", "status", "score", "max_score", *results.points])
    for student in results.students:
        numbers = [student.score, results.max_score, *map(student.scores.get, results.points)]
        names = [_as_text(student.id), _as_text(student.origin.name or "")]
        writer.writerow([*names, student.status, *map(_json_number, numbers)])
    # Excel needs a byte order mark to read UTF-8.
    return text.getvalue() if text.getvalue().isascii() else f"\ufeff{text.getvalue()}"


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from running the cell as a formula, also where it splits at `;`."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)


def holds_only_output(folder: Path) -> bool:
    return all(
        is_output(name) or name.startswith(".") or parent.endswith(os.sep + "feedback")
        for parent, _, names in os.walk(folder)
        for name in names
    )


def prepare(out: Path) -> None:
    """Makes the output folder, and raises before any grading if it cannot be written to."""
    try:
        for folder in (out, out / "feedback"):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        reason = "a file is in its place" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"Cannot write to the output folder {out}: {reason}.") from None


def clear_partial(out: Path) -> None:
    """Removes the half-written files of a killed run. The caller must hold the folder's lock."""
    for leftover in out.glob(f"{_PARTIAL}*"):
        with contextlib.suppress(OSError):
            leftover.unlink()


def student_files(
    student: StudentResult, title: str, max_score: Decimal, colouring: Colouring | None = None
) -> dict[str, str]:
    texts = feedback(student, title, max_score), student_page(student, title, max_score, colouring)
    return dict(zip(feedback_files(student.id), texts, strict=True))


def class_files(results: Results, around: Surroundings) -> dict[str, str]:
    return {
        RESULTS: results_json(results),
        "report.html": class_page(results, around),
        GRADES: grades_csv(results),  # last, because a spreadsheet on Windows locks it
    }


def replace_file(out: Path, name: str, content: str | bytes) -> None:
    """Writes a file so that a kill leaves either the old one or the whole new one."""
    partial = out / f"{_PARTIAL}{os.getpid()}"
    try:
        partial.write_bytes(
            content.encode(errors="replace") if isinstance(content, str) else content
        )
        partial.replace(out / name)
    except OSError as error:
        in_use = isinstance(error, PermissionError) and os.path.isfile(out / name)
        advice = " Is it open in Excel or another program?" if in_use else ""
        raise InputError(f"Cannot write {out / name}: {error.strerror}.{advice}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
