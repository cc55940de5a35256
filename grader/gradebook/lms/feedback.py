"""The zip of feedback files that Canvas, Moodle and Brightspace take back."""

import io
import re
import zipfile
from collections.abc import Callable

from ...checking.results import Results, Standing, StudentResult
from ...origin import Origin

# Plain text, because Canvas shows it under the name of the student's own file.
_FILE = "feedback.txt"


def feedback_zip(results: Results, text_of: Callable[[StudentResult], str]) -> bytes | None:
    """For the students who are `graded`; None if the LMS could deliver it to none of them."""
    named = {
        name: student
        for student in results.students
        if student.status == Standing.GRADED and (name := _name(student.origin))
    }
    if not named:
        return None
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in sorted(named):
            # No clock, system or compressor has a say, so the same results give the same bytes.
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, text_of(named[name]).encode(errors="replace"))
    return data.getvalue()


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
