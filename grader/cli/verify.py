"""Runs `grade verify`."""

from pathlib import Path

from ..authoring.finding import Finding
from ..authoring.verify import Verifier
from ..course.catalog import find_course
from ..errors import GraderError, InputError
from ..marking.worker import Job, Worker
from ..sandbox.isolation import Isolation
from ..text import listed, printable


def verify_course(
    course_folder: Path | None, names: list[str], update: bool, strict: bool, isolation: Isolation
) -> int:
    course = find_course(course_folder)
    assignments = [course.load(name) for name in names or course.names()]
    if not assignments:
        raise InputError(f"The course {course.root} has no assignments; `grade new` starts one.")
    print(printable(f"Course: {course.root}"))
    faulty = []
    for assignment in assignments:
        print(printable(f"\n{assignment.name}"), flush=True)
        job = Job(assignment, isolation, 0, course.private_paths(), first_loss_only=True)
        try:
            worker = Worker(job)
        except GraderError as error:
            oks = [_show(Finding(False, str(error)))]
        else:
            with worker:
                findings = Verifier(course, worker, update, strict).findings()
                oks = [_show(finding) for finding in findings]
        if not all(oks):
            faulty.append(assignment.name)
    print(printable(f"\nFaults in {listed(faulty)}." if faulty else "\nNo faults."))
    return 1 if faulty else 0


def _show(finding: Finding) -> bool:
    """Prints the finding, and returns False if it is a fault."""
    text = printable(finding.text).replace("\n", "\n" + " " * 9)
    kind = "note" if finding.is_warning else "ok" if finding.ok else "FAULT"
    print(f"  {kind:7}{text}", flush=True)
    return finding.ok
