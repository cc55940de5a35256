"""Holds what an LMS's download says about a submission, apart from its files."""

from dataclasses import dataclass, field
from datetime import datetime

ABSENT = "absent"  # the `system` of a student who is in the export alone
NO_SUBMISSION = "-"  # the `time_text` of a student for whom the export shows no work


@dataclass(frozen=True)
class Origin:
    """Says where a submission came from, whose it is, and when it was handed in."""

    system: str = ""  # such as canvas; empty for a plain folder or zip
    name: str | None = None
    submitted: datetime | None = None  # without a zone where the download gives none
    late: bool = False  # the system's own flag
    keys: dict[str, str] = field(default_factory=dict)  # what finds the student in an export
    time_text: str = ""  # the time as it was written, if it cannot be read by itself
    has_own_deadline: bool = False  # the export shows an extension or an override
