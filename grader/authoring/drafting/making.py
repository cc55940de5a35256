"""Makes an assignment from its solution, and says what it made."""

import contextlib
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...classroom.students import class_entries
from ...course.catalog import Course
from ...course.packages import require_packages
from ...errors import InputError
from ...intake.parts import linked
from ...intake.submission import Submission, read_entry
from ...judging.answers.key import SolutionError
from ...judging.answers.live_key import LiveKey
from ...marking.given import GivenFiles
from ...marking.worker import sandbox_for
from ...sandbox.box import Sandbox
from ...sandbox.isolation import Isolation
from ...sandbox.program import Program
from ..cases.comparer import Comparer
from ..scaffold import refuse_name, refuse_taken, write_files
from .checks_file import checks_file
from .disputes import Dispute, mostly_agreeing, settle_disputes, wrong_cases
from .draft import Draft, give_ids, give_points
from .layout import laid_out, to_be_written
from .one_file import FileDrafts, draft_file
from .solution import read_solution

Progress = Callable[[str], None]
_MOST_STUDENTS = 100  # So many show what is common in a class.


@dataclass
class NewAssignment:
    """Holds all that the instructor is told about a new assignment."""

    files: list[FileDrafts] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # those that were written
    data: list[str] = field(default_factory=list)  # the files beside the solution that were used
    students: int = 0
    disputes: list[Dispute] = field(default_factory=list)
    unpopular: dict[str, tuple[int, int]] = field(default_factory=dict)  # how many agree, of all
    unasked: list[str] = field(default_factory=list)  # helpers that most students do not have

    @property
    def drafts(self) -> list[Draft]:
        return [draft for file in self.files for draft in file.drafts]


def make_assignment(
    root: Path,
    name: str,
    paths: Sequence[Path],
    class_path: Path | None,
    isolation: Isolation,
    progress: Progress,
) -> NewAssignment:
    """Writes the assignment, unless one of its files exists or nothing can be checked."""
    refuse_name(name)
    solution, made = read_solution(name, paths), NewAssignment()
    files = laid_out(root, name, solution)
    refuse_taken(root, name, new := to_be_written(root, files, solution))
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        write_files(Path(folder), files | {f"assignments/{name}/checks.py": b""})
        assignment = (course := Course(Path(folder))).load(name)
        require_packages(assignment.requires)
        students = _sample_of_class(course, name, class_path, paths) if class_path else []
        private = course.private_paths(root, *paths, *filter(None, [class_path]))
        sandbox = stack.enter_context(sandbox_for(assignment, isolation, private))
        data = {n: content for n, content in solution.data.items() if n not in solution.samples}
        given, comparers = GivenFiles({**assignment.given, **data}), {}
        for program_name, path in course.solutions(name).items():
            progress(f"Trying inputs on {path.name}")
            program = assignment.solution_of(file := program_name if assignment.files else "")
            program = replace(program, files={**data, **program.files})
            comparers[file] = comparer = stack.enter_context(_comparer_for(sandbox, program))
            shown = path.relative_to(folder).as_posix()
            had_starter = any(one.name == path.name and one.has_markers for one in solution.files)
            handed_in = list(_programs_handed_in(students, file))
            made.files.append(
                draft_file(comparer, file, shown, solution.samples, had_starter, handed_in)
            )
        give_ids(made.drafts)
        made.students, made.data = len(students), sorted(solution.data)
        for own, (file, comparer) in zip(made.files, comparers.items(), strict=True):
            programs = [given.beside(one, False) for one in _programs_handed_in(students, file)]
            _consult_class(made, own, comparer, programs, progress)
    if drafts := made.drafts:
        give_points(drafts)
        new[f"assignments/{name}/checks.py"] = checks_file(drafts, hidden=False).encode()
        if any(draft.hidden for draft in drafts):
            new[f"assignments/{name}/hidden.py"] = checks_file(drafts, hidden=True).encode()
        write_files(root, new)
        made.paths = sorted(new)
    return made


@contextlib.contextmanager
def _comparer_for(sandbox: Sandbox, solution: Program) -> Iterator[Comparer]:
    """Starts the solution in the sandbox, and gives a comparer for as long as the block runs."""
    try:
        key = LiveKey(sandbox, solution, lambda check: iter(()), lambda module: (solution, {}))
    except SolutionError as error:
        raise InputError(f"The solution {solution.main} is broken. {error}") from None
    with contextlib.closing(key):
        yield Comparer(sandbox, solution, key)


def _sample_of_class(
    course: Course, name: str, path: Path, own: Sequence[Path]
) -> list[Submission]:
    """Reads up to a hundred submissions from all over the class, apart from the solution."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    entries = class_entries(path, course.file_names(), [one.resolve() for one in own])
    sample, wanted = entries[:: 1 + (len(entries) - 1) // _MOST_STUDENTS], course.wanted(name)
    return [one for one in (read_entry(entry, wanted) for entry in sample) if one.program]


def _programs_handed_in(students: Sequence[Submission], file: str) -> Iterator[Program]:
    """Yields each student's program or, in a lab, their version of this file."""
    for student in students:
        yield from (
            linked(part, student.parts) for part in student.parts if file and part.name == file
        )
        if student.program and not file:
            yield student.program


def _consult_class(
    made: NewAssignment,
    own: FileDrafts,
    comparer: Comparer,
    programs: Sequence[Program],
    progress: Progress,
) -> None:
    """Tries one file's checks on the class, and drops the helpers and cases that many lack."""

    def in_turn(check: str) -> Iterator[Program]:
        for number, program in enumerate(programs, 1):
            progress(f"Trying {check} on the class: {number} of {len(programs)}")
            yield program

    for draft in list(own.drafts) if programs else ():
        wrong = [one for one in wrong_cases(draft, comparer, in_turn(draft.id)) if one is not None]
        if draft.is_helper and len(wrong) * 2 < len(programs):
            own.drafts.remove(draft)
            made.unasked.append(draft.found.name)
        else:
            draft.is_helper = False  # Most students have it, so the handout must have named it.
            if len(near := mostly_agreeing(draft, wrong)) * 3 < len(wrong):
                made.unpopular[draft.id] = len(near), len(wrong)
            made.disputes += settle_disputes(draft, comparer, near)
