"""Scores pairs of programs."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .oddities import Oddity, is_telling
from .profile import Profile
from .rarity import Rarity

_NEAREST = 15
_ODDITY_AMOUNT = 2.0  # an oddity counts as this many fingerprints that only the pair has
# Oddities close the gap between a score and 1 by this share each, and by this much in all.
_ODDITY_STEP, _ODDITY_STEPS = 0.1, 0.35


@dataclass(frozen=True)
class Pair:
    """Says how alike two programs are. `one` and `other` index the list of works."""

    one: int
    other: int
    score: float  # from 0 to 1: the share of their uncommon code that both have
    amount: float  # how much that is, in fingerprints that only these two have
    oddities: tuple[tuple[Oddity, int], ...]  # each with the number of programs that have it
    by_tokens: bool
    is_flagged: bool = False


class Scorer:
    """Scores pairs by how rare their common features are. The class's profiles come first."""

    def __init__(self, profiles: Sequence[Profile], students: int, owners: Sequence[int]) -> None:
        self._parses = [one.parses for one in profiles]
        self._syntax = Rarity([one.syntax for one in profiles], students, owners)
        tokens = [() if all(self._parses) else one.tokens for one in profiles]
        self._tokens = Rarity(tokens, students, owners)
        self._oddities = Rarity([one.oddities for one in profiles], students, owners)

    def size(self, program: int) -> float:
        """Returns the `amount` that the program would share with an exact copy."""
        return (self._syntax if self._parses[program] else self._tokens).size(program)

    def nearest(self, program: int) -> set[int]:
        found = {*self._syntax.nearest(program, _NEAREST), *self._oddities.nearest(program, 2)}
        return found.union([] if self._parses[program] else self._tokens.nearest(program, _NEAREST))

    def pair(self, one: int, other: int, ring: Collection[int] = ()) -> Pair:
        forms = [False] if self._parses[one] and self._parses[other] else [False, True]
        scored = (self._scored(one, other, ring, by_tokens) for by_tokens in forms)
        return max(scored, key=lambda pair: pair.score)

    def _scored(self, one: int, other: int, ring: Collection[int], by_tokens: bool) -> Pair:
        """Scores a pair by the rare code and the oddities that both programs have."""
        code = self._tokens if by_tokens else self._syntax
        amount = sum(code.weight(feature, ring) for feature in code.shared(one, other))
        # The 1 keeps two programs with next to nothing of their own from scoring high.
        score = amount / (math.sqrt(code.size(one, ring) * code.size(other, ring)) + 1)
        rarity = self._oddities
        odd = [o for o in rarity.shared(one, other) if rarity.weight(o) > 0.3 and is_telling(o)]
        weight = sum(map(rarity.weight, odd))
        score += (1 - score) * min(_ODDITY_STEP * weight, _ODDITY_STEPS)
        oddities = tuple((o, rarity.holders(o)) for o in sorted(odd, key=rarity.holders))
        return Pair(
            one, other, score, amount + _ODDITY_AMOUNT * min(weight, 3), oddities, by_tokens
        )
