"""Recognises code that Python never gets to see as code, and text that is no code at all."""

import keyword
import re

from ...results import Status
from ...sandbox.program import TEXT_CELL, Program
from .failure import Failure
from .places import place_in

CODE = re.compile(r"\b(def \w+ ?\(|import \w|print ?\(|input ?\(|return\b|for \w+ in |while )")
_WORD = re.compile(r"[\"“(*]*[^\W\d_]+(['\u2019-][^\W\d_]+)*[\"”).,:;!?*]*|\d+[.,:)]?|[-*\u2013]")
_LONG_LINE = 100


def is_prose(line: str) -> bool:
    words = line.split()
    if len(words) < 4 or keyword.iskeyword(words[0]) or words[0] == "print":
        return False
    return all(map(_WORD.fullmatch, words)) and line[0] not in "\"'"


def whole_file_fault(program: Program) -> Failure | None:
    """Recognises a file that has lost its line breaks, or that holds prose and no Python."""
    text = program.files[program.main].decode(errors="replace")
    lines = {at: line.strip() for at, line in enumerate(text.split("\n"), 1) if line.strip()}
    for number, line in lines.items() if len(lines) <= 3 else ():
        if len(line) > _LONG_LINE and len(CODE.findall(line)) >= 3:
            effect = "Python cannot tell where one statement ends and the next begins"
            if len(CODE.findall(line.partition("#")[2])) >= 2:
                effect = "Python skips all that follows the first # as a comment"
            return Failure(
                f"Your program has lost its line breaks: it is one long line, so {effect}.",
                hint="Did that happen in pasting? Could you hand in the file from your editor?",
                mistake="lost_line_breaks",
                cause="lost_line_breaks",
                places=(place_in(program, program.main, number, "It is all here.", quoted=True),),
            )
    if not CODE.search(text) and sum(map(is_prose, lines.values())) * 2 > len(lines):
        return Failure(
            "Your file holds ordinary text, and no Python.",
            hint="Is this the file that you meant to hand in?",
            mistake="not_python",
            cause="not_python",
        )
    return None


def unseen_definition(name: str, program: Program, in_comments: bool = True) -> Failure | None:
    """Returns a failure if the definition stands in a notebook's text cell or in a comment."""
    lead = re.escape(TEXT_CELL) + ("|# ?" if in_comments else "")
    start = re.compile(rf"({lead})(def|class) +{re.escape(name)}\b")
    lines = program.files[program.main].decode(errors="replace").split("\n")
    for number, line in enumerate(lines, 1):
        if found := start.match(line):
            if found[1] == TEXT_CELL:
                cell = program.cell_of(program.main, number)[1]
                message = f"{name} stands in cell {cell}, which is a Markdown or raw cell."
                message += " Such a cell is text, and is never run."
                hint, cause = "Could you change the type of that cell to Code?", f"text cell {cell}"
            else:
                message = f"{name} stands in a comment, on {program.where(program.main, number)}."
                hint, cause = "Python skips what follows a #. Should those go?", f"comment {name}"
            place = place_in(program, program.main, number, "This is never run.", quoted=True)
            return Failure(
                message, Status.MISSING, hint, "never_run", cause=cause, final=True, places=(place,)
            )
    return None
