"""What a solution does not settle is never a reason to fail: its odds, helpers or choices."""

import pytest
from drafted import results_of
from unknowns import CLASSES


def verdict_of(result):
    return "held" if result.status == "review" else "passed" if result.score == 100 else "failed"


@pytest.mark.parametrize("name", CLASSES)
def test_a_program_fails_only_if_it_is_known_to_be_wrong(tmp_path, isolation, name):
    solution, due = CLASSES[name]
    results = results_of(due, solution, tmp_path, isolation)
    assert dict(zip(due, map(verdict_of, results), strict=True)) == due
