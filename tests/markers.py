"""A marker who sends the pages' forms to the app in this process, and one at the real server."""

import contextlib
import html
import json
import re
import signal
import subprocess
import sys

from grader.classroom.observer import Observer
from grader.classroom.review.desk import Desk
from grader.classroom.review.roll import Share, key_of
from grader.web.app import make_app

ANN, BOB, CY, DI, EVE = map(str, range(401, 406))
NAMES, DOCSTRINGS = "unclear names", "no docstrings"


class Marker:
    def __init__(self, out, name="Pat", part=None, section=None):
        self.desk = Desk(out, name, Share.read(part, section), Observer())
        self.client = make_app(self.desk).test_client()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.desk.close()

    def student(self, id):
        with self.desk.view() as view:
            return view.student(key_of(id))

    def mark_of(self, id):
        result = self.student(id).result
        return result.status, result.score

    def seen(self, id):
        """What a page of this student's sends along."""
        student = self.student(id)
        return {"work": student.row.work, "stamp": student.stamp}

    def page(self, path):
        response = self.client.get(path, follow_redirects=True)
        assert response.status_code == 200, response.text
        return html.unescape(response.text)

    def send(self, path, status=200, **fields):
        response = self.client.post(path, data=fields)
        assert status in (None, response.status_code), response.text
        return response.json.get("error") or response.json

    def act(self, id, action, status=200, **fields):
        fields = {"for": "style"} | self.seen(id) | fields
        return self.send(f"/students/{key_of(id)}/{action}", status, **fields)

    def deduct(self, id, deduction, taken=True, **fields):
        return self.act(id, "deduct", deduction=deduction, taken=json.dumps(taken), **fields)

    def set(self, id, field, value, check="", **fields):
        return self.act(id, "override", field=field, value=value, **{"for": check} | fields)

    def change(self, deduction, points, text=None, status=200, **fields):
        with self.desk.view() as view:
            old = view.marks.rubric.deductions["style", deduction]
        was = {"for": "style", "old_text": old.text, "old_points": old.points} | fields
        text = text or old.text
        return self.send(
            "/deductions", status, deduction=deduction, text=text, points=points, **was
        )

    def members(self, path):
        """The values of the page's boxes to tick."""
        values = re.findall(r'name="member"[^>]*? value="([^"]*)"', self.client.get(path).text)
        return list(map(html.unescape, values))


@contextlib.contextmanager
def served(folder, *options):
    """Gives the process and its address."""
    command = [sys.executable, "-m", "grader", "review", "--no-browser", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGTERM)
            process.communicate(timeout=60)
