"""Grades one submission on Gradescope, as `python -m grader.cli.gradescope /autograder`."""

import functools
import json
import os
import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path, PurePosixPath

from ..authoring.release.gradescope import with_container_limits
from ..course.catalog import Course
from ..intake.entry import Entry
from ..intake.submission import read_entry
from ..intake.tree import Tree
from ..kit.kit import in_words
from ..marking.worker import Job, Worker
from ..report.by_hand import still_to_come
from ..report.files import replace_file
from ..report.sections import main_of
from ..report.wording import notes_for, out_of
from ..results import CheckResult, Standing, Status, StudentResult, plain_number
from ..sandbox.box import native_isolation
from ..sandbox.isolation import Isolation
from ..text import listed

_NOBODY = (65534, 65534)


def main(root: Path) -> None:
    """Grades `root/submission` by the course in `root/source`, and writes results.json."""
    course = Course(root / "source")
    [name] = course.names()
    wanted = course.wanted(name)
    hidden = (course.root, root / "results", root / "submission")
    job = Job(with_container_limits(course.load(name)), native_isolation(), hidden=hidden)
    source = functools.partial(
        Tree.add_path, source=root / "submission", path=PurePosixPath("submission")
    )
    submission = read_entry(Entry("submission", ["submission/"], [source]), wanted)
    with Worker(replace(job, user=_guest_user(job))) as worker:
        result = worker.grade(submission)
    print(f"{result.status}, under {worker.job.isolation} isolation\n{result.traceback}")
    document = _gradescope_results(
        result, listed(job.assignment.program_names), still_to_come(job.assignment.by_hand)
    )
    replace_file(root / "results", "results.json", json.dumps(document))


def _guest_user(job: Job) -> tuple[int, int] | None:
    if sys.platform == "win32" or os.geteuid() != 0:
        return None
    library = Path(os.__file__).resolve()
    if all(folder.stat().st_mode & 0o001 for folder in library.parents):
        return _NOBODY
    print(f"Only root can import from {library.parent}; setup.sh installs a Python for all users.")
    return None if job.isolation == Isolation.STRICT else _NOBODY


def _gradescope_results(result: StudentResult, file: str, by_hand: str) -> dict[str, object]:
    lines = [*_visible_total(result), *filter(None, [by_hand]), *notes_for(result)]
    if result.status == Standing.MISSING:
        lines.append(f"Please hand in your program as {file}.")
    elif result.status == Standing.REVIEW:
        lines.append("This score is provisional. Please ask your instructor to take a look.")
    document: dict[str, object] = {
        "output": "\n".join(lines),
        "extra_data": {"status": result.status},
        "stdout_visibility": "hidden",
        **dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text"),
    }
    tests = [_test(check, result) for check in result.checks if result.score is not None]
    return document | {"score": plain_number(result.score) if result.score else 0, "tests": tests}


def _visible_total(result: StudentResult) -> list[str]:
    """States the visible checks' total, since Gradescope shows none while any test is hidden."""
    shown = [check for check in result.checks if not check.hidden]
    if result.score is None or len(shown) in (0, len(result.checks)):
        return []
    score = sum((check.score for check in shown), Decimal(0))
    most = sum((check.max_score for check in shown if not check.bonus), Decimal(0))
    return [f"The checks shown here give {out_of(score, most)}. Hidden ones are added later."]


def _test(check: CheckResult, result: StudentResult) -> dict[str, object]:
    """Returns a check as a test. Gradescope takes a score above a test's maximum as a bonus."""
    return {
        "name": f"{check.file}: {check.id}" if check.file else check.id,
        "score": plain_number(check.score),
        "max_score": 0 if check.bonus else plain_number(check.max_score),
        "status": "passed" if check.status == Status.PASSED or check.bonus else "failed",
        "output": in_words(check, main_of(check, result)),
        "output_format": "text",
        "visibility": "after_published" if check.hidden else "visible",
    }


if __name__ == "__main__":
    main(Path(sys.argv[1]))
