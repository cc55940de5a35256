"""Works out the items that are marked by hand, with their deductions after markers' edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from ...notes import Note, NoteKind
from ...results import Deduction, HandItem, HandMark, MarkedLine, plain_number
from ...text import listed
from .records import Adjustment, Event, GradingRun, RubricEdit, in_causal_order, unreplaced

Key = tuple[str, str]  # the ids of an item and of one of its deductions


@dataclass(frozen=True)
class Rubric:
    """Holds the items to mark by hand. `deductions` also has those that are no longer offered."""

    items: Sequence[HandItem] = ()  # each with the deductions that it offers
    deductions: Mapping[Key, Deduction] = field(default_factory=dict)
    edits: Mapping[Key, Sequence[RubricEdit]] = field(default_factory=dict)  # those in force
    disputes: Mapping[Key, Note] = field(default_factory=dict)

    @classmethod
    def of(
        cls, run: GradingRun, events: Sequence[Event], used: Mapping[Key, Deduction]
    ) -> "Rubric":
        """Builds the rubric from assignment.toml and the edits.

        `used` are the deductions that students have. A merge may have brought some that this folder
        never offered.
        """
        written = written_in(run)
        known = {key: replace(one, line=None) for key, one in used.items()}
        edits: dict[Key, list[RubricEdit]] = {}
        for event in sorted(events, key=lambda event: not event.undone):
            if isinstance(event.what, GradingRun):
                known |= written_in(event.what)
            for edit in event.edits:
                known[edit.key] = edit.deduction
                # An edit lapses if assignment.toml has changed that deduction since.
                if not event.undone and written.get(edit.key, edit.written) == edit.written:
                    edits.setdefault(edit.key, []).append(edit)
        edits = {key: in_causal_order(own) for key, own in edits.items()}
        known |= written | {key: own[-1].deduction for key, own in edits.items()}

        offered = [*written, *sorted(edits, key=lambda key: (edits[key][0].at, key))]
        offered = [key for key in offered if key not in edits or not edits[key][-1].removed]
        keys = list(dict.fromkeys([*offered, *sorted(used)]))
        items = [
            replace(item, deductions=tuple(known[key] for key in keys if key[0] == item.id))
            for item in run.by_hand
        ]
        disputes = {key: note for key, own in edits.items() if (note := _dispute_note(own))}
        return cls(items, known, edits, disputes)

    def item(self, id: str | None) -> HandItem | None:
        return next((item for item in self.items if item.id == id), None)

    def mark(self, item: HandItem, made: Adjustment | None, work: str) -> HandMark:
        """Works out an item's mark from the adjustment `made`.

        `work` is the student's present work.
        """
        mark = HandMark(item.id, item.goal, item.max_score)
        if made is None:
            return mark
        taken: list[Deduction] = []
        for given in made.deductions or ():
            one = self.deductions.get((item.id, given.id), given)
            if any(other.id == one.id for other in taken):  # A deduction costs its points once.
                one = replace(one, points=Decimal(0))
            taken.append(replace(one, line=seen_from(given.line, made.work, work)))
        start = item.max_score if made.score is None else made.score
        score = min(item.max_score, max(Decimal(0), start - sum(one.points for one in taken)))
        return replace(mark, score=score, deductions=tuple(taken), marker=made.author)

    def differences(self, other: "Rubric") -> set[Key]:
        """Returns the deductions whose words, points or dispute differ in the other rubric."""
        return {
            key
            for key, deduction in self.deductions.items()
            if (deduction, self.disputes.get(key))
            != (other.deductions.get(key), other.disputes.get(key))
        }


def written_in(run: GradingRun) -> dict[Key, Deduction]:
    """Returns the deductions as assignment.toml had them for that run."""
    return {(item.id, one.id): one for item in run.by_hand for one in item.deductions}


def seen_from(line: MarkedLine | None, work_then: str, work_now: str) -> MarkedLine | None:
    return replace(line, is_earlier=True) if line and work_then != work_now else line


def _dispute_note(edits: Sequence[RubricEdit]) -> Note | None:
    last = unreplaced(edits)
    if len({edit.deduction.points for edit in last}) < 2:
        return None
    views = [f"{edit.author} takes {plain_number(edit.deduction.points)}" for edit in last]
    return NoteKind.DISPUTED_DEDUCTION.of(last[-1].deduction.text, listed(views))
