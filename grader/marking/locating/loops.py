"""Says what a loop did: its rounds in the failing case, or why it does not end."""

import ast
from collections.abc import Iterable

from ...judging.running.crashes import variable_in_words
from ...sandbox.program import Program
from ...sandbox.replies import Variable
from ...sandbox.watch import Coverage, FileLine, LoopSeen, LoopToWatch
from ...text import counted, listed, one_line
from .outline import LOOPS, Outline, Statement

_MOST_LOOPS = 60
_MOST_NAMES = 8
_MOST_SHOWN = 4  # variables
_FIRST_ROUNDS, _MOST_ROUNDS = 3, 6
_ENDLESS = 100  # rounds


def loops_to_watch(outline: Outline) -> list[LoopToWatch]:
    """Lists the program's first loops, each with the variables that it tests or sets."""
    loops = []
    for loop in outline.statements:
        node = loop.node
        if isinstance(node, LOOPS) and node.body[0].lineno > loop.last_line:
            end = node.body[-1].end_lineno or 0
            inner = [one for one in outline.in_file_of(loop) if node.lineno <= one.line[1] <= end]
            tested = _in_order([loop], loop.reads) if isinstance(node, ast.While) else []
            written = [name for one in inner for name in _in_order([one], one.writes)]
            names = list(dict.fromkeys([*tested, *written]))[:_MOST_NAMES]
            loops.append(LoopToWatch(loop.file, node.lineno, node.body[0].lineno, end, names))
    return loops[:_MOST_LOOPS]


def _in_order(statements: Iterable[Statement], names: set[str]) -> list[str]:
    """Returns those of the names that the statements have, as written, such as `self.total`."""
    found = []
    for part in (part for one in statements for part in one.parts):
        match part:
            case ast.Name(name) if name in names and name != "_":
                found.append(name)
            case ast.Attribute(ast.Name(owner), name) if f".{name}" in names:
                found.append(f"{owner}.{name}")
    return found


def endless_loop(coverage: Coverage) -> FileLine | None:
    rounds = {line: seen.rounds for line, seen in coverage.loops.items() if not seen.left_at}
    running = [line for line in rounds if rounds[line] >= _ENDLESS]
    return max(running, key=rounds.__getitem__, default=None)


def why_endless(loop: Statement, seen: LoopSeen) -> str:
    """Says that the loop does not end, naming the tested variables that never change."""
    why = "This loop does not end"
    *_, before, last = [(), (), *seen.values.values()]
    tested = [one for one in last if one.name in _in_order([loop], loop.reads)]
    if isinstance(loop.node, ast.While) and tested and all(one in before for one in tested):
        plain = [one for one in tested if one.size < 0] or [one for one in tested if one.text]
        stays = [f"{one_line(one.name)} stays {one_line(one.text)}" for one in plain[:3]]
        return f"{why}: {listed(stays)}, round after round." if stays else f"{why}."
    return f"{why}."


def loop_near(statement: Statement, coverage: Coverage, outline: Outline) -> Statement | None:
    """Returns the outermost loop around a statement, or else one that shares a variable with it."""
    loops = (one for one in outline.statements if isinstance(one.node, LOOPS))
    watched = [one for one in loops if one.line in coverage.loops]
    around = [one for one in [statement, *statement.around] if one in watched]
    if around:
        return around[-1]
    linked = (
        loop
        for one in outline.statements
        if one.function is statement.function and (one.feeds(statement) or statement.feeds(one))
        for loop in reversed(one.around)
        if loop in watched
    )
    return next(linked, None)


def trace(loop: Statement, seen: LoopSeen, program: Program, outline: Outline) -> tuple[str, ...]:
    """Returns lines of text that show the loop's variables after its first and last rounds."""
    opening = f"In that case, the loop on {program.where(*loop.line)}"
    if not seen.rounds:
        return (f"{opening} ran no round at all.",) if seen.left_at else ()
    rounds = list(seen.values.items())
    changing = _worth_showing([found for _, found in rounds])
    if not changing:
        return ()
    if seen.rounds >= _ENDLESS and len({found for _, found in rounds}) == 1:
        return ()  # the place's reason already says that nothing changes
    if not seen.left_at or rounds[-1][0] < seen.rounds:
        rounds, did = rounds[:_FIRST_ROUNDS], "began like this"
    else:
        did = f"ran {counted(seen.rounds, 'round')}"
        last = outline.at((loop.file, seen.left_at))
        if last and isinstance(last.node, ast.Return | ast.Break):
            did += f", and was left on {program.where(*last.line)}"
        if seen.rounds > _MOST_ROUNDS:
            rounds = [*rounds[:_FIRST_ROUNDS], *rounds[-2:]]
    rows, before = [], 0
    for number, found in rounds:
        values = [variable_in_words(one) for one in found if one.name in changing]
        if number > before + 1:
            rows.append("    ...")
        rows.append(f"    after round {number}: {', '.join(values)}")
        before = number
    return (f"{opening} {did}:", *rows)


def _worth_showing(rounds: list[tuple[Variable, ...]]) -> list[str]:
    """Chooses the variables to show, preferring those that change from round to round."""
    values: dict[str, set[Variable]] = {}
    for variable in (one for found in rounds for one in found):
        values.setdefault(variable.name, set()).add(variable)
    return sorted(values, key=lambda name: len(values[name]) == 1)[:_MOST_SHOWN]
