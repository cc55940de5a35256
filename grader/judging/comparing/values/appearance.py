"""Compares what equal values may still differ in: units, rows, indents, capitals and blanks."""

import re
from collections import Counter
from collections.abc import Sequence

from ..screens.lines import Kind, Token, spelling
from ..screens.moments import Moment
from ..screens.units import differ_in_unit, word_after
from ..screens.words import content_words, fold
from .value import Value

_LATEST_ANSWERS = 10


def run_together(tokens: Sequence[Token]) -> str:
    return "".join(token.value if isinstance(token.value, str) else token.text for token in tokens)


def has_the_form(value: Value, moment: Moment, got: Sequence[Token]) -> bool:
    """Returns whether an equal value also has the due unit, indents, capitals and blanks.

    Capitals and blanks count only where they are what the solution works out.
    """
    due = value.due[moment]
    if value.kinds == {Kind.BAR}:
        return _ranked_indents(got) == _ranked_indents(due)
    if Kind.WORD not in value.kinds:
        return _numbers_have_the_form(got, due, moment)
    typed = ("".join(map(str, answer)) for answer in moment.typed[-1:])
    if _ends_before_a_digit(got[-1]) and not _ends_before_a_digit(due[-1]):
        return False
    letters = run_together(due)
    is_from_answer = any(letters in one if len(due) == 1 else letters == one for one in typed)
    is_rewritten = value.slot.is_echo or is_from_answer or value.rewrites_an_answer
    if is_rewritten and not moment.has_as_typed(due):
        return spelling(got) == spelling(due)
    if value.is_in_capitals or any(_is_in_other_capitals(token, moment) for token in due):
        return all(mine.text == right.text for mine, right in zip(got, due, strict=False))
    return (
        _blank_counts(got) == _blank_counts(due)
        or not _blank_counts(due)
        or Kind.NUMBER in value.kinds
    )


def _numbers_have_the_form(got: Sequence[Token], due: Sequence[Token], moment: Moment) -> bool:
    """Returns whether a grid keeps its rows, a product is no sum, and the unit seems right."""
    pairs = zip(got[:2], due[:2], strict=False)
    if any({mine.gap.strip(), right.gap.strip()} == {"+", "*"} for mine, right in pairs):
        return False
    own, right = (list(Counter(token.line for token in one).values()) for one in (got, due))
    if len(right) > 1 and max(right) > 1 and own != right:
        return False
    return not (
        differ_in_unit(got[-1], due[-1]) or _has_unit_of_an_answer(got[-1], due[-1], moment)
    )


def _is_in_other_capitals(word: Token, moment: Moment) -> bool:
    """Returns whether the word is cut from an answer or built on one, with its capitals changed."""
    if moment.has_typed_inside(word.value) and not moment.has_as_typed([word]):
        return True
    answers = (text for text in moment.texts[: moment.given][-_LATEST_ANSWERS:] if len(text) > 2)
    return any(fold(text) in word.word and text not in word.text for text in answers)


def _has_unit_of_an_answer(got: Token, due: Token, moment: Moment) -> bool:
    """Returns whether the result has the unit that the solution gives an answer: "660 furlongs"."""
    echoes = (
        t for t in due.line.tokens[:20] if t.is_value and t is not due and moment.was_typed(t)
    )
    own, right = word_after(got), word_after(due)
    return len(content_words([own, right]) - {""}) == 2 and own in map(word_after, echoes)


def _ends_before_a_digit(word: Token) -> bool:
    """Returns whether the same expression goes on with a digit, as "SW1" does after "SW"."""
    following = word.line.tokens[word.line.tokens.index(word) + 1 :][:1]
    return any(not token.gap and token.hole == word.hole for token in following)


def _ranked_indents(bars: Sequence[Token]) -> list[int]:
    """Returns each bar's indentation as a rank, so that the width of a mark does not matter."""
    gaps = [len(bar.gap) if bar.line.tokens[0].kind is Kind.BAR else 0 for bar in bars]
    ranks = {gap: rank for rank, gap in enumerate(sorted(set(gaps)))}
    return [ranks[gap] for gap in gaps]


def _blank_counts(tokens: Sequence[Token]) -> list[int]:
    """Returns how many blanks precede each run of letters in a mask such as "_ _ a _ e"."""
    counts = [len(re.findall("[_?-]", token.gap.rpartition(":")[2])) for token in tokens]
    return [count for count in counts if count]
