"""Warns when so many students lose a check on one line of output that the check may be wrong."""

from collections import Counter
from collections.abc import Sequence

from ..results import StudentResult
from ..text import one_line, shorten
from .problems import is_lost

_FEWEST = 5


def alarms(students: Sequence[StudentResult]) -> list[str]:
    """Returns a sentence for each such line, the commonest first.

    A check with questions does not count, since the instructor decides that one anyway.
    """
    graded = [student for student in students if student.checks]
    losses = Counter(
        (check.id, check.lost_on)
        for student in graded
        for check in student.checks
        if check.lost_on and is_lost(check) and not check.questions
    )
    return [
        f"The check {check} may be at fault: {count:,} of {len(graded):,} students lose it on "
        f'"{shorten(one_line(fact), 100)}". Does the handout ask for that?'
        for (check, fact), count in losses.most_common()
        if count >= _FEWEST and 3 * count >= len(graded)
    ]
