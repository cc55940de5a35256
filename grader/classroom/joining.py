"""Joins several downloads into one class. Of a student's attempts, the later one counts."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from ..intake.choosing import Wanted
from ..intake.submission import Submission
from ..notes import NoteKind
from ..origin import Origin
from .attempts import in_place_of_empty, with_doubts, with_files_of
from .gradebook.kept import KeptFiles
from .gradebook.records import Attempt, with_passed_over
from .lms.exports.roster import letters
from .lms.matching import same_students
from .lms.systems import system_of
from .lms.upload import Export
from .wording import some


def is_later(one: Origin, other: Origin) -> bool:
    """Says whether `one` was handed in after `other`. It is False if the downloads do not tell."""
    first, second = (system_of(origin).attempt_order(origin) for origin in (one, other))
    return (
        one.system == other.system and first is not None and second is not None and first > second
    )


class Joiner:
    """Joins downloads. `so_far` has every attempt since the class was last graded as a whole."""

    def __init__(
        self,
        kept: KeptFiles,
        export: Export | None,
        wanted: Wanted,
        so_far: Sequence[Attempt],
    ) -> None:
        self._kept, self._export, self._wanted = kept, export, wanted
        self._given_before = {(one.student, one.download, one.work) for one in so_far}
        self._outdated: list[str] = []
        self._replaced: list[str] = []
        self._unusable: list[str] = []

    def joined(
        self, held: Sequence[Attempt], downloads: Sequence[Sequence[Attempt]]
    ) -> list[Attempt]:
        """Returns one attempt for each student: the downloads joined, and added to `held`."""
        new: list[Attempt] = []
        for download in downloads:
            new = self._merge_by_student(new, download, self._of_one_command)
        return self._merge_by_student(held, new, self._added)

    def warnings(self) -> Iterator[str]:
        """Yields a sentence for each kind of thing that joining did to students' work."""
        for students, what in (
            (self._replaced, "New work takes the place of the earlier for"),
            (self._unusable, "Nothing usable was added, so the earlier work stays, for"),
            (self._outdated, "The class has a later attempt, which stays, for"),
        ):
            if students:
                yield f"{what} {some(students)}."

    def _merge_by_student(
        self,
        earlier: Sequence[Attempt],
        new: Sequence[Attempt],
        choose: Callable[[Attempt, Attempt], Attempt],
    ) -> list[Attempt]:
        """Adds new attempts to earlier ones. Where a student has both, `choose` picks one."""
        found = {attempt.student: attempt for attempt in earlier}
        sheet = self._export.sheet if self._export else None
        same = same_students(origins_of(new), origins_of(earlier), sheet)
        for attempt in new:
            if (student := same.get(attempt.student)) is None:
                found[attempt.student] = attempt
            else:
                both = self._completed(found[student], _as_theirs(attempt, found[student]))
                found[student] = _with_the_others(choose(*both), both)
        return list(found.values())

    def _completed(self, held: Attempt, new: Attempt) -> tuple[Attempt, Attempt]:
        """Gives the later of two attempts at a lab the files that only the other has."""
        if not self._wanted.lab:
            return held, new
        if is_later(held.origin, new.origin):
            return with_files_of(new, held, self._kept), new
        return held, with_files_of(held, new, self._kept)

    def _of_one_command(self, first: Attempt, second: Attempt) -> Attempt:
        """Chooses between two attempts that one command gave.

        The order of the command's paths proves nothing, as the shell may have sorted them.
        """
        if is_later(first.origin, second.origin):
            return self._later(second, first)
        chosen = self._later(first, second)
        if first.work == second.work:
            return with_doubts(chosen, *first.doubts)
        both_count = all(self._kept.submission(one.kept).program for one in (first, second))
        is_open = both_count and not is_later(second.origin, first.origin)
        return with_doubts(chosen, NoteKind.DOWNLOADS_UNORDERED.of()) if is_open else chosen

    def _added(self, held: Attempt, new: Attempt) -> Attempt:
        """Chooses the added attempt over the class's, unless the downloads show it is older."""
        given_again = (new.student, new.download, new.work) in self._given_before
        if is_later(held.origin, new.origin) or (
            given_again and new.download != held.download and not is_later(new.origin, held.origin)
        ):
            if held.work != new.work:
                self._outdated.append(held.student)
            return self._later(new, held)
        chosen = self._later(held, new)
        if held.work != new.work:
            (self._replaced if chosen.work == new.work else self._unusable).append(held.student)
        # Giving the same download again keeps the doubts that came from comparing it with others.
        is_repeat = held.kept == new.kept and given_again
        return with_doubts(chosen, *held.doubts) if is_repeat else chosen

    def _later(self, earlier: Attempt, later: Attempt) -> Attempt:
        """Returns the later attempt, unless it lacks the program that the earlier has."""
        if earlier.work == later.work:
            return later
        before, now = self._kept.submission(earlier.kept), self._kept.submission(later.kept)
        if held := in_place_of_empty(earlier, before, now):
            handed_in = self._kept.handed_in(later.kept) or is_later(later.origin, earlier.origin)
            return held if handed_in else earlier
        had, has = _file_names_of(before), _file_names_of(now)
        if has < had and self._wanted.file in had - has:
            return with_doubts(later, NoteKind.PROGRAM_LEFT_BEHIND.of())
        return later


def _file_names_of(submission: Submission) -> set[str]:
    return set(submission.program.files) if submission.program else set()


def origins_of(attempts: Sequence[Attempt]) -> Mapping[str, Origin]:
    return {attempt.student: attempt.origin for attempt in attempts}


def _as_theirs(new: Attempt, earlier: Attempt) -> Attempt:
    """Gives a new attempt the id of the student's earlier one.

    Work that came by email also gets their keys in the LMS, but not the earlier work's time.
    """
    if earlier.origin.system and not new.origin.system:
        way_back = Origin(earlier.origin.system, earlier.origin.name, keys=earlier.origin.keys)
        new = replace(new, origin=earlier.origin if new.work == earlier.work else way_back)
    names = [one.origin.keys.get("name", "") for one in (new, earlier)]  # as downloaded
    if new.origin.system == earlier.origin.system and len(set(map(letters, names)) - {""}) > 1:
        new = with_doubts(new, NoteKind.OTHER_NAME.of(names[1]))
    return replace(new, student=earlier.student)


def _with_the_others(chosen: Attempt, attempts: Sequence[Attempt]) -> Attempt:
    """Records the attempts that gave way, for their times and for `grade similar`."""

    def key(one: Attempt) -> tuple[str, float | None]:
        return one.work, system_of(one.origin).attempt_order(one.origin)

    others = {key(one): one for one in with_passed_over(attempts) if key(one) != key(chosen)}
    return replace(chosen, passed_over=tuple(others.values()))
