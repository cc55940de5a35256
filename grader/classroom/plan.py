"""Works out what a `grade run` is about, before anything is graded or written."""

import functools
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..course.catalog import Course, find_course, is_course, nearest_course
from ..course.inference import entries_for, infer_assignment
from ..errors import InputError
from ..intake.entry import Entry, file_entry
from ..origin import ABSENT
from ..report import files
from .finding import Finder
from .folder import marks_in, no_run_in
from .gradebook import database
from .gradebook.records import GradingRun
from .lms.downloads.layout import clean
from .lms.system import SCHOOL_IDS
from .one_file import is_class
from .opening import existing_folder, folders_here, read_folder, refuse_if_gradebook_lost
from .options import GradingOptions
from .paths import KnownClass, Selection, one_student, selections
from .students import class_entries, refuse_loose_lab


@dataclass(frozen=True)
class Download:
    """Holds the students of one path, or of several that lie side by side."""

    path: Path
    entries: Sequence[Entry]
    is_lone_file: bool = False  # such a file gets the neighbours that it imports
    is_whole: bool = True  # False if only some students of the folder were named
    needs_known_ids: bool = False  # such a path may be named after anything, as hw1.py is


@dataclass(frozen=True)
class Plan:
    """Describes a run. Its `options` include what the output folder remembers."""

    course: Course
    assignment: str
    out: Path
    options: GradingOptions
    downloads: Sequence[Download]
    private: Sequence[Path]  # what no student's program may read
    notices: Sequence[str]
    is_one_student: bool  # the path is one student of the class in `out`, which stays as it is


@dataclass(frozen=True)
class _Held:
    folder: Path
    run: GradingRun
    known: KnownClass


def plan_run(paths: Sequence[Path], options: GradingOptions) -> Plan:
    """Works out the course, the assignment, the output folder and the students of a run."""
    here = _classes_to_add_to(options, needed=not paths) if options.add else []
    held = here[0] if len(here) == 1 else None
    remembered = {_remembered_course(one) for one in here}
    course = find_course(options.course or (remembered.pop() if len(remembered) == 1 else None))
    lister = _Lister(paths, course, options)
    if held and not paths:
        name = options.assignment or held.run.assignment
    else:
        name = options.assignment or _inferred(course, lister, held)
    if held is None or held.run.assignment != name:
        held = _latest_run_in(out := options.out or Path("grades", name))
    else:
        out = held.folder
    if held and held.run.assignment != name:
        held = None  # opening the folder will raise the error
    its_own = _remembered_course(held) if held and options.add and not options.course else None
    if its_own and its_own.resolve() != course.root.resolve():  # several courses share grades/
        return plan_run(paths, replace(options, course=its_own, out=out))
    if options.add and not database.exists(out):
        refuse_if_gradebook_lost(out, adding=True)
    if options.add and held and options.seed is None:
        options = replace(options, seed=held.run.seed)
    known = held.known if held else KnownClass()
    export = [Path(held.run.gradebook)] if held and held.run.gradebook else []
    student = lister.one_student(known)
    downloads, notices = lister.downloads([student] if student else lister.chosen(known), export)
    downloads = [replace(one, entries=entries_for(course, name, one.entries)) for one in downloads]
    if options.student is None and course.settings(name).files:
        for one in (one for one in downloads if not one.is_lone_file):
            refuse_loose_lab(one.path, one.entries, list(course.solutions(name)))
    if options.student is not None:
        id = _id_of(options.student, held)
        downloads = [replace(one, entries=[replace(one.entries[0], id=id)]) for one in downloads]
    elif options.add and held:
        downloads = [
            replace(one, needs_known_ids=not one.is_whole and one.path not in known.paths)
            for one in downloads
        ]
    private = [*paths, out, *filter(os.path.exists, [*known.paths, *export])]
    return Plan(course, name, out, options, downloads, private, notices, student is not None)


def _classes_to_add_to(options: GradingOptions, needed: bool) -> list[_Held]:
    """Lists the classes that --add could mean, before the paths have told the assignment."""
    out = options.out or (Path("grades", options.assignment) if options.assignment else None)
    if needed:
        if held := _latest_run_in(out := existing_folder(out)):
            return [held]
        raise no_run_in(out)
    return list(filter(None, map(_latest_run_in, [out] if out else folders_here())))


def _latest_run_in(folder: Path) -> _Held | None:
    """Returns the folder's latest run that was not undone, with its class, or None."""
    if not database.exists(folder):
        return None
    with read_folder(folder) as store:
        for event in reversed(store.events()):
            if isinstance(run := event.what, GradingRun) and not event.undone:
                ids = frozenset(one.student.casefold() for one in store.attempts([event.id]))
                return _Held(folder, run, KnownClass(ids, tuple(map(Path, run.downloads))))
    return None


def _remembered_course(held: _Held) -> Path | None:
    """Returns the course of the class's last run, unless it has moved with the output folder."""
    course, then, now = Path(held.run.course), Path(held.run.folder), held.folder.resolve()
    if course in then.parents and then != now and (nearest := nearest_course()) in now.parents:
        return nearest
    return course if is_course(course) else None


def _id_of(student: str, held: _Held | None) -> str:
    """Returns the id for work that is said to be this student's. An unknown one is a new id."""
    if not (id := clean(student)):
        raise InputError("--student takes a student's id or name.")
    if held is None:
        return id
    with read_folder(held.folder) as store:
        finder = Finder(marks_in(store, held.folder))
    if not finder.all_called(id):
        return id
    found = finder.find(id).result
    # Unlike the LMS's own number, these ids find their row whatever the classmates' ids are.
    keys = found.origin.keys if found.origin.system == ABSENT else {}
    return next(filter(None, map(keys.get, SCHOOL_IDS)), found.id)


def _inferred(course: Course, lister: "_Lister", held: _Held | None) -> str:
    """Tells the assignment from the files, or else takes that of the class which they join."""
    if len(names := course.names()) == 1:
        return names[0]
    try:
        downloads, _ = lister.downloads(lister.chosen(held.known if held else KnownClass()), [])
        entries = [entry for one in downloads for entry in one.entries]
        return infer_assignment(course, entries, [one.path for one in downloads])
    except InputError:
        if held is None:
            raise
        return held.run.assignment


class _Lister:
    """Lists the students in the paths of one command."""

    def __init__(self, paths: Sequence[Path], course: Course, options: GradingOptions) -> None:
        self._paths, self._options = paths, options
        self._names = course.file_names()
        self._is_joined = options.add or len(paths) > 1
        self._listed = functools.cache(self._list_download)

    def chosen(self, known: KnownClass) -> list[Selection]:
        """Returns which folders, and which students in them, the given paths stand for."""
        if self._options.student is not None:
            return [Selection(self._paths[0])]
        if self._is_joined:
            return selections(self._paths, known, self._names)
        return [Selection(self._paths[0])]

    def one_student(self, known: KnownClass) -> Selection | None:
        """Returns the selection if the one path is a single student of the known class."""
        if (
            self._is_joined
            or not known.students
            or (path := self._paths[0]).resolve() in known.paths
        ):
            return None
        # A script may grade one file after another into the same folder, and read each result.
        if not is_class(path) and not any(map(is_class, known.paths)) and len(known.students) < 2:
            return None
        return one_student(path, known, self._names)

    def downloads(
        self, selections: Sequence[Selection], exports: Sequence[Path]
    ) -> tuple[list[Download], list[str]]:
        """Lists each selection without the instructor's own files, and returns notices too."""
        own = self._instructors_own(exports)
        listed = [
            self._listed(one, frozenset(p for p in own if one.folder.resolve() in p.parents))
            for one in selections
        ]
        return [download for download, _ in listed], [line for _, lines in listed for line in lines]

    def _list_download(
        self, selection: Selection, skip: frozenset[Path]
    ) -> tuple[Download, list[str]]:
        """Lists a selection's students, without the paths in `skip`, and returns notices too."""
        notices: list[str] = []
        path = selection.folder
        if self._options.student is not None:
            return Download(path.resolve(), [file_entry(path.resolve())], is_whole=False), notices
        if not is_class(path):
            return Download(path.resolve(), [file_entry(path)], is_lone_file=True), notices
        entries = class_entries(path, self._names, skip, notices.append, selection.only)
        return Download(path.resolve(), entries, is_whole=not selection.only), notices

    def _instructors_own(self, exports: Sequence[Path]) -> list[Path]:
        """Lists the outputs and exports that may lie in the class's folder, and are no students.

        It raises if the output folder could be a student's.
        """
        out, own = Path(os.path.realpath(self._options.out or "grades")), []
        used_before = any(out.glob(database.FILE)) or any(out.glob(f"*/{database.FILE}"))
        for folder in (path.resolve() for path in self._paths):
            own += (tops := [top for top in (out, *out.parents) if top.parent == folder])
            if out == folder or not (used_before or all(map(files.holds_only_output, tops))):
                raise InputError(
                    f"The output folder {out} is among the submissions; choose another with -o."
                )
        for export in filter(None, [self._options.gradebook, *exports]):
            # An export is skipped under its own name, and under that of what it links to.
            own += [Path(os.path.realpath(export.parent), export.name)]
            own += [Path(os.path.realpath(export))]
        return own
