"""The four assignments, played by programs that are a few changes away from the solution."""

import tomllib

import pytest
from support import NAMES, ROOT, edited, submission

from grader.judging.running.session import Session
from grader.marking.attempt import attempt

CASES = {
    f"{name}: {title}": (name, case)
    for name in NAMES
    for title, case in tomllib.loads((ROOT / f"tests/cases/games/{name}.toml").read_text()).items()
}


def cases(wanted):
    chosen = {title: pair for title, pair in CASES.items() if wanted(pair[1])}
    return pytest.mark.parametrize(("name", "case"), chosen.values(), ids=chosen)


def failures(worker, name, changes, only=None):
    """Of one check, or of all that play the program."""
    source = (ROOT / f"solution/{name}.py").read_text()
    for old, new in changes:
        source = edited(old, new, source)
    prepared, found = worker.prepared, {}
    checks = prepared.declared.checks
    chosen = [only] if only else [check for check in checks if prepared.evidence[check].runs]
    assert chosen
    with Session(
        worker.sandbox, submission(source, {}).program, prepared.keys[""].functions
    ) as session:
        for check in chosen:
            tried = attempt(checks[check], session, prepared.keys[""], 0)
            assert not tried.error
            if tried.failure:
                found[check] = tried.failure
    return found


@cases(lambda case: case.keys() == {"changes"})
def test_a_right_program_loses_nothing(workers, name, case):
    found = failures(workers(name), name, case["changes"])
    assert not {check: failure.message for check, failure in found.items()}


@cases(lambda case: "loses" in case)
def test_a_wrong_program_loses_its_check_beyond_doubt(workers, name, case):
    [failure] = failures(workers(name), name, case["changes"], case["loses"]).values()
    assert not failure.doubtful, failure.message


@cases(lambda case: "loses_only" in case)
def test_one_mistake_in_a_game_costs_once(workers, name, case):
    found = failures(workers(name), name, case["changes"])
    assert {check: one.doubtful for check, one in found.items()} == {case["loses_only"]: False}


@cases(lambda case: "unseen" in case)
def test_what_unsteered_dice_never_showed_is_held(workers, name, case):
    [(check, failure)] = failures(workers(name), name, case["changes"]).items()
    assert (check, failure.doubtful) == (case["unseen"], True)
    assert "we never saw" in failure.message


@cases(lambda case: "review" in case)
def test_a_program_that_cannot_be_read_loses_nothing_for_sure(workers, name, case):
    found = failures(workers(name), name, case["changes"])
    assert found
    for failure in found.values():
        assert failure.doubtful, failure.message
        assert "The place on the screen:" in failure.message


def test_the_excerpt_shows_the_dice_that_could_not_be_read(workers):
    changes = [
        ['f" {face}" *', '(" " + "o" * face) *'],
        [
            "    for _ in range(MAX_R",
            '    print("Think it over.\\n" * 9)\n    for _ in range(MAX_R',
        ],
    ]
    [failure] = failures(workers("yahtzee_game"), "yahtzee_game", changes, "rerolls").values()
    assert "Dice: oo oo ooooo ooooo oooooo" in failure.message
