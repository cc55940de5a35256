"""Seeds every source of chance, and hands the student's draws over to be steered."""

import contextlib
import functools
import itertools
import os
import random
import sys
from binascii import crc32
from collections.abc import Callable, Iterator, Mapping
from types import FrameType, ModuleType
from typing import Any

from ..inputs import DIE, Inputs
from ..wire import Message
from . import sites
from .clock import Clock
from .steering import NotSteerable, Pick, Values

# A steering function takes a `Pick`, the real result and the draw's arguments, and gives a result.
Steer = Callable[..., Any]

_OWN_MACHINERY = (random.Random.randint.__code__.co_filename, __file__)
_MAX_RECORDED = 20
_MAX_REPORTED = 2000


class Draws:
    """Counts the draws, and holds the values that are still to come."""

    def __init__(self, today: str) -> None:
        self.used = self.draws = self.steered = 0
        self.other_draws: list[str] = []
        self.reports: list[Message] = []
        self.reseeders: list[Callable[[], None]] = []
        self.student_files: set[str] = set()
        self.clock = Clock(today, self.student_files)
        self._seen: set[tuple[str, int, str]] = set()
        self._watching = True
        self._picks: list[int] = []  # the next one is last
        self.took_only_picks = False
        self._entropy = random.Random(0)
        self.bits = self._entropy.getrandbits
        self.feed(Inputs())

    def reset(self, seed: str) -> None:
        """Reseeds every source of chance and the clock, and forgets all draws and steering."""
        self._entropy.seed(seed)
        self.clock.reset(crc32(seed.encode()))
        for reseed in self.reseeders:
            reseed()
        self.used = self.draws = self.steered = 0
        self.other_draws = []
        self._seen.clear()
        self.feed(Inputs())

    def feed(self, inputs: Inputs) -> None:
        """Sets the values that the coming draws are to be steered to."""
        self._experiment = inputs.experiment
        self._populations = [Values(n, *draw) for n, draw in enumerate(inputs.draws)]
        self._steering = bool(self._experiment or any(values for _, values in inputs.draws))
        self._wants_others = any(population != DIE for population, _ in inputs.draws)
        self.reports.clear()

    @contextlib.contextmanager
    def unwatched(self) -> Iterator[None]:
        """Only counts unsteered draws, which is faster than finding out who made them."""
        self._watching = False
        try:
            yield
        finally:
            self._watching = True

    @contextlib.contextmanager
    def picking(self, size: int, positions: list[int]) -> Iterator[None]:
        """Makes each of `random`'s picks among `size` things take the next of `positions`."""
        source = vars(random)["_inst"]
        real, state = source._randbelow, source.getstate()
        source.random()  # so that seeding it anew cannot lead to the same state
        untouched, self._picks = source.getstate(), positions[::-1]
        source._randbelow = lambda n: self._picks.pop() if n == size and self._picks else real(n)
        try:
            yield
        finally:
            self.took_only_picks = not self._picks and source.getstate() == untouched
            self._picks = []
            del source._randbelow
            source.setstate(state)

    def watched(
        self, name: str, real: Callable[..., Any], steer: Steer, skip: int = 0, depth: int = 1
    ) -> Any:
        """Wraps a function that draws, or with `skip=1` a method. The real draw runs first."""

        def draw(*args: Any, **options: Any) -> Any:
            deck = (
                list(args[skip]) if name == "shuffle" and self._steering and args[skip:] else None
            )
            result = real(*args, **options)
            if not (self._watching or self._steering):
                self.draws += 1
                return result
            caller = sys._getframe(depth)
            file = caller.f_code.co_filename
            self.draws += file not in _OWN_MACHINERY
            site = file, caller.f_lasti, name
            if file not in self.student_files or (site in self._seen and not self._steering):
                return result
            pick = self._new_pick(caller)
            yes_or_no = name in ("random", "rand") and sites.result_is_compared(caller)
            # A form of the call that we do not know raises one of the built-in errors.
            with contextlib.suppress(NotSteerable, TypeError, ValueError, OverflowError):
                result = (_steer_coin if yes_or_no else steer)(
                    pick, deck or result, *args[skip:], **options
                )
                self.steered += not pick.left_to_chance
            self._record_draw(
                pick, _lazy_call_text(name, args[skip:], options), site not in self._seen
            )
            self._seen.add(site)
            return result

        draw.__name__ = draw.__qualname__ = name
        return draw

    def _new_pick(self, caller: FrameType) -> Pick:
        frames = sites.student_frames(caller, self.student_files) if self._experiment else []
        populations = self._populations or ([] if self._experiment else [Values(0, DIE, ())])
        pick = Pick(populations, self._experiment, sites.site_of(frames), caller.f_code.co_consts)
        pick.report["is_divided"] = bool(frames) and sites.result_may_be_divided(frames[0])
        return pick

    def _record_draw(self, pick: Pick, call: Callable[[], str], is_new: bool) -> None:
        self.used += pick.report["taken"]
        self._steering = bool(self._experiment or any(v.waiting for v in self._populations))
        if is_new and pick.report["population"] < 0 and len(self.other_draws) < _MAX_RECORDED:
            self.other_draws.append(call())
        if self._experiment and self.draws <= _MAX_REPORTED:
            self.reports.append(pick.report | {"call": call()})

    def subclass(self, base: Any, steers: Mapping[str, Steer], **more: object) -> Any:
        """Makes a subclass of a generator whose drawing methods are watched and steered."""
        methods = {
            name: self.watched(name, getattr(base, name), steers[name], 1) for name in steers
        }
        return type(base.__name__, (base,), methods | more)

    def patch_random(self) -> None:
        """Makes `random` and `os.urandom` seeded, counted and open to steering."""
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
        """Makes a fast path for `randint(1, 6)`, since judging fairness takes ten thousand dice."""
        watched = self.watched("randint", real, _steer_randint, depth=2)
        lowest, highest, sides = DIE[0], DIE[-1], len(DIE)
        width = sides.bit_length()

        def randint(a: int, b: int) -> Any:
            if a is not lowest or b is not highest or self._steering or self._wants_others:
                return watched(a, b)
            self.draws += 1
            if self._picks:
                return self._picks.pop() + lowest
            while (index := bits(width)) >= sides:  # the real randint uses up the same bits
                pass
            return index + lowest

        randint.__qualname__ = "randint"
        return randint

    def patch_secrets(self, secrets: ModuleType) -> None:
        vars(secrets)["randbelow"] = self.watched("randbelow", secrets.randbelow, _steer_randbelow)


def _lazy_call_text(name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Callable[[], str]:
    def call() -> str:
        shown = [
            *map(_short_repr, args),
            *(f"{key}={_short_repr(v)}" for key, v in options.items()),
        ]
        return f"{name}({', '.join(shown)})"

    return call


def _short_repr(value: object) -> str:
    plain = type(value) in (int, float, range, str) or (
        isinstance(value, (list, tuple))
        and len(value) <= 12
        and all(type(item) in (int, float, str) for item in value)
    )
    return repr(value)[:60] if plain else "..."


def _steer_coin(pick: Pick, _: Any) -> float:
    return pick.fraction(size=2)()


def _steer_randrange(pick: Pick, _: Any, start: int, stop: int | None = None, step: int = 1) -> Any:
    return _steer_choice(pick, _, range(start) if stop is None else range(start, stop, step))


def _steer_randint(pick: Pick, _: Any, a: int, b: int) -> Any:
    return _steer_choice(pick, _, range(a, b + 1))


def _steer_randbelow(pick: Pick, _: Any, exclusive_upper_bound: int) -> Any:
    return _steer_choice(pick, _, range(exclusive_upper_bound))


def _steer_getrandbits(pick: Pick, _: Any, k: int) -> Any:
    return _steer_choice(pick, _, range(2**k))


def _steer_choice(pick: Pick, _: Any, seq: Any) -> Any:
    return seq[pick.among(seq)()]


def _steer_choices(
    pick: Pick,
    result: list[Any],
    population: Any,
    weights: Any = None,
    *,
    cum_weights: Any = None,
    k: int = 1,
) -> Any:
    if cum_weights is not None:
        weights = [high - low for low, high in itertools.pairwise([0, *cum_weights])]
    position = pick.among(population, weights)
    for index in range(k):  # in place, as the values may run out
        result[index] = population[position()]
    return result


def _steer_sample(pick: Pick, result: list[Any], population: Any, k: int) -> Any:
    dealt = [population[at] for at in pick.deal(population, k)] if k else []
    return (dealt + [thing for thing in result if thing not in dealt] + result)[:k]


def steer_shuffle(pick: Pick, before: Any, x: Any) -> None:
    """Steers a shuffle of `x` in place. Positions count in `before`, its earlier order."""
    order = before or list(x)
    dealt = [order[at] for at in pick.deal(order)]
    rest = list(x)
    for thing in dealt:
        rest.remove(thing)
    from_end = pick.experiment and pick.experiment.deals_from_end
    x[:] = rest + dealt[::-1] if from_end else dealt + rest


def _steer_uniform(pick: Pick, _: Any, a: float, b: float) -> Any:
    return a + (b - a) * pick.fraction(b - a)()


def never_steered(*args: Any, **options: Any) -> Any:
    raise NotSteerable


_STEERS: dict[str, Steer] = {
    "random": lambda pick, _: pick.fraction()(),
    "randrange": _steer_randrange,
    "randint": _steer_randint,
    "getrandbits": _steer_getrandbits,
    "choice": _steer_choice,
    "choices": _steer_choices,
    "sample": _steer_sample,
    "shuffle": steer_shuffle,
    "uniform": _steer_uniform,
    **dict.fromkeys(("randbytes", "gauss", "normalvariate"), never_steered),
    **dict.fromkeys(("triangular", "expovariate", "betavariate"), never_steered),
}
