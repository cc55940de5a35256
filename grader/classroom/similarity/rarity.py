"""Weighs what programs have in common by how few have it, and finds who shares the most."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)

LARGEST_RING = 6  # a source and five copies must stand out even in a small class
_COMMON_SHARE = 1 / 3
_MOST_LOOKUPS = 2000  # this bound for each program keeps the time linear in the class's size


class Rarity(Generic[T]):
    """Weighs features by rarity. `features` has a row for each program, the class's first.

    `owners` has the position of each program's latest attempt, as a student counts only once.
    """

    def __init__(
        self, features: Sequence[Sequence[T]], students: int, owners: Sequence[int]
    ) -> None:
        self._features, self._owners, self._people = features, owners, len(set(owners))
        self._holders: dict[T, list[int]] = defaultdict(list)
        counts = Counter(feature for row in features for feature in row)
        for program, row in enumerate(features):
            for feature in row:
                if counts[feature] > 1:
                    self._holders[feature].append(program)
        most = max(LARGEST_RING, _COMMON_SHARE * students)
        self._weights: dict[T, float] = {}
        self._counts: dict[T, int] = {}
        for feature, holders in self._holders.items():
            people = {owners[holder] for holder in holders}
            is_common = sum(one < students for one in people) > most
            self._counts[feature] = len(people)
            self._weights[feature] = 0.0 if is_common else self._weight_among(max(2, len(people)))
        self._sizes = [sum(map(self.weight, row)) for row in features]

    def _weight_among(self, holders: int) -> float:
        programs = max(2, self._people) + 1
        return (math.log(programs / holders) / math.log(programs / 2)) ** 2

    def weight(self, feature: T, ring: Collection[int] = ()) -> float:
        """Returns 1 for a feature that at most two have, and 0 if a third of the class has it.

        The members of a `ring` count as two, or more copies would make a feature look common.
        """
        weight = self._weights.get(feature, 1.0)
        if not ring or weight in (0, 1):
            return weight
        inside = len({self._owners[holder] for holder in self._holders[feature]}.intersection(ring))
        return self._weight_among(self.holders(feature) - max(0, inside - 2))

    def size(self, program: int, ring: Collection[int] = ()) -> float:
        if not ring:
            return self._sizes[program]
        return sum(self.weight(feature, ring) for feature in self._features[program])

    def holders(self, feature: T) -> int:
        return self._counts.get(feature, 1)

    def shared(self, one: int, other: int) -> list[T]:
        theirs = set(self._features[other])
        return [feature for feature in self._features[one] if feature in theirs]

    def nearest(self, program: int, most: int) -> list[int]:
        """Returns the programs that share the most of this one's rarest features."""
        shared = [feature for feature in self._features[program] if self._weights.get(feature)]
        votes: Counter[int] = Counter()
        lookups = _MOST_LOOKUPS
        for feature in sorted(shared, key=self.holders):
            votes.update(self._holders[feature][:lookups])
            if (lookups := lookups - len(self._holders[feature])) <= 0:
                break
        for own in [other for other in votes if self._owners[other] == self._owners[program]]:
            del votes[own]
        return [other for other, _ in votes.most_common(most)]
