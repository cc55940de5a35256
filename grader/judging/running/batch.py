"""Describes a batch of calls to one function, as it is sent to a guest."""

import functools
import marshal
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...sandbox import nested, wire
from ...sandbox.inputs import Inputs
from ...sandbox.wire import Message
from .values import show_call


@dataclass(frozen=True)
class Batch:
    """Holds the calls' arguments, as `cases`. Each call starts with the same `inputs`."""

    name: str
    cases: Sequence[Sequence[Any]]
    named: dict[str, Any] = field(default_factory=dict)
    inputs: Inputs = field(default_factory=Inputs)
    screens: bool = True  # whether to report what each call prints
    picks: tuple[int, Sequence[int]] | None = None  # a size, and the positions to draw among it

    @functools.cached_property
    def snapshot(self) -> bytes | None:
        """Returns the cases as bytes that are quick to look up, or None if that is inexact."""
        try:
            snapshot = marshal.dumps(list(self.cases), 2)  # later versions record what is shared
        except ValueError:
            return None
        return snapshot if _is_exact(snapshot) else None

    def request(self) -> Message:
        """Returns the message that asks a guest to make these calls."""
        cases = _dumped_before(self.snapshot) if self.snapshot else wire.dump_cases(self.cases)
        return {
            "cases": cases,
            "do": "call",
            "name": self.name,
            "named": {name: wire.encode(value) for name, value in self.named.items()},
            "inputs": self.inputs.message(),
            "screens": self.screens,
            "picks": self.picks,
        }

    def show(self, case: int = 0) -> str:
        return show_call(self.name, self.cases[case], self.named)


@functools.lru_cache(maxsize=256)
def _is_exact(snapshot: bytes) -> bool:
    """Rejects a snapshot with bytes in it, since marshal turns NumPy's values into bytes."""
    return not nested.found(marshal.loads(snapshot), bytes)


@functools.lru_cache(maxsize=256)
def _dumped_before(snapshot: bytes) -> str:
    """Caches the encoded cases, which every student gets. That saves a third of the time."""
    return wire.dump_cases(marshal.loads(snapshot))
