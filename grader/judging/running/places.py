"""Turns lines of a program into places for a student to look at."""

from ...results import Place
from ...sandbox.program import Program
from ...text import one_line, shorten

MAX_PLACES = 3


def place_in(program: Program, file: str, line: int, why: str, quoted: bool = False) -> Place:
    first, cell = program.cell_of(file, line)
    code = quoted_line(program, file, line).strip()
    return Place(file, line, why, cell, cell and line - first + 1, code, quoted=quoted)


def quoted_line(program: Program, file: str, line: int) -> str:
    return f"    {shorten(one_line(program.line(file, line)), 120)}"
