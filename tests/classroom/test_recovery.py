"""A gradebook that is lost or damaged."""

import shutil

import pytest
from office import DOUBTFUL, HALF, Office, canvas_export
from support import SUMS, rows_in

CLASS = {"s/ann.py": SUMS, "s/bob.py": HALF, "s/cy.py": DOUBTFUL, "s/di.py": HALF}


@pytest.fixture(scope="module")
def adjusted_once(tmp_path_factory):
    office = Office(tmp_path_factory.mktemp("adjusted"), CLASS | {"e.csv": canvas_export()})
    office.run("s", "--gradebook", "e.csv")
    office("adjust", "ann", "--due", "2026-11-02", "--submitted", "2026-11-01T10:00")
    office("adjust", "bob", "--score", 8.25, "--comment", "Seen")
    office("adjust", "cy", "--accept")
    office("adjust", "di", "--check", "double", "--score", 1)
    office("adjust", "eve", "--excuse")
    return office.folder


@pytest.fixture
def office(adjusted_once, tmp_path):
    return Office(shutil.copytree(adjusted_once, tmp_path / "copy"))


DAMAGE = {
    "deleted": None,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"text " * 1000,
    "a page of zeros": lambda data: data[:8192] + bytes(4096) + data[12288:],
    "zeros in an event": lambda data: data.replace(b'"comment"', bytes(9)),
    "a digit changed": lambda data: data.replace(b'"8.25"', b'"3.25"'),
    "zeros in a result": lambda data: data.replace(b'"status"', bytes(8)),
    "no text in a result": lambda data: data.replace(b'"status"', b"\xff" * 8),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_every_command_stops_and_says_how_to_recover(office, damage):
    before, file = (office.outputs(), office.rows), office.out / "gradebook.sqlite"
    file.write_bytes(damage(file.read_bytes())) if damage else file.unlink()
    for args in (["run", "s"], ["adjust", "ann", "--score", 1], ["undo"]):
        said = office(*args, status=2)
        assert ("gradebook.sqlite" in said, "adjust --from" in said) == (True, True), said
    assert (office.outputs(), office.rows) == before


def test_results_json_brings_every_adjustment_back(office):
    office.run("s", "--gradebook", "e.csv", "-o", "new")
    said = office("adjust", "--from", office.out / "results.json", "-o", "new")
    assert "Not as in the file" not in said
    assert rows_in(office.folder / "new") == office.rows
    assert "changes nothing" in office("adjust", "--from", office.out / "results.json", "-o", "new")


def test_a_recovered_mark_for_other_work_is_held(office):
    office.write({"s/bob.py": SUMS})
    office.run("s", "-o", "new")
    said = office("adjust", "--from", office.out / "results.json", "-o", "new")
    assert "bob had 8.25 and has 8.25 in review" in said
    assert "add their download, and repeat this: eve." in said


def test_without_adjustments_a_run_starts_anew_but_adds_to_nothing(tmp_path):
    (office := Office(tmp_path, CLASS)).run("s")
    (office.out / "gradebook.sqlite").unlink()
    assert "a class of 4 students" in office.run("s/ann.py", "--add", status=2)
    office.run("s")
    assert len(office.rows) == 4
