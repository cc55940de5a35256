"""Looks for cases on which students who pass a check differ from the solution."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..classroom.folder import marks_in
from ..classroom.gradebook.records import GradingRun
from ..classroom.opening import existing_folder, read_folder
from ..course.catalog import Course, find_course, is_course
from ..errors import InputError
from ..intake.parts import linked
from ..intake.submission import Submission
from ..judging.running.failure import Failure
from ..marking.worker import Job, Worker
from ..results import Status, StudentResult
from ..sandbox.isolation import Isolation
from ..sandbox.program import Program
from ..text import counted, listed, shorten
from .cases.case import Case
from .cases.existing import MoreCases, fewest_covering, more_cases_for
from .cases.exploring import Kind

# One script or story takes as long as very many calls.
_CASES = {Kind.CALLS: 300, Kind.SCRIPTS: 40, Kind.STORIES: 20}
_MOST_SUGGESTIONS = 5  # for one comparison

Progress = Callable[[str], None]


@dataclass(frozen=True)
class Suggestion:
    """Holds a case for a check's `on=`. `difference` shows both answers for the first student."""

    check: str
    function: str  # empty for a whole program or a story
    case: str
    students: list[str]
    difference: str

    @property
    def finding(self) -> str:
        """Returns the sentence that says how many students differ, and on what."""
        shown = self.case
        if self.function and shown.startswith("("):
            shown = f"{self.function}{shown.removesuffix(')').removesuffix(',')})"
        passing, differing = ("pass", "differ") if self.students[1:] else ("passes", "differs")
        who = counted(len(self.students), "student")
        return f"{who} {passing} {self.check}, but {differing} on {shorten(shown, 200)}"


@dataclass(frozen=True)
class Suggestions:
    """Holds all suggestions, and the checks for which no more cases could be made."""

    found: list[Suggestion]
    tried: int  # cases
    untried: list[str]

    @property
    def summary(self) -> Iterator[str]:
        if self.found:
            yield "No mark has changed. Add a case only if the handout settles it."
        elif self.tried:
            yield f"All who pass agree with the solution on {counted(self.tried, 'more case')}."
        if self.untried:
            yield f"No more cases could be made for {listed(self.untried, most=10)}."


def suggest(
    out: Path | None, chosen: Path | None, isolation: Isolation, progress: Progress
) -> Suggestions:
    """Tries new cases on the graded class in `out`, and returns those on which some differ."""
    folder = existing_folder(out)
    with read_folder(folder) as store:
        marks = marks_in(store, folder)
        rows = [
            (marks.answered(r).result, store.kept.submission(r.attempt.kept)) for r in marks.graded
        ]
    run, course = marks.run, _course_of(marks.run, chosen)
    private = course.private_paths(folder, *map(Path, run.downloads))
    found: list[Suggestion] = []
    tried, extended = 0, set[str]()
    progress("Making cases")
    with Worker(Job(course.load(run.assignment), isolation, run.seed, private)) as worker:
        for file in worker.prepared.keys:
            for more in more_cases_for(worker, file, others=_CASES):
                programs = _programs_that_passed(more, rows, worker)
                cases = more.usable(more.found.others)
                found += _suggestions_from(more, cases, programs, progress)
                tried += len(cases)
                extended |= set(more.checks) if cases else set()
        untried = [id for id in worker.summary.points if id not in extended]
    return Suggestions(sorted(found, key=lambda one: -len(one.students)), tried, untried)


def _course_of(run: GradingRun, chosen: Path | None) -> Course:
    """Returns the chosen course, or else the one with which the class was graded."""
    is_there = not chosen and is_course(Path(run.course))
    course = Course(Path(run.course)) if is_there else find_course(chosen)
    if not chosen and run.assignment not in course.names():
        raise InputError(f"The course is no longer at {run.course}; name it with --course DIR.")
    return course


def _programs_that_passed(
    more: MoreCases, rows: Sequence[tuple[StudentResult, Submission]], worker: Worker
) -> list[tuple[Program, list[str]]]:
    """Returns each different program that passed the checks, with the students who handed it in."""
    check = more.check
    programs: dict[object, tuple[Program, list[str]]] = {}
    for result, submission in rows:
        passed = {
            one.id for one in result.checks if one.status == Status.PASSED and not one.stand_ins
        }
        paths = [one.path for one in result.lab if one.name == check.file]
        parts = [linked(part, submission.parts) for part in submission.parts if part.path in paths]
        program = next(iter(parts), None) if check.file else submission.program
        if program and passed.issuperset(more.checks):
            program = worker.prepared.given.beside(program, check.hidden)
            key = tuple(sorted(program.files.items()))
            programs.setdefault(key, (program, []))[1].append(result.id)
    return list(programs.values())


def _suggestions_from(
    more: MoreCases,
    cases: list[Case],
    programs: Sequence[tuple[Program, list[str]]],
    progress: Progress,
) -> Iterator[Suggestion]:
    """Yields the fewest of the cases on which programs differ, each with those who differ."""
    comparer, agreement = more.comparer, more.with_cases(cases)
    old = len(agreement.cases) - len(cases)
    differing: dict[int, set[int]] = {}  # the programs' numbers, by the case's
    for at, (program, _) in enumerate(programs if cases else ()):
        progress(f"Trying {more.check.id}: program {at + 1} of {len(programs)}")
        with comparer.session(program) as session:
            wrong = comparer.wrong_cases(agreement, session)
            # Grading may have helped it past something, such as a test at its top level.
            if wrong and not comparer.failure(more.agreement, session):
                for number in wrong.difference(range(old)):
                    differing.setdefault(number - old, set()).add(at)
    for number in list(fewest_covering(differing))[:_MOST_SUGGESTIONS]:
        failures: dict[int, Failure] = {}
        for at in sorted(differing[number]):
            with comparer.session(programs[at][0]) as session:
                if failure := comparer.failure(more.with_cases([cases[number]]), session):
                    failures[at] = failure
        if students := [student for at in failures for student in programs[at][1]]:
            function, case = more.agreement.function, cases[number].expression
            difference = next(iter(failures.values())).message
            yield Suggestion(more.check.id, function, case, students, difference)
