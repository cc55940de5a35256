"""How a terminal or a page follows a long action."""

from ..course.catalog import Course
from ..marking.worker import JobSummary


class Observer:
    """This one ignores what it hears."""

    def notice(self, text: str) -> None:
        """Something that the instructor should know now, such as a file that is nobody's."""

    def losing(self, text: str) -> None:
        """The run that is about to begin takes something from the class."""

    def began(self, assignment: str, course: Course, summary: JobSummary, students: int) -> None:
        """The checks hold on the solution, and the first student is next."""

    def comparing(self, programs: int) -> None:
        """`grade similar` begins to read so many, and tells of each as of a student."""

    def student_done(self) -> None:
        """One more has a result, new or reused."""
