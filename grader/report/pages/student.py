"""feedback/<id>.html."""

from decimal import Decimal

from ...results import Standing, StudentResult
from ..problems import disclosed, is_flawless, is_lost, problems_in
from ..wording import PROVISIONAL, name_and_id, score_changes
from .listing import listing
from .rendering import render


def student_page(student: StudentResult, title: str, max_score: Decimal) -> str:
    checks = disclosed(student)
    problems = problems_in(checks)
    code = listing(student.source)
    marked: dict[int, list[int]] = {}  # the problems that name each line
    for number, problem in enumerate(problems, 1):
        for place in problem.checks[0].places:
            if place.file == student.main and place.line in code.lines:
                marked.setdefault(place.line, []).append(number)
    # The template never gets the record itself, which holds what only the instructor may see.
    return render(
        "student.html",
        title=title,
        who=name_and_id(student),
        file=student.file,
        score=student.score,
        max_score=max_score,
        provisional=PROVISIONAL if student.status == Standing.REVIEW else "",
        changes=score_changes(student),
        comment=student.comment,
        notes=student.notes,
        flawless=is_flawless(student),
        problems=problems,
        checks=[(check, is_lost(check)) for check in checks],
        code=code,
        marked=marked,
    )
