"""The names of students' feedback files."""

import hashlib
import re

_UNSAFE_IN_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f\ufffd]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_name(student: str) -> str:
    """The id itself where that is a safe name; else a safe one that no other id shares."""
    safe = _UNSAFE_IN_NAME.sub("_", student).encode()[:150].decode(errors="ignore")
    if safe == student and student and not _WINDOWS_DEVICE.match(student):
        return student
    return f"_{safe}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
