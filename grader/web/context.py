"""Gives every page the open folder, and the way in which students are named."""

from dataclasses import dataclass, field

from flask import current_app, render_template, url_for
from jinja2 import pass_context
from jinja2.runtime import Context

from ..classroom.review.desk import Desk
from ..classroom.review.view import Student, View
from .names import Names
from .visits import Visits, visit


@dataclass
class ServerState:
    """Holds the state of one start of the server, which all tabs share."""

    desk: Desk
    hides_names: bool = False
    visits: Visits = field(default_factory=Visits)


def server_state() -> ServerState:
    found: ServerState = current_app.config["STATE"]
    return found


def names_in(view: View) -> Names:
    return Names(view, server_state().hides_names)


@pass_context
def masked(context: Context, text: str, *students: Student) -> str:
    """Hides students' names in a text or a block of a template, if the marker has chosen that.

    Everything that can hold a name must go through this filter.
    """
    names: Names = context["names"]
    return names.masked(text, *students)


def address_of(student: Student) -> str:
    return url_for("student.show", key=student.key)


def page(template: str, view: View, **values: object) -> str:
    """Renders the template with the values that every page needs."""
    shared = {
        "view": view,
        "run": view.marks.run,
        "desk": server_state().desk,
        "names": names_in(view),
    }
    return render_template(template, **shared, visit=visit(), address_of=address_of, **values)
