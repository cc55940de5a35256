"""Gathers the code that `grade similar` compares, from the gradebook and from outside."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from ..errors import InputError
from ..intake.choosing import Candidate, candidates, students_part, without_kit
from ..intake.entry import Entry, file_entry
from ..intake.lab_names import named_as
from ..intake.neighbours import imported_names
from ..intake.submission import Submission
from ..intake.tree import RefusedError
from ..report.notes import sentence
from ..report.wording import name_and_id
from ..results import LabFile, Status, StudentResult
from ..text import one_line
from .destination import export_of
from .gradebook import database
from .gradebook.marks import ClassMarks
from .gradebook.records import StoredResult, with_passed_over
from .gradebook.store import Store
from .lms.downloads.layout import grouped
from .lms.systems import system_of
from .observer import Observer
from .one_file import is_class
from .opening import read_folder
from .similarity.work import Work
from .students import class_entries


def class_works(
    marks: ClassMarks, store: Store, given: Collection[str], file: str = ""
) -> Iterator[Work]:
    """Yields the code of each student or group, and of their earlier attempts.

    `given` names the files that are the instructor's, and `file` picks one file of a lab.
    """
    history = grouped(
        with_passed_over(store.all_attempts()),
        lambda one: marks.run.renamed.get(one.student, one.student),
    )
    teams = _by_submission(marks)
    # A member who has since handed in alone still shares the group's work with a good reason.
    of_groups = {rows[0].work for rows in teams if len(rows) > 1}
    for rows in teams:
        first, name = rows[0], " + ".join(name_and_id(row.result) for row in rows)
        submission = _one_file(store.kept.submission(first.attempt.kept), file, first.result.lab)
        latest = _work_to_compare(submission, first.result.id, name, given)
        if latest is None:
            continue
        yield replace(latest, failures=_failures(first.result, file))
        attempts = {one.work: one for row in rows for one in history.get(row.result.id, ())}
        for attempt in attempts.values():
            if attempt.work != first.work and attempt.work not in of_groups:
                submission = _one_file(store.kept.submission(attempt.kept), file)
                if work := _work_to_compare(
                    submission, latest.id, f"{name} [earlier attempt]", given
                ):
                    yield replace(work, earlier_of=latest.id)


def _one_file(submission: Submission, file: str, graded: Sequence[LabFile] = ()) -> Submission:
    """Narrows a lab to the part that was graded as that file. Any other submission stays whole."""
    if not (file and submission.parts):
        return submission
    paths = [one.path for one in graded if one.name == file]
    for part in submission.parts:
        if part.path in paths if graded else part.name == file:
            return replace(submission, file=part.path, program=part.program)
    return replace(submission, program=None)


def _by_submission(marks: ClassMarks) -> list[list[StoredResult]]:
    """Puts together the members of each group that handed in one submission."""
    export = export_of(marks)
    matches = export.matches({r.result.id: r.result.origin for r in marks.graded}) if export else {}

    def submission(row: StoredResult) -> str:
        id, origin = row.result.id, row.result.origin
        people = [export.sheet.people[at] for at in matches[id].rows] if export else []
        shared = system_of(origin).shared_submission(origin, people)
        return f"group {shared} {row.work}" if shared else f"student {id}"

    return list(grouped(marks.graded, submission).values())


def _work_to_compare(
    submission: Submission, id: str, name: str, given: Collection[str]
) -> Work | None:
    """Returns the main file and the student's modules that it imports, or None if empty."""
    if (program := submission.program) is None:
        return None
    texts = {
        path: content.decode(errors="replace")
        for path, content in program.files.items()
        if path == program.main or (path.endswith(".py") and path not in given)
    }
    modules = _with_imported(program.main, texts, _paths_by_module(texts))
    files = {PurePosixPath(submission.file or "").name: modules.pop(program.main), **modules}
    return Work(id, files, name, cells=program.cells) if any(files.values()) else None


def outside_works(
    path: Path, given: Collection[str], observer: Observer, files: Sequence[str]
) -> dict[str, list[Work]]:
    """Reads the works of an earlier output folder, or every program in a file, folder or zip.

    It returns those that could be each of a lab's `files`. Any other assignment has one, unnamed.
    """
    if not path.exists():
        raise InputError(f"There is no {path}.")
    if database.exists(path):
        with read_folder(path) as store:
            marks = ClassMarks.current(store)
            found = {f: class_works(marks, store, given, f) if marks else () for f in files}
            works = {f: [work for work in found[f] if work.earlier_of is None] for f in files}
    else:
        folders = _by_folder(path, observer)
        works = {
            file: [
                work
                for folder, inside in folders.items()
                for work in _programs_in(folder, _could_be(file, inside, files), given)
            ]
            for file in files
        }
    if not any(works.values()):
        raise InputError(f"There is no Python program in {path} to compare the class with.")
    top = path if is_class(path) else path.parent

    def as_outside(work: Work) -> Work:
        id = one_line((top / work.id).as_posix())
        return replace(work, id=id, name=id, is_outside=True)

    return {file: list(map(as_outside, works[file])) for file in files}


def _could_be(file: str, found: list[Candidate], files: Sequence[str]) -> list[Candidate]:
    """Leaves out the programs that have the name of another of a lab's files."""
    return [one for one in found if not file or named_as(one.file.path.name, files) in (None, file)]


def _by_folder(path: Path, observer: Observer) -> dict[PurePosixPath, list[Candidate]]:
    """Reads all programs under a path, by the folder that each lies in."""
    folders = defaultdict(list)
    for entry in _outside_entries(path):
        try:
            files = students_part(without_kit(entry.tree().files))
            found = [one for file in files for one in candidates([file]) if one.text.strip()]
        except RefusedError as refusal:
            observer.notice(f"{entry.id} is left out. {sentence(refusal.note)}")
            continue
        for one in found:
            # A download may give every student's file the same path.
            has_own_path = one.file.path.parts[0] in [name.rstrip("/") for name in entry.names]
            folder = one.file.path.parent
            folders[folder if has_own_path else entry.id / folder].append(one)
    return folders


def _outside_entries(path: Path) -> list[Entry]:
    try:
        return class_entries(path, ()) if is_class(path) else [file_entry(path)]
    except InputError as error:
        raise InputError(f"--against {path} cannot be used. {error}") from error


def _programs_in(
    folder: PurePosixPath, found: list[Candidate], given: Collection[str]
) -> Iterator[Work]:
    """Yields a program for each file that no other imports, as a folder may hold a year's work."""
    here = {one.file.path.name: one for one in found}
    texts = {name: one.text for name, one in here.items() if name not in given}
    modules = _paths_by_module(texts)
    programs = {name: _with_imported(name, texts, modules) for name in texts}
    helpers = {name for files in programs.values() for name in list(files)[1:]}
    for name in sorted(programs.keys() - helpers or programs):
        yield Work(str(folder / name), programs[name], cells=here[name].cells)


def _paths_by_module(paths: Iterable[str]) -> dict[str, list[str]]:
    return grouped(sorted(paths), lambda path: path.partition("/")[0].removesuffix(".py"))


def _with_imported(
    main: str, texts: Mapping[str, str], modules: Mapping[str, list[str]]
) -> dict[str, str]:
    """Returns the main file and what it imports. Other files beside it would hide a likeness."""
    names = [main]
    for name in names:
        for module in sorted(imported_names(texts[name])):
            names += [path for path in modules.get(module, []) if path not in names]
    return {name: texts[name] for name in names}


def _failures(result: StudentResult, file: str) -> dict[str, str]:
    """Returns the student's unnamed wrong behaviours.

    A known mistake is too common to tell much.
    """
    return {
        f"{check.id} {check.behaviour}": check.id
        for check in result.checks
        if check.file == file
        and check.status != Status.PASSED
        and check.behaviour
        and not check.mistake
    }
