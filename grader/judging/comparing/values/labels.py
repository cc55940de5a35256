"""Reads the label of each value: the words that belong to it, and not to another value."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ..screens.lines import Kind, Token
from ..screens.moments import Moment
from ..screens.words import content_words, is_same_word
from .finding import Findings, Match
from .value import Value

Label = tuple[str, ...]

_JOINING_WORDS = {"and", "e", "y", "und", "et"}
_WIDE_GAP, _ANY_GAP = r"\s\s|\t|\|", r"\s|\|"  # what may separate the cells of a heading
_BEFORE_A_COUNT = {"of", "the", "for", "de", "dos", "das", "os", "as", "los", "las"}


def label_of(token: Token, is_value: Callable[[Token], bool] = lambda t: t.is_value) -> Label:
    """Returns the words of the value's clause or, if it has none, those of a heading above."""
    line = token.line
    at = line.tokens.index(token)
    nearby = line.tokens[max(at - 40, 0) : at + 40]
    same_print = [t for t in nearby if t.hole == token.hole and t.kind is Kind.WORD]  # a name
    values = [t for t in nearby if t is token or (is_value(t) and t not in same_print)]
    words = [one for one in nearby if not is_value(one) and one is not token]
    if len(values) > 1 and _are_in_a_row(nearby, values):
        values = [token]
    if len(values) > 1:
        own = _words_beside(token, clause_of(token, nearby), values)
        words = [one for one in own or _words_beside(token, nearby, values) if one in words]
    label = tuple(one.word for one in words)
    if content_words(word for word in label if not word[0].isdigit()):
        return label
    return label + _heading_above(token, values, is_value)


def _are_in_a_row(tokens: Sequence[Token], values: Sequence[Token]) -> bool:
    """Returns whether the values all follow one label, as in "Sorted: 4, 17, 93"."""
    start, end = tokens.index(values[0]), tokens.index(values[-1])
    has_label = any(not token.is_value for token in tokens[:start])
    return has_label and all(one in values or is_joining_word(one) for one in tokens[start:end])


def clause_of(token: Token, tokens: Sequence[Token]) -> list[Token]:
    """Returns the token's clause. Clauses end at punctuation, and before a word such as "and"."""
    clause: list[Token] = []
    for one in tokens:
        if re.search(r"[,;|()!]|\.\s", one.gap) or is_joining_word(one):
            if token in clause:
                break
            clause = []
        clause.append(one)
    return clause


def _words_beside(token: Token, tokens: Sequence[Token], values: Collection[Token]) -> list[Token]:
    """Returns the words before the value, or those after it if the line puts labels last."""
    stretches: list[list[Token]] = [[]]
    for one in tokens:
        if one in values:
            stretches.append([])
        else:
            stretches[-1].append(one)
    at = [one for one in tokens if one in values].index(token)
    if len(stretches) == 2:
        return [one for one in stretches[0] + stretches[1] if not is_joining_word(one)]
    if len(stretches) == 3 and _has_a_count_inside(stretches[0], stretches[1]) and not stretches[2]:
        return stretches[0] if at else stretches[1][:1]
    last, between = ({one.word for one in own} for own in (stretches[-1], stretches[-2]))
    if content_words(last) - between:
        return next(filter(None, stretches[at + 1 :]))
    return next(filter(None, reversed(stretches[: at + 1])), [])  # Values in a row share a label.


def _has_a_count_inside(before: Sequence[Token], after: Sequence[Token]) -> bool:
    """Returns whether a count stands inside the next value's label: "The sum of 3 numbers is"."""
    words = [token.word for token in after]
    is_plural = bool(content_words(words[:1])) and words[0].endswith("s")
    return bool(before) and before[-1].word in _BEFORE_A_COUNT and is_plural and len(words) > 1


def _heading_above(
    token: Token, values: Sequence[Token], is_value: Callable[[Token], bool]
) -> Label:
    """Returns the line above a lone value, or the cell above a value in a row."""
    line = token.line.above
    if not line or any(map(is_value, line.tokens)):
        return ()
    shown = [one for one in token.line.tokens if one.is_value or one in values]
    for gap in (_WIDE_GAP, _ANY_GAP):
        starts = [n for n, one in enumerate(line.tokens) if not n or re.search(gap, one.gap)]
        cells = list(itertools.pairwise([*starts, len(line.tokens)]))
        if len(values) > 1 and len(cells) == len(shown):
            return tuple(one.word for one in line.tokens[slice(*cells[shown.index(token)])])
    return tuple(one.word for one in line.tokens)


def _is_short_for(one: str, other: str) -> bool:
    short, long = sorted((one.casefold(), other.casefold()), key=len)
    return is_same_word(one, other) or (
        long.startswith(short) and len(short) != 2 and short.isalpha()
    )


def count_keys(
    words: Collection[str], keys: Collection[str], other_keys: Collection[str] = ()
) -> int:
    """Counts the words that are among `keys`, or that abbreviate a key but no other key."""

    def fits(word: str, own: Collection[str]) -> bool:
        return any(_is_short_for(word, key) for key in own)

    return sum(word in keys or (fits(word, keys) and not fits(word, other_keys)) for word in words)


def shares_a_word(due: Label, shown: Label) -> bool:
    return any(
        is_same_word(one, other) for one in content_words(due) for other in content_words(shown)
    )


def is_joining_word(token: Token) -> bool:
    return token.text.lower() in _JOINING_WORDS


@dataclass(frozen=True)
class Labelled:
    """Holds one value at one moment, with its first token and its label on both screens."""

    value: Value
    moment: Moment
    match: Match
    due: Token
    due_label: Label
    label: Label

    @property
    def got(self) -> Token:
        return self.match.tokens[0]


def label_matches(
    found: Findings, is_value: Callable[[Token], bool]
) -> dict[Moment, list[Labelled]]:
    """Returns the matched values with their labels. `is_value` tells values from label words."""
    at: dict[Moment, list[Labelled]] = defaultdict(list)
    values = {token for value in found.matches for token in value.slot.all_tokens}
    labels: dict[object, tuple[Label, Label]] = {}
    for value, matches in found.matches.items():
        for moment, match in matches.items():
            due, got = value.due[moment][0], match.tokens[0]
            key = value, match.view, got.line.shape, got.line.above and got.line.above.shape
            if key not in labels:
                words = label_of(due, values.__contains__)  # An echoed number is no label.
                kept = tuple(word for word in words if word in due.line.shape or word[0].isalpha())
                labels[key] = kept, label_of(got, is_value)
            at[moment].append(Labelled(value, moment, match, due, *labels[key]))
    return at
