"""Notes what a check asks of `agree`, so that the same comparison can be made on other cases."""

import functools
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from .handles import Function

F = TypeVar("F", bound=Callable[..., None])


@dataclass(frozen=True)
class Agreement:
    """Holds one call of `agree`. `function` is empty where whole programs are compared."""

    function: str
    cases: list[Any]
    options: dict[str, Any] = field(default_factory=dict)


being_noted: ContextVar[list[Agreement] | None] = ContextVar("agreements", default=None)


def noted(agree: F) -> F:
    """Has `agree` add each of its calls to the list in `being_noted`, if there is one."""

    @functools.wraps(agree)
    def noting(*pair: Any, **options: Any) -> None:
        if (notes := being_noted.get()) is not None and isinstance(options.get("on"), Iterable):
            options["on"] = list(options["on"])
            function = pair[0].name if pair and isinstance(pair[0], Function) else ""
            rest = {name: value for name, value in options.items() if name != "on"}
            notes.append(Agreement(function, options["on"], rest))
        agree(*pair, **options)

    return cast(F, noting)
