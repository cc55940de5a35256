"""Draws the page on which one student is marked."""

import shlex
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, jsonify, redirect, request, url_for
from werkzeug import Response as Redirect

from ..authoring.script_options import OptionError, inputs_from_options
from ..classroom.lms.exports.writing import is_excused
from ..classroom.review import doubts, undoing, work
from ..classroom.review.old_scores import old_scores
from ..classroom.review.trying import read_call
from ..classroom.review.view import Student, View
from ..errors import InputError
from ..judging.vocabulary.script import inputs_from
from ..report.wording import remarks
from ..results import Standing
from ..sandbox.inputs import Inputs
from .code import annotated
from .context import address_of, names_in, page, server_state
from .history import entries
from .sections import sections_of, shortfalls_in

routes = Blueprint("student", __name__)


@routes.get("/students/<key>")
def show(key: str) -> str:
    """Draws the marking page of the student with that key."""
    with server_state().desk.view() as view:
        names = names_in(view)
        student, order = view.student(key), names.in_order(view.mine)
        result = student.result
        has_old_scores = (
            result.status == Standing.REVIEW and doubts.choices_for(view, student).has_old_scores
        )
        problems = shortfalls_in((student.row.result if has_old_scores else result).checks)
        at = next((at for at, one in enumerate(order) if one is student), None)
        files, loose_notes = annotated(student, work.own_files(view, student), problems, names)
        return page(
            "marking.html",
            view,
            student=student,
            result=result,
            position=None if at is None else at + 1,
            previous=order[at - 1] if at else None,
            following=order[at + 1] if at is not None and at + 1 < len(order) else None,
            sections=sections_of(result, problems, files),
            files=files,
            loose_notes=loose_notes,
            handed_in=list(work.handed_in(view, student)),
            history=entries(view, view.events_about(student)[::-1], student),
            undoing=undoing,
            is_excused=is_excused,
            has_old_scores=has_old_scores,
            earlier_comments=[
                text
                for text, to in view.earlier_comments().items()
                if names.masked(text, to) == text
            ],
            remarks=remarks(result),
            doubts=doubts,
            old_scores=old_scores,
            changes_since_marked=work.changes_since_marked,
        )


@routes.get("/next")
def next_to_do() -> Redirect:
    """Goes to the next unmarked student, or to the next held one if nothing is marked by hand."""
    with server_state().desk.view() as view:
        found = _next_waiting_student(view, after := request.args.get("after"))
        if not found and not after:  # all is done, so start again from the first
            found = next(iter(names_in(view).in_order(view.mine)), None)
    return redirect(address_of(found) if found else url_for("pages.home"))


def _next_waiting_student(view: View, after: str | None) -> Student | None:
    waiting = {one.key for one in (view.to_mark if view.marks.run.by_hand else view.in_doubt)}
    order = names_in(view).in_order(view.students)
    start = next((at + 1 for at, one in enumerate(order) if one.key == after), 0)
    others = (one for one in [*order[start:], *order[:start]] if one.key != after)
    return next((one for one in others if one.key in waiting), None)


@routes.post("/students/<key>/try")
def try_program(key: str) -> Response:
    """Runs the student's program on the form's inputs, and answers with its screen."""
    desk, form = server_state().desk, request.form
    with desk.view() as view:
        student = view.with_same_work(key, form["work"])
        files, run = work.own_files(view, student), view.marks.run
    chosen = form.get("program", 0, type=int)
    if not (0 <= chosen < len(files) and files[chosen].can_run):
        raise InputError("There is no such program to run.")
    program, inputs = files[chosen].program, _inputs()
    tried = desk.trials.run(run, program, inputs, read_call(form["call"]), form["seed"])
    with desk.view() as view:
        names = names_in(view)
        texts = {part: getattr(tried, part) for part in ("screen", "ending", "warning")}
        return jsonify(
            tried._asdict() | {part: names.masked(texts[part], student) for part in texts}
        )


def _inputs() -> Inputs:
    """Reads a run's answers, arguments, file and random draws from the form."""
    form = request.form
    draws = [text for text in form["draws"].split(";") if text.strip()]
    files = {name: form["text"].replace("\r\n", "\n")} if (name := form["file"].strip()) else {}
    try:
        steered = inputs_from_options(Path(), form["dice"], draw=draws)
        typed = inputs_from(form.getlist("answer"), shlex.split(form["args"]), files)
    except OptionError as error:
        raise InputError(f"That field {error.problem}") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"These inputs cannot be used: {error}.") from None
    return replace(typed, draws=steered.draws, eof="eof" in form)
