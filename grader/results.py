"""Defines the results of grading, from which every report is drawn."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from .notes import Note
from .origin import Origin


class Status(StrEnum):
    """Says how a check ended."""

    PASSED = "passed"
    FAILED = "failed"
    MISSING = "missing"
    CRASHED = "crashed"
    TIMED_OUT = "timed_out"
    OVER_LIMIT = "over_limit"
    ERROR = "error"


class Standing(StrEnum):
    """Says whether a student's mark can be relied on."""

    GRADED = "graded"
    REVIEW = "review"
    UNMARKED = "unmarked"
    MISSING = "missing"
    ERROR = "error"
    EXCUSED = "excused"


@dataclass(frozen=True)
class Place:
    """Points at a line of the student's code. In a notebook, `line` counts through all cells."""

    file: str
    line: int
    why: str
    cell: int | None = None
    cell_line: int | None = None  # counted from the top of that cell
    code: str = ""  # the text of the line
    is_guess: bool = False  # nothing shows the line to be wrong, so it is not painted
    quoted: bool = False  # the check's message already shows and explains the line


class Topic(StrEnum):
    """Says what a question to the instructor is about."""

    SAYINGS = "sayings"  # which of the program's sayings means which outcome
    DENIAL = "denial"  # an outcome's word stands beside one that could deny it
    ONE_SAYING = "one_saying"  # one saying for two that differ only beside a value
    REPEATED = "repeated"  # a message comes twice where the solution says it once
    LABELS = "labels"  # which of the program's values is which
    SECOND_VALUE = "second_value"  # another value stands beside the right one
    UNTRUE = "untrue"  # something that is not due seems to be false
    DECIMALS = "decimals"  # a value is rightly rounded, but to fewer decimals
    LEFT_OUT = "left_out"  # a zero, a constant or a bare message is not shown
    ITEM_ORDER = "item_order"
    QUESTION_ORDER = "question_order"
    ASKS_AGAIN = "asks_again"  # where the solution gives up
    EXIT_MESSAGE = "exit_message"  # its last words go to sys.exit, which sets the status 1
    PRINTS = "prints"  # a call gives the right value, but prints otherwise
    OWN_QUESTION = "own_question"  # the program asks one more, which Enter does not get past
    HELPER = "helper"  # the program works without a function that the handout may not ask for
    GUESS = "guess"  # it differs only on inputs that the handout may not allow
    COLUMNS = "columns"  # it relies on the columns of a file, which the checks have only guessed
    LAYOUT = "layout"  # a file has the due data, but is laid out otherwise
    DRAW = "draw"  # a random draw could not be steered
    OTHER_FORM = "other_form"  # a value or an outcome may be shown in a form that cannot be read
    PRODUCT = "product"  # a drawing, a chart or a file differs in what may be only style


@dataclass(frozen=True)
class Column:
    """Holds one outcome or value of a question, as the solution and the program showed it.

    `due` is the same text for every student, so it also names the column. It is empty where the
    solution shows nothing.
    """

    due: str
    shown: str


@dataclass(frozen=True)
class Question:
    """Asks the instructor about something that the screens do not prove either way.

    Within one check, programs have the same `key` exactly when one answer settles them all.
    """

    topic: Topic
    key: str
    columns: tuple[Column, ...] = ()
    accepted: bool | None = None  # the instructor's answer, once there is one


@dataclass(frozen=True)
class Share:
    """Counts the cases of a lost check that gives partial credit."""

    cases: int
    right: int
    # For each further case that may be right, these are the keys of the questions that decide it.
    in_doubt: tuple[tuple[str, ...], ...] = ()
    is_constant: bool = False  # the program gives one answer to all cases, which earns nothing


@dataclass(frozen=True)
class Picture:
    """Holds a drawing, a chart or an image as a data: address, which a page shows only as `img`."""

    side: str  # "shown" for the student's, "due" for the solution's, or "difference"
    address: str
    is_marked: bool = False  # what differs is marked in it


@dataclass(frozen=True)
class CheckResult:
    """Holds how one check went for one student. report/messages.py puts its parts together."""

    id: str
    goal: str
    status: Status
    max_score: Decimal
    hidden: bool = False
    message: str = ""  # what the check found; an indented line quotes code or the screen
    mistake: str | None = None
    cause: str = ""  # equal for checks that were lost to one and the same thing
    behaviour: str = ""  # equal for students who were wrong in exactly the same way
    hint: str = ""
    shown: str = ""  # a part of the program's screen
    due: str = ""  # what should have stood there
    adjusted: Decimal | None = None  # the instructor's score
    places: tuple[Place, ...] = ()
    # The rows of `shown` and `due` that differ, or -1 for none. With it, text reports draw both.
    pointed: tuple[int, int] | None = None
    of_files: bool = False  # `shown` and `due` are parts of written files, and not of screens
    wrong_runs: tuple[int, int] | None = None  # how many runs were wrong, and how many there were
    raised: tuple[str, str] | None = None  # the name and the text of the exception of a crash
    stand_ins: tuple[str, ...] = ()  # the student's functions that were replaced by correct ones
    trace: tuple[str, ...] = ()  # how a loop went in the failing case, as lines of a message
    functions: tuple[str, ...] | None = None  # the functions that a lost check calls, if known
    doubtful: bool = False  # the program may be right after all
    questions: tuple[Question, ...] = ()  # the check passes if the instructor accepts them all
    lost_on: str = ""  # the solution's line with the value or outcome that the program lacks
    unmet: tuple[str, ...] = ()  # the lost checks that this one needs
    passes_alone: bool = False  # the check is lost only because of `unmet`
    file: str = ""  # the file of a lab that the check is about
    bonus: bool = False  # its points add to the score, and not to the maximum
    share: Share | None = None
    summary: str = ""  # what went wrong, in one line and without the inputs that led to it
    pictures: tuple[Picture, ...] = ()

    @property
    def score(self) -> Decimal:
        return self.gave if self.adjusted is None else self.adjusted

    @property
    def gave(self) -> Decimal:
        """Returns the check's own score, whatever the instructor has set."""
        if self.status == Status.PASSED:
            return self.max_score
        if not self.share or self.share.is_constant or self.unmet:
            return Decimal(0)
        exact = self.max_score * self.cases_right / self.share.cases
        return min(self.max_score, exact.quantize(Decimal("0.01"), ROUND_HALF_UP))

    @property
    def cases_right(self) -> int:
        """Counts the cases of the `share` that agree, or whose wording the instructor accepted."""
        if not self.share:
            return 0
        accepted = {question.key for question in self.questions if question.accepted}
        return self.share.right + sum(map(accepted.issuperset, self.share.in_doubt))

    def as_declared(self, status: Status = Status.PASSED) -> "CheckResult":
        """Returns only what the author declared of the check, with that status."""
        declared = self.id, self.goal, status, self.max_score, self.hidden
        return CheckResult(*declared, file=self.file, bonus=self.bonus)


@dataclass(frozen=True)
class MarkedLine:
    """Represents a line that a marker pointed at. `file` and `number` are as in a `Place`."""

    file: str
    number: int
    code: str
    where: str  # such as "line 3 of cell 2"
    is_earlier: bool = False  # the work has changed since


@dataclass(frozen=True)
class Deduction:
    """Represents one entry of a rubric. It has a `line` only once it is given to a student."""

    id: str
    text: str
    points: Decimal
    line: MarkedLine | None = None


@dataclass(frozen=True)
class HandItem:
    """Describes points that a marker gives, and no check."""

    id: str
    goal: str
    max_score: Decimal
    deductions: tuple[Deduction, ...] = ()


@dataclass(frozen=True)
class HandMark:
    """Represents one student's mark for a `HandItem`.

    It has no score until somebody has marked it.
    """

    id: str
    goal: str
    max_score: Decimal
    score: Decimal | None = None
    deductions: tuple[Deduction, ...] = ()
    marker: str = ""


@dataclass(frozen=True)
class CodeComment:
    """Holds what a marker wrote about a line, or about the whole program."""

    id: str
    text: str
    line: MarkedLine | None = None
    marker: str = ""


@dataclass(frozen=True)
class LabFile:
    """Says which of a student's files was graded as one file of a lab."""

    name: str  # as the assignment calls it
    path: str | None = None  # as it was handed in, if it was
    main: str = ""  # the name that it has in a `Place`, and among the `modules`
    cells: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class StudentResult:
    """Holds one student's mark, with all that explains it."""

    id: str
    file: str | None
    status: Standing
    notes: tuple[Note, ...] = ()  # for the instructor
    checks: tuple[CheckResult, ...] = ()
    origin: Origin = field(default_factory=Origin)
    source: str = ""  # the text of the file that was graded
    traceback: str = ""  # of a check or of the grader, for the instructor alone
    days_late: int = 0
    penalty: Decimal = Decimal(0)
    adjusted: Decimal | None = None  # the instructor's total, which no penalty lowers
    comment: str = ""
    main: str = ""  # the name that `source` has in a `Place`
    decided: dict[str, str] = field(default_factory=dict)  # due, submitted and accept, if set
    modules: dict[str, str] = field(
        default_factory=dict
    )  # a lab's files, and others with a `Place`
    cells: tuple[tuple[int, int], ...] = ()  # each notebook cell's first line, and its number
    doubts: tuple[Note, ...] = ()  # those of the `notes` that hold the mark back
    student_notes: tuple[Note, ...] = ()  # what the student may read
    by_hand: tuple[HandMark, ...] = ()
    code_comments: tuple[CodeComment, ...] = ()
    lab: tuple[LabFile, ...] = ()  # `file`, `source` and `main` then tell of the first that came

    @property
    def scores(self) -> dict[str, Decimal]:
        """Returns the score of each check, and of each item that has been marked."""
        marked = {mark.id: mark.score for mark in self.by_hand if mark.score is not None}
        return {check.id: check.score for check in self.checks} | marked

    @property
    def open_items(self) -> list[HandMark]:
        """Lists the items that somebody has yet to mark by hand."""
        is_closed = self.adjusted is not None or self.status == Standing.EXCUSED
        return [mark for mark in self.by_hand if mark.score is None and not is_closed]

    @property
    def checks_score(self) -> Decimal:
        return sum((check.score for check in self.checks), Decimal(0))

    @property
    def earned(self) -> Decimal:
        """Adds up the checks and the marks by hand."""
        return self.checks_score + sum(mark.score or 0 for mark in self.by_hand)

    @property
    def score(self) -> Decimal | None:
        """Returns the mark that counts, or None if the work is missing, excused or ungraded."""
        if self.status in (Standing.MISSING, Standing.ERROR, Standing.EXCUSED):
            return None
        if self.adjusted is not None:
            return self.adjusted
        return self.earned - self.penalty

    @property
    def score_without_bonus(self) -> Decimal | None:
        """Returns the score that decides about full marks. An instructor's total counts whole."""
        if self.score is None or self.adjusted is not None:
            return self.score
        return self.score - sum(check.score for check in self.checks if check.bonus)


@dataclass(frozen=True)
class Results:
    """Holds the results of a whole class."""

    assignment: str
    title: str
    course: str
    points: dict[str, Decimal]  # of the checks, and then of the items that are marked by hand
    isolation: str
    seed: int
    students: tuple[StudentResult, ...]
    reused: int = 0
    bonus: tuple[str, ...] = ()  # those of the `points` that are no part of the maximum

    @property
    def max_score(self) -> Decimal:
        return maximum_of(self.points, self.bonus)

    def has_full_marks(self, student: StudentResult) -> bool:
        score = student.score_without_bonus
        return score is not None and score >= self.max_score


def maximum_of(points: Mapping[str, Decimal], bonus: Collection[str]) -> Decimal:
    return sum((own for name, own in points.items() if name not in bonus), Decimal(0))


def plain_number(points: Decimal | float) -> int | float:
    return int(points) if points == int(points) else float(points)
