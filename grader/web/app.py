"""Builds the Flask app, and turns errors into pages."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from jinja2 import ChoiceLoader, PackageLoader, StrictUndefined
from werkzeug.exceptions import HTTPException

from ..classroom.review.desk import Desk
from ..classroom.review.view import OutdatedError
from ..errors import GraderError, InputError
from ..report.pages.rendering import environment
from . import actions, cases_page, class_pages, files, grouped_pages, history, student_page
from .context import ServerState, masked
from .replies import UnconfirmedError, mark_in_words
from .sections import most_of

MAX_REQUEST = 4 * 2**20


def make_app(desk: Desk) -> Flask:
    app = Flask(__name__)
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST,
        SEND_FILE_MAX_AGE_DEFAULT=86_400,  # Caching is safe, as each start has a new token.
        STATE=ServerState(desk),
    )
    reports = environment()  # the reports' templates and filters are used here too
    assert reports.loader
    app.jinja_options = {
        "loader": ChoiceLoader([PackageLoader(__package__ or ""), reports.loader]),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.filters.update(
        reports.filters, masked=masked, mark_in_words=mark_in_words, most_of=most_of
    )
    app.jinja_env.globals.update(reports.globals)
    for module in (class_pages, cases_page, grouped_pages, student_page, history, files, actions):
        app.register_blueprint(module.routes)
    for kind in (InputError, GraderError, HTTPException):
        app.register_error_handler(kind, _refusal)
    app.register_error_handler(UnconfirmedError, _ask_for_confirmation)
    return app


def _ask_for_confirmation(unconfirmed: UnconfirmedError) -> Response:
    return jsonify(question=str(unconfirmed), token=unconfirmed.token)


def _refusal(error: Exception) -> Response:
    """Answers an error with JSON for a form, or with a page for any other request."""
    status, text = 409 if isinstance(error, OutdatedError) else 400, str(error)
    if isinstance(error, HTTPException):
        status, text = error.code or 500, error.description or error.name
        if status == 500:
            text = "The grader itself failed. The terminal shows where."
    if request.method == "POST":
        return make_response(jsonify(error=text), status)
    return make_response(render_template("refusal.html", text=text), status)
