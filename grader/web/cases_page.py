"""Draws the page of `grade suggest`, whose search runs in the background."""

import threading
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, current_app, redirect, request, url_for
from werkzeug import Response

from ..authoring.suggest import Suggestion, Suggestions, suggest
from ..classroom.review.view import Student
from ..errors import GraderError, InputError
from ..sandbox.isolation import Isolation
from .context import page, server_state

routes = Blueprint("cases", __name__)


@dataclass
class _Search:
    """Holds the state of the search for one run of the class."""

    run: object
    progress: str = "Starting"
    result: Suggestions | None = None
    trouble: str = ""

    def carry_out(self, folder: Path) -> None:
        """Runs `suggest`, and keeps its result or its error for the page to show."""
        try:
            self.result = suggest(
                folder, None, Isolation.AUTO, lambda text: setattr(self, "progress", text)
            )
        except (InputError, GraderError) as error:
            self.trouble = str(error)
        except Exception:
            self.trouble = "The grader itself failed. The terminal shows where."
            raise
        finally:
            self.progress = ""


@routes.get("/cases")
def show() -> Response | str:
    """Draws the page, or starts a search if the address asks for one."""
    desk, search = server_state().desk, current_app.config.get("CASES")
    with desk.view() as view:
        if "search" in request.args:
            if not (search and search.progress):
                search = current_app.config["CASES"] = _Search(view.marks.run)
                threading.Thread(target=search.carry_out, args=[desk.path], daemon=True).start()
            return redirect(url_for("cases.show"))
        current = search if search and search.run == view.marks.run else None
        by_id = {student.result.id: student for student in view.students}

        def students_of(suggestion: Suggestion) -> list[Student]:
            return [by_id[id] for id in suggestion.students if id in by_id]

        return page("cases.html", view, search=current, students_of=students_of)
