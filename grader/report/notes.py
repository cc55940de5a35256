"""Has the words for notes about a student's work."""

from collections.abc import Iterable

from ..notes import Note
from ..notes import NoteKind as Kind

SENTENCES = {
    Kind.NOTHING_HANDED_IN: "Nothing was handed in.",
    Kind.NO_FILE: "No file that can be graded was handed in.",
    Kind.NO_FOLDER: "There is no folder {0}.",
    Kind.NO_PYTHON: "No Python program was handed in, only {0}. It must be a .py or .ipynb file.",
    Kind.NOT_PYTHON: "{0} cannot be graded. It must be a .py or .ipynb file.",
    Kind.NOT_TEXT: "{0} is not text in a known encoding. It must be a .py or .ipynb file in UTF-8.",
    Kind.EMPTY: "{0} is empty.",
    Kind.BAD_NOTEBOOK: "{0} is damaged or too large to be read as a notebook.",
    Kind.UNREADABLE: "{0} could not be read: {1}.",
    Kind.DAMAGED: "{0} could not be read: it is damaged or locked with a password.",
    Kind.SOURCE_TOO_LARGE: "Refused: {0} is larger than {1} MB.",
    Kind.TOO_MUCH_PYTHON: "Refused: there is more than {0} MB of Python.",
    Kind.ARCHIVE_TOO_LARGE: "Refused: the archive unpacks to more than {0} MB.",
    Kind.TOO_MANY_FILES: "Refused: there are more than {0} files.",
    Kind.ZIPS_TOO_DEEP: "Refused: zips are nested more than {0} deep.",
    Kind.FOLDERS_TOO_DEEP: "Refused: folders are nested more than {0} deep.",
    Kind.LINK: "{0} was refused: it is a symbolic link.",
    Kind.SPECIAL_FILE: "{0} was refused: it is not a regular file.",
    Kind.OUTSIDE_ARCHIVE: "{0} was refused: its path leads out of the archive.",
    Kind.ODD_PACKING: "{0} was refused: it is not packed by the usual zip method.",
    Kind.ZIP_TOO_LARGE: "{0} was refused: it is larger than {1} MB.",
    Kind.BAD_ZIP: "{0} was refused: it is not a readable zip.",
    Kind.DATA_TOO_LARGE: "{0} is too large, and was not given to the program.",
    Kind.COURSE_CLONE: "This is a clone of a course, so only starter/ was looked at.",
    Kind.FILE_RENAMED: "{0} was graded as {1}.",
    Kind.NEIGHBOURS: "It imports {0}, taken from the same folder.",
    Kind.SAME_ID: "{0} have the same id. Are they one student's?",
    Kind.SEVERAL_PROGRAMS: "More than one file could be the program: {0} was graded, and not {1}.",
    Kind.IN_ANOTHER_FILE: "{0} has the functions of {1}, but no file is graded as two exercises.",
    Kind.MAY_HOLD_MORE: "{0} may hold {1} too, but no file is graded as two exercises.",
    Kind.EARNS_MORE: "{0} was not graded as {1}, but would earn more there. Is it meant as that?",
    Kind.UNKNOWN_FILES: "Neither its name nor what it does tells whether {0} is meant as {1}.",
    Kind.FROM_EARLIER_ATTEMPT: "From an earlier attempt, as the latest has no such file: {0}.",
    Kind.LATEST_ATTEMPT: "This is the latest of {0} attempts.",
    Kind.FILES_LEFT_BEHIND: "Only an earlier attempt has {0}. Were the attempts meant as one?",
    Kind.PROGRAM_LEFT_BEHIND: "Only an earlier attempt has the program. Were they meant as one?",
    Kind.LATER_HAS_NO_PROGRAM: "A later attempt has no program, so the one before it was graded.",
    Kind.ATTEMPTS_UNORDERED: "The dates do not tell which of {0} attempts is the latest.",
    Kind.DOWNLOADS_UNORDERED: (
        "The downloads hold different work of this student, and do not tell which is later."
    ),
    Kind.TEXT_IN_BLACKBOARD: "The attempt has no file; text typed into Blackboard is not graded.",
    Kind.TEXT_IN_CANVAS: "Text or a link was entered in Canvas; only files are graded.",
    Kind.TEXT_IN_MOODLE: "Moodle has only online text here; only files are graded.",
    Kind.SEVERAL_ASSIGNMENTS: "The download holds this student's work for several assignments.",
    Kind.SEVERAL_NAMES: "The download has {0} under several names.",
    Kind.OTHER_NAME: "An earlier download had this id under another name, {0}.",
    Kind.NO_ID: "The export has no student id or email for this submission.",
    Kind.NO_GROUP: "This is the work of students who are in no group. Whose is it?",
    Kind.NOT_KEPT: (
        "An earlier release graded this and did not keep all its files, so the checks may have "
        "changed since."
    ),
    Kind.FUNCTION_RENAMED: (
        "Your {0} was graded as {1}. Use the exact name, so that other code finds it."
    ),
    Kind.ENCODING_GUESSED: (
        "Text outside ASCII in {0} may have been misread, as it does not seem to be saved as "
        "UTF-8. That may be why the check {1} was lost."
    ),
    Kind.CHECK_RAISED: "The check {0} could not handle what the program gave it.",
    Kind.ONLY_SLOW: (
        "The check {0} ran out of time, but passes with {1} times as much. A faster machine might "
        "give it the points."
    ),
    Kind.NEEDS_PROCESSES: (
        "The program seems to start other processes, which it may not do while it is graded."
    ),
    Kind.BEYOND_WASM: (
        "The program needs {0}, which Python in WebAssembly does not offer. That is not the "
        "student's fault."
    ),
    Kind.NEEDS_WINDOW: "The program needs a window in {0}, so it is held for you to look at.",
    Kind.MISREAD: "The check {0} may have misread this program.",
    Kind.MISREAD_BECAUSE: "The check {0} may have misread this program: {1}.",
    Kind.QUESTIONS: "The check {0} has a question about this program.",
    Kind.PACKAGE_MISSING: (
        "The program imports {0}, which is not installed where it was graded. That may not be the "
        "student's fault."
    ),
    Kind.PACKAGE_MISSING_FOR_STUDENT: (
        "Your program imports {0}, which is not installed where it was graded. That may not be your"
        " fault."
    ),
    Kind.GRADER_FAILED: (
        "The grader itself failed here, so there is no mark. This is not the student's fault."
    ),
    Kind.GRADER_FAILED_FOR_STUDENT: (
        "The grader itself failed here, so there is no mark yet. This is not your fault."
    ),
    Kind.FLAGGED_WITHOUT_TIME: (
        "This is flagged as late, but the download has no time, so no penalty was worked out."
    ),
    Kind.TIME_UNREADABLE: (
        "The time of submission, {0}, cannot be read for sure, so no late penalty was worked out."
    ),
    Kind.TIME_FAR_OFF: (
        "The time of submission is over 300 days from the deadline. Is one in the wrong year?"
    ),
    Kind.OWN_DEADLINE: (
        "This is late by the class's deadline, but the export shows another one for this student."
    ),
    Kind.SENT_BEFORE: "The same work was handed in before, so the earlier time counts.",
    Kind.TIME_FOR_OTHER_WORK: "The work has changed since the instructor entered its time.",
    Kind.NOT_IN_EXPORT: "The export shows no submission here, so it is stale and gives no time.",
    Kind.NEWER_IN_EXPORT: "The export shows a later submission than the one that was graded.",
    Kind.STALE_EXPORT: (
        "The work has changed but its time of submission has not, so the export is stale."
    ),
    Kind.STALE_DOWNLOAD: (
        "The time of submission has changed but the work has not, so the download may be stale."
    ),
    Kind.EXCUSED: "The instructor has excused this student from the assignment.",
    Kind.WORK_CHANGED: "The work has changed since the instructor adjusted its mark.",
    Kind.CHECKS_CHANGED: (
        "The instructor set {0} to {1} when the checks gave {2} of {3}. Now they give {4} of {5}."
    ),
    Kind.SCORE_CUT: "The score for {0} was cut to its {1} points.",
    Kind.ITEM_GONE: "{0} was marked by hand, but is no such item any more.",
    Kind.ITEM_RESCALED: "{0} was marked out of {1}, and is now out of {2}.",
    Kind.DISAGREEMENT: "Markers disagree on {0}: {1}.",
    Kind.DISPUTED_DEDUCTION: 'Markers disagree on the deduction "{0}": {1}.',
    Kind.OTHER: "{0}",
}
# These kinds' last particulars differ from student to student. A group's heading leaves them out.
_HEADINGS = {
    Kind.SEVERAL_PROGRAMS: (0, "More than one file could be the program."),
    Kind.TIME_UNREADABLE: (
        0,
        "The time of submission cannot be read for sure, so no late penalty was worked out.",
    ),
    Kind.MISREAD_BECAUSE: (1, SENTENCES[Kind.MISREAD]),
    Kind.DISAGREEMENT: (1, "Markers disagree on {0}."),
    Kind.DISPUTED_DEDUCTION: (1, 'Markers disagree on the deduction "{0}".'),
}


def sentence(note: Note) -> str:
    return SENTENCES[note.kind].format(*note.particulars)


def sentences(notes: Iterable[Note]) -> list[str]:
    return list(map(sentence, notes))


def in_general(note: Note) -> Note:
    """Returns the note with only those particulars that a group of students can share."""
    if note.kind not in _HEADINGS:
        return note
    return Note(note.kind, note.particulars[: _HEADINGS[note.kind][0]])


def group_heading(note: Note) -> str:
    if note.kind not in _HEADINGS:
        return sentence(note)
    return _HEADINGS[note.kind][1].format(*note.particulars)
