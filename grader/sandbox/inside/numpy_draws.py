"""Seeds and steers NumPy's two interfaces, once the student's code has imported it."""

from collections.abc import Callable
from types import ModuleType
from typing import Any

from .draws import Draws, Steer, never_steered, steer_shuffle
from .steering import Pick

_NOT_DRAWS = ("seed", "get_state", "set_state", "spawn", "bit_generator")


def patch(numpy_random: ModuleType, draws: Draws) -> None:
    """Replaces NumPy's generators and its module's functions by seeded, steered ones."""
    module = vars(numpy_random)
    # NumPy's classes cannot be changed, so subclasses take their names.
    legacy = module["RandomState"] = _steered_subclass(module["RandomState"], draws)
    generator = module["Generator"] = _steered_subclass(module["Generator"], draws)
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
    draws.reseeders.append(shared.seed)


def _steered_subclass(base: Any, draws: Draws) -> Any:
    names = [name for name in dir(base) if not name.startswith("_") and name not in _NOT_DRAWS]
    return draws.subclass(base, {name: _STEERS.get(name, never_steered) for name in names})


def _fill(result: Any, make: Callable[[], Any]) -> Any:
    """Returns a value of the shape and type of `result`, filled with values from `make`."""
    if getattr(result, "ndim", 0) == 0:
        return type(result)(make())
    for index in range(result.size):
        result.flat[index] = make()
    return result


def _steer_integers(
    pick: Pick,
    result: Any,
    low: int,
    high: int | None = None,
    size: Any = None,
    dtype: Any = None,
    endpoint: bool = False,
) -> Any:
    first, stop = (0, low) if high is None else (low, high)
    return _steer_choice(pick, result, range(first, stop + endpoint))


def _steer_choice(
    pick: Pick, result: Any, a: Any, size: Any = None, replace: bool = True, p: Any = None
) -> Any:
    things = range(a) if not hasattr(a, "__len__") else a if isinstance(a, range) else list(a)
    if not replace and getattr(result, "size", 1) > 1:
        dealt = [things[at] for at in pick.deal(things, result.size)]
        rest = [thing for thing in result.flat if thing not in dealt]
        return _fill(result, iter([*dealt, *rest, *result.flat]).__next__)
    position = pick.among(things, p)
    return _fill(result, lambda: things[position()])


def _steer_uniform(
    pick: Pick, result: Any, low: float = 0, high: float = 1, size: Any = None
) -> Any:
    fraction = pick.fraction(high - low)
    return _fill(result, lambda: low + (high - low) * fraction())


def _steer_random(pick: Pick, result: Any, *shape: Any, **options: Any) -> Any:
    return _steer_uniform(pick, result)


def _steer_permutation(pick: Pick, result: Any, x: Any) -> Any:
    steer_shuffle(pick, list(x if hasattr(x, "__len__") else range(x)), result)
    return result


_STEERS: dict[str, Steer] = {
    "randint": _steer_integers,
    "integers": _steer_integers,
    "choice": _steer_choice,
    "uniform": _steer_uniform,
    "shuffle": steer_shuffle,
    "permutation": _steer_permutation,
    **dict.fromkeys(("random", "random_sample", "rand"), _steer_random),
}
