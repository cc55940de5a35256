"""Draws the pages about the whole class."""

from collections.abc import Sequence

from flask import Blueprint, request

from ..classroom.destination import export_of
from ..classroom.hand_back import cautions
from ..classroom.lms.exports.notices import Notice
from ..classroom.lms.feedback import can_deliver, is_left_to_send
from ..classroom.markers import marker_means
from ..classroom.review import doubts
from ..classroom.review.view import View
from ..report.names import FEEDBACK_ZIP
from ..report.problems import is_lost
from ..report.question_tables import question_tables
from ..report.wording import remarks
from ..results import Results, Standing
from .context import names_in, page, server_state

routes = Blueprint("pages", __name__)

# The home page lists these students itself, each with a link.
_LISTED_ANYWAY = (Notice.NOT_GRADED, Notice.UNMARKED, Notice.NO_SUBMISSION)


@routes.get("/")
def home() -> str:
    """Draws the first page: how the class stands, its doubts, and the files to upload."""
    with server_state().desk.view() as view:
        results, export = view.marks.results(), export_of(view.marks)
        upload = export.filled(results) if export else None
        notices = upload.notices.about if upload else {}
        in_zip = sum(map(can_deliver, results.students))
        files = [name for name in (upload and upload.name, in_zip and FEEDBACK_ZIP) if name]
        return page(
            "home.html",
            view,
            standing={
                status: [one for one in view.students if one.result.status == status]
                for status in Standing
            },
            doubt_groups=doubts.doubt_groups(view, view.in_doubt),
            upload=upload,
            notices={n: who for n, who in notices.items() if who and n not in _LISTED_ANYWAY},
            files=files,
            cautions=_cautions_before_import(view, results, files),
            in_zip=in_zip,
            left_to_send=[one for one in view.students if is_left_to_send(one.result)],
            means=marker_means(results),
        )


def _cautions_before_import(view: View, results: Results, files: Sequence[str]) -> Sequence[str]:
    desk, marks = server_state().desk, view.marks
    if marks.run.gradebook and not marks.export and desk.writer.notices:
        return desk.writer.notices  # For nbgrader, these are known only after writing to it.
    return cautions(marks, results, desk.path, files)


@routes.get("/questions")
def questions() -> str:
    with server_state().desk.view() as view:
        return page("questions.html", view, tables=question_tables(view.wordings), doubts=doubts)


@routes.get("/students")
def students() -> str:
    """Draws the table of the marker's students, or of all who have one deduction."""
    with server_state().desk.view() as view:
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
