"""Runs `grade release`."""

from pathlib import Path

from ..authoring.given import given_in_words
from ..authoring.release.gradescope import GUEST_MEMORY_MB, gradescope_files, with_container_limits
from ..authoring.release.kit import kit_files, public_kit
from ..authoring.release.notebook import nbgrader_files
from ..authoring.release.page.building import page_files
from ..authoring.release.writing import CONFIG, write_release
from ..course.catalog import find_course
from ..errors import InputError
from ..marking.worker import Job, Worker
from ..sandbox.box import native_isolation
from ..text import listed, printable
from .notices import tell

_NEXT = {
    "kit": "Hand out that folder. In it, students run: python check.py",
    "page": "Hand out {name}.html, as a file to download. Students open it in their browser.",
    "nbgrader": "In that folder, run: nbgrader generate_assignment {name}",
    "gradescope": "Upload autograder.zip. It holds the solution, so keep it from students.",
}


def release(name: str, form: str, out: Path, course_folder: Path | None) -> None:
    """Writes the assignment to `out` in the given form, and says what that form lacks."""
    course = find_course(course_folder)
    assignment = course.load(name)
    for own in ("assignments", "solution", "starter"):
        if out.resolve().is_relative_to(course.root / own):
            raise InputError(f"{out} is a part of the course; choose another folder with -o.")
    if form == "gradescope":
        assignment = with_container_limits(assignment)
    with Worker(Job(assignment, native_isolation(), hidden=course.private_paths())) as worker:
        if form == "kit":
            files = kit_files(course, public_kit(worker), assignment)
        elif form == "page":
            files = page_files(course, public_kit(worker), assignment)
        elif form == "nbgrader":
            files = nbgrader_files(course, worker)
        else:
            files = gradescope_files(course, worker.job.assignment)
    for kept in write_release(files, out):
        tell(f"{out / kept} was there already, and is left as it is.")
        if kept == CONFIG and b"ClearHiddenTests" not in (out / kept).read_bytes():
            lines = files[kept].decode().partition("\n")[2]
            tell(f"Add these lines to it, or feedback will give away hidden checks:\n{lines}")
    for suite in assignment.suites if form != "gradescope" else ():
        if form == "nbgrader" or suite != assignment.kit_suite:
            tell(f"The tests of {suite} are not in it; only `grade` runs those.")
    if form == "nbgrader" and (bonus := worker.summary.bonus):
        tell(f"nbgrader's own autograder gives no bonus; only `grade` does, for {listed(bonus)}.")
    if form == "gradescope" and (memory := assignment.limits.memory_mb) > GUEST_MEMORY_MB:
        tell(f"A program may use {memory} MB, so choose a container of {memory + 256} MB or more.")
    print(printable(f"Wrote {name}, from the course {course.root}, to {out}"))
    for line in given_in_words(worker):
        print(printable(line))
    print(_NEXT[form].format(name=name))
