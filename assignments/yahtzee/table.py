"""Judges the values and the layout of score tables."""

import re
from collections import Counter
from functools import cache
from itertools import islice

from hands import FACES, STEERED, counts_of, in_words

from grader import fail, play_rounds, read_table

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

# Each hand once; then several times over, so that a program that throws draws away meets it too.
DICE = [face for times in (1, 4) for hand in STEERED for face in hand * times]
MAX_TABLES = 300  # for a program whose dice cannot be steered
SUSPECT = re.compile(r"None|of[\W_]*[07]", re.IGNORECASE)


def rounds_of(student):
    return play_rounds(student, count=5, labels=LABELS, dice=DICE)


def expect_values(rounds, solution):
    wanted = {tuple(sorted(hand)) for hand in STEERED}
    seen = set()
    for number, table in enumerate(islice(rounds.tables(), MAX_TABLES)):
        if set(table.dice) <= set(FACES):  # an impossible face is a matter for roll_dice
            expect_cells(table, scores_for(tuple(sorted(table.dice)), solution), number)
            seen.add(tuple(sorted(table.dice)))
        if seen >= wanted:
            return
    if len(seen) < len(FACES):
        fail(
            "Your program keeps showing the same few dice, so its table cannot be judged.",
            hint="Are the dice that it shows the ones that it has just rolled?",
        )
    unseen = [box for box in LABELS if not any(scores_for(dice, solution)[box] for dice in seen)]
    # Steered dice that miss a box, and dice that lack a face, are a matter for roll_dice.
    if unseen and not rounds.is_steered and not UPPER.keys() & unseen:
        fail(
            f"Every table was right, but we never saw dice that score in {' or '.join(unseen)}, "
            "as we could not choose your dice.",
            hint="Could each die come from its own random.randint(1, 6)?",
            review=True,
            screen="",
        )


@cache
def scores_for(dice, solution):
    counts = counts_of(dice)
    upper = {label: face * counts[face] for label, face in UPPER.items()}
    return upper | {label: getattr(solution, name)(counts) for label, name in LOWER.items()}


def expect_cells(table, due, number):
    shown = [cell.label for cell in table.cells]
    if len(shown) == len(LABELS) and {cell.label: cell.value for cell in table.cells} == due:
        return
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
            f"but {due[cell.label]} was due:\n    {table.lines[cell.row].strip()}"
            + (f"\nAlso wrong: {others}." if others else ""),
            hint="Is that label paired with the right calculation, and are these dice given to it?",
            seen=[number, sorted(table.dice), sorted((c.label, str(c.value)) for c in wrong)],
            shown=table.printed(),
            due=table.corrected(wrong, due) or as_in_sample(due),
        )


def expect_layout(tables):
    judged = set()
    for table in islice(tables, len(STEERED)):
        form = tuple((cell.row, cell.label) for cell in table.cells)
        if form in judged and not SUSPECT.search("\n".join(table.lines)):
            continue
        judged.add(form)
        rows = {}
        per_row = Counter(cell.row for cell in table.cells)
        for cell in table.cells:
            # A label that is missing or repeated is a matter for table_values.
            alike = [other for other in table.cells if other.label == cell.label]
            if cell == max(alike, key=lambda other: per_row[other.row]):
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


def beside_sample(table, scores=None):
    """Without `scores`, the student's own stand on both sides, so that only the layout differs."""
    scores = scores or {cell.label: cell.value for cell in table.cells}
    return {"shown": table.printed(), "due": as_in_sample(scores)}


def as_in_sample(scores):
    def box(label, width):
        return f"{label:{width}}{scores.get(label.rstrip(':'), '?')!s:>3}"

    return "\n".join(
        f"{box(f'{upper[0]}:', 12) if upper else '':18}{box(lower, 16)}" for *upper, lower in ROWS
    )
