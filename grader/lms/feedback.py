"""The zip of feedback files that Canvas, Moodle and Brightspace take back."""

import re
from collections.abc import Callable

from ..origin import Origin
from ..results import Results, Standing, StudentResult
from ..zips import zipped

# Plain text, because Canvas shows it under the name of the student's own file.
_FILE = "feedback.txt"


def feedback_zip(results: Results, text_of: Callable[[StudentResult], str]) -> bytes | None:
    """For the students who are `graded`; None if the LMS could deliver it to none of them."""
    named = {
        name: student
        for student in results.students
        if student.status == Standing.GRADED and (name := _name(student.origin))
    }
    files = {name: text_of(named[name]).encode(errors="replace") for name in sorted(named)}
    return zipped(files) if files else None  # uncompressed, as compressors' bytes differ


def _name(origin: Origin) -> str | None:
    keys = origin.keys
    if origin.system == "canvas" and "attachment" in keys:
        if "anonymous" in keys:
            return f"anon_{keys['anonymous']}_{keys['attachment']}_{_FILE}"
        # Canvas takes the first two numbers for the ids, so the name must not supply one.
        name = re.sub(r"[\W_]", "", keys.get("name", ""))
        name = name if name.strip("0123456789") and name != "anon" else "student"
        return f"{name}_{keys['user']}_{keys['attachment']}_{_FILE}"
    if origin.system == "moodle" and "number" in keys:
        name = re.sub(r"[_\\]", " ", keys.get("name", ""))
        return f"{name}_{keys['number']}_assignsubmission_file{keys['joint']}{_FILE}"
    if origin.system == "brightspace":
        return keys["prefix"].replace("\\", " ") + _FILE
    return None
