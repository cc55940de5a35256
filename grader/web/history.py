"""Shows who did what, and takes it back or does it again."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from flask import Blueprint, Response, jsonify, request

from ..classroom.gradebook.decisions import Decisions
from ..classroom.gradebook.records import Adjustment, Batch, Event, Undo, in_causal_order
from ..classroom.history import answer_in_words, decided_in, described, edit_in_words
from ..classroom.review import undoing
from ..classroom.review.roll import key_of
from ..classroom.review.view import OutdatedError, Student, View
from ..results import Standing, StudentResult
from ..text import listed
from .context import address_of, names_in, page, server_state
from .replies import confirm, moved, with_moves

routes = Blueprint("history", __name__)

_PAGE = 100  # So many events are shown on one page.


class Entry(NamedTuple):
    """Represents one line of a history."""

    event: Event
    students: list[Student]
    words: str


def entries(view: View, events: Iterable[Event], about: Student | None = None) -> list[Entry]:
    """Describes the events. With `about`, it keeps only what was decided about that student."""
    by_id, names = {event.id: event for event in view.marks.events}, names_in(view)

    def key(made: Adjustment) -> str:
        return key_of(view.marks.run.renamed.get(made.student, made.student))

    def in_words(made: Adjustment) -> str:
        seen = [by_id[id] for id in made.seen if id in by_id and view.marks.rubric.item(made.check)]
        earlier = (one for event in seen for one in event.adjustments if key(one) == key(made))
        words = decided_in(made, Decisions.of(in_causal_order(earlier)).scores.get(made.check))
        return names.masked(words, *filter(None, [view.by_key.get(key(made))]))

    found = []
    for event in events:
        own = [made for made in event.adjustments if not about or key(made) == about.key]
        students = [view.by_key[k] for k in dict.fromkeys(map(key, own)) if k in view.by_key]
        if about or isinstance(event.what, Adjustment | Batch):
            parts = [*map(edit_in_words, event.edits), *dict.fromkeys(map(in_words, own))]
            words = "; ".join(
                [*parts, *map(names.masked_for_anyone, map(answer_in_words, event.answers))]
            )
        else:
            words = names.masked_for_anyone(described(event.what))
        found.append(Entry(event, students, words))
    return found


@routes.get("/history")
def show() -> str:
    """Draws one page of the history, with the newest event first."""
    with server_state().desk.view() as view:
        events, skip = view.marks.events[::-1], max(0, request.args.get("skip", 0, type=int))
        end = skip + _PAGE
        earlier = end if end < len(events) else None
        shown = entries(view, events[skip:end])
        return page("history.html", view, entries=shown, earlier=earlier, undoing=undoing)


@routes.post("/undo")
def undo() -> Response:
    """Undoes the given event, or else the marker's last action since the server started."""
    desk = server_state().desk
    with desk.view() as view:
        if "event" in request.form:
            event = _event_in_form(view)
        else:
            standing = {one.id: one for one in view.marks.events if not one.undone}
            if not (own := [standing[id] for id in desk.saved if id in standing]):
                return jsonify(said="Nothing to undo. Earlier actions are under History.")
            if undoing.is_replaced(view.marks, event := own[-1]):
                desk.saved.remove(event.id)  # or else it would stand before all earlier ones
        return _save_undos(view, event, undoing.undo(view, event), "Undo", "Undone")


@routes.post("/redo")
def redo() -> Response:
    with server_state().desk.view() as view:
        event = _event_in_form(view)
        return _save_undos(view, event, undoing.redo(view, event), "Redo", "Redone")


def _event_in_form(view: View) -> Event:
    for event in view.marks.events:
        if event.id == request.form["event"]:
            return event
    raise OutdatedError("That is no longer in the history.")


def _class_changes(view: View, after: Sequence[StudentResult]) -> str:
    names, ids = names_in(view), {result.id for result in after}
    had_work = (one for one in view.students if one.result.status != Standing.MISSING)
    gone = listed([names.of(one) for one in had_work if one.result.id not in ids], most=3)
    parts = [moved(view, after), gone and f"The work of {gone} leaves the class"]
    return " ".join(f"{part}." for part in parts if part) or "No mark that is there now moves."


def _save_undos(view: View, event: Event, undos: list[Undo], to_do: str, done: str) -> Response:
    """Stores the undos. It asks first if the event is a whole run, merge or spreadsheet."""
    desk, [(_, students, words)] = server_state().desk, entries(view, [event])
    if not isinstance(event.what, Adjustment | Batch):
        changes = _class_changes(view, undoing.results_after(view, undos))
        confirm(f"{to_do} all of this: {words}? {changes}")
    for one in undos:
        desk.save(one, view)
    whom = listed(list(map(names_in(view).of, students)), most=3)
    with desk.view() as after:
        said = with_moves(
            f"{done} for {whom}: {words}" if whom else f"{done}: {words}", view, after
        )
    returns = len(students) == 1 and "return" in request.form
    return jsonify(said=said, go=address_of(students[0]) if returns else None)
