"""Writes the zip of feedback files that Canvas, Moodle and Brightspace take back."""

from collections.abc import Callable

from ...results import Results, Standing, StudentResult
from ...zips import zipped
from .systems import system_of

Writer = Callable[[StudentResult], str]


def can_deliver(student: StudentResult) -> bool:
    prefix = system_of(student.origin).feedback_prefix(student.origin)
    return student.status == Standing.GRADED and bool(prefix)


def is_left_to_send(student: StudentResult) -> bool:
    """Says whether the student's feedback is final, but no zip can take it to the LMS."""
    return student.status in (Standing.GRADED, Standing.EXCUSED) and not can_deliver(student)


def feedback_zip(results: Results, text_of: Writer, page_of: Writer) -> bytes | None:
    """Zips the feedback of all `graded` students, or returns None if the LMS can deliver none."""
    texts = {}
    for student in results.students:
        system = system_of(student.origin)
        if can_deliver(student):
            prefix = system.feedback_prefix(student.origin)
            texts[f"{prefix}feedback.txt"] = text_of(student)
            if system.shows_pages:
                texts[f"{prefix}feedback.html"] = page_of(student)
    files = {name: texts[name].encode(errors="replace") for name in sorted(texts)}
    return zipped(files) if files else None  # uncompressed, as compressors' bytes differ
