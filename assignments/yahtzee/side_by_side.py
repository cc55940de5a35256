"""A wrong table, and the right one to set beside it on the student's page."""

import re

from scorecard import LABELS, ROWS

from grader import read_dice, read_table

MAX_WIDTH = 200  # of a row that a page shows


def beside_sample(table, scores=None):
    """Without `scores`, the student's own stand on both sides, so that only the layout differs."""
    scores = scores or {cell.label: cell.value for cell in table.cells}
    return {"shown": printed(table), "due": as_in_sample(scores)}


def printed(table, lines=None):
    """The rows with boxes, and next to them any that may be a misspelled row or a stray None."""
    lines = lines or table.lines
    first, last = table.cells[0].row, table.cells[-1].row
    rows = [
        line[:MAX_WIDTH].rstrip()
        for row, line in enumerate(lines[: last + 2])
        if first <= row <= last or (row >= first - 1 and re.search(r"(\d|None)\s*$", line))
    ]
    return "\n".join(row for row in rows if not read_dice(row, 5))


def as_in_sample(scores):
    def box(label, width):
        return f"{label:{width}}{scores.get(label.rstrip(':'), '?')!s:>3}"

    return "\n".join(
        f"{box(f'{upper[0]}:', 12) if upper else '':18}{box(lower, 16)}" for *upper, lower in ROWS
    )


def corrected(table, wrong, scores):
    """The student's own table with the right numbers, so that only those differ."""
    lines = list(table.lines)
    for cell in wrong:
        line = with_score(lines[cell.row][:MAX_WIDTH], cell.label, scores[cell.label])
        if line is None:
            return as_in_sample(scores)
        lines[cell.row] = line
    return printed(table, lines)


def with_score(line, label, score):
    """Tries each number on the line, until the label is read with the score beside it."""
    for number in re.finditer(r" *(-?\d+(\.\d+)?|None)", line):
        gap = " " * number[0].startswith(" ")
        text = f"{gap}{score}".rjust(len(number[0]))
        changed = line[: number.start()] + text + line[number.end() :]
        if (label, score) in [(cell.label, cell.value) for cell in read_table(changed, LABELS)]:
            return changed
    return None
