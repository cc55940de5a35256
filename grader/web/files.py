"""Serves downloads, and the pages that the reports draw."""

import io
import re
import shlex
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, make_response, send_file

from ..classroom.folder import with_code
from ..classroom.lms.feedback import is_left_to_send
from ..classroom.review.work import handed_in
from ..errors import InputError
from ..intake.decoding import decode
from ..report.files import student_files
from ..report.names import SIMILAR
from ..report.pages.rendering import asset, script_digest
from ..report.pages.student import student_page
from ..text import one_line
from ..zips import zipped
from .context import names_in, page, server_state
from .guard import policy_for_report

routes = Blueprint("files", __name__)


@routes.get("/report.css")
def report_style() -> Response:
    style = asset("base.css") + asset("questions.css")
    return send_file(io.BytesIO(style.encode()), "text/css")


@routes.get("/download/<name>")
def download(name: str) -> Response:
    return _file_download(server_state().desk.writer.download(name), name)


@routes.get("/other-feedback.zip")
def other_feedback() -> Response:
    """Zips the final feedback of the students whom feedback.zip cannot reach through the LMS."""
    texts: dict[str, str] = {}
    with server_state().desk.view() as view:
        run = view.marks.run
        for student in view.students:
            if is_left_to_send(student.result):
                whole = with_code(view.store, student.result, student.row)
                texts |= student_files(whole, run.title, run.max_score)
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    return _file_download(zipped(files), "other-feedback.zip")


@routes.get("/students/<key>/feedback")
def feedback(key: str) -> Response:
    """Serves the page that the student would get with the marks as they are now."""
    with server_state().desk.view() as view:
        student, run = view.student(key), view.marks.run
        whole = with_code(view.store, student.result, student.row)
    return _report_response(student_page(whole, run.title, run.max_score))


@routes.get("/students/<key>/files/<int:number>")
def handed_in_file(key: str, number: int) -> Response:
    """Serves one file as it was handed in: as text if it is that, and else as a download."""
    with server_state().desk.view() as view:
        student = view.student(key)
        files = list(handed_in(view, student).items())
        name, content = files[number] if number < len(files) else abort(404)
        data = view.store.kept.content(content)
        names = names_in(view)
        if data.startswith(b"%PDF") or (text := decode(data)) is None:
            return _file_download(data, PurePosixPath(names.masked(one_line(name), student)).name)
        return Response(names.masked(text, student), mimetype="text/plain")


@routes.get("/similar")
def similar() -> Response | str:
    """Serves the page of `grade similar`, or says how to make it."""
    desk = server_state().desk
    with desk.view() as view:
        try:
            shown = names_in(view).in_similar((desk.path / SIMILAR).read_text("utf-8", "replace"))
        except FileNotFoundError:
            shown = None
        except OSError as error:
            raise InputError(f"Cannot read {desk.path / SIMILAR}: {error.strerror}.") from None
        if shown is None:
            return page("not_compared.html", view, folder=shlex.quote(str(desk.path)))
    return _report_response(shown)


def _file_download(data: bytes, name: str) -> Response:
    kind = "application/octet-stream"
    response = send_file(io.BytesIO(data), kind, as_attachment=True, download_name=name)
    response.headers["Cache-Control"] = "no-store"
    return response


def _report_response(html: str) -> Response:
    scripts = re.findall(r"<script>(.*?)</script>", html, re.DOTALL)
    response = make_response(html)
    response.headers["Content-Security-Policy"] = policy_for_report([*map(script_digest, scripts)])
    return response
