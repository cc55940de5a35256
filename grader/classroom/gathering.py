"""Works out who is in the class after a run, and with which work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..report.wording import name_and_id
from ..text import counted
from .attempts import after_attempts, held_attempts, read_attempts
from .gradebook.kept import KeptFiles
from .gradebook.marks import ClassMarks
from .gradebook.records import Attempt, GradingRun
from .gradebook.store import Store
from .joining import Joiner, is_later, origins_of
from .lms.downloads.layout import grouped
from .lms.matching import same_students
from .lms.upload import Export
from .paths import whose_is
from .plan import Download, Plan
from .timing import by_the_rule, completed
from .wording import some


@dataclass(frozen=True)
class Gathered:
    """Describes a class that is ready to be graded."""

    attempts: Sequence[Attempt]
    renamed: dict[str, str]  # as `GradingRun.renamed`
    losses: Sequence[str]  # warnings about students or work that this run drops
    warnings: Sequence[str]


def gather(plan: Plan, store: Store, before: ClassMarks | None, export: Export | None) -> Gathered:
    """Reads the downloads into the gradebook's files, and picks each student's attempt."""
    course, adding = plan.course, plan.options.add
    wanted, rule = course.wanted(plan.assignment), course.settings(plan.assignment).late
    runs = {e.id: e.what for e in store.events() if isinstance(e.what, GradingRun) and not e.undone}
    whole = [index for index, run in enumerate(runs.values()) if not run.added]
    so_far = store.attempts(list(runs)[max(whole, default=0) :]) if adding else []
    history = store.attempts(runs)

    held = held_attempts(before, course, store.kept) if before and adding else []
    for download in plan.downloads:
        if download.needs_known_ids:
            _refuse_unknown(download, held, export)
    downloads = [
        [by_the_rule(attempt, rule) for attempt in read_attempts(download, wanted, store.kept)]
        for download in plan.downloads
    ]
    joiner = Joiner(store.kept, export, wanted, [*so_far, *held])
    joined = joiner.joined(held, downloads)
    if wanted.lab and not adding:
        earlier_ones = grouped(history, lambda attempt: attempt.student)
        joined = [_with_history(a, earlier_ones.get(a.student, []), store.kept) for a in joined]
    downloaded = {attempt.kept for download in downloads for attempt in download}
    downloaded |= {attempt.kept for attempt in joined} - {attempt.kept for attempt in held}
    attempts = completed(joined, downloaded, export, rule, history)

    earlier = dict(origins_of(history))
    earlier |= {a.student: a.absent for a in before.adjustments if a.absent} if before else {}
    now = origins_of(attempts)
    gone = {student: origin for student, origin in earlier.items() if student not in now}
    renamed = same_students(gone, now, export.sheet if export else None)
    losses = list(_lost_work_warnings(before, attempts, history)) if before and not adding else []
    return Gathered(attempts, renamed, losses, list(joiner.warnings()))


def _with_history(attempt: Attempt, history: Sequence[Attempt], kept: KeptFiles) -> Attempt:
    """Completes a lab from earlier runs, since a download may hold only the latest attempt."""
    earlier = [one for one in history if is_later(attempt.origin, one.origin)]
    newest_first = {one.kept: one for one in reversed(earlier)}
    return after_attempts(list(newest_first.values())[::-1], attempt, True, kept)


def _refuse_unknown(download: Download, held: Sequence[Attempt], export: Export | None) -> None:
    """Raises for work that has only its file's name to say whose it is, if nobody has that id."""
    origins = {entry.id: entry.origin for entry in download.entries}
    known = set(same_students(origins, origins_of(held), None))
    known |= (
        {id for id, match in export.matches(origins).items() if match.rows} if export else set()
    )
    for entry in download.entries:
        if not entry.origin.system and entry.id not in known:
            raise whose_is(download.path / entry.names[0])


def _lost_work_warnings(
    before: ClassMarks, attempts: Sequence[Attempt], history: Sequence[Attempt]
) -> Iterator[str]:
    """Warns of students whom a new run drops from the class, or sets back to earlier work."""
    now = {attempt.student.casefold(): attempt for attempt in attempts}
    seen = {(attempt.student, attempt.download, attempt.work) for attempt in history}
    dropped, set_back = [], []
    for row in before.graded:
        old, new = row.attempt, now.get(row.attempt.student.casefold())
        if new is None:
            dropped.append(name_and_id(row.result))
        elif is_later(old.origin, new.origin) or (
            (new.student, new.download, new.work) in seen
            and (old.work != new.work and old.download != new.download)
        ):
            set_back.append(name_and_id(row.result))
    if dropped:
        who = some(dropped)
        yield f"This run drops {counted(len(dropped), 'student')} from the class: {who}."
    if set_back:
        yield f"This run goes back to an earlier attempt of {some(set_back)}."
    if dropped or set_back:
        yield "To join a download to the class instead, run `grade undo`, and give it with --add."
