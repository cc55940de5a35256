"""Marks programs with the checks that `grade new --solution` has drafted, without any report."""

from support import write

from grader.authoring.drafting.making import make_assignment
from grader.course.catalog import Course
from grader.intake.submission import Submission
from grader.marking.worker import Job, Worker, graded
from grader.sandbox.program import Program


def results_of(programs, solution, folder, isolation):
    write(folder, {"mine.py": solution})
    make_assignment(folder, "hw", [folder / "mine.py"], None, isolation, lambda text: None)
    course = Course(folder)
    with Worker(Job(course.load("hw"), isolation, 0, course.private_paths())) as worker:
        handed_in = (Program("hw.py", {"hw.py": text.encode()}) for text in programs)
        return [
            graded(Submission("ann", "hw.py", one), worker.prepared.checker, find_places=False)
            for one in handed_in
        ]
