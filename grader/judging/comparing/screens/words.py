"""Splits text into words, and decides when two words count as the same.

The lists here know a few languages. None of them can cost a program a point: they raise a doubt, or
set a word aside as proving nothing.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

from ....text import common_start

_WITHOUT_SPACES = r"\u2e80-\u9fff"  # In Chinese and Japanese, each character counts as a word.
_LETTER = rf"(?:[^\W0-9_{_WITHOUT_SPACES}]|[\u0300-\u036f\u0900-\u0963\u0981-\u0e4e])"
_NOT = r"(?i:n['\u2019]t)\b"
# A letter grade keeps its sign, and a pictograph is a word.
WORD = (
    rf"(?<!\w)[A-F][+-](?![\w-])|{_NOT}|(?:(?!{_NOT}){_LETTER})+(?:['\u2019]{_LETTER}+)?"
    rf"|(?=\w)[{_WITHOUT_SPACES}]|[\u2607-\u27bf\U0001f000-\U0001faff]"
)

_FILLERS = """
    a an the is are was were be been it its it's that that's this there you your you're i i'm my we
    of to in on at for and or so but too very as by with from has have had do does did will would
    you'll please sorry yes true ca wo s
    o os as e um uma de do da dos das em na no nos nas ao que por para com se seu sua voce foi sao
    esta este esse essa eh ser tem vai sera el la los las es un una del y en su tu con le les est
    der die das ist ein eine und sim si
"""
_DENIALS = """
    not no non never neither nor cannot cant dont doesnt isnt without false nope nao nem nunca sem
    ni sin nicht kein keine nein pas niet geen inte ikke ei nie ne neni degil tidak bukan khong
    не нет ні δεν لا ليس לא नहीं 不 没 沒 未 非 无 無 否 안 못
"""
_REFUSALS = (
    r"error|erro\b|invalid|not (an? )?valid|must be|out of range|not allowed|illegal|unknown|"
    r"not an? (whole )?(number|integer|option)|no valid|bad (input|data|value|score)|fehler|"
    r"errno|usage\b|could not convert|ungultig|erreur|errore|ошибка|错误|无效"
)
_PORTUGUESE = {"voce", "seu", "sua", "da", "um", "uma", "foi", "em", "os", "tem", "nome"}
_DIRECTIONS = {"high", "low", "small", "large", "great", "long", "short", "near", "close", "warm"}
_FORMS = {"won": "win", "lost": "lose", "loss": "lose", "tie": "draw", "tied": "draw"} | {
    word: str(number)
    for number, words in enumerate(
        ["zero", "first one primeiro", "second two segundo", "third three"]
    )
    for word in words.split()
}
_COMPARATIVES = {"more", "less", "above", "below", "mais", "menos", "maior", "menor", "mayor"}
_NOUNS = {"player", "computer", "dealer", "number", "answer", "paper"}  # They end as "higher" does.


@lru_cache(maxsize=10_000)
def fold(word: str) -> str:
    """Returns the word without its capitals and accents."""
    parts = unicodedata.normalize("NFKD", word.casefold().replace("\u2019", "'"))
    plain = re.sub("[\u0300-\u036f]", "", parts)
    return "not" if plain == "n't" else plain or word  # A face may have a lone accent in it.


FILLERS = frozenset(map(fold, _FILLERS.split()))
DENIALS = frozenset(map(fold, _DENIALS.split()))


def words_in(text: str) -> tuple[str, ...]:
    return tuple(map(fold, re.findall(WORD, text)))


def content_words(words: Iterable[str]) -> set[str]:
    """Returns the words that can tell two sayings or labels apart: no fillers or denials."""
    return set(words) - FILLERS - DENIALS


def telling_words(words: Iterable[str]) -> list[str]:
    """Returns the content words in order, with the fillers that can turn an outcome's meaning.

    "The computer wins" is not "You win", and "Aim high" is not "Too high".
    """
    return [word for word in words if word in ("you", "too") or content_words([word])]


def has_denial(words: Collection[str]) -> bool:
    """Returns whether a word denies. Among Portuguese words, "no" only means "in the"."""
    is_portuguese = not _PORTUGUESE.isdisjoint(words)
    return any(word in DENIALS and not (word == "no" and is_portuguese) for word in words)


def speaks_of_an_error(words: Iterable[str]) -> bool:
    return bool(re.search(_REFUSALS, re.sub(r" (?=[^\x00-\u2e7f])", "", " ".join(words))))


def starts_with_an_error(text: str) -> bool:
    """Returns whether the text starts as "Error: ..." does. "Errors: 3" is a count instead."""
    return bool(re.match(rf"\W*({_REFUSALS})(?!s)", fold(text[:50])))


def is_comparative(word: str) -> bool:
    """Returns whether the word needs context: "higher" may describe the guess or the secret."""
    return word in _COMPARATIVES or (word.endswith("er") and len(word) > 4 and word not in _NOUNS)


def is_same_word(one: str, other: str) -> bool:
    """Returns whether both are forms of one word. "Low" and "lower" are not, as they may oppose."""
    short, long = sorted((_FORMS.get(one, one), _FORMS.get(other, other)), key=len)
    has_ending = long in (f"{short}s", f"{short}{short[-1:]}er") and short != "big"
    if short == long or (len(short) > 2 and has_ending):
        return True
    stem = common_start(short, long)
    if long.endswith(("er", "est", "less")) and stem >= len(short) - 1:
        return long in (f"{short}er", f"{short}r") and len(short) > 2 and short not in _DIRECTIONS
    return stem >= 4 and stem >= len(long) - 3 and not long[0].isdigit()


def singular_of(word: str) -> str:
    return re.sub("ies$", "y", word).removesuffix("s") if len(word) > 3 else word


def is_among(word: str, words: Collection[str]) -> bool:
    """Returns whether any form of the word is among `words`."""
    return word in words or any(is_same_word(word, other) for other in words)


def words_beyond(words: Iterable[str], others: Collection[str]) -> set[str]:
    """Returns the content words that do not occur among `others` in any form."""
    return {word for word in content_words(words) if not is_among(word, others)}
