"""Gathers the evidence against each statement from the cases that run it and what it feeds."""

import ast
import difflib
import math
import re
from collections.abc import Container
from dataclasses import dataclass

from ...judging.running.failure import Failure
from ...results import Status
from ...sandbox.scopes import Jump, parameter_names
from ...sandbox.watch import Coverage
from .loops import endless_loop
from .outline import LOOPS, Outline, Statement, code_of
from .study import Study

_DRAWS = re.compile(r"\.?(rand(int|range)|choices?|uniform|sample|shuffle|integers)|\.random")
_CHANGEABLE = (ast.List, ast.Dict, ast.Set)
_FARTHEST = 10


@dataclass
class Signals:
    """Holds the evidence against one statement."""

    in_wrong: float = 0  # the share of the wrong cases that run it
    in_right: float | None = None  # the share of the right cases, if there are any
    distance: int | None = None  # how many statements lie between it and the wrong answer
    role: str = ""  # at distance 0, what it does: "crash", "hang", "print", "return" and so on

    @property
    def contrast(self) -> float:
        """Returns Ochiai's measure, which is near 1 if only the wrong cases run the statement."""
        return self.in_wrong and self.in_wrong / math.sqrt(self.in_wrong + (self.in_right or 0))

    @property
    def nearness(self) -> float:
        return 0 if self.distance is None else 1 / (1 + self.distance / 2)


def signals_for(study: Study, outline: Outline) -> dict[Statement, Signals]:
    """Returns the evidence against each statement that a wrong case runs, in program order."""
    sample, failure = study.sample, study.lost.failure
    wrong = [outline.run_by(coverage.lines) for coverage in sample.wrong.values()]
    right = [outline.run_by(coverage.lines) for coverage in sample.right.values()]
    coverage = next(iter(sample.wrong.values()))
    roles = _roles(failure, coverage, outline, wrong[0], study.lost.ends_with_call)
    crashed = lacking_a_value(failure, outline)
    # A line that would have given the value is a suspect, although it did not run.
    unrun = (one for one in outline.statements if any(map(one.feeds, crashed)))
    run = set(roles).union(*wrong, unrun)
    suspects = _suspects(run, outline, study.lost.right_functions, roles)
    distances = _distances(list(roles), [one for one in suspects if one in wrong[0]])
    for loop in [one for one, role in roles.items() if role == "hang"]:
        # Any change that leaves the loop sooner would seem to help, so only these are suspects.
        suspects = [loop, *(one for one in distances if loop in one.around)]
        suspects += [one for one in outline.statements if _is_left_out_of(one, loop)]
    return {
        one: Signals(
            sum(one in path for path in wrong) / len(wrong),
            sum(one in path for path in right) / len(right) if right else None,
            distances.get(one),
            roles.get(one, ""),
        )
        for one in suspects
    }


def lacking_a_value(failure: Failure, outline: Outline) -> list[Statement]:
    """Returns the statement that crashed on a variable without a value, if that is the failure."""
    if not failure.raised or failure.raised[0] not in ("NameError", "UnboundLocalError"):
        return []
    return [one for place in failure.places[:1] if (one := outline.at((place.file, place.line)))]


def _is_left_out_of(one: Statement, loop: Statement) -> bool:
    """Returns whether a statement below the loop's head sets a variable that the loop tests."""
    is_later = one.function is loop.function and one.node.lineno > loop.node.lineno
    return is_later and one.file == loop.file and one.feeds(loop)


def _suspects(
    run: set[Statement], outline: Outline, cleared: Container[str], roles: Container[Statement]
) -> list[Statement]:
    """Leaves out the functions that passed their own checks, and constants that only they read."""
    kept = [
        one
        for one in outline.statements
        if one in roles
        or (
            one in run
            and one.may_be_at_fault
            and not (one.function and one.function.name in cleared)
        )
    ]
    read, constants = set().union(*(one.reads for one in kept)), set(outline.constants)
    return [one for one in kept if one in roles or one not in constants or one.writes & read]


def _roles(
    failure: Failure, coverage: Coverage, outline: Outline, run: set[Statement], is_call: bool
) -> dict[Statement, str]:
    """Returns the statements at which the fault came to light, each with what it did there."""
    if failure.places:
        place = failure.places[0]
        lines, role = [(place.file, place.line)], "crash"
    elif failure.status in (Status.TIMED_OUT, Status.OVER_LIMIT):
        lines, role = [*filter(None, [endless_loop(coverage)])], "hang"
    elif failure.about_draws:
        lines, role = sorted(one.line for one in run if _draws_at_random(one)), "draw"
    elif failure.mistake == "shared_state" and (shared := [*filter(_shares, outline.statements)]):
        lines, role = [one.line for one in shared], "share"
    elif failure.printed_at:
        lines, role = [failure.printed_at], "print"
    elif row := _wrong_row(failure):
        rows = {" ".join(text.split()): line for line, text in coverage.printed}
        # A prompt, or `end=""`, puts the text of several statements in one row.
        found = [text for text in rows if row in text] or [t for t in rows if row.endswith(t)]
        found = found or difflib.get_close_matches(row, rows, 1, 0.8)
        lines, role = [rows[text] for text in found[:1]], "print"
    elif is_call and (last := outline.at(coverage.returned)):
        return _ending(failure, last, outline, run)
    elif failure.attribute:
        attribute = f".{failure.attribute}"
        lines, role = sorted(one.line for one in run if attribute in one.writes), "set"
    else:
        lines, role = [], ""
    return dict.fromkeys(filter(None, map(outline.at, lines)), role)


def _ending(
    failure: Failure, last: Statement, outline: Outline, run: set[Statement]
) -> dict[Statement, str]:
    """Gives roles to the statements that ended a wrong call, of which `last` was run last."""
    if failure.mistake == "changed_argument" and last.function:
        given = set(parameter_names(last.function))
        own = [one for one in outline.statements if one in run and one.function is last.function]
        return {one: "change" for one in own if one.writes & given}
    if isinstance(last.node, ast.Return | ast.Raise):
        return {last: "return" if isinstance(last.node, ast.Return) else "raise"}
    if failure.mistake not in ("returned_none", "printed_instead"):
        return {last: "leave"}
    return dict.fromkeys([one for one in outline.statements if _ends(one, last)] or [last], "end")


def _ends(one: Statement, last: Statement) -> bool:
    """Returns whether `one` is the last code of a function that ran off its end at `last`."""
    function = last.function
    if not function or one.function is not function:
        return False
    is_text_below = last.node in function.body and last.node not in code_of(function)
    return one.ends_function and (is_text_below or isinstance(last.node, (*LOOPS, ast.If)))


def _draws_at_random(statement: Statement) -> bool:
    return any(map(_DRAWS.fullmatch, statement.reads))


def _shares(statement: Statement) -> bool:
    """Returns whether the statement makes one list, dictionary or set for a whole class."""
    in_class = statement.parent and isinstance(statement.parent.node, ast.ClassDef)
    match statement.node:
        case ast.Assign(value=value) | ast.AnnAssign(value=value) if in_class:
            return isinstance(value, _CHANGEABLE)
        case ast.FunctionDef(args=parameters) if in_class:
            return any(isinstance(value, _CHANGEABLE) for value in parameters.defaults)
    return False


def _wrong_row(failure: Failure) -> str:
    """Returns the row of the program's screen that differs from what was due."""
    shown, due = (
        [" ".join(row.split()) for row in text.split("\n")] for text in (failure.shown, failure.due)
    )
    if failure.pointed:  # The event that differs gives the line, if there is one.
        return ""
    return next((row for row in shown if row and row not in due), "")


def _distances(starts: list[Statement], run: list[Statement]) -> dict[Statement, int]:
    """Counts the steps from each statement to the wrong answer, through values and conditions."""
    distances, latest = dict.fromkeys(starts, 0), starts
    for distance in range(1, _FARTHEST + 1):
        latest = [
            one
            for one in run[:400]
            if one not in distances and any(_bears_on(one, later) for later in latest)
        ]
        distances |= dict.fromkeys(latest, distance)
    return distances


def _bears_on(one: Statement, later: Statement) -> bool:
    """Says whether a statement can affect a later one, by its values or by what it skips."""
    if one in later.around[:1] or one.feeds(later):
        return True
    if later.function and later.function is not one.function:  # `one` may give the arguments
        parameters = set(parameter_names(later.function)) - {"self"}
        name = later.function.name
        return not one.reads.isdisjoint([name, f".{name}"]) and bool(parameters & later.reads)
    # An earlier branch matters too, if it could have left the function or loop.
    leaves = isinstance(one.node, ast.If) and any(
        isinstance(inner, Jump) for inner in one.node.body
    )
    return leaves and one.file == later.file and one.node.lineno < later.node.lineno
