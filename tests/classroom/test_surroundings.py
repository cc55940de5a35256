"""Full disks, read-only folders, odd locales and oversized input."""

import contextlib
import os
import sqlite3
import sys

import pytest
from office import HALF, Office
from support import SUMS, spawned

from grader.classroom.gradebook.store import Store
from grader.classroom.review.suggestions import suggestions_for


@pytest.fixture
def office(tmp_path):
    (office := Office(tmp_path, {"s/Jose\u0301.py": SUMS, "s/bob.py": HALF})).run("s")
    return office


def test_an_adjustment_that_fills_the_disk_is_said_to_be_stored(office, monkeypatch):
    def add_and_fill(store, record, add=Store.add):
        add(store, record)
        store._database.execute("PRAGMA max_page_count = 1")
        with contextlib.suppress(sqlite3.OperationalError):
            for number in range(10_000):
                store.written.add(f"filler {number}", ("", ""))

    with monkeypatch.context() as patch:
        patch.setattr(Store, "add", add_and_fill)
        said = office("adjust", "bob", "--score", 7, status=2)
    assert ("disk is full. The marks are stored" in said, "left as it is" in said) == (True, False)
    office.run("--add")
    assert office.scores["bob"] == 7


def test_a_write_ahead_log_is_read_and_then_given_up(office):
    office("adjust", "bob", "--score", 7)
    with contextlib.closing(sqlite3.connect(file := office.out / "gradebook.sqlite")) as database:
        database.execute("PRAGMA journal_mode = WAL")
    assert "total set to 7" in office("history")
    office("undo")
    with contextlib.closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert office.scores["bob"] == 4


def test_an_accent_may_be_typed_apart_from_its_letter(office):
    office("adjust", "jose\u0301", "--score", 3)
    assert office.scores["José"] == 3


@pytest.mark.skipif(sys.platform != "linux", reason="file names are Unicode elsewhere")
def test_an_ascii_locale_gives_the_same_ids_and_files(office):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    spawned("adjust", "José", "--score", 3, cwd=office.folder, env=ascii_only)
    assert office.scores == {"José": 3, "bob": 4}
    assert "3 of 10" in (office.out / "feedback/José.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(("size", "says"), [(40_000, "32,767 characters"), (2**24 + 1, "16 MB")])
def test_a_huge_cell_is_refused(office, size, says):
    office.write({"big.csv": f"id,comment\nbob,{'x' * size}\n"})
    assert says in office("adjust", "--from", "big.csv", status=2)


@pytest.mark.skipif(sys.platform == "win32" or os.getuid() == 0, reason="root may write anywhere")
def test_a_read_only_folder_can_be_read_but_gets_no_page(office):
    office.out.chmod(0o555)
    assert "2 students" in office("history")
    assert "Cannot write to the output folder" in office("similar", status=2)


def test_ruffs_variables_do_not_reach_it(monkeypatch, tmp_path):
    monkeypatch.setenv("RUFF_OUTPUT_FILE", str(tmp_path / "findings"))
    assert "zlib is imported, but never used." in dict(suggestions_for("import zlib\n")).values()
    assert not list(tmp_path.iterdir())
