"""Compares a class, and decides which pairs stand out. docs/similarity.md has the reasoning."""

import itertools
import math
import random
import statistics
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from .pairs import Pair, Scorer
from .profile import Profile
from .work import Work

_LEAST_PROGRAMS = 5
_LEAST_FINGERPRINTS = 18  # about five lines of code
# A pair that shares this multiple of the least amount needs this score. Short programs can be
# mostly alike by chance, while a copied half of a long program gives only a low score.
_LEAST_SCORES = {1: 0.8, 2: 0.65, 5: 0.4}
# A small class cannot show that a textbook loop is common. Each program that it lacks of this many
# adds a step to the scores above, and 1 to the amounts that allow the lower ones.
_ENOUGH_PROGRAMS, _SCORE_STEP = 30, 0.002
_RING_SCORE, _RING_SIZE = 0.6, 10
_MOST_PAIRS = 5000  # a larger class is represented by a sample of this size
_LISTED = 20


@dataclass(frozen=True)
class Comparison:
    """Holds the pairs of a class. `why_no_flags` is set if it cannot show what is a copy."""

    pairs: list[Pair]  # the flagged pairs and the twenty most alike, in order of score
    scores: list[float]  # the scores of all pairs, or of a random sample
    count: int  # the number of all pairs
    groups: list[list[int]]  # sets of three or more programs that flagged pairs connect
    why_no_flags: str = ""


@dataclass(frozen=True)
class Compared:
    """Holds a comparison with the works that its pairs are positions in."""

    file: str  # of a lab, or else empty
    works: Sequence[Work]
    comparison: Comparison


def compare(
    profiles: Sequence[Profile], students: int, earlier: Mapping[int, int] | None = None
) -> Comparison:
    """Compares the first `students` profiles, the class, with each other and with the rest.

    The last profiles may be `earlier` attempts, each mapped to its student's position.
    """
    earlier = earlier or {}
    owners = [earlier.get(at, at) for at in range(len(profiles))]
    scorer, programs = Scorer(profiles, students, owners), len(profiles) - len(earlier)
    count = math.comb(programs, 2) - math.comb(programs - students, 2)
    usual = {key: scorer.pair(*key) for key in _all_or_sampled_pairs(students, programs, count)}
    near = {
        (a, b) if owners[a] < owners[b] else (b, a)
        for a in range(len(profiles))
        for b in scorer.nearest(a)
    }
    others = (scorer.pair(a, b) for a, b in sorted(near - usual.keys()) if owners[a] < students)
    pairs = _with_rings([*usual.values(), *others], scorer, owners)

    # The more pairs there are, the more two strangers can share by chance.
    least_amount = max(5.0, 0.45 * math.log(max(programs, 1)) ** 2)
    programs_short = max(0, _ENOUGH_PROGRAMS - programs)
    why_no_flags = _why_no_flags(profiles[:programs], students)
    if not why_no_flags:
        in_class = [pair for pair in usual.values() if pair.other < students]
        fence = _outlier_bound(in_class if len(in_class) >= 10 else usual.values())
        pairs = [
            replace(p, is_flagged=_stands_out(p, fence, least_amount, programs_short))
            for p in pairs
        ]
    pairs = _one_pair_per_two_students(pairs, owners)
    pairs.sort(key=lambda pair: (-pair.score, pair.one, pair.other))
    flagged = [pair for pair in pairs if pair.is_flagged]
    typical = statistics.median(map(scorer.size, range(students))) if students else 0
    if not (why_no_flags or flagged) and typical < least_amount:
        why_no_flags = "Nearly all of this code is common in the class, so it is too alike to tell."
    listed = [pair for rank, pair in enumerate(pairs) if rank < _LISTED or pair.is_flagged]
    scores = [pair.score for pair in usual.values()]
    return Comparison(listed, scores, count, _groups(flagged, owners), why_no_flags)


def _all_or_sampled_pairs(students: int, programs: int, count: int) -> Iterable[tuple[int, int]]:
    if count <= _MOST_PAIRS:
        return ((one, other) for one in range(students) for other in range(one + 1, programs))
    pick = random.Random(0).randrange
    drawn = ((pick(students), pick(programs)) for _ in itertools.count())
    return itertools.islice(((a, b) for a, b in drawn if a < b), _MOST_PAIRS)


def _with_rings(pairs: list[Pair], scorer: Scorer, owners: Sequence[int]) -> list[Pair]:
    """Scores again the pairs within each small group of like programs.

    The group counts as two students, since many copies would otherwise make their code look common.
    """
    groups = _groups((pair for pair in pairs if pair.score >= _RING_SCORE), owners)
    rings = {member: group for group in groups if len(group) <= _RING_SIZE for member in group}
    return [
        scorer.pair(pair.one, pair.other, ring)
        if owners[pair.other] in (ring := rings.get(owners[pair.one], []))
        else pair
        for pair in pairs
    ]


def _one_pair_per_two_students(pairs: Iterable[Pair], owners: Sequence[int]) -> list[Pair]:
    """Keeps one pair for any two students.

    That is the pair of their latest programs, unless only a pair with an earlier attempt is
    flagged.
    """

    def earlier(pair: Pair) -> int:
        return sum(owners[end] != end for end in (pair.one, pair.other))

    ranked = sorted(pairs, key=lambda pair: (pair.is_flagged, -earlier(pair), pair.score))
    best = {(owners[pair.one], owners[pair.other]): pair for pair in ranked}
    return [pair for pair in best.values() if pair.is_flagged or not earlier(pair)]


def _why_no_flags(profiles: Sequence[Profile], students: int) -> str:
    if len(profiles) < _LEAST_PROGRAMS:
        return f"The class is too small to tell: it takes {_LEAST_PROGRAMS} programs to compare."
    lengths = [len(one.syntax if one.parses else one.tokens) for one in profiles[:students]]
    if statistics.median([length for length in lengths if length] or [0]) < _LEAST_FINGERPRINTS:
        return "The task is too small to tell: honest programs this short often come out the same."
    return ""


def _outlier_bound(pairs: Iterable[Pair]) -> float:
    """Returns Tukey's bound for far outliers. It uses only low scores, which no copy affects."""
    low, middle, _ = statistics.quantiles([0, 0, *(pair.score for pair in pairs)], n=4)
    return middle + 7 * (middle - low)


def _stands_out(pair: Pair, fence: float, least_amount: float, programs_short: int) -> bool:
    """Says whether the score is an outlier, and high enough for the amount that is shared.

    The class is `programs_short` of a size at which that is sure, and each of them raises the bar.
    """
    return pair.score >= fence and any(
        pair.amount >= times * least_amount + (programs_short if times > 1 else 0)
        and pair.score >= score + programs_short * _SCORE_STEP
        for times, score in _LEAST_SCORES.items()
    )


def _groups(pairs: Iterable[Pair], owners: Sequence[int]) -> list[list[int]]:
    """Returns the sets of three or more students that the pairs connect, the largest first."""
    group_of: dict[int, set[int]] = {}
    for pair in pairs:
        one, other = (
            group_of.setdefault(end, {end}) for end in (owners[pair.one], owners[pair.other])
        )
        if one is not other:
            one.update(other)
            group_of.update(dict.fromkeys(other, one))
    groups = {min(group): group for group in group_of.values() if len(group) > 2}
    return sorted(map(sorted, groups.values()), key=lambda group: (-len(group), group))
