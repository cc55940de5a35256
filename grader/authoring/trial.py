"""Tries the student kit, which has recorded answers where the instructor has the solution."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ..course.catalog import Course
from ..kit.kit import FOLDER, Kit
from ..marking.worker import Worker
from ..release.kit import Files, public_kit, support_files, template
from ..release.writing import write_release
from ..results import Status


def kit_faults(course: Course, worker: Worker) -> Iterator[str]:
    assignment, prepared = worker.job.assignment, worker.prepared
    files: Files = support_files(course, public_kit(worker))
    files |= {"check.py": template("check.py"), **assignment.solution.files}
    with tempfile.TemporaryDirectory() as folder:
        write_release(files, Path(folder))
        # Without site-packages, as students have it.
        command = [sys.executable, "-I", "-S", "-X", "utf8", str(Path(folder, "check.py"))]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            yield f"In the kit, the solution lacks full marks:\n{done.stdout}{done.stderr}".strip()
            return
        marker = Kit.read(Path(folder, FOLDER)).marker(worker.sandbox)
        for mistake in prepared.rubric.mistakes.values():
            checks = marker.mark(prepared.program_with(mistake)).checks
            if stuck := [check for check in checks if check.status == Status.ERROR]:
                yield (
                    f"In the kit, {stuck[0].id} cannot judge the mistake {mistake.id}: it calls "
                    "the solution with arguments that depend on the student."
                )
            for check in checks:
                if check.status == Status.PASSED and not check.message:
                    known = prepared.key.known_mistakes(check.id).values()
                    if mistake.id in dict(known):
                        yield f"In the kit, {check.id} does not catch the mistake {mistake.id}."
