"""Assignments as they were released, which no later vocabulary may break. Never edit them."""

import pytest
from support import ROOT, command, rows_in

RELEASED = ROOT / "tests/cases/released"


@pytest.mark.parametrize("name", ["full_house", "tuple_out"])
def test_a_released_assignment_gives_the_marks_that_it_gave(tmp_path, name):
    command(RELEASED / "classes" / name, "-a", name, "--course", RELEASED, "-o", ".", cwd=tmp_path)
    marks = (tmp_path / "grades.csv").read_text()
    assert marks == (RELEASED / f"{name}.csv").read_text()
    assert any(check["mistake"] for row in rows_in(tmp_path).values() for check in row["checks"])
