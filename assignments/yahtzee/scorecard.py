"""Finds the score tables on a screen, and judges their values and layout."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice

from hands import FACES, STEERED, counts_of, in_words

from grader import fail, read_dice, read_table

LOWER = {
    "Three of a Kind": "three_of_a_kind",
    "Four of a Kind": "four_of_a_kind",
    "Full House": "full_house",
    "Small Straight": "small_straight",
    "Large Straight": "large_straight",
    "Yahtzee": "yahtzee",
    "Chance": "sum_counts",
}
UPPER = {f"Sets of {face}'s": face for face in FACES}
LABELS = [*UPPER, *LOWER]
ROWS = [["Three of a Kind"], *map(list, zip(UPPER, list(LOWER)[1:], strict=True))]

MAX_WIDTH = 200  # of a row that a page shows
MAX_TABLES = 200  # for a program whose dice cannot be steered
MAX_TEXT = 100_000  # of a program that prints tables without end


@dataclass
class Table:
    dice: tuple
    cells: list
    lines: list
    rolled: bool = True

    @property
    def content(self):
        return self.dice, tuple((cell.label, cell.value) for cell in self.cells)


def rolls_in(text):
    """A line that says "Rolled" beats an example in a prompt or a row of die numbers."""
    rolls = read_dice(text, 5)
    for sign in (r"rolled", r"^(?!.*(re-?roll|\?|e\.g|example)).*(roll|dice)", r""):
        if chosen := [roll for roll in rolls if re.search(sign, roll.line, re.IGNORECASE)]:
            return chosen
    return []


def cells_in(lines):
    """A label on a line of its own is a cheer or a title, if it also stands in a full row."""
    cells = read_table("\n".join(lines), LABELS)
    per_row = Counter(cell.row for cell in cells)
    in_full_rows = {cell.label for cell in cells if per_row[cell.row] > 1}
    return [cell for cell in cells if per_row[cell.row] > 1 or cell.label not in in_full_rows]


def tables_in(text):
    """Each table with the last dice shown before it, or else the first shown after it."""
    lines = text[:MAX_TEXT].splitlines()
    rolls = rolls_in("\n".join(lines))
    starts = [0, *(roll.row + 1 for roll in rolls)]
    found = []
    for roll, start, end in zip([None, *rolls], starts, [*starts[1:], None], strict=True):
        cells = cells_in(lines[start:end])
        # A greeting may list what some of the boxes pay.
        if len({cell.label for cell in cells}) >= (3 if roll else len(LOWER)):
            found.append(Table(roll.faces if roll else (), cells, lines[start:end]))
    if not found and len(rolls) > 1 and len(cells := cells_in(lines)) >= len(LOWER):
        return [Table(rolls[0].faces, cells, lines)]  # it rolls again in the middle of the table
    if found and rolls and not found[0].dice:
        if len(found) == 1:
            found[0].dice = rolls[0].faces
        else:
            del found[0]
    return found[:-1] if len(text) > MAX_TEXT else found


def expect_values(tables, solution):
    wanted = {tuple(sorted(hand)) for hand in STEERED}
    seen = set()
    for number, table in enumerate(islice(tables, MAX_TABLES)):
        if not table.dice:
            above = [line for line in table.lines[: table.cells[0].row] if line.strip()]
            fail(
                "Your program shows a table, but we cannot find the five dice that it scores.",
                hint='Does it print a line such as "Rolled: 6 6 4 4 4" for every roll?',
                # They may be drawn in some way that we cannot read.
                review=len(above) > 2 or any(re.search(r"\d|rolled", x, re.I) for x in above),
            )
        if not table.rolled:
            fail(
                "Your program shows dice without making any random draw.",
                hint="Does the table come from a real roll, or is its text typed into the program?",
            )
        if set(table.dice) <= set(FACES):  # an impossible face is a matter for roll_dice
            expect_cells(table, scores_for(table.dice, solution), number)
            seen.add(tuple(sorted(table.dice)))
        if seen >= wanted:
            return
    if len(seen) < len(FACES):
        fail(
            "Your program keeps showing the same few dice, so its table cannot be judged.",
            hint="Are the dice that it shows the ones that it has just rolled?",
        )


def scores_for(dice, solution):
    counts = counts_of(dice)
    upper = {label: face * counts[face] for label, face in UPPER.items()}
    return upper | {label: getattr(solution, name)(counts) for label, name in LOWER.items()}


def beside_sample(table, scores=None):
    """Without `scores`, the student's own stand on both sides, so that only the layout differs."""
    scores = scores or {cell.label: cell.value for cell in table.cells}
    return {"shown": printed(table), "due": as_in_sample(scores)}


def expect_cells(table, due, number):
    shown = [cell.label for cell in table.cells]
    for label in LABELS:
        if label not in shown:
            near = [line.strip()[:90] for line in table.lines if label.lower() in line.lower()]
            fail(
                f'For {in_words(table.dice)}, the table has no "{label}" with a number beside it'
                + (f":\n    {near[0]}" if near else "."),
                hint="Is the label spelled as in the sample, and followed by its score?",
                **beside_sample(table, due),
            )
        if shown.count(label) > 1:
            fail(
                f'For {in_words(table.dice)}, "{label}" stands {shown.count(label)} times.',
                hint="Is the table printed once for each roll, with each label once?",
                **beside_sample(table, due),
            )
    # Where even a 0 has a dash before it, that dash is no minus sign.
    signs = (1, -1) if any(re.search(r"- ?0\b", cell.line) for cell in table.cells) else (1,)
    if wrong := [c for c in table.cells if c.value not in [sign * due[c.label] for sign in signs]]:
        cell = wrong[0]
        others = ", ".join(other.label for other in wrong[1:])
        fail(
            f'For {in_words(table.dice)}, the table shows {cell.value} for "{cell.label}", '
            f"but {due[cell.label]} was due:\n    {cell.line.strip()}"
            + (f"\nAlso wrong: {others}." if others else ""),
            hint="Is that label paired with the right calculation, and are these dice given to it?",
            seen=[number, sorted(table.dice), sorted((c.label, str(c.value)) for c in wrong)],
            shown=printed(table),
            due=corrected(table, wrong, due),
        )


def expect_layout(tables):
    for table in islice(tables, len(STEERED)):
        rows = {}
        for cell in table.cells:
            # A label that is missing or repeated is a matter for table_values.
            if not any(cell.label in row for row in rows.values()):
                rows.setdefault(cell.row, []).append(cell.label)
        shown = [label for row in rows.values() for label in row]
        due_rows = [kept for row in ROWS if (kept := [label for label in row if label in shown])]
        if not (UPPER.keys() & shown and LOWER.keys() & shown):
            fail(
                "The table does not have both upper boxes (Sets of 1's ...) and lower boxes.",
                hint="Is each label spelled as in the sample, and followed by its score?",
                **beside_sample(table),
            )
        for number, (row, due) in enumerate(zip(rows, due_rows, strict=False), 1):
            if rows[row] != due:
                fail(
                    f"Row {number} of the table should hold {' and then '.join(due)}, but is:\n"
                    f"    {table.lines[row].strip()}",
                    hint="In the sample, which boxes share a line, and in which order?",
                    **beside_sample(table),
                )
        for extra in read_table("\n".join(table.lines), ["Sets of 0's", "Sets of 7's"]):
            fail(
                f"The table has a box that is not in the sample:\n    {extra.line.strip()}",
                hint="Which faces does a die have? What stands on the left of the first row?",
                **beside_sample(table),
            )
        for row, line in enumerate(table.lines):
            if re.search(r"\bNone\b" if row in rows else r"^\W*None(\b|[A-Z])|None\W*$", line):
                fail(
                    f"A stray None is printed:\n    {line.strip()}",
                    hint="Do you print the result of a function that returns nothing?",
                    **beside_sample(table),
                )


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
