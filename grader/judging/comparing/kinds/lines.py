"""Finds out whether two sets of lines cover one another, after one is moved, turned or mirrored.

A point is a complex number, in pixels.
"""

import cmath
import itertools
import math
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Segment = tuple[complex, complex]

TOLERANCE = 2.0
_ROUGH = 6.0  # A motion that brings all lines so near is worth refining.
_MOST_SAMPLES = 50_000  # The ends of the lines come on top of these.
_MOST_REFINED = 12
_FEW = 100  # So many samples are enough to refine a motion or to rank it.
_AROUND = [0, 1, -1, 1j, -1j, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j]


@dataclass(frozen=True)
class Motion:
    """Mirrors a point if need be, then turns it about 0, and then shifts it."""

    turn: complex = 1
    shift: complex = 0
    mirrors: bool = False

    def __call__(self, point: complex) -> complex:
        return self.turn * (point.conjugate() if self.mirrors else point) + self.shift

    @property
    def inverse(self) -> "Motion":
        turn = self.turn if self.mirrors else self.turn.conjugate()
        return Motion(turn, -Motion(turn, 0, self.mirrors)(self.shift), self.mirrors)

    @classmethod
    def aligning(cls, segment: Segment, onto: Segment, mirrors: bool) -> "Motion":
        """Returns the motion that gives `segment` the start and the direction of `onto`."""
        way = cls(mirrors=mirrors)(segment[1] - segment[0])
        turn = cmath.rect(1, cmath.phase(onto[1] - onto[0]) - cmath.phase(way))
        return cls(turn, onto[0] - cls(turn, 0, mirrors)(segment[0]), mirrors)


def points_along(segment: Segment, step: float) -> list[complex]:
    start, end = segment
    pieces = math.ceil(abs(end - start) / step) or 1
    return [start + (end - start) * at / pieces for at in range(pieces + 1)]


class Lines:
    """Holds the points that some segments cover, however often and in whichever pieces."""

    def __init__(self, segments: Iterable[Segment]) -> None:
        ordered = ((a, b) if (a.real, a.imag) < (b.real, b.imag) else (b, a) for a, b in segments)
        self.segments = [(a, b) for a, b in dict.fromkeys(ordered) if a != b]
        self.length = sum(abs(end - start) for start, end in self.segments)
        self.step = max(TOLERANCE, self.length / _MOST_SAMPLES)
        self._cell_size = max(2 * _ROUGH, self.step / 4)

    @cached_property
    def samples(self) -> list[complex]:
        """Returns points all along the lines, shuffled so that a mismatch is met early."""
        along = (point for one in self.segments for point in points_along(one, self.step))
        samples = list(dict.fromkeys(along))
        random.Random(0).shuffle(samples)
        return samples

    @cached_property
    def centre(self) -> complex:
        """Returns the mean of the outermost points in all directions, which moves with the lines.

        Unlike a centre of mass, it does not change when a line is drawn twice.
        """
        ends = sorted(set(itertools.chain(*self.segments)), key=lambda p: (p.real, p.imag))
        hull = _half_hull(ends) + _half_hull(ends[::-1])
        corners = zip([hull[-1], *hull], hull, [*hull[1:], hull[0]], strict=False)
        return sum(at * abs(cmath.phase((b - at) / (at - a))) for a, at, b in corners) / math.tau

    @cached_property
    def farthest(self) -> complex:
        return max(itertools.chain(*self.segments), key=lambda point: abs(point - self.centre))

    @property
    def radius(self) -> float:
        return abs(self.farthest - self.centre) if self.segments else 0

    def _grid_cell_of(self, point: complex) -> complex:
        return complex(point.real // self._cell_size, point.imag // self._cell_size)

    @cached_property
    def _segments_by_cell(self) -> dict[complex, list[Segment]]:
        grid = defaultdict(list)
        for segment in self.segments:
            for cell in set(map(self._grid_cell_of, points_along(segment, self._cell_size))):
                grid[cell].append(segment)
        return grid

    def _offsets(self, point: complex) -> Iterator[complex]:
        """Yields the shortest way from a point to each segment that may lie within `_ROUGH`."""
        cell, grid = self._grid_cell_of(point), self._segments_by_cell
        for step in _AROUND:
            for start, end in grid.get(cell + step, ()):
                share = ((point - start) / (end - start)).real
                yield start + (end - start) * (0 if share < 0 else min(share, 1)) - point

    def has(self, point: complex, within: float = TOLERANCE) -> bool:
        """Returns whether a line passes within that distance of the point."""
        return any(abs(offset) <= within for offset in self._offsets(point))

    def nearest(self, point: complex) -> complex:
        return point + min(self._offsets(point), key=abs, default=0)


def _half_hull(points: list[complex]) -> list[complex]:
    """Returns the lower half of the convex hull of sorted points, without its last point."""
    hull: list[complex] = []
    for point in points:
        while len(hull) > 1 and ((point - hull[-1]) * (hull[-1] - hull[-2]).conjugate()).imag <= 0:
            hull.pop()
        hull.append(point)
    return hull[:-1]


class _Fitting:
    """Tries motions of `got` onto `due`.

    A point that has ruled out one motion is tried first on the next, which it often rules out too.
    """

    def __init__(self, got: Lines, due: Lines) -> None:
        self._got, self._due = got, due
        self._misses: list[tuple[bool, complex]] = []

    def fits(self, motion: Motion, within: float = TOLERANCE) -> bool:
        """Returns whether, after the motion, each drawing's lines lie on the other's."""
        inverse = motion.inverse

        def is_miss(sample: tuple[bool, complex]) -> bool:
            is_due, point = sample
            if is_due:
                return not self._got.has(inverse(point), within)
            return not self._due.has(motion(point), within)

        if any(map(is_miss, self._misses[:-20:-1])):
            return False
        if miss := next(filter(is_miss, self._samples), None):
            self._misses.append(miss)
        return not miss

    @cached_property
    def _samples(self) -> list[tuple[bool, complex]]:
        """Lists points of both drawings in turn, each with whether it is the solution's."""
        pairs = itertools.zip_longest(self._got.samples, self._due.samples)
        return [(bool(at), p) for pair in pairs for at, p in enumerate(pair) if p is not None]

    def refined(self, motion: Motion) -> Motion:
        """Improves a rough motion by repeated least squares, as in iterative closest point."""
        points = self._got.samples[:_FEW]
        flat = list(map(Motion(mirrors=motion.mirrors), points))
        middle = sum(flat) / len(flat)
        for _ in range(15):
            targets = [self._due.nearest(motion(point)) for point in points]
            pull = sum(to * (at - middle).conjugate() for at, to in zip(flat, targets, strict=True))
            turn = cmath.rect(1, cmath.phase(pull))
            motion = Motion(turn, sum(targets) / len(targets) - turn * middle, motion.mirrors)
        return motion


def lie_alike(got: Lines, due: Lines) -> bool:
    """Returns whether both cover the same points, without moving either."""
    return set(got.segments) == set(due.segments) or _Fitting(got, due).fits(Motion())


def are_congruent(got: Lines, due: Lines) -> bool:
    """Returns whether both cover the same points after some motion."""
    if abs(got.radius - due.radius) > _ROUGH or bool(got.segments) != bool(due.segments):
        return False
    if lie_alike(got, due):
        return True
    fitting, motions = _Fitting(got, due), list(_candidate_motions(got, due))
    near = (motion for motion in motions if fitting.fits(motion, _ROUGH))
    refined = map(fitting.refined, itertools.islice(near, _MOST_REFINED))
    return any(map(fitting.fits, itertools.chain(motions, refined)))


def _candidate_motions(got: Lines, due: Lines) -> Iterator[Motion]:
    """Yields the motions worth trying.

    Each joins the two centres, and turns one of the student's outermost points towards the
    solution's outermost.
    """
    outermost = [point for point in got.samples if abs(point - got.centre) > got.radius - _ROUGH]
    by_direction: dict[int, complex] = {}
    for point in sorted(outermost, key=lambda point: -abs(point - got.centre)):
        along = cmath.phase(point - got.centre) * min(got.radius, 1000)
        by_direction.setdefault(round(along), point)
    for point, mirrors in itertools.product(by_direction.values(), (False, True)):
        yield Motion.aligning((got.centre, point), (due.centre, due.farthest), mirrors)


def nearest_motion(got: Lines, due: Lines) -> Motion:
    """Returns a motion under which two unlike drawings share much, to show how they differ."""
    motions = [Motion()]
    for onto in [*due.segments[:2], *due.segments[2:][-1:]]:
        size = abs(onto[1] - onto[0])
        like = sorted(got.segments, key=lambda one: round(abs(abs(one[1] - one[0]) - size)))
        for one, way, mirrors in itertools.product(like[:8], (1, -1), (False, True)):
            motions.append(Motion.aligning((one[::way][0], one[::way][1]), onto, mirrors))

    def shared(motion: Motion) -> int:
        theirs = map(motion.inverse, due.samples[:_FEW])
        return sum(map(due.has, map(motion, got.samples[:_FEW]))) + sum(map(got.has, theirs))

    return max(motions, key=shared)


def uncovered(own: Lines, other: Lines, motion: Motion) -> list[Segment]:
    """Returns the pieces of `own` that the motion does not take onto the other's lines."""
    pieces = []
    for segment in own.segments:
        points = points_along(segment, own.step)
        for is_covered, run in itertools.groupby(points, lambda point: other.has(motion(point))):
            if not is_covered:
                bare = list(run)
                pieces.append((bare[0], bare[-1]))
    return pieces
