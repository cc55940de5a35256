"""Seeds and steers NumPy's two interfaces, once the student's code has imported it."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from .dice import (
    NOT_A_DIE,
    SIDES,
    Dice,
    Roll,
    Steer,
    never_a_die,
    quantile,
    six_things,
    spans_a_die,
    steer_shuffle,
)

_NOT_DRAWS = ("seed", "get_state", "set_state", "spawn", "bit_generator")


def patch(numpy_random: ModuleType, dice: Dice) -> None:
    module = vars(numpy_random)
    # NumPy's classes cannot be changed, so subclasses take their names.
    legacy = module["RandomState"] = _steered(module["RandomState"], dice)
    generator = module["Generator"] = _steered(module["Generator"], dice)
    real_default_rng = module["default_rng"]

    def default_rng(seed: Any = None) -> Any:
        made = real_default_rng(seed)
        return made if isinstance(made, generator) else generator(made.bit_generator)

    module["default_rng"] = default_rng
    shared = module["mtrand"]._rand = legacy()  # SciPy draws from this one directly
    for name in module["__all__"]:
        if hasattr(shared, name):
            module[name] = getattr(shared, name)
    module["ranf"] = module["sample"] = shared.random_sample
    dice.reseeders.append(shared.seed)


def _steered(base: Any, dice: Dice) -> Any:
    draws = [name for name in dir(base) if not name.startswith("_") and name not in _NOT_DRAWS]
    return dice.subclass(base, {name: _STEERS.get(name, never_a_die) for name in draws})


def _fill(result: Any, make: Callable[[], Any]) -> Any:
    """A value of the shape and type of `result`."""
    if getattr(result, "ndim", 0) == 0:
        return type(result)(make())
    for index in range(result.size):
        result.flat[index] = make()
    return result


def _integers(
    roll: Roll,
    result: Any,
    low: int,
    high: int | None = None,
    size: Any = None,
    dtype: Any = None,
    endpoint: bool = False,
) -> Any:
    first, stop = (0, low) if high is None else (low, high)
    if stop + endpoint - first != SIDES:
        return NOT_A_DIE
    return _fill(result, lambda: first + roll() - 1)


def _choice(
    roll: Roll, result: Any, a: Any, size: Any = None, replace: bool = True, p: Any = None
) -> Any:
    things = six_things(a if hasattr(a, "__len__") else range(a), p)
    if not things or (not replace and getattr(result, "size", 1) > 1):
        return NOT_A_DIE
    return _fill(result, lambda: things[roll() - 1])


def _uniform(roll: Roll, result: Any, low: float = 0, high: float = 1, size: Any = None) -> Any:
    if not spans_a_die(low, high):
        return NOT_A_DIE
    return _fill(result, lambda: low + (high - low) * quantile(roll()))


def _random(roll: Roll, result: Any, *shape: Any, **options: Any) -> Any:
    return _uniform(roll, result)


def _permutation(roll: Roll, result: Any, x: Any) -> Any:
    return NOT_A_DIE if steer_shuffle(roll, None, result) is NOT_A_DIE else result


_STEERS: dict[str, Steer] = {
    "randint": _integers,
    "integers": _integers,
    "choice": _choice,
    "uniform": _uniform,
    "shuffle": steer_shuffle,
    "permutation": _permutation,
    **dict.fromkeys(("random", "random_sample", "rand"), _random),
}
