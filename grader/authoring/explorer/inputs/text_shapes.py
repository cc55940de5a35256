"""Works out what a text must look like from how the code converts and splits it."""

import re
from collections.abc import Sequence
from typing import Any

from ..usage.usage import ITEM, VALUE, Usage
from ..values.choices import Choice, Length
from ..values.from_examples import number_like, text_like
from ..values.from_labels import names_a_quantity, needs_decimals, number_for, range_in, text_for
from ..values.numbers import Number
from ..values.sample_texts import KEYS
from ..values.shapes import Either, Items, Record, Shape
from ..values.texts import Text

_ALPHABETS = {"bits": "01", "dna": "ACGTU", "roman": "IVXLCDM"}
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def text_shape(usage: Usage, label: str, samples: Sequence[str] = ()) -> Shape:
    """Returns the shape of a text, or of the number that it stands for."""
    separator, pieces = usage.split
    words = [one for one in usage.constants if isinstance(one, str) and one.isalpha()]
    if usage.is_converted and words and not usage.has("typed"):  # as for a playing card
        return Choice([*map(str, range(2, 11)), *dict.fromkeys(words)], has_traits=False)
    are_numbers = all(_NUMBER.fullmatch(one.strip("$%")) for one in samples)
    if usage.is_converted and not separator and (are_numbers or not usage.has("respelled")):
        number = _number_source(usage, label, samples)
        number.has_no_sign = usage.has("digit test")
        form = "${:.2f}" if usage.has("with $") else "{}%" if usage.has("with %") else ""
        return Record([number], lambda only: form.format(*only)) if form else number
    if separator == "@" and not samples:
        return text_for("email")
    if has_columns(usage) and not _is_among_its_pieces(usage):
        return _split_text_shape(separator, pieces, label, samples)
    return text_like(samples) if samples else _plain_text_shape(usage, label)


def has_columns(text: Usage) -> bool:
    """Returns whether a text is split, and is no mere sentence."""
    separator, pieces = text.split
    has_numbers = any(one.is_converted for one in pieces.parts.values())
    return bool(separator.strip() or has_numbers or pieces.has("unpacked") or _commands(pieces))


def _is_among_its_pieces(text: Usage) -> bool:
    """Returns whether the code treats a text like its own pieces, so that it need not be split."""
    found = [text]
    for usage in found:
        for piece in usage.split[1].parts.values():
            if piece.is_joined_with(text):
                return True
            found += [] if any(map(piece.is_joined_with, found)) else [piece]
    return False


def columns_of(pieces: Usage) -> list[Usage]:
    """Returns the usage of each piece of a split text. A loop over the rest makes three of them."""
    rest = pieces.peek(ITEM)
    if pieces.has("skips first"):
        return [pieces[0], *[rest] * 3]
    return [one.note(*rest.signs & {"int text", "float text"}) for one in pieces.columns]


def _plain_text_shape(usage: Usage, label: str) -> Shape:
    """Returns the shape of a text that is made of digits, of a table's keys, or of words."""
    letters = [usage.peek(part) for part in (ITEM, VALUE, 0)]
    sought = {one for letter in letters for one in letter.constants if isinstance(one, str)}
    if any(letter.is_converted for letter in letters):
        is_binary = re.search(r"(?i)bin(?!d)|bits", label)
        return Text(["bits" if is_binary else "digits"], may_change_style=False)
    if usage.peek(1).is_converted:  # It names a square or a seat, such as c4.
        keys = [*dict.fromkeys(usage[0].constants)] if usage.peek(0).has("table") else []
        return Record([Choice(keys or "abcdefgh"), Choice("12345678")], "".join)
    for style, alphabet in _ALPHABETS.items():
        if len(sought) > len(alphabet) / 3 and sought <= set(alphabet) and sought != {"0"}:
            return Text([style], may_change_style=False)
    text = text_for(label, bool(usage.split[0]))
    text.is_free = (
        bool(usage.parts) or usage.has("sequence") or bool(re.search(r"(?i)word|string", label))
    )
    if usage.has("table") and not usage.has("typed"):
        return Choice([one for one in dict.fromkeys(usage.constants) if str(one).strip()])
    keys = KEYS.get(text.styles[0], "").split()  # With few keys, it is likely that two match.
    if keys and usage.has("key", "sought") and not usage.has("typed") and not usage.constants:
        return Choice(keys, has_traits=False, options=list(keys))
    return text


def _number_source(usage: Usage, label: str, samples: Sequence[str]) -> Number:
    """Returns numbers like the samples, or that suit the label or else the variable's name."""
    if not names_a_quantity(label) and not range_in(label):
        label = f"{label} {usage.label}".strip()
    texts = filter(_NUMBER.fullmatch, (one.strip("$%") for one in samples))
    shown = [float(one) if "." in one else int(one) for one in texts]
    # Many right programs read a whole number where the handout names no decimals.
    is_float = not usage.has("int text")
    has_decimals = is_float and (float in map(type, shown) or needs_decimals(label))
    number = number_for(label, has_decimals)
    number.could_have_decimals = is_float and not has_decimals
    if shown and len(number.edges) < 2:
        number = number_like([one for one in shown if one > 0] or shown)
        number.valid_edge_cases += number_like(shown).valid_edge_cases
        number.decimals = max(number.decimals, 2) if has_decimals else 0
    return number


def _commands(pieces: Usage) -> dict[str, int]:
    """Returns each word that a line may start with, and the last piece that the code then reads."""
    last = {
        word: max(at for at in range(9) if not at or pieces.has(f"reads {at} after {word}"))
        for word in pieces.peek(0).constants
    }
    return last if any(last.values()) else {}


def _split_text_shape(separator: str, pieces: Usage, label: str, samples: Sequence[str]) -> Shape:
    """Returns the shape of a text that is split into a run of like pieces, or into columns."""
    columns = columns_of(pieces)
    is_time = separator == ":" and all(one.is_converted for one in columns)
    is_date = separator in ("/", "-") and len(columns) == 3  # Some programs cut it by position.
    width = 2 if is_time or is_date or re.search(r"(?i)\b(mm|dd|hh)\b", label) else 0

    def join(parts: list[Any]) -> str:
        return separator.join(str(part).zfill(width) for part in parts)

    rows, parts = [[part.strip() for part in one.split(separator)] for one in samples], []
    if not pieces.columns:
        cells = [cell for row in rows for cell in row]
        return Items(text_shape(pieces[ITEM].join(pieces[VALUE]), "", cells), join, Length(2, 5))
    for at, column in enumerate(columns):
        name = ("hour", "minute")[min(at, 1)] if is_time else column.label
        if not samples and names_a_quantity(name) and not column.is_converted:
            column.note("int text")
        parts.append(text_shape(column, name, [row[at] for row in rows if at < len(row)]))
    lines = [
        Record([Choice([word]), *parts[1 : n + 1]], join) for word, n in _commands(pieces).items()
    ]
    return Either([*lines]) if lines else Record(parts, join)
