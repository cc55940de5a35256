"""Draws the pages about the whole class."""

import json
from typing import NamedTuple

from flask import Blueprint, request

from ..classroom.destination import export_of
from ..classroom.lms.exports.notices import Notice
from ..classroom.lms.feedback import can_deliver
from ..classroom.markers import marker_means
from ..classroom.review import doubts
from ..classroom.review.view import Student
from ..classroom.review.work import changes_since_marked, handed_in_nothing
from ..report.pages.mistakes import Group, group_mistakes
from ..report.problems import is_lost, problems_in
from ..report.question_tables import question_tables
from ..report.wording import remarks
from ..results import CheckResult, Standing
from ..versions import digest
from .context import names_in, page, sitting
from .history import entries

routes = Blueprint("pages", __name__)

_HISTORY_PAGE = 100
# The home page lists these students itself, each with a link.
_LISTED_ANYWAY = (Notice.NOT_GRADED, Notice.UNMARKED, Notice.NO_SUBMISSION)


@routes.get("/")
def home() -> str:
    with sitting().desk.view() as view:
        results, export = view.marks.results(), export_of(view.marks)
        upload = export.filled(results) if export else None
        notices = upload.notices.about if upload else {}
        return page(
            "home.html",
            view,
            standing={
                status: [one for one in view.students if one.result.status == status]
                for status in Standing
            },
            doubt_groups=doubts.doubt_groups(view.in_doubt),
            upload=upload,
            notices={n: who for n, who in notices.items() if who and n not in _LISTED_ANYWAY},
            has_zip=any(map(can_deliver, results.students)),
            means=marker_means(results),
        )


@routes.get("/questions")
def questions() -> str:
    with sitting().desk.view() as view:
        return page("questions.html", view, tables=question_tables(view.wordings), doubts=doubts)


@routes.get("/doubts")
def held() -> str:
    with sitting().desk.view() as view:
        no_mark = Standing.MISSING, Standing.ERROR
        return page(
            "doubts.html",
            view,
            groups=doubts.doubt_groups(names_in(view).in_order(view.in_doubt)),
            disputes=doubts.disputed_deductions(view),
            without_mark=[one for one in view.mine if one.result.status in no_mark],
            doubts=doubts,
            problems_in=problems_in,
            handed_in_nothing=handed_in_nothing,
            changes_since_marked=changes_since_marked,
        )


class Mistaken(NamedTuple):
    """Pairs a student in a group with the checks that they lost to its mistake."""

    student: Student
    checks: list[CheckResult]

    @property
    def value(self) -> str:
        """Returns the checkbox's value, which tells `actions` what the marker was shown."""
        return json.dumps([self.student.key, self.student.stamp, [one.id for one in self.checks]])


@routes.get("/groups")
def groups() -> str:
    with sitting().desk.view() as view:
        students = names_in(view).in_order(view.mine)

        def with_members(group: Group) -> tuple[str, Group, list[Mistaken]]:
            key = digest(group.key)[:12]
            return key, group, [Mistaken(students[at], own) for at, own in group.lost.items()]

        found = group_mistakes([student.result for student in students])
        return page("groups.html", view, groups=list(map(with_members, found)))


@routes.get("/students")
def students() -> str:
    with sitting().desk.view() as view:
        shown, key = view.mine, (request.args.get("item", ""), request.args.get("deduction", ""))
        if deduction := view.marks.rubric.deductions.get(key):
            decided_for = view.marks.decided_for
            shown = [one for one in view.students if key in decided_for(one.result.id).deductions]
        return page(
            "students.html",
            view,
            students=names_in(view).in_order(shown),
            deduction=deduction,
            remarks=remarks,
            is_lost=is_lost,
        )


@routes.get("/history")
def history() -> str:
    with sitting().desk.view() as view:
        events, skip = view.marks.events[::-1], max(0, request.args.get("skip", 0, type=int))
        end = skip + _HISTORY_PAGE
        return page(
            "history.html",
            view,
            entries=entries(view, events[skip:end]),
            earlier=end if end < len(events) else None,
        )
