"""The zip of feedback files that Canvas, Moodle and Brightspace take back."""

from collections.abc import Callable

from ..results import Results, Standing, StudentResult
from ..zips import zipped
from .systems import system_of

# Plain text, because Canvas shows it under the name of the student's own file.
_FILE = "feedback.txt"


def feedback_zip(results: Results, text_of: Callable[[StudentResult], str]) -> bytes | None:
    """For the students who are `graded`; None if the LMS could deliver it to none of them."""
    named = {
        prefix + _FILE: student
        for student in results.students
        if student.status == Standing.GRADED
        and (prefix := system_of(student.origin).feedback_prefix(student.origin))
    }
    files = {name: text_of(named[name]).encode(errors="replace") for name in sorted(named)}
    return zipped(files) if files else None  # uncompressed, as compressors' bytes differ
