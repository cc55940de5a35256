"""Proposes small changes to a whole statement: to its indentation, its keyword, or its presence."""

import ast
from collections.abc import Iterator

from ...sandbox.scopes import Function, parameter_names, variables_set
from ...sandbox.watch import Change
from .edit import Edit, Odds, indent_of, moved, replacing, text_of
from .expression_edits import OPERATORS, Candidates, Idea
from .outline import LOOPS, Statement, code_of

SUGGESTED, COMMON, LESS_COMMON, RARE, PROBE = Odds
_LEAVES = (ast.Return, ast.Break)
_MOST_RETURNED = 4
_INDENTATION = "the indentation"


def statement_edits(statement: Statement, candidates: Candidates) -> Iterator[Edit]:
    """Yields each small change to the statement as a whole that could mend it."""
    node = statement.node
    for subject, odds, text in _replacement_ideas(statement, candidates):
        yield Edit(statement, subject, odds, replacing(statement, node, text))
    if isinstance(node, ast.If | ast.While):
        yield from _condition_edits(statement, node)
    if not statement.lines[node.lineno - 1][: node.col_offset].strip():
        yield from _keyword_edits(statement)
        yield from _outwards(statement)
        yield from _inwards(statement)
        yield from _missing_start(statement, candidates)
        yield from _missing_return(statement, candidates)


def _replacement_ideas(statement: Statement, candidates: Candidates) -> Iterator[Idea]:
    def text(node: ast.AST) -> str:
        return text_of(statement, node)

    match statement.node:
        case ast.AugAssign(target, operator, value):
            for sign in ["", *OPERATORS.get(type(operator), "?").split()[1:2]]:
                yield "the assignment", LESS_COMMON, f"{text(target)} {sign}= {text(value)}"
            yield "the assignment", RARE, f"{text(target)} += [{text(value)}]"
            if isinstance(value, ast.Name):
                yield "the assignment", RARE, f"{text(target)} += 1"
        case ast.Assign([target], value):
            adds_up = statement.around or isinstance(target, ast.Attribute)
            if adds_up and statement.writes.isdisjoint(statement.reads):
                yield "the assignment", LESS_COMMON, f"{text(target)} += {text(value)}"
            if isinstance(value, ast.Name) and isinstance(target, ast.Name | ast.Attribute):
                yield "the assignment", LESS_COMMON, f"{text(value)} = {text(target)}"
            if isinstance(value, ast.Call) and isinstance(value.func, ast.Attribute):
                yield "the assignment", LESS_COMMON, text(value)  # as in xs = xs.sort()
        case ast.Expr(ast.Call(ast.Name("print"), [*_, last])) if statement.function:
            yield "how the answer is given", LESS_COMMON, f"return {text(last)}"
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield "an operator", SUGGESTED, f"{text(left)} = {text(right)}"
        case ast.Expr(value) if not text(value).startswith("print("):
            subject = "what becomes of the result"
            if statement.function:
                yield subject, LESS_COMMON, f"return {text(value)}"
            used = [name for name in candidates.names if name in statement.reads]
            for name in used[:2]:
                yield subject, LESS_COMMON, f"{name} = {text(value)}"
            for name in _given_the_same(statement, value):
                yield subject, SUGGESTED, f"{name} = {text(value)}"
        case ast.Return(value):
            for answer in _answers(statement, candidates):
                yield "what is returned", RARE, f"return {answer}"
            if value and statement.around:
                yield "when it stops", RARE, "break"
        case ast.Break():
            yield "when it stops", LESS_COMMON, "continue"
        case ast.Continue():
            yield "when it stops", LESS_COMMON, "break"
    if not hasattr(statement.node, "body"):
        leaves = isinstance(statement.node, _LEAVES) and statement.around
        yield "what this line does", RARE if leaves else PROBE, "pass"


def _given_the_same(statement: Statement, value: ast.expr) -> Iterator[str]:
    """Yields the variables that get the same value, as in `dice = roll()` above a bare `roll()`."""
    outermost = [statement, *statement.around][-1]
    for node in outermost.block:
        match node:
            case ast.Assign([ast.Name(name)], other) if ast.dump(other) == ast.dump(value):
                yield name


def _answers(statement: Statement, candidates: Candidates) -> list[str]:
    """Lists expressions that the statement's function is likely to return."""
    lengths = [f"len({name})" for name in parameter_names(statement.function) if name != "self"]
    return [*lengths[-2:], *candidates.names[:_MOST_RETURNED], "0", "False", "True"]


def _condition_edits(statement: Statement, node: ast.If | ast.While) -> Iterator[Edit]:
    tries = [(RARE, f"not ({text_of(statement, node.test)})")]
    if isinstance(node, ast.If):
        tries += [(PROBE, "(True)"), (PROBE, "(False)")]
    for odds, text in tries:
        yield Edit(statement, "the condition", odds, replacing(statement, node.test, text))


def _keyword_edits(statement: Statement) -> Iterator[Edit]:
    node, indent = statement.node, indent_of(statement, statement.node)
    row = statement.lines[node.lineno - 1].lstrip()
    before = _previous_in_block(statement)
    others = []
    if row.startswith("elif"):
        others = [row[2:]]
    elif isinstance(node, ast.If):
        others = [f"el{row}"] if isinstance(before, ast.If) else []
        if not node.orelse and not isinstance(node.body[-1], _LEAVES):
            others.append(f"while{row[2:]}")
    for other in others:
        # The statement before is part of the change, as an `elif` joins it.
        first = before.lineno if before else node.lineno
        rows = [*statement.lines[first - 1 : node.lineno - 1], indent + other]
        odds = RARE if other.startswith("while") else LESS_COMMON
        yield _line_edit(statement, "the keyword", odds, first, node.lineno, rows)


def _outwards(statement: Statement) -> Iterator[Edit]:
    """Moves a block's last statement below the block, or a starting value above its loop."""
    node = statement.node
    first, last = node.lineno, node.end_lineno or node.lineno
    is_elif = statement.lines[first - 1].lstrip().startswith("elif")
    for outer in [] if is_elif else statement.around:
        indent = indent_of(statement, outer.node)
        rest = [indent_of(statement, node) + "pass"] if len(statement.block) == 1 else []
        is_loop = isinstance(outer.node, LOOPS)
        if outer.node.end_lineno == last and (is_loop or not rest):
            odds = COMMON if isinstance(node, _LEAVES) else LESS_COMMON
            rows = [*rest, *moved(statement, node, indent)]
            yield _line_edit(statement, _INDENTATION, odds, first, last, rows)
        if is_loop and outer is statement.parent and _sets_start(statement, outer):
            head = statement.lines[outer.node.lineno - 1 : first - 1]
            rows = [*moved(statement, node, indent), *head, *rest]
            yield _line_edit(
                statement, "where it stands", LESS_COMMON, outer.node.lineno, last, rows
            )


def _sets_start(statement: Statement, loop: Statement) -> bool:
    """Says whether the statement gives a variable its starting value for the loop."""
    return (
        isinstance(statement.node, ast.Assign)
        and bool(variables_set(statement.parts))
        and (
            not statement.reads
            or _undoes_rounds(statement, loop)
            or any(name.startswith(".rand") or name == ".choice" for name in statement.reads)
        )
    )


def _undoes_rounds(statement: Statement, loop: Statement) -> bool:
    """Returns whether the statement resets in each round a variable that the loop also sets."""
    stored = variables_set(ast.walk(loop.node))
    is_set_again = any(stored.count(name) > 1 for name in statement.writes)
    return is_set_again and statement.reads.isdisjoint(stored)


def _inwards(statement: Statement) -> Iterator[Edit]:
    """Indents a statement, so that it joins the block above it."""
    node, before = statement.node, _previous_in_block(statement)
    if isinstance(before, ast.If | ast.For | ast.While) and not isinstance(node, Function):
        inner = (before.orelse or before.body)[-1]
        if inner.lineno > before.lineno and not isinstance(inner, _LEAVES):
            rows = statement.lines[before.lineno - 1 : node.lineno - 1]
            rows += moved(statement, node, indent_of(statement, inner))
            last = node.end_lineno or node.lineno
            yield _line_edit(statement, _INDENTATION, LESS_COMMON, before.lineno, last, rows)


def _missing_start(statement: Statement, candidates: Candidates) -> Iterator[Edit]:
    """Gives a variable a starting value, just above the statement that first uses it."""
    line, indent = statement.node.lineno, indent_of(statement, statement.node)
    for name in candidates.unstarted:
        for start in ("0", "[]", '""', "()", "1", "-1"):
            rows = [f"{indent}{name} = {start}", statement.lines[line - 1]]
            yield _line_edit(statement, "what comes just before it", LESS_COMMON, line, line, rows)


def _missing_return(statement: Statement, candidates: Candidates) -> Iterator[Edit]:
    """Adds a `return` below a function's last statement."""
    node, function = statement.node, statement.function
    last = node.end_lineno or node.lineno
    ends = statement.ends_function and not hasattr(node, "body")
    if function and ends and not isinstance(code_of(function)[-1], ast.Return):
        indent = indent_of(statement, function.body[-1])
        written = [name for name in sorted(statement.writes) if name.isidentifier()]
        for answer in dict.fromkeys([*written, *_answers(statement, candidates)]):
            rows = [statement.lines[last - 1], f"{indent}return {answer}"]
            yield _line_edit(statement, "how the function ends", RARE, last, last, rows)


def _previous_in_block(statement: Statement) -> ast.stmt | None:
    at = statement.block.index(statement.node)
    return statement.block[at - 1] if at else None


def _line_edit(
    statement: Statement, subject: str, odds: Odds, first: int, last: int, rows: list[str]
) -> Edit:
    return Edit(statement, subject, odds, Change(statement.file, first, last, "\n".join(rows)))
