"""Finds comments, messages and misspellings, which two people seldom share by chance."""

import functools
import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from spellchecker import SpellChecker

from .tokens import BUILT_IN, Piece

_WORD = re.compile(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])")  # also splits snake_case and camelCase
_NO_WORDS = re.compile(r"\\[nt]|\{[^{}]*\}")  # escapes, and the values in an f-string
_KEY = re.compile(r"[(\[](\w)[)\]]")  # as in (r)ock
_LEAST_WORDS = 5  # shorter comments, such as "get the input", occur to many
_MISSPELT_LETTERS = range(6, 20)  # shorter unknown words are mostly abbreviations


class Kind(StrEnum):
    """Says what sort of oddity two programs share."""

    WORDING = "wording"
    SPELLING = "spelling"
    FAILURE = "failure"


class Oddity(NamedTuple):
    """Names one such detail. For a failure, the text is the check result's `behaviour`."""

    kind: Kind
    text: str


def words_in(text: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(_NO_WORDS.sub(" ", _KEY.sub(r"\1", text)))]


def oddities_in(written: Iterable[Piece], given_words: str) -> Iterator[Oddity]:
    """Yields the longer comments and messages, and the unknown words, however common they are."""
    texts = {(kind, text) for kind, text, _ in written if kind != "other" and text[0] != "."}
    every_word: set[str] = set()
    for kind, text in texts:
        for words in map(words_in, () if text in BUILT_IN else text.split("\n")):
            every_word.update(words)
            wording = " ".join(words)
            if kind != "name" and len(words) >= _LEAST_WORDS and wording not in given_words:
                yield Oddity(Kind.WORDING, wording)
    for word in every_word:
        if (
            len(word) in _MISSPELT_LETTERS
            and word not in _spell_checker()
            and word not in given_words
        ):
            yield Oddity(Kind.SPELLING, word)


@functools.cache
def is_telling(oddity: Oddity) -> bool:
    """Says whether an oddity counts. An unknown word does only if it is a near misspelling."""
    if oddity.kind != Kind.SPELLING:
        return True
    return oddity.text not in BUILT_IN and bool(_spell_checker().candidates(oddity.text))


@functools.cache
def _spell_checker() -> SpellChecker:
    return SpellChecker(distance=1)
