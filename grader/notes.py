"""Defines notes and doubts about a student's work as records. report/notes.py has their words."""

from enum import StrEnum, auto
from typing import NamedTuple

from .text import one_line


class NoteKind(StrEnum):
    """Says what a note is about.

    Gradebooks store these names, so renaming needs an upgrade step.
    """

    # What was handed in
    NOTHING_HANDED_IN = auto()
    NO_FILE = auto()
    NO_FOLDER = auto()
    NO_PYTHON = auto()
    NOT_PYTHON = auto()
    NOT_TEXT = auto()
    EMPTY = auto()
    BAD_NOTEBOOK = auto()
    UNREADABLE = auto()
    DAMAGED = auto()
    SOURCE_TOO_LARGE = auto()
    TOO_MUCH_PYTHON = auto()
    ARCHIVE_TOO_LARGE = auto()
    TOO_MANY_FILES = auto()
    ZIPS_TOO_DEEP = auto()
    FOLDERS_TOO_DEEP = auto()
    LINK = auto()
    SPECIAL_FILE = auto()
    OUTSIDE_ARCHIVE = auto()
    ODD_PACKING = auto()
    ZIP_TOO_LARGE = auto()
    BAD_ZIP = auto()
    DATA_TOO_LARGE = auto()
    COURSE_CLONE = auto()
    FILE_RENAMED = auto()
    NEIGHBOURS = auto()
    SAME_ID = auto()
    SEVERAL_PROGRAMS = auto()
    IN_ANOTHER_FILE = auto()
    MAY_HOLD_MORE = auto()
    EARNS_MORE = auto()
    UNKNOWN_FILES = auto()
    # What a download says
    LATEST_ATTEMPT = auto()
    FROM_EARLIER_ATTEMPT = auto()
    FILES_LEFT_BEHIND = auto()
    PROGRAM_LEFT_BEHIND = auto()
    LATER_HAS_NO_PROGRAM = auto()
    ATTEMPTS_UNORDERED = auto()
    DOWNLOADS_UNORDERED = auto()
    TEXT_IN_BLACKBOARD = auto()
    TEXT_IN_CANVAS = auto()
    TEXT_IN_MOODLE = auto()
    SEVERAL_ASSIGNMENTS = auto()
    SEVERAL_NAMES = auto()
    OTHER_NAME = auto()
    NO_ID = auto()
    NO_GROUP = auto()
    NOT_KEPT = auto()
    # What the checks found
    FUNCTION_RENAMED = auto()
    ENCODING_GUESSED = auto()
    CHECK_RAISED = auto()
    ONLY_SLOW = auto()
    NEEDS_PROCESSES = auto()
    BEYOND_WASM = auto()
    NEEDS_WINDOW = auto()
    MISREAD = auto()
    MISREAD_BECAUSE = auto()
    QUESTIONS = auto()
    PACKAGE_MISSING = auto()
    PACKAGE_MISSING_FOR_STUDENT = auto()
    GRADER_FAILED = auto()
    GRADER_FAILED_FOR_STUDENT = auto()
    # The time of submission
    FLAGGED_WITHOUT_TIME = auto()
    TIME_UNREADABLE = auto()
    TIME_FAR_OFF = auto()
    TIME_FOR_OTHER_WORK = auto()
    OWN_DEADLINE = auto()
    SENT_BEFORE = auto()
    NOT_IN_EXPORT = auto()
    NEWER_IN_EXPORT = auto()
    STALE_EXPORT = auto()
    STALE_DOWNLOAD = auto()
    # What markers decided
    EXCUSED = auto()
    WORK_CHANGED = auto()
    CHECKS_CHANGED = auto()
    SCORE_CUT = auto()
    ITEM_GONE = auto()
    ITEM_RESCALED = auto()
    DISAGREEMENT = auto()
    DISPUTED_DEDUCTION = auto()
    # A stored note that fits no other kind. Its one particular is its text.
    OTHER = auto()

    def of(self, *particulars: object) -> "Note":
        return Note(self, tuple(one_line(str(one)) for one in particulars))


# Each of these says that we kept a file from the program. Its first particular is the path.
LEFT_OUT = frozenset(
    [
        *(NoteKind.LINK, NoteKind.SPECIAL_FILE, NoteKind.OUTSIDE_ARCHIVE, NoteKind.ODD_PACKING),
        *(NoteKind.ZIP_TOO_LARGE, NoteKind.DATA_TOO_LARGE),
    ]
)


class Note(NamedTuple):
    """Pairs a kind of note with the names and numbers that its sentence mentions."""

    kind: NoteKind
    particulars: tuple[str, ...] = ()
