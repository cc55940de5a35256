"""Finds similar programs for `grade similar`. It only reads the gradebook, and changes no mark."""

import contextlib
import functools
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..course.catalog import Course, code_in, find_course, is_course, read_code
from ..course.settings import read_text
from ..errors import InputError
from ..report.files import prepare, replace_file
from ..report.names import SIMILAR
from ..text import listed
from .batch.local import cores
from .folder import marks_in
from .gradebook.records import GradingRun
from .lms.downloads.layout import grouped
from .observer import Observer
from .opening import existing_folder, read_folder
from .similarity.comparison import Compared, compare
from .similarity.given import Given, given_in
from .similarity.page import similar_page
from .similarity.profile import Profile, profile
from .similarity.work import MAX_CHARACTERS, Work
from .wording import some
from .works import class_works, outside_works

_PROGRAMS_FOR_A_POOL = 300  # with fewer, starting it takes longer than it saves


@dataclass(frozen=True)
class Findings:
    """Holds what `grade similar` found, for each file of a lab or else for the whole programs."""

    page: Path
    compared: Sequence[Compared]
    notices: Sequence[str]


def find_similar(
    out: Path | None, against: Sequence[Path], course: Path | None, observer: Observer
) -> Findings:
    """Compares the class's programs with each other and with `against`, and writes the page."""
    prepare(folder := existing_folder(out))
    with read_folder(folder) as store:
        marks = marks_in(store, folder)
        handed_out, files = _given_to_everyone(marks.run, course), marks.run.files or [""]
        given, given_names = handed_out or (Given(), [])
        own = {file: list(class_works(marks, store, given_names, file)) for file in files}
    outside = []
    for path in {path.resolve(): path for path in against}.values():
        if path.resolve() in (folder.resolve(), *map(Path, marks.run.downloads)):
            raise InputError(f"{path} is this class itself; --against takes other work.")
        outside.append(outside_works(path, given_names, observer, files))
    others = {file: [work for found in outside for work in found[file]] for file in files}
    observer.comparing(sum(len(own[file]) + len(others[file]) for file in files))
    compared = [_compared(file, own[file], others[file], given, observer) for file in files]

    notices = [
        f"{listed([one.file for one in own])}: {why}" if marks.run.files else why
        for why, own in grouped(compared, lambda one: one.comparison.why_no_flags).items()
        if why
    ]
    if not handed_out:
        notices.append(
            f"The course is no longer at {marks.run.course}, so its starter and handout count as "
            "the students' own work. Run this again with --course DIR."
        )
    if cut := [work.id for one in compared for work in one.works if work.is_cut]:
        notices.append(
            f"Only the first {MAX_CHARACTERS:,} characters were compared of: {some(cut)}."
        )
    replace_file(folder, SIMILAR, similar_page(marks.run.title, compared, given, notices))
    return Findings(folder / SIMILAR, compared, notices)


def _compared(
    file: str, own: Sequence[Work], outside: Sequence[Work], given: Given, observer: Observer
) -> Compared:
    """Compares all programs for one file, with the students' earlier attempts last."""
    latest = [work for work in own if work.earlier_of is None]
    works, positions = [*latest, *outside], {work.id: at for at, work in enumerate(latest)}
    owners = {}
    for work in own:
        if work.earlier_of is not None:
            owners[len(works)] = positions[work.earlier_of]
            works.append(work)
    profiles = []
    for found in _profiles(works, given):
        profiles.append(found)
        observer.student_done()
    return Compared(file, works, compare(profiles, len(latest), owners))


def _given_to_everyone(
    run: GradingRun, course_folder: Path | None
) -> tuple[Given, list[str]] | None:
    """Returns the code and words that every student was given, and the names of the given files."""
    is_there = not course_folder and is_course(Path(run.course))
    course = Course(Path(run.course)) if is_there else find_course(course_folder)
    if not course_folder and run.assignment not in course.names():
        return None
    files = course.load(run.assignment).given
    code = [content.decode() for name, content in files.items() if name.endswith(".py")]
    for solution in course.solutions(run.assignment).values():
        if (starter := course.starter(solution)).is_file():
            code.append(read_code(starter).text)
        with contextlib.suppress(InputError):  # With faulty markers, no starter was made of it.
            code.append(code_in(course.starter_text(solution), solution).text)
    handout = course.folder(run.assignment) / "README.md"
    return given_in(code, read_text(handout) if handout.is_file() else ""), list(files)


def _profiles(works: Sequence[Work], given: Given) -> Iterator[Profile]:
    """Yields each work's profile. A large class is worked out in several processes."""
    reduce = functools.partial(profile, given=given)
    if len(works) < _PROGRAMS_FOR_A_POOL:
        yield from map(reduce, works)
        return
    pool = ProcessPoolExecutor(min(cores(), 4), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(reduce, works, chunksize=25)
    finally:
        pool.shutdown(cancel_futures=True)
