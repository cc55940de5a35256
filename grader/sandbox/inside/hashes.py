"""Gives objects hashes that do not depend on their addresses, so a set of them has one order."""

import gc
import sys
import weakref
from collections import Counter
from typing import Any

_BY_ADDRESS = object.__hash__  # Python's caches may still point at this, so it is kept alive


class Hashes:
    """Numbers the objects of each class as they are first hashed."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._known: dict[int, tuple[int, object]] = {}  # by address: a hash and a reference

    def reset(self) -> None:
        self._counts.clear()

    def install(self) -> None:
        """Takes effect in each class that is defined from now on, and has no hash of its own."""
        known = self._known

        def __hash__(value: object) -> int:
            return (known.get(id(value)) or self._assign_hash(value))[0]

        [methods] = gc.get_referents(vars(object))  # the class itself refuses changes
        methods["__hash__"] = __hash__
        sys._clear_type_cache()

    def _assign_hash(self, value: Any) -> tuple[int, object]:
        name, address, known = type(value).__qualname__, id(value), self._known
        self._counts[name] += 1
        try:
            reference: object = weakref.ref(value, lambda _: known.pop(address, None))
        except TypeError:  # an object with __slots__ is kept, so that none takes its address
            reference = value
        # Hashing a text scatters the numbers, or a set would seem to keep its items in order.
        known[address] = entry = hash(f"{name} {self._counts[name]}"), reference
        return entry
