"""Finds where markers decided the same thing differently, each unaware of the other."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from ...notes import Note, NoteKind
from ...results import CodeComment, plain_number
from ...text import listed, one_line, shorten
from .records import Adjustment
from .rubric import Rubric


class Subject(NamedTuple):
    """Names one thing about a student that can be decided."""

    kind: str  # total, score, comment, code comment, due or submitted
    id: str = ""  # of the check, the item or the comment


# For each subject, the last decision, and any other that its author did not know of.
Latest = Mapping[Subject, tuple[Adjustment, ...]]


class Side(NamedTuple):
    """Represents one marker's side in a disagreement.

    `made` has only their decision on that subject.
    """

    made: Adjustment
    words: str


@dataclass(frozen=True)
class Disagreement:
    """Describes markers' differing decisions, which hold the student until one is chosen."""

    subject: Subject
    sides: tuple[Side, ...]

    @property
    def about(self) -> str:
        return self.subject.id if self.subject.kind == "score" else _NAMES[self.subject.kind]

    @property
    def note(self) -> Note:
        sides = [f"{side.made.author or 'someone'} {side.words}" for side in self.sides]
        return NoteKind.DISAGREEMENT.of(self.about, listed(sides))


_NAMES = {
    "total": "the total",
    "comment": "the comment",
    "code comment": "a comment in the code",
    "due": "the deadline",
    "submitted": "the time of submission",
}


def with_decision(latest: Latest, made: Adjustment) -> Latest:
    """Adds an adjustment, and drops the decisions on its subjects that its author knew of."""
    now = dict(latest)
    if made.accepted_notes is not None:  # accepting a mark keeps the last side of those seen
        for subject, own in latest.items():
            now[subject] = tuple(one for one in own if one is own[-1] or not made.saw(one))
    for subject in subjects_of(made, latest):
        now[subject] = (*(one for one in now.get(subject, ()) if not made.saw(one)), made)
    return now


def disagreements(latest: Latest, rubric: Rubric) -> list[Disagreement]:
    """Returns each subject on which the latest adjustments lead to different outcomes."""
    found = []
    for subject, own in sorted(latest.items()):
        parts = [_part(made, subject) for made in own] if len(own) > 1 else []
        if len({_outcome(part, rubric) for part in parts}) > 1:
            sides = tuple(Side(part, _decision_in_words(part, rubric)) for part in parts)
            found.append(Disagreement(subject, sides))
    return found


def subjects_of(made: Adjustment, so_far: Iterable[Subject]) -> set[Subject]:
    """Returns all that an adjustment decides. One that clears everything covers `so_far`."""
    found = {Subject("score", check) for check in made.confirmed}
    if made.clear and made.check is None:
        found.update(so_far)
    if made.check is not None:
        found.add(Subject("score", made.check))
    if made.code_comment:
        found.add(Subject("code comment", made.code_comment.id))
    kinds = {
        "total": made.excused or (made.score is not None and made.check is None),
        "comment": made.comment is not None,
        "due": made.due,
        "submitted": made.submitted,
    }
    return found | {Subject(kind) for kind, is_set in kinds.items() if is_set or kind == made.drops}


def _part(made: Adjustment, subject: Subject) -> Adjustment:
    """Returns only what an adjustment decides about one subject."""
    blank = Adjustment(made.student, made.work, author=made.author, event=made.event)
    match subject:
        case ("score", check) if check == made.check and not made.clear:
            mark = replace(blank, score=made.score, deductions=made.deductions)
            return replace(mark, check=check, instead_of=made.instead_of)
        case ("score", check):
            score = made.confirmed.get(check)
            return replace(blank, check=check, score=score, clear=score is None)
        case ("total", _) if made.excused or (made.score is not None and made.check is None):
            score = None if made.excused else made.score
            return replace(blank, score=score, excused=made.excused, instead_of=made.instead_of)
        case ("comment", _):
            return replace(blank, comment=made.comment or "")
        case ("code comment", id):
            return replace(blank, code_comment=made.code_comment or CodeComment(id, ""))
        case ("due", _) if made.due:
            return replace(blank, due=made.due)
        case ("submitted", _) if made.submitted:
            return replace(blank, submitted=made.submitted)
    return replace(blank, drops=subject.kind)


def _score_given(part: Adjustment, rubric: Rubric) -> Decimal | None:
    item = rubric.item(part.check)
    return rubric.mark(item, part, part.work).score if item and not part.clear else part.score


def _outcome(part: Adjustment, rubric: Rubric) -> object:
    """Returns what a decision comes to. Different deductions that give one score are the same."""
    comment = part.comment or part.code_comment
    return _score_given(part, rubric), part.excused, comment, str(part.due or part.submitted)


def _decision_in_words(part: Adjustment, rubric: Rubric) -> str:
    if (score := _score_given(part, rubric)) is not None:
        return f"gave {plain_number(score)}"
    if part.excused:
        return "excused them"
    if text := part.comment or (part.code_comment and part.code_comment.text):
        return f'wrote "{shorten(one_line(text), 200)}"'
    if time := part.due or part.submitted:
        return f"set {time.isoformat(' ')}"
    return "took it back"
