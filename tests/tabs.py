"""A class with every kind of student, and a browser's tab on its pages."""

import contextlib
import threading

from markers import Marker
from office import CHECKS, DOUBTFUL, HALF, LATE, SETTINGS, STYLE, Office
from support import SUMS, edited
from werkzeug.serving import WSGIRequestHandler, make_server

from grader.classroom.review.roll import key_of
from grader.web.app import make_app
from grader.web.guard import HOST, guard

ASKS = """
if __name__ == "__main__":
    import random
    print("Drew", random.randint(1, 10))
    print("Sum", int(input("First? ")) + int(input("Second? ")))
"""
UNSURE = edited("2 * n", "2 * n or -1", SUMS)  # The check double has a doubt about it.
PROGRAMS = {
    "ann": SUMS + ASKS + "# A long file.\n" * 80,
    **{name: f"{HALF}# {number}\n" for number, name in enumerate(["bob", "cyd", "dee"])},
    "eve": edited("return 2 * n", "2 * n", SUMS),  # These two forget to return in different checks.
    "fay": edited("return n / 2", "n / 2", SUMS),
    **dict.fromkeys(["gus", "hal", "ivy"], UNSURE),
    **dict.fromkeys(["joy", "kim"], DOUBTFUL),
}
IDS = {name: str(id) for id, name in enumerate([*PROGRAMS, "lou", "moe", "ned"], 7001)}
EXPORTED = {"gus": "17", "moe": "18", "ned": "EX"}
IS_IDLE = "() => typeof catchUp === 'function' && !isLeaving && (!isSending || question.open)"


def handed_in(name, attachment):
    return f"example{name}_{IDS[name]}_{attachment}_sums.py"


def varied_class(folder):
    """It is out of 20, with 10 for style. Lou, Moe and Ned have handed in nothing."""
    export = ["Student,ID,SIS User ID,SIS Login ID,Section,Sums (7)", "Points Possible,,,,,20"]
    export += [f'"Example, {n.title()}",{IDS[n]},,{n},A,{EXPORTED.get(n, "")}' for n in IDS]
    files = {f"class/{handed_in(n, at)}": PROGRAMS[n] for at, n in enumerate(PROGRAMS, 8001)}
    office = Office(
        folder, files | {SETTINGS: f"{STYLE}[late]\n{LATE}", "export.csv": "\n".join(export)}
    )
    office.edit(CHECKS, "agree, check", "agree, check, fail")
    doubt = 'if student.double(0) == -1:\n        fail("Is it?", review=True)\n    '
    office.edit(CHECKS, "agree(student.double", f"{doubt}agree(student.double")
    office.run("class", "--gradebook", "export.csv")
    return office


class _Silent(WSGIRequestHandler):
    def log(self, *_):
        pass


@contextlib.contextmanager
def served_here(marker):
    """Serves the marker's pages from a thread, which spares each test the start of a process."""
    server = make_server(HOST, 0, app := make_app(marker.desk), True, request_handler=_Silent)
    token = guard(app, server.port)
    threading.Thread(target=server.serve_forever, args=[0.02]).start()
    try:
        yield lambda path: f"http://{HOST}:{server.port}{path}?token={token}"
    finally:
        server.shutdown()


class Tab:
    """Drives a tab whose clock stands still, so that only `pause` puts time between two inputs."""

    def __init__(self, page, address, marker, office):
        self.page, self.address, self.marker, self.office = page, address, marker, office

    def open(self, path):
        """Opens a path, or the page of the student with that name."""
        self.page.goto(self.address(f"/students/{key_of(IDS[path])}" if path in IDS else path))
        self.pause()

    def __call__(self, selector):
        return self.page.locator(selector)

    def button(self, name, within="body"):
        return self(within).get_by_role("button", name=name).first

    def wait(self):
        self.page.wait_for_function(IS_IDLE)

    def pause(self):
        self.wait()
        self.page.clock.run_for(1000)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.pause()

    def click(self, locator, count=1):
        locator.click(click_count=count)
        self.pause()

    def mark(self, name):
        return self.marker.mark_of(IDS[name])

    def scores(self, *names):
        return [self.mark(name)[1] for name in names]

    @property
    def entries(self):
        """Counts all that the gradebook's history holds."""
        with self.marker.desk.view() as view:
            return len(view.store.entries())

    def resubmit(self, **programs):
        self.office.write({f"late/{handed_in(n, 90 * int(IDS[n]))}": programs[n] for n in programs})
        self.office.run("late", "--add")


@contextlib.contextmanager
def tab_on(office, page, out=None):
    """Gives a `Tab` in which no script may fail, and the policy may refuse nothing."""
    trouble = []

    def note(message):
        if "Failed to load resource" not in str(message):  # as for an action that is refused
            trouble.append(str(message))

    page.set_viewport_size({"width": 1280, "height": 800})
    with Marker(out or office.out) as marker, served_here(marker) as address:
        for event in ("console", "pageerror"):
            page.on(event, note)
        yield Tab(page, address, marker, office)
        for event in ("console", "pageerror"):
            page.remove_listener(event, note)
    assert trouble == []
