"""What holds for every bundled assignment. `grade verify` proves the rest."""

import json
import re
import shutil
import signal
import subprocess
import sys

import pytest
from support import NAMES, ROOT, check_of, edited, lost, submission, write

from grader.course.catalog import Course
from grader.intake.submission import Submission
from grader.marking.known_mistakes import program_with
from grader.marking.worker import Job, Worker


def solution(name):
    return (ROOT / f"solution/{name}.py").read_text()


def test_the_course_has_the_four():
    assert Course(ROOT).names() == NAMES


@pytest.mark.parametrize("name", NAMES)
def test_the_handout_lists_the_checks_and_they_make_100(workers, name):
    handout = (ROOT / f"assignments/{name}/README.md").read_text()
    listed = {check: int(n) for check, n in re.findall(r"\| `(\w+)` \| (\d+) \|", handout)}
    assert listed == {c.id: c.points for c in workers(name).prepared.declared.checks.values()}
    assert sum(listed.values()) == 100


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a POSIX signal")
@pytest.mark.parametrize("name", NAMES)
def test_solutions_survive_bad_answers_the_end_of_input_and_ctrl_c(name):
    path = ROOT / f"solution/{name}.py"
    junk = "x\n\n-1\n2\n9 9\n?\n\n99\n" * 3
    done = subprocess.run([sys.executable, "-S", path], input=junk, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    interrupt = (
        "import io, runpy, signal, sys\n"
        "class Keyboard(io.StringIO):\n"
        f"    read = readline = lambda *_: signal.raise_signal({int(signal.SIGINT)})\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.stdin = Keyboard()\n"
        "runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", interrupt, path], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("name", "scores"),
    [("tuple_out", [100, 90, 92]), ("full_house", [100, 85, 90]), ("yahtzee_game", [100, 90])],
)
def test_the_examples_are_told_apart_and_graded(grade, name, scores):
    results = json.loads(grade(ROOT / "examples" / name, "--json", "-j", 1).stdout)
    assert (results["assignment"], [row["score"] for row in results["students"]]) == (name, scores)


def test_the_follow_up_is_recognised_under_the_first_ones_name(tmp_path, grade):
    write(tmp_path, {"yahtzee.py": (ROOT / "starter/yahtzee_game.py").read_text()})
    assert json.loads(grade("yahtzee.py", "--json").stdout)["assignment"] == "yahtzee_game"


# A hidden check tries the same function as a public one, and may go with it.
HIDDEN = {"game_over_anywhere", "upper_bonus_on_any_card"}


@pytest.mark.parametrize("name", ["tuple_out", "yahtzee_game"])
def test_each_known_mistake_in_a_game_costs_one_check(workers, name):
    prepared = workers(name).prepared
    for mistake in prepared.declared.mistakes.values():
        program = program_with(mistake, workers(name).job.assignment)
        result = workers(name).grade(Submission(mistake.id, program=program))
        own = lost(result) - HIDDEN
        assert [check_of(result, check).mistake for check in own] == [mistake.id]


FLIPS = {
    "classic rules": (
        "tuple_out",
        {"DOUBLE_FIRST_ROLL = True": "DOUBLE_FIRST_ROLL = False", "ROLLS = 1": "ROLLS = None"},
        {"turn_score", "play_turn"},
    ),
    "sudden end": ("tuple_out", {"ROUND = True": "ROUND = False"}, {"game_end"}),
    "boxed values": (
        "yahtzee",
        {"HOUSE = 30": "HOUSE = 25", "STRAIGHT = 30": "STRAIGHT = 40", "GHT = 25": "GHT = 30"},
        {"full_house", "small_straight", "large_straight"},
    ),
    "five equal": ("yahtzee", {"HOUSE = False": "HOUSE = True"}, {"full_house"}),
    "three rerolls": ("yahtzee_game", {"MAX_REROLLS = 2": "MAX_REROLLS = 3"}, {"rerolls"}),
}


@pytest.mark.parametrize(("name", "changes", "now_wrong"), FLIPS.values(), ids=FLIPS)
def test_the_checks_follow_the_solutions_constants(tmp_path, isolation, name, changes, now_wrong):
    flipped = solution(name)
    for old, new in changes.items():
        flipped = edited(old, new, flipped)
    shutil.copytree(ROOT / "assignments" / name, tmp_path / "assignments" / name)
    write(tmp_path, {f"solution/{name}.py": flipped})
    with Worker(Job(Course(tmp_path).load(name), isolation)) as worker:
        assert worker.grade(submission(flipped, {})).score == 100
        assert lost(worker.grade(submission(solution(name), {}))) == now_wrong


def test_a_limit_of_its_own_is_caught_where_rerolls_have_none(tmp_path, isolation):
    unlimited = edited("MAX_REROLLS = 1", "MAX_REROLLS = None", solution("tuple_out"))
    limited = edited("rerolls == MAX_REROLLS", "rerolls == 10", unlimited)
    shutil.copytree(ROOT / "assignments/tuple_out", tmp_path / "assignments/tuple_out")
    write(tmp_path, {"solution/tuple_out.py": unlimited})
    with Worker(Job(Course(tmp_path).load("tuple_out"), isolation)) as worker:
        assert lost(worker.grade(submission(limited, {}))) == {"play_turn"}
