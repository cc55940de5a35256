"""Names the files in an output folder."""

import hashlib
import re
import unicodedata

RESULTS = "results.json"
GRADES = "grades.csv"
FEEDBACK_ZIP = "feedback.zip"
SIMILAR = "similar.html"
REPLACED = "replaced"  # the folder for outputs that were edited by hand
FOR_THE_LMS = ("upload.csv", "upload.xls", FEEDBACK_ZIP)
OUTPUTS = (*FOR_THE_LMS, RESULTS, GRADES, "report.html", SIMILAR, "gradebook.sqlite")

# These are SQLite's own files, and an upload saved in another form. upload.py is a student's.
_BESIDE_OUTPUTS = re.compile(r"gradebook\.sqlite-(wal|shm|journal)|upload\.(?!py$|ipynb$).*")
_UNSAFE_IN_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f\ufffd]|^[. ]|[. ]$')
_MADE_SAFE = re.compile(r"_.*-[0-9a-f]{8}", re.IGNORECASE | re.DOTALL)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def is_output(name: str) -> bool:
    return name in OUTPUTS or bool(_BESIDE_OUTPUTS.fullmatch(name))


def feedback_files(student: str) -> list[str]:
    """Returns the paths of a student's text and page, from the top of the output folder."""
    return [f"feedback/{file_name(student)}.{kind}" for kind in ("txt", "html")]


def file_name(student: str) -> str:
    """Returns the id if that is a safe file name, and else a safe name that no other id shares."""
    safe = _UNSAFE_IN_NAME.sub("_", student).encode()[:150].decode(errors="ignore")
    # macOS does not tell an accented letter from that letter followed by an accent.
    is_taken = _MADE_SAFE.fullmatch(student) or not unicodedata.is_normalized("NFC", student)
    if safe == student and student and not is_taken and not _WINDOWS_DEVICE.match(student):
        return student
    return f"_{safe}-{hashlib.sha256(student.encode()).hexdigest()[:8]}"
