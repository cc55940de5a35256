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
from ..cases.bench import Bench
from ..scaffold import refuse_name, refuse_taken, write_files
from .disputes import Dispute, mostly_agreeing, settle_disputes, wrong_cases
from .draft import Draft, checks_file, give_ids, give_points
from .layout import laid_out, to_be_written
from .one_file import FileDrafts, draft_file
from .solution import read_solution

Progress = Callable[[str], None]
_MOST_STUDENTS = 100  # So many show what is common in a class.


@dataclass
class Made:
    """Holds all that the instructor is told about a new assignment."""

    files: list[FileDrafts] = field(default_factory=list)
    paths: list[str] = field(default_factory=list)  # those that were written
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
) -> Made:
    """Writes the assignment, unless one of its files exists or nothing can be checked."""
    refuse_name(name)
    solution, made = read_solution(name, paths), Made()
    files = laid_out(root, name, solution)
    refuse_taken(root, name, new := to_be_written(root, files, solution))
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        write_files(Path(folder), files | {f"assignments/{name}/checks.py": b""})
        assignment = (course := Course(Path(folder))).load(name)
        require_packages(assignment.requires)
        students = _students(course, name, class_path, paths) if class_path else []
        private = course.private_paths(root, *paths, *filter(None, [class_path]))
        sandbox = stack.enter_context(sandbox_for(assignment, isolation, private))
        data = {n: content for n, content in solution.data.items() if n not in solution.samples}
        given, benches = GivenFiles({**assignment.given, **data}), {}
        for program_name, path in course.solutions(name).items():
            progress(f"Trying inputs on {path.name}")
            program = assignment.solution_of(file := program_name if assignment.files else "")
            program = replace(program, files={**data, **program.files})
            benches[file] = bench = stack.enter_context(_bench(sandbox, program))
            shown = path.relative_to(folder).as_posix()
            made.files.append(draft_file(bench, file, shown, solution.samples))
        give_ids(made.drafts)
        made.students = len(students)
        for own, (file, bench) in zip(made.files, benches.items(), strict=True):
            programs = [given.beside(one, False) for one in _programs(students, file)]
            _consult_class(made, own, bench, programs, progress)
    if drafts := made.drafts:
        give_points(drafts)
        new[f"assignments/{name}/checks.py"] = checks_file(drafts, hidden=False).encode()
        if any(draft.hidden for draft in drafts):
            new[f"assignments/{name}/hidden.py"] = checks_file(drafts, hidden=True).encode()
        write_files(root, new)
        made.paths = sorted(new)
    return made


@contextlib.contextmanager
def _bench(sandbox: Sandbox, solution: Program) -> Iterator[Bench]:
    try:
        key = LiveKey(sandbox, solution, lambda check: iter(()), lambda module: (solution, {}))
    except SolutionError as error:
        raise InputError(f"The solution {solution.main} is broken. {error}") from None
    with contextlib.closing(key):
        yield Bench(sandbox, solution, key)


def _students(course: Course, name: str, path: Path, own: Sequence[Path]) -> list[Submission]:
    if not path.exists():
        raise InputError(f"There is no file or folder {path}.")
    entries = class_entries(path, course.file_names(), [one.resolve() for one in own])
    sample, wanted = entries[:: 1 + (len(entries) - 1) // _MOST_STUDENTS], course.wanted(name)
    return [one for one in (read_entry(entry, wanted) for entry in sample) if one.program]


def _programs(students: Sequence[Submission], file: str) -> Iterator[Program]:
    for student in students:
        yield from (
            linked(part, student.parts) for part in student.parts if file and part.name == file
        )
        if student.program and not file:
            yield student.program


def _consult_class(
    made: Made, own: FileDrafts, bench: Bench, programs: Sequence[Program], progress: Progress
) -> None:
    def in_turn(check: str) -> Iterator[Program]:
        for number, program in enumerate(programs, 1):
            progress(f"Trying {check} on the class: {number} of {len(programs)}")
            yield program

    has_program = any(not draft.found.name for draft in own.drafts)
    for draft in list(own.drafts) if programs else ():
        wrong = [one for one in wrong_cases(draft, bench, in_turn(draft.id)) if one is not None]
        if has_program and draft.found.name and len(wrong) * 2 < len(programs):
            own.drafts.remove(draft)
            made.unasked.append(draft.found.name)
        else:
            if len(near := mostly_agreeing(draft, wrong)) * 3 < len(wrong):
                made.unpopular[draft.id] = len(near), len(wrong)
            made.disputes += settle_disputes(draft, bench, near)
