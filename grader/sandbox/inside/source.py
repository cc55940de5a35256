"""Splits a source file into top-level statements, so that a syntax error spoils only one."""

import __future__

import ast
import builtins
import contextlib
import itertools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from ..scopes import Definition, Function, Import, is_main_guard, variables_in, variables_set
from ..stubs import UNREADABLE
from .exported import WithoutMagics

_STARTS_STATEMENT = re.compile(r"(?![\s#)\]}]|$|(else|elif|except|finally|return)\b)")
_FIRST_NAME = re.compile(r"^[ \t]*(?:\w+[ \t]+)*(\w+)[ \t]*[(:=]", re.MULTILINE)
_DEFINITION = re.compile(r"\s*(?:def|class)\s+(\w+)")
_METHOD = re.compile(r"([ \t]+)def[ \t]+(\w+)")
_UNFINISHED = ("never closed", "unterminated triple-quoted", "unexpected EOF")
_MAX_JOINED = 100
_MAX_SPLIT = 1000  # statements; trying to join more would take too long
_CAN_TAKE_LONG = (ast.Call, ast.While, ast.For, ast.comprehension, ast.BinOp)


@dataclass(frozen=True)
class Broken:
    """Stands for lines that do not compile, with the names that they were meant to define."""

    error: SyntaxError
    names: list[str]


@contextlib.contextmanager
def room_to_recurse() -> Iterator[None]:
    """Raises the recursion limit, since compiling a tree takes more stack than compiling text."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 4000)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


@room_to_recurse()
def compile_tree(body: list[ast.stmt], path: str, lazy_annotations: bool = False) -> CodeType:
    flags = __future__.annotations.compiler_flag if lazy_annotations else 0
    try:
        code: CodeType = compile(ast.Module(body, []), path, "exec", flags, dont_inherit=True)
    except (RecursionError, MemoryError) as error:
        raise _too_complex(path, body[0].lineno) from error
    return code


@room_to_recurse()
def parse(text: str, path: str, first_line: int = 1) -> list[ast.stmt]:
    """Parses text that starts at `first_line`, without IPython's magics."""
    try:
        # Blank lines in front keep the line numbers right, also those inside error messages.
        tree = ast.parse("\n" * (first_line - 1) + text, path)
        if "get_ipython()" in text:
            WithoutMagics().visit(tree)
        return tree.body
    except (RecursionError, MemoryError, ValueError) as error:
        raise _too_complex(path, first_line) from error


def _too_complex(path: str, line: int) -> SyntaxError:
    return SyntaxError("Python cannot read this statement", (path, line, 0, ""))


def split(text: str, path: str) -> Iterator[ast.stmt | Broken]:
    """Parses each top-level statement of a file that does not parse as a whole."""
    lines = text.split("\n")
    starts = [0, *_statement_starts(lines), len(lines)]
    starts[_MAX_SPLIT:-1] = []
    index = 0
    while index < len(starts) - 1:
        start, *ends = starts[index : index + _MAX_JOINED]
        joined, statements = _shortest_parse(lines, start, ends, path)
        yield from (
            statements if joined else _parse_leniently(lines[start : ends[0]], path, start + 1)
        )
        index += joined or 1


def _shortest_parse(
    lines: list[str], start: int, ends: list[int], path: str
) -> tuple[int, list[ast.stmt]]:
    """Joins pieces until they parse, since a string or bracket may span what looks like several."""
    for joined, end in enumerate(ends, 1):
        try:
            return joined, parse("\n".join(lines[start:end]), path, start + 1)
        except SyntaxError as error:
            if not any(sign in error.msg for sign in _UNFINISHED):
                break
    return 0, []


def _statement_starts(lines: list[str]) -> Iterator[int]:
    for number, (before, line) in enumerate(itertools.pairwise(lines), 1):
        if _STARTS_STATEMENT.match(line) and not before.startswith("@"):
            yield number


def _parse_leniently(lines: list[str], path: str, first_line: int) -> Iterator[ast.stmt | Broken]:
    """Yields the lines' statements, or a `Broken` for as small a part as possible."""
    text = "\n".join(lines)
    try:
        yield from parse(text, path, first_line)
    except SyntaxError as error:
        at = (error.lineno or 0) - first_line
        # A `def` that is indented by mistake must not spoil the function above it.
        if isinstance(error, IndentationError) and 0 < at < len(lines):
            stray = _DEFINITION.match(lines[at])
            if stray and "expected an indented block" not in error.msg:
                yield from _parse_leniently(lines[:at], path, first_line)
                yield Broken(error, [stray[1]])
                return
        if mended := _class_without_broken_methods(lines, path, first_line):
            yield from mended
            return
        header = _FIRST_NAME.search(re.sub(r"#.*", "", text))
        yield Broken(error, [header[1]] if header and not _is_call(header[0]) else [])


def _class_without_broken_methods(lines: list[str], path: str, first_line: int) -> list[ast.stmt]:
    """Parses a class, with each broken method replaced by one that raises its syntax error."""
    methods = {at: found for at, line in enumerate(lines) if (found := _METHOD.match(line))}
    if not methods or not any(line.startswith("class ") for line in lines[: min(methods)]):
        return []
    indent = methods[min(methods)][1]
    starts = [at for at, found in methods.items() if len(found[1]) <= len(indent)][:_MAX_JOINED]
    mended = list(lines)
    for start, end in itertools.pairwise([*starts, len(lines)]):
        while end < len(lines) and lines[end - 1].lstrip().startswith("@"):
            end -= 1
        try:
            # The line in front holds the method to the indentation of the first.
            method = "\n".join(["if 1:", f"{indent}pass", *lines[start:end]])
            parse(method, path, first_line + start - 2)
        except SyntaxError as error:
            raised = f"{UNREADABLE}{error.msg, path, error.lineno or first_line + start}"
            stub = f"{indent}def {methods[start][2]}(*given, **named): raise {raised}"
            mended[start:end] = [stub, *[""] * (end - start - 1)]
    try:
        return parse("\n".join(mended), path, first_line)
    except SyntaxError:
        return []


def _is_call(header: str) -> bool:
    return header.endswith("(") and len(header[:-1].split()) == 1


def without_guard(statement: ast.stmt) -> list[ast.stmt]:
    """Replaces an `if __name__ == "__main__":` block by the definitions in it."""
    if is_main_guard(statement):
        return [inner for inner in statement.body if defines(inner) and is_quick(inner)]
    return [statement]


def first_line(statement: ast.stmt) -> int:
    return min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])


def defines(statement: ast.stmt) -> bool:
    return isinstance(statement, Definition | Import | ast.Assign | ast.AnnAssign)


def is_quick(statement: ast.stmt) -> bool:
    """Returns whether running the statement can neither loop, ask nor wait."""
    parts: list[ast.AST] = [statement]
    if isinstance(statement, Function):
        if statement.decorator_list:
            return False
        parts = [*statement.args.defaults, *filter(None, statement.args.kw_defaults)]
    return not any(isinstance(node, _CAN_TAKE_LONG) for part in parts for node in ast.walk(part))


def demo_lines(statements: list[ast.stmt]) -> set[int]:
    """Returns the top-level lines that may leave state behind, or that hide a built-in function.

    The former use the program's own code, where that has a class or a variable to keep state in.
    """
    classes = {one.name for one in statements if isinstance(one, ast.ClassDef)}
    own, lines = set(classes), _lines_that_hide_built_ins(statements)
    for statement in statements if classes or any(map(_holds_state, statements)) else ():
        if isinstance(statement, Definition):
            own.add(statement.name)
        elif not _sets_constant(statement) and own.intersection(variables_in(ast.walk(statement))):
            own.update(variables_set(ast.walk(statement)))
            lines.add(statement.lineno)
    return lines


def _holds_state(statement: ast.stmt) -> bool:
    """Says whether a statement starts an empty list or dictionary, or has `global` in it."""
    match statement:
        case ast.Assign(value=ast.List([]) | ast.Dict([])):
            return True
    return any(isinstance(node, ast.Global) for node in ast.walk(statement))


def _lines_that_hide_built_ins(statements: list[ast.stmt]) -> set[int]:
    """Finds lines like `sum = total([1, 2])` below a function that calls `sum`."""
    lines, above = set(), list[ast.stmt]()
    for statement in statements:
        if isinstance(statement, Definition):
            above.append(statement)
        elif hidden := vars(builtins).keys() & variables_set(ast.walk(statement)):
            read_above = (name for one in above for name in variables_in(ast.walk(one)))
            if not hidden.isdisjoint(read_above):
                lines.add(statement.lineno)
    return lines


def _sets_constant(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign([ast.Name(name) | ast.Attribute(attr=name)]):
            return name.isupper() and len(name) > 1
    return False
