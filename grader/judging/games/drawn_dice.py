"""Turns pictures of dice, three rows of pips between bars, into digits."""

import re
from collections.abc import Sequence

_BAR = r"[|│║┃\[\]]"
_PIP = "[oO0*@#xX•●○◉⬤⚫]"
_ROW = re.compile(rf"\s*{_BAR}(?:\s|{_BAR}|{_PIP})*{_BAR}\s*")
_HEIGHT = 3
# Each key counts the pips in the three rows. Any other picture is left as it is.
_FACES = {
    (0, 1, 0): 1,
    (1, 0, 1): 2,
    (0, 2, 0): 2,
    (1, 1, 1): 3,
    (0, 3, 0): 3,
    (2, 0, 2): 4,
    (2, 1, 2): 5,
    (2, 2, 2): 6,
    (3, 0, 3): 6,
}


def with_drawn_dice_as_digits(lines: Sequence[str]) -> list[str]:
    """Returns as many lines, with each picture of dice replaced by digits and blank lines."""
    read, row = list(lines), 0
    while row <= len(lines) - _HEIGHT:
        faces = _faces_in(lines[row : row + _HEIGHT])
        if not faces:
            row += 1
            continue
        read[row : row + _HEIGHT] = [" ".join(map(str, faces)), "", ""]
        # A border would part dice that stand one below another.
        for edge in (row - 1, row + _HEIGHT):
            if 0 <= edge < len(lines) and _is_border(lines[edge]):
                read[edge] = ""
        row += _HEIGHT
    return read


def _faces_in(rows: Sequence[str]) -> list[int]:
    """Returns the faces of the dice that three rows draw, or none if any is unreadable."""
    if not all(map(_ROW.fullmatch, rows)):
        return []
    pips = [tuple(len(re.findall(_PIP, cell)) for cell in re.split(_BAR, row)) for row in rows]
    if len(set(map(len, pips))) > 1:
        return []
    # A column without pips is the gap between two dice.
    faces = [_FACES.get(column, 0) for column in zip(*pips, strict=True) if any(column)]
    return faces if all(faces) else []


def _is_border(line: str) -> bool:
    return not re.search(r"[^\W_]", line)
