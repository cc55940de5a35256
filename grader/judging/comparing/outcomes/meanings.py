"""Decides which of the solution's outcomes the words of a student's lines stand for."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from ....sandbox.events import digest_of
from ..screens.words import alike, among, apart, content, is_comparative
from .due import Outcome
from .sayings import Saying


def words_of(sayings: Sequence[Saying] | Sequence[Outcome]) -> set[str]:
    return set().union(*(one.words for one in sayings))


def keys_of(outcome: Outcome, rival: Outcome | None) -> set[str]:
    """Returns the words that tell the outcome from its rival, such as "low" against "high"."""
    own = content(outcome.words)
    if rival and own == content(rival.words) and (outcome.denies == rival.denies or not own):
        return outcome.words - rival.words  # as with "minor" and "very minor", or True and False
    return apart(outcome.words, rival.words if rival else ())


def supports(
    lines: Sequence[Saying], others: Sequence[Saying], outcome: Outcome, rival: Outcome | None
) -> bool:
    """Returns whether `lines` say the outcome, by words that the student's `others` lack."""
    keys, words = keys_of(outcome, rival), words_of(lines) - words_of(others)
    if any(map(outcome.is_verbatim, lines)) or any(among(word, keys) for word in words):
        return True
    if rival and outcome.denies != rival.denies:
        return _agrees_in_denial(lines, others, outcome, rival)
    if not rival or _has_in_order(others, outcome) or _has_in_order(lines, rival):
        return False
    return _has_in_order(lines, outcome)  # as "A is larger than B" has for "A is larger"


def _has_in_order(lines: Sequence[Saying], outcome: Outcome) -> bool:
    """Returns whether the lines have all of the outcome's telling words, in the same order."""
    words = (word for line in lines for word in line.shape)
    due = (word for saying in outcome.sayings for word in saying.shape if content([word]))
    return all(any(alike(word, own) for own in words) for word in due)


def _agrees_in_denial(
    lines: Sequence[Saying], others: Sequence[Saying], outcome: Outcome, rival: Outcome
) -> bool:
    """Returns whether the lines deny the topic just if the outcome does, as in "not prime"."""
    topic = content((rival if outcome.denies else outcome).words)
    on_topic = {s for s in (*lines, *others) if any(among(word, topic) for word in s.content)}
    own, theirs = ([s for s in side if s in on_topic or not s.content] for side in (lines, others))
    denials, their_denials = (sum(saying.denials for saying in side) for side in (own, theirs))
    if outcome.denies:
        return denials > their_denials
    has_more_of_it = any(among(word, topic) for word in content(words_of(own) - words_of(theirs)))
    return any(s.content for s in own) and not denials and (has_more_of_it or their_denials > 0)


def could_deny(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether a line has a word of either outcome beside a denial."""
    keys = keys_of(outcome, rival) | (keys_of(rival, outcome) if rival else set())
    return any(line.denies(w for w in line.content if among(w, keys)) for line in lines)


def is_half_said(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether the lines have only a part of what the outcome says.

    They may lack some words of an entry that was looked up. Or the sentence has two choices, as
    "a rural address in Yukon" has, and for one of them they have the rival's word.
    """
    words = words_of(lines)
    tokens = (token for saying in outcome.sayings for token in saying.tokens)
    entry = content(token.word for token in tokens if token.maker.part.others)
    if set() < apart(entry, words) < entry:
        return True
    both = outcome.sayings, (rival or outcome).sayings
    due, theirs = ([w for s in sayings for w in s.shape if w in s.content] for sayings in both)
    changes = SequenceMatcher(None, due, theirs).get_opcodes()
    choices = [(due[a], theirs[c]) for _, a, b, c, d in changes if b - a == d - c == 1]
    return len(changes) > 2 and any(b in words and not among(a, words) for a, b in choices)


def has_other_digits(lines: Sequence[Saying], outcome: Outcome, rival: Outcome | None) -> bool:
    """Returns whether the lines have another number than the outcome's, as 20% for "10% off"."""
    due = {word for word in keys_of(outcome, rival) if word[-1].isdigit()}
    shown = {word for word in words_of(lines) if word[-1].isdigit()}
    return bool(shown - outcome.words and due - shown)


def surely_says(
    line: Saying,
    wrong: Outcome,
    right: Outcome | None,
    due: Sequence[Saying],
    there: Sequence[Saying],
    typed: set[str],
) -> bool:
    """Returns whether the line has the solution's words for `wrong`, and none that alter them.

    `right` is the outcome in its place, and `due` are all the solution's lines at that moment.
    `there` is what the student says where `wrong` is due, and `typed` are the answers' words.
    """
    # Further words can turn the meaning, as in "Above freezing". They do not where the same line
    # is said for `wrong` too, or where two outcomes have changed places.
    is_denied_there = any(saying.denials for saying in there)
    is_turned = right and wrong.denies != right.denies == is_denied_there
    is_swapped = is_turned or (right and keys_of(right, wrong) & words_of(there))
    for saying in (one for one in wrong.sayings if one.line.is_prompt or not line.line.is_prompt):
        if right and not saying.content and "_" not in line.shape and line.shape == saying.shape:
            return True  # as with a bare True for False
        keys = apart(saying.content, words_of(due))
        twins = (one for one in due if one.content == saying.content)
        if not keys and any(one.denials != saying.denials for one in twins):
            rest = [one for one in due if one.content != saying.content and not one.line.is_prompt]
            topic = saying.content - words_of(rest)  # as with "prime" and "not prime"
            keys = topic & line.content if len(topic & line.content) >= len(topic) / 2 else topic
        elif right and keys_of(right, wrong) & line.content:
            continue
        if not keys or not keys <= line.words or bool(line.denials) != bool(saying.denials):
            continue
        further, lacking = apart(line.content, saying.content), apart(saying.content, line.content)
        if any(map(is_comparative, keys)) and (further or lacking):
            continue
        # "Computer wins" is no swap of "You win", but a long word means the same in any sentence.
        is_plain = max(map(len, keys)) > 5 or not (lacking or "you" in saying.words - line.words)
        own_words = line.content - words_of(due) - typed
        is_said_there = any(own_words <= one.content for one in there)
        # The student's own sign of the outcome may be a further word, as in "[x] Leap".
        with_keys = [one.content for one in there if keys <= one.words]
        if line.shape != saying.shape and with_keys and all(line.content < o for o in with_keys):
            continue
        if not further or is_said_there or (is_swapped and is_plain):
            return True
    return False


def with_other_item(
    lines: Sequence[Saying], outcome: Outcome, due: Sequence[Saying]
) -> Saying | None:
    """Returns a line with another text of the table from which the solution picked its own."""
    picked = [t for saying in outcome.sayings for t in saying.tokens if t.maker.part.others]
    if not picked or any(among(token.word, words_of(lines)) for token in picked):
        return None
    others = {digest for token in picked for digest in token.maker.part.others}
    for line in (line for line in lines if not line.denials):
        shown = (token for token in line.tokens if token.word in line.content - words_of(due))
        if any(digest_of(token.text) in others for token in shown):
            return line
    return None
