"""Picks fingerprints from tokens by winnowing, after Schleimer, Wilkerson and Aiken (2003)."""

import zlib
from collections.abc import Iterable, Sequence

from .tokens import VARIABLE, Phrase

LENGTH = 7  # the number of tokens in each stretch that is hashed
WINDOW = 3  # the least hash of this many stretches in a row is kept


def hashes(run: Sequence[Phrase]) -> list[int]:
    """Hashes each stretch of `LENGTH` tokens.

    A variable is replaced by the distance to its last use in the stretch, so renaming it changes
    nothing.
    """
    codes: list[int] = []
    last_seen: dict[str, int] = {}
    for position, token in enumerate(token for phrase in run for token in phrase.tokens):
        if token[0] == VARIABLE:
            codes.append(min(position - last_seen.get(token, -LENGTH), LENGTH))
            last_seen[token] = position
        else:
            codes.append(-zlib.crc32(token.encode(errors="replace")))
    columns = [
        [LENGTH if code > offset else code for code in codes[offset:]] for offset in range(LENGTH)
    ]
    return list(map(hash, zip(*columns, strict=False)))  # integers hash alike in every process


def fingerprints(runs: Iterable[Sequence[Phrase]]) -> set[int]:
    """Returns the smallest hash of each window of hashes, over all the runs of phrases."""
    kept: set[int] = set()
    for found in filter(None, map(hashes, runs)):
        windows = zip(*(found[offset:] for offset in range(WINDOW)), strict=False)
        kept.update(map(min, windows), [min(found)])
    return kept
