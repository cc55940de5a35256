"""Lets a terminal or a page follow a long action."""

from ..course.catalog import Course
from ..marking.worker import JobSummary
from ..results import Results


class Observer:
    """Hears of an action's progress. This base class ignores all of it."""

    def notice(self, text: str) -> None:
        """Hears what the instructor should know now, such as that a file is nobody's."""

    def losing(self, text: str) -> None:
        """Hears that the run which is about to begin drops students or work from the class."""

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        """Hears that the solution has passed the checks, and that the students come next."""

    def marked(self, results: Results) -> None:
        """Hears the final marks of the whole class, some of which still lack their places."""

    def finishing(self, students: int) -> None:
        """Hears how many students' places and pages are to come. `student_done` follows each."""

    def comparing(self, programs: int) -> None:
        """Hears how many programs `grade similar` will read. `student_done` follows each."""

    def student_done(self) -> None:
        """Hears that one more student has been dealt with."""
