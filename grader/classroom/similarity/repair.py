"""Mends a few syntax errors in a file, so that a missing bracket cannot hide a copy."""

import ast
import warnings

_MOST_LINES = 4


def parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def repaired(source: str) -> str:
    """Replaces the first few lines that have a syntax error by lines that do nothing."""
    lines = source.split("\n")
    for _ in range(_MOST_LINES):
        try:
            parsed("\n".join(lines))
            break
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            following = next((line for line in lines[at + 1 :] if line.strip()), "")
            opens_block = len(_indent_of(following)) > len(_indent_of(lines[at]))
            lines[at] = _indent_of(lines[at]) + ("if _:" if opens_block else "pass")
        except (ValueError, RecursionError, MemoryError):
            break
    return "\n".join(lines)


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
