"""Reads each form, and saves what it asks for."""

import functools
import re
from collections.abc import Callable, Iterator
from decimal import Decimal

from flask import Blueprint, Response, abort, jsonify, request
from pydantic import TypeAdapter, ValidationError

from ..classroom.gradebook.records import Batch
from ..classroom.review import doubts, marking, overrides
from ..classroom.review.view import Student, View
from ..classroom.review.work import line_at, line_of_place
from ..errors import InputError
from ..results import Deduction, MarkedLine
from ..text import counted, listed
from .context import names_in, server_state
from .replies import confirm, with_moves

routes = Blueprint("actions", __name__)

_MEMBER = TypeAdapter(tuple[str, str, list[str]])


def saving(path: str) -> Callable[[Callable[..., Batch]], Callable[..., Response]]:
    """Makes a route of a function that takes the `View` and returns the `Batch` to save."""

    def register(action: Callable[..., Batch]) -> Callable[..., Response]:
        @routes.post(path)
        @functools.wraps(action)
        def route(**values: str) -> Response:
            desk = server_state().desk
            with desk.view() as view:  # Other tabs must wait until the new stamp is read.
                desk.save(batch := action(view, **values), view)
                students = len({made.student for made in batch.adjustments})
                said = f"Saved for {counted(students, 'student')}" if students > 1 else "Saved"
                with desk.view() as after:
                    stamp = after.student(values["key"]).stamp if "key" in values else None
                    return jsonify(said=with_moves(said, view, after), stamp=stamp)

        return route

    return register


def _same_work(view: View, key: str) -> Student:
    """Returns the student, and raises if their work is not what the form was drawn for."""
    return view.with_same_work(key, request.form["work"])


def _unchanged(view: View, key: str) -> Student:
    """Returns the student, and raises if their work or mark has changed since it was drawn."""
    return view.unchanged(key, request.form["stamp"])


def _line_in_form(view: View, student: Student) -> MarkedLine | None:
    found = re.fullmatch(r"L(\d{1,6})-(\d{1,9})", request.form.get("line", ""))
    return line_at(view, student, int(found[1]), int(found[2])) if found else None


def _number_in_form(name: str) -> int:
    return int(text) if re.fullmatch(r"\d{1,6}", text := request.form[name]) else abort(400)


def _comment_id() -> str:
    """Returns the id that the page made up, so that a comment sent twice is stored once."""
    made_up = request.form["comment"]
    return made_up if re.fullmatch(r"[\w-]{1,40}", made_up) else abort(400)


def _members(view: View) -> Iterator[tuple[Student, list[str]]]:
    """Yields the students who are ticked, each with their checks."""
    for text in request.form.getlist("member"):
        try:
            key, stamp, checks = _MEMBER.validate_json(text)
        except ValidationError:
            abort(400)
        yield view.unchanged(key, stamp), checks


@saving("/students/<key>/deduct")
def deduct(view: View, key: str) -> Batch:
    form, student = request.form, _same_work(view, key)
    is_taken, line = form["taken"] == "true", _line_in_form(view, student)
    return marking.set_deduction(view, student, form["for"], form["deduction"], is_taken, line)


@saving("/students/<key>/deduct-nothing")
def deduct_nothing(view: View, key: str) -> Batch:
    return marking.deduct_nothing(view, _unchanged(view, key), request.form["for"])


@saving("/students/<key>/new-deduction")
def new_deduction(view: View, key: str) -> Batch:
    form, student = request.form, _same_work(view, key)
    line = _line_in_form(view, student)
    return marking.add_deduction(view, student, form["for"], form["text"], form["points"], line)


@saving("/deductions")
def edit_deduction(view: View) -> Batch:
    form = request.form
    if not re.fullmatch(r"\d{1,9}(\.\d{1,30})?", points := form["old_points"]):
        abort(400)
    was = Deduction(form["deduction"], form["old_text"], Decimal(points))
    if "remove" in form:
        return marking.remove_deduction(view, form["for"], was)
    return marking.change_deduction(view, form["for"], was, form["text"], form["points"])


@saving("/students/<key>/comment")
def comment(view: View, key: str) -> Batch:
    student, id, text = _same_work(view, key), _comment_id(), request.form["text"]
    was = request.form.get("old_text", "")
    return marking.comment(view, student, id, text, _line_in_form(view, student), was)


@saving("/students/<key>/override")
def override(view: View, key: str) -> Batch:
    """Returns the change that a form asks for. An odd time must be confirmed first."""
    form, student = request.form, _unchanged(view, key)
    batch = overrides.override(view, student, form["field"], form["value"], form.get("for", ""))
    if oddity := overrides.odd_time_in(view, batch):
        confirm(f"{oddity} Save it all the same?")
    return batch


@saving("/students/<key>/side")
def take_side(view: View, key: str) -> Batch:
    return doubts.take_side(
        view, _unchanged(view, key), _number_in_form("dispute"), _number_in_form("side")
    )


@saving("/students/<key>/settle")
def settle(view: View, key: str) -> Batch:
    verdict, checks = request.form["verdict"], request.form.getlist("check")
    return doubts.settle(view, _unchanged(view, key), verdict, checks)


@saving("/questions/<row>")
def answer(view: View, row: str) -> Batch:
    """Returns the change that accepts or refuses one row of wording."""
    verdict = request.form["verdict"]
    if verdict not in ("accept", "refuse"):
        abort(400)
    return doubts.answer(view, row, verdict == "accept", request.form["answers"])


@saving("/groups/total")
def total_for_group(view: View) -> Batch:
    total, students = request.form["value"], [student for student, _ in _members(view)]
    return overrides.together([overrides.override(view, one, "total", total) for one in students])


@saving("/groups/settle")
def settle_group(view: View) -> Batch:
    verdict, checks = request.form["verdict"], request.form.getlist("check")
    students = [student for student, _ in _members(view)]
    return overrides.together([doubts.settle(view, one, verdict, checks) for one in students])


@saving("/groups/comment")
def comment_on_group(view: View) -> Batch:
    """Returns one comment for each chosen student, at the line of their mistake."""
    if not (text := request.form["text"].strip()):
        raise InputError("The comment is empty.")
    id = _comment_id()
    return overrides.together(
        [
            marking.comment(view, student, id, text, line_of_place(view, student, checks))
            for student, checks in _members(view)
        ]
    )


@saving("/groups/score")
def score_group(view: View) -> Batch:
    """Sets one check's score for the ticked students who lost it to the group's mistake."""
    check, score = request.form["for"], request.form["value"]
    if not score.strip():
        raise InputError("Give the points that they are to have.")
    members = list(_members(view))
    students = [student for student, checks in members if check in checks]
    others = [names_in(view).of(student) for student, checks in members if check not in checks]
    if others and not students:
        raise InputError(f"Nobody who is ticked lost {check} to this mistake.")
    batch = overrides.together(
        [overrides.override(view, s, "score", score, check) for s in students]
    )
    if others:
        confirm(
            f"{listed(others, most=5)} did not lose {check} to this mistake, and will keep the "
            f"score for it. Set it for the other {counted(len(students), 'student')}?"
        )
    return batch


@routes.post("/names")
def hide_names() -> Response:
    server_state().hides_names = hidden = request.form["hidden"] == "true"
    return jsonify(said="Names are hidden" if hidden else "Names are shown")
