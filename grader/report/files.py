"""The output folder: results.json, grades.csv and feedback/."""

import csv
import hashlib
import io
import json
import os
import re
import tempfile
from decimal import Decimal
from pathlib import Path

from ..checking.results import CheckResult, Results, StudentResult, plain_number
from ..errors import InputError
from .feedback import feedback

FORMAT = 1
_PARTIAL = ".partial-"
_UNSAFE_IN_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f\ufffd]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def results_json(results: Results) -> str:
    document = {
        "format": FORMAT,
        "assignment": results.assignment,
        "course": results.course,
        "max_score": plain_number(results.max_score),
        "isolation": results.isolation,
        "seed": results.seed,
        "reused": results.reused,
        "students": [_student(student) for student in results.students],
    }
    return json.dumps(document, indent=1) + "\n"


def _student(student: StudentResult) -> dict[str, object]:
    return {
        "id": student.id,
        "name": student.origin.name,
        "file": student.file,
        "status": student.status,
        "score": _number(student.score),
        "notes": student.notes,
        "checks": [_check(check) for check in student.checks],
        "traceback": student.traceback or None,
    }


def _check(check: CheckResult) -> dict[str, object]:
    return {
        "id": check.id,
        "status": check.status,
        "score": _number(check.score),
        "max_score": _number(check.max_score),
        "message": check.message,
        "mistake": check.mistake,
    }


def _number(points: Decimal | None) -> int | float | None:
    return None if points is None else plain_number(points)


def grades_csv(results: Results) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "name", "status", "score", "max_score", *results.points])
    for student in results.students:
        scores = {check.id: check.score for check in student.checks}
        numbers = [student.score, results.max_score, *map(scores.get, results.points)]
        names = [_as_text(student.id), _as_text(student.origin.name or "")]
        writer.writerow([*names, student.status, *map(_number, numbers)])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from running the cell as a formula, also where it splits at `;`."""
    return re.sub(r"(^|;)(?=\s*[=+\-@])", r"\1'", cell)


def file_name(student: str) -> str:
    """The id itself where that is a safe name; else a safe one that no other id shares."""
    safe = _UNSAFE_IN_NAME.sub("_", student).encode()[:150].decode(errors="ignore")
    if safe == student and student and not _WINDOWS_DEVICE.match(student):
        return student
    return f"_{safe}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"


def holds_only_output(folder: Path) -> bool:
    return all(
        name in ("results.json", "grades.csv")
        or name.startswith(".")
        or parent.endswith(os.sep + "feedback")
        for parent, _, names in os.walk(folder)
        for name in names
    )


def prepare(out: Path) -> None:
    """Find out before grading whether the results could be written."""
    try:
        for folder in (out, out / "feedback"):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        for leftover in out.glob(f"{_PARTIAL}*"):
            leftover.unlink(missing_ok=True)
    except OSError as error:
        reason = "a file is in its place" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"Cannot write to the output folder {out}: {reason}.") from None


def write(results: Results, out: Path) -> None:
    replace_file(out, "results.json", results_json(results))
    for student in results.students:
        text = feedback(student, results.title, results.max_score)
        replace_file(out, f"feedback/{file_name(student.id)}.txt", text)
    # Last, because a spreadsheet on Windows locks it. Excel needs the mark to read UTF-8.
    grades = grades_csv(results)
    replace_file(out, "grades.csv", grades if grades.isascii() else f"\ufeff{grades}")


def replace_file(out: Path, name: str, content: str | bytes) -> None:
    """Whenever we are killed, the file is either the old one or the whole new one."""
    partial = out / f"{_PARTIAL}{os.getpid()}"
    try:
        partial.write_bytes(
            content.encode(errors="replace") if isinstance(content, str) else content
        )
        partial.replace(out / name)
    except OSError as error:
        raise InputError(f"Cannot write {out / name}: {error.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)
