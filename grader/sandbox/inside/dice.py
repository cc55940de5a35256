"""Seeds every source of chance, and steers those draws of the student's that are dice."""

import contextlib
import dis
import functools
import os
import random
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from types import CodeType, FrameType, ModuleType
from typing import Any

from ..inputs import DIE

NOT_A_DIE: Any = object()
Roll = Callable[[], int]
# Given a source of faces, the real result and the draw's own arguments: the steered result.
Steer = Callable[..., Any]

SIDES = len(DIE)
_OWN_MACHINERY = (random.Random.randint.__code__.co_filename, __file__)
_MAX_RECORDED = 20


class Dice:
    """Counts the draws, and holds the faces that are still to come."""

    def __init__(self) -> None:
        self.used = self.draws = self.steered = 0
        self.other_draws: list[str] = []
        self.reseeders: list[Callable[[], None]] = []
        self.student_files: set[str] = set()
        self._faces: deque[int] = deque()
        self._seen: set[tuple[str, int, str]] = set()
        self._watching = True
        self._entropy = random.Random(0)
        self.bits = self._entropy.getrandbits

    def reset(self, seed: str) -> None:
        self._entropy.seed(seed)
        for reseed in self.reseeders:
            reseed()
        self.used = self.draws = self.steered = 0
        self.other_draws = []
        self._seen.clear()
        self.feed(())

    def feed(self, faces: Iterable[int]) -> None:
        self._faces = deque(faces)

    @contextlib.contextmanager
    def unwatched(self) -> Iterator[None]:
        """While no faces are fed, draws are only counted, and nobody asks who made them."""
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    def _roll(self) -> int:
        if not self._faces:  # they ran out in the middle of a draw of several dice
            return self.bits(64) % SIDES + 1
        self.used += 1
        return self._faces.popleft()

    def watched(
        self, name: str, real: Callable[..., Any], steer: Steer, skip: int = 0, depth: int = 1
    ) -> Any:
        """Wrap a function, or with `skip=1` a method. The real draw always runs first."""
        seen, student_files = self._seen, self.student_files

        def draw(*args: Any, **options: Any) -> Any:
            result = real(*args, **options)
            if not (self._watching or self._faces):
                self.draws += 1
                return result
            caller = sys._getframe(depth)
            file = caller.f_code.co_filename
            if file not in student_files:
                self.draws += file not in _OWN_MACHINERY
                return result
            self.draws += 1
            if (file, caller.f_lasti, name) not in seen:
                seen.add((file, caller.f_lasti, name))
                if _attempt(steer, lambda: 1, copy(result), args[skip:], options) is NOT_A_DIE:
                    self._record(name, args[skip:], options)
                elif name == "shuffle":
                    real(*args, **options)  # the trial above moved an item
            if not self._faces or _is_yes_or_no(name, caller):
                return result
            steered = _attempt(steer, self._roll, result, args[skip:], options)
            if steered is NOT_A_DIE:
                return result
            # A shuffle leaves most of its order to chance, as do dice after the last face.
            self.steered += name != "shuffle" and bool(self._faces)
            return steered

        draw.__name__ = draw.__qualname__ = name
        return draw

    def subclass(self, base: Any, steers: Mapping[str, Steer], **more: object) -> Any:
        methods = {
            name: self.watched(name, getattr(base, name), steers[name], 1) for name in steers
        }
        return type(base.__name__, (base,), methods | more)

    def _record(self, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> None:
        if len(self.other_draws) < _MAX_RECORDED:
            shown = [*map(_short, args), *(f"{key}={_short(v)}" for key, v in options.items())]
            self.other_draws.append(f"{name}({', '.join(shown)})")

    def patch_random(self) -> None:
        module, real_seed = vars(random), random.Random.seed

        def seed(source: random.Random, a: Any = None, version: int = 2) -> None:
            real_seed(source, self.bits(128) if a is None else a, version)

        def urandom(size: int, /) -> bytes:
            self.draws += 1
            return self.bits(size * 8).to_bytes(size, "little")

        randint = self._quick_randint(module["randint"], module["getrandbits"])
        for name, steer in _STEERS.items():
            module[name] = self.watched(name, module[name], steer)
        module["randint"] = randint
        module["seed"] = functools.partial(seed, module["_inst"])
        module["SystemRandom"] = self.subclass(random.SystemRandom, _STEERS)
        module["Random"] = self.subclass(random.Random, _STEERS, seed=seed)
        os.urandom = module["_urandom"] = urandom
        self.reseeders.append(module["seed"])

    def _quick_randint(self, real: Callable[..., int], bits: Callable[[int], int]) -> Any:
        """Most dice are `randint(1, 6)`, and judging their fairness takes ten thousand."""
        watched = self.watched("randint", real, _randint, depth=2)
        one, six = 1, 6

        def randint(a: int, b: int) -> Any:
            if a is not one or b is not six:
                return watched(a, b)
            self.draws += 1
            while (index := bits(3)) > 5:  # just what the real one does
                pass
            if self._faces and sys._getframe(1).f_code.co_filename in self.student_files:
                self.steered += 1
                return self._roll()
            return index + 1

        randint.__qualname__ = "randint"
        return randint

    def patch_secrets(self, secrets: ModuleType) -> None:
        vars(secrets)["randbelow"] = self.watched("randbelow", secrets.randbelow, _randbelow)


def _attempt(steer: Steer, roll: Roll, result: Any, args: Any, options: Any) -> Any:
    try:
        return steer(roll, result, *args, **options)
    except (TypeError, ValueError):  # a form of the call that we do not know
        return NOT_A_DIE


def _short(value: object) -> str:
    plain = type(value) in (int, float, range) or (
        isinstance(value, (list, tuple, str)) and len(value) <= 12
    )
    return repr(value)[:60] if plain else "..."


def _is_yes_or_no(name: str, caller: FrameType) -> bool:
    return name in ("random", "rand") and _compared_at_once(caller.f_code, caller.f_lasti)


@functools.lru_cache(maxsize=256)
def _compared_at_once(code: CodeType, offset: int) -> bool:
    """`random() < 0.5` has two outcomes, though the call looks just like that of a die."""
    following = [step.opname for step in dis.get_instructions(code) if step.offset > offset][:2]
    return "COMPARE_OP" in following[1:] and following[0].startswith("LOAD_")


def quantile(face: int) -> float:
    return (face - 0.5) / SIDES


def six_things(population: Any, weights: Any = None) -> list[Any] | None:
    """The population in the order of the faces, if it is six different, equally likely things."""
    if len(population) != SIDES or (weights is not None and max(weights) - min(weights) > 1e-9):
        return None
    things = list(population)
    if all(isinstance(thing, (int, str)) or hasattr(thing, "dtype") for thing in things):
        if len(set(things)) < SIDES:
            return None
        if sorted(map(str, things)) == list(map(str, DIE)):
            return sorted(things, key=str)
    return things


def spans_a_die(low: float, high: float) -> bool:
    """True for uniform(1, 7) and uniform(0, 6), and for uniform(0, 1), which is random()."""
    return bool(SIDES - 0.1 < high - low <= SIDES or (low, high) == (0, 1))


def _randrange(roll: Roll, _: Any, start: int, stop: int | None = None, step: int = 1) -> Any:
    values = range(start) if stop is None else range(start, stop, step)
    return _choice(roll, _, values[: SIDES + 1])


def _randint(roll: Roll, _: Any, a: int, b: int) -> Any:
    return a + roll() - 1 if b - a + 1 == SIDES else NOT_A_DIE


def _randbelow(roll: Roll, _: Any, exclusive_upper_bound: int) -> Any:
    return _randint(roll, _, 0, exclusive_upper_bound - 1)


def _choice(roll: Roll, _: Any, seq: Any) -> Any:
    things = six_things(seq)
    return things[roll() - 1] if things else NOT_A_DIE


def _choices(
    roll: Roll, _: Any, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
) -> Any:
    if cum_weights is not None:
        weights = [high - low for low, high in zip([0, *cum_weights], cum_weights, strict=False)]
    things = six_things(population, weights)
    return [things[roll() - 1] for _ in range(k)] if things else NOT_A_DIE


def _sample(roll: Roll, _: Any, population: Any, k: int) -> Any:
    return _choices(roll, _, population) if k == 1 else NOT_A_DIE


def steer_shuffle(roll: Roll, _: Any, x: Any) -> Any:
    things = six_things(x)
    if not things:
        return NOT_A_DIE
    position = list(x).index(things[roll() - 1])
    x[0], x[position] = x[position], x[0]
    return None


def _uniform(roll: Roll, _: Any, a: float, b: float) -> Any:
    return a + (b - a) * quantile(roll()) if spans_a_die(a, b) else NOT_A_DIE


def never_a_die(*args: Any, **options: Any) -> Any:
    return NOT_A_DIE


_STEERS: dict[str, Steer] = {
    "random": lambda roll, _: quantile(roll()),
    "randrange": _randrange,
    "randint": _randint,
    "choice": _choice,
    "choices": _choices,
    "sample": _sample,
    "shuffle": steer_shuffle,
    "uniform": _uniform,
    **dict.fromkeys(("getrandbits", "randbytes", "gauss", "normalvariate"), never_a_die),
    **dict.fromkeys(("triangular", "expovariate", "betavariate"), never_a_die),
}
