"""Decides which of the solution's outcomes the words of a student's lines stand for."""

import itertools
from collections.abc import Sequence
from difflib import SequenceMatcher

from ..screens.words import content_words, is_among, is_same_word, telling_words, words_beyond
from .due import Outcome
from .sayings import Saying

_LONGEST_NAME = 3  # words; a longer text from a table is a sentence, which may be reworded


def words_of(sayings: Sequence[Saying] | Sequence[Outcome]) -> set[str]:
    return set().union(*(one.words for one in sayings))


def key_words(outcome: Outcome, rival: Outcome | None) -> set[str]:
    """Returns the words that tell the outcome from its rival, such as "low" against "high"."""
    own = content_words(outcome.words)
    if rival and own == content_words(rival.words) and (outcome.denies == rival.denies or not own):
        return outcome.words - rival.words  # as with "minor" and "very minor", or True and False
    return words_beyond(outcome.words, rival.words if rival else ())


def point_to(
    lines: Sequence[Saying], others: Sequence[Saying], outcome: Outcome, rival: Outcome | None
) -> bool:
    """Returns whether the student's `lines` stand for the outcome rather than for its rival.

    `others` are the student's lines where the rival is due. Words that both have prove nothing.
    """
    keys, words = key_words(outcome, rival), words_of(lines) - words_of(others)
    if any(map(outcome.is_verbatim, lines)) or any(is_among(word, keys) for word in words):
        return True
    if rival and _differ_in_a_key_alone(lines, others, keys, key_words(rival, outcome)):
        return True
    if rival and outcome.denies != rival.denies:
        return _agrees_in_denial(lines, others, outcome, rival)
    if not rival or _has_in_order(others, outcome) or _has_in_order(lines, rival):
        return False
    return _has_in_order(lines, outcome)  # as "A is larger than B" has for "A is larger"


def _differ_in_a_key_alone(
    lines: Sequence[Saying], others: Sequence[Saying], keys: set[str], their_keys: set[str]
) -> bool:
    """Returns whether one sentence has each outcome's word, as "I chose rock" and "I chose paper".

    Other lines may then name both, as "Paper wraps rock" does.
    """
    return any(
        set() < one.words - other.words <= keys and set() < other.words - one.words <= their_keys
        for one, other in itertools.product(lines, others)
    )


def _has_in_order(lines: Sequence[Saying], outcome: Outcome) -> bool:
    """Returns whether each of the outcome's sayings has its telling words in order in one line."""

    def is_in(saying: Saying, line: Saying) -> bool:
        words = iter(line.shape)
        return all(any(is_same_word(w, own) for own in words) for w in telling_words(saying.shape))

    return all(any(is_in(saying, line) for line in lines) for saying in outcome.sayings)


def _agrees_in_denial(
    lines: Sequence[Saying], others: Sequence[Saying], outcome: Outcome, rival: Outcome
) -> bool:
    """Returns whether the lines deny the topic ("not prime") if and only if the outcome does."""
    topic = content_words(outcome.words | rival.words)
    on_topic = {s for s in (*lines, *others) if any(is_among(word, topic) for word in s.content)}
    own, theirs = ([s for s in side if s in on_topic or not s.content] for side in (lines, others))
    denials, their_denials = (sum(saying.denials for saying in side) for side in (own, theirs))
    if outcome.denies:
        return denials > their_denials
    further = content_words(words_of(own) - words_of(theirs))
    has_more_of_it = any(is_among(word, topic) for word in further)
    return any(s.content for s in own) and not denials and (has_more_of_it or their_denials > 0)


def could_deny(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether a line has a word of either outcome beside a denial."""
    keys = key_words(outcome, rival) | (key_words(rival, outcome) if rival else set())
    return any(line.denies(w for w in line.content if is_among(w, keys)) for line in lines)


def is_half_said(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether the lines have only a part of what the outcome says.

    They may say "I win" for "You win", or lack some words of a name that the solution looked up.
    Or the solution's sentence may vary in two places, as "a rural address in Yukon" does, and they
    have the rival's word in one.
    """
    words = words_of(lines)
    if "you" in outcome.words - words and words & {"I", "i"}:
        return True
    entry = content_words(token.word for token in outcome.looked_up)
    if len(entry) <= _LONGEST_NAME and set() < words_beyond(entry, words) < entry:
        return True
    due, theirs = outcome.content_in_order, (rival or outcome).content_in_order
    changes = SequenceMatcher(None, due, theirs).get_opcodes()
    choices = [(due[a], theirs[c]) for _, a, b, c, d in changes if b - a == d - c == 1]
    return len(changes) > 2 and any(b in words and not is_among(a, words) for a, b in choices)


def has_other_digits(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether the lines have another number than the outcome's, as 20% for "10% off"."""
    due = {word for word in key_words(outcome, rival) if word[-1].isdigit()}
    shown = {word for word in words_of(lines) if word[-1].isdigit()}
    return bool(shown - outcome.words and due - shown)
