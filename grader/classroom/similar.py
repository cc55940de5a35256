"""Finds similar programs for `grade similar`. It only reads the gradebook, and changes no mark."""

import functools
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ..course.catalog import Course, find_course, is_course
from ..course.settings import read_text
from ..errors import InputError
from ..report.files import prepare, replace_file
from ..report.names import SIMILAR
from .batch.local import cores
from .folder import marks_in
from .gradebook.records import GradingRun
from .observer import Observer
from .opening import existing_folder, read_folder
from .similarity.comparison import Comparison, compare
from .similarity.given import Given, given_in
from .similarity.page import similar_page
from .similarity.profile import Profile, profile
from .similarity.work import MAX_CHARACTERS, Work
from .wording import some
from .works import class_works, outside_works

_PROGRAMS_FOR_A_POOL = 300  # with fewer, starting it takes longer than it saves


@dataclass(frozen=True)
class Findings:
    """Holds what `grade similar` found. The pairs of the `comparison` are positions in `works`."""

    page: Path
    works: Sequence[Work]
    comparison: Comparison
    notices: Sequence[str]


def find_similar(
    out: Path | None, against: Sequence[Path], course: Path | None, observer: Observer
) -> Findings:
    prepare(folder := existing_folder(out))
    with read_folder(folder) as store:
        marks = marks_in(store, folder)
        handed_out = _given(marks.run, course)
        given, given_names = handed_out or (Given(), [])
        own = list(class_works(marks, store, given_names))
    works = [work for work in own if work.earlier_of is None]
    students, positions = len(works), {work.id: at for at, work in enumerate(works)}
    for path in {path.resolve(): path for path in against}.values():
        if path.resolve() in (folder.resolve(), *map(Path, marks.run.downloads)):
            raise InputError(f"{path} is this class itself; --against takes other work.")
        works += outside_works(path, given_names, observer)
    owners = {}
    for work in own:
        if work.earlier_of is not None:
            owners[len(works)] = positions[work.earlier_of]
            works.append(work)

    observer.comparing(len(works))
    profiles = []
    for found in _profiles(works, given):
        profiles.append(found)
        observer.student_done()
    comparison = compare(profiles, students, owners)

    notices = [comparison.why_no_flags] if comparison.why_no_flags else []
    if not handed_out:
        notices.append(
            f"The course is no longer at {marks.run.course}, so its starter and handout count as "
            "the students' own work. Run this again with --course DIR."
        )
    if cut := [work.id for work in works if work.is_cut]:
        notices.append(
            f"Only the first {MAX_CHARACTERS:,} characters were compared of: {some(cut)}."
        )
    replace_file(folder, SIMILAR, similar_page(marks.run.title, works, comparison, given, notices))
    return Findings(folder / SIMILAR, works, comparison, notices)


def _given(run: GradingRun, chosen: Path | None) -> tuple[Given, list[str]] | None:
    """Returns the code and words that every student was given, and the names of the given files."""
    is_there = not chosen and is_course(Path(run.course))
    course = Course(Path(run.course)) if is_there else find_course(chosen)
    if not chosen and run.assignment not in course.names():
        return None
    starter = course.root / "starter" / course.solution(run.assignment).name
    handout = course.folder(run.assignment) / "README.md"
    starter_text, handout_text = (read_text(p) if p.is_file() else "" for p in (starter, handout))
    files = course.load(run.assignment).given
    modules = [content.decode() for name, content in files.items() if name.endswith(".py")]
    return given_in([starter_text, *modules], handout_text), list(files)


def _profiles(works: Sequence[Work], given: Given) -> Iterator[Profile]:
    reduce = functools.partial(profile, given=given)
    if len(works) < _PROGRAMS_FOR_A_POOL:
        yield from map(reduce, works)
        return
    pool = ProcessPoolExecutor(min(cores(), 4), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(reduce, works, chunksize=25)
    finally:
        pool.shutdown(cancel_futures=True)
