"""Whatever is run, added, adjusted, undone or killed, the marks are those of a simple model."""

import os
import random
import signal
import sqlite3
import sys
from dataclasses import dataclass, replace

import pytest
from office import HALF, NAMES, NONE, Office, canvas_export, canvas_file
from support import SUMS

from grader.classroom.gradebook.marks import ClassMarks
from grader.classroom.opening import read_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks, and kills the child")

PROGRAMS = {SUMS: 10, HALF: 4, NONE: 0}
IDS = {name: str(401 + number) for number, name in enumerate(NAMES)}


@dataclass(frozen=True)
class Model:
    work: dict  # by name: the file's id and its text
    totals: dict  # by name: the score, and the text that it was given for
    were_absent: frozenset = frozenset()  # when they were given a score

    @property
    def marks(self):
        marks = {name: ("graded", PROGRAMS[text]) for name, (_, text) in self.work.items()}
        for name, (score, text) in self.totals.items():
            now = self.text_of(name)
            if now or name in self.were_absent:
                marks[name] = ("graded" if now == text else "review", score)
        return {IDS[name]: mark for name, mark in marks.items()}

    def text_of(self, name):
        return self.work.get(name, (0, None))[1]

    def adjusted(self, scores):
        totals = {name: (score, self.text_of(name)) for name, score in scores.items()}
        absent = self.were_absent | (scores.keys() - self.work.keys())
        return replace(self, totals=self.totals | totals, were_absent=absent)


def killed(office, args, step):
    """Runs a command in a child, which is killed at its nth query or change of a file."""

    def count(frame, event, function):
        nonlocal step
        if event == "c_call" and (
            isinstance(getattr(function, "__self__", None), sqlite3.Connection)
            or function in (os.replace, os.rename, os.unlink)
        ):
            step -= 1
            if step < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    if (child := os.fork()) == 0:
        try:
            sys.setprofile(count)
            office(*args)
        finally:
            os._exit(0)
    return os.waitpid(child, 0)[1] == signal.SIGKILL


def stored(office):
    with read_folder(office.out) as store:
        students = ClassMarks.current(store).results().students
        standing = sum(not event.undone for event in store.events())
    return standing, {student.id: (student.status, float(student.score)) for student in students}


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("seed", range(2))
def test_no_mark_is_lost(tmp_path, seed):
    chance, office = random.Random(seed), Office(tmp_path, {"e.csv": canvas_export()})
    downloads = {}
    for number in range(4):
        work = {
            name: (9000 + 10 * number + NAMES.index(name), chance.choice(list(PROGRAMS)))
            for name in chance.sample(NAMES, 3)
        }
        office.write({f"d{number}/{canvas_file(n, id)}": text for n, (id, text) in work.items()})
        downloads[f"d{number}"] = work
    office.run("d0", "--gradebook", "e.csv")
    models, kills = [Model(downloads["d0"], {})], 0

    for turn in range(30):
        now, path = models[-1], chance.choice(list(downloads))
        # No score comes twice, so that each one in a sheet is a change.
        scores = dict.fromkeys(chance.sample(NAMES, 2), (101 + 10 * turn) / 100)
        one = min(scores)
        office.write({"m.csv": "id,score\n" + "".join(f"{n},{s}\n" for n, s in scores.items())})
        later = {n: max(work, now.work.get(n, work)) for n, work in downloads[path].items()}
        args, after = chance.choice(
            [
                (["run", path, "-j", 1], [*models, replace(now, work=downloads[path])]),
                (["run", path, "--add", "-j", 1], [*models, replace(now, work=now.work | later)]),
                (
                    ["adjust", one, "--score", scores[one]],
                    [*models, now.adjusted({one: scores[one]})],
                ),
                (["adjust", "--from", "m.csv"], [*models, now.adjusted(scores)]),
                *[(["undo"], models[:-1])] * (len(models) > 1),
            ]
        )
        if is_whole := chance.random() < 0.6:
            office(*args)
        else:
            kills += killed(office, args, chance.randrange(90 if args[0] == "run" else 50))
        standing, marks = stored(office)
        if is_whole or standing != len(models):
            models = after
        assert (standing, marks) == (len(models), models[-1].marks), (turn, args)
        if is_whole:
            assert office.marks == models[-1].marks
            due = {n: office.marks.get(id, ("", 0)) for n, id in IDS.items()}
            assert office.upload == {
                n: 2 * s for n, (status, s) in due.items() if status == "graded"
            }
            assert {p.stem for p in office.out.glob("feedback/*.txt")} == office.marks.keys()
    assert kills > 3
    assert not (office.out / "replaced").exists()  # no kill passes for an edit
