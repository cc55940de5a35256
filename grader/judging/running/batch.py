"""A batch of calls to one function, as it is sent to a guest."""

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
    """Each call starts with the same `inputs`."""

    name: str
    cases: Sequence[Sequence[Any]]
    named: dict[str, Any] = field(default_factory=dict)
    inputs: Inputs = field(default_factory=Inputs)
    screens: bool = True  # whether to report what each call prints
    picks: tuple[int, Sequence[int]] | None = None  # among so many things, these come in turn

    @functools.cached_property
    def snapshot(self) -> bytes | None:
        """The cases, in a form that is quick to make and to look up, if they have one."""
        try:
            snapshot = marshal.dumps(list(self.cases), 2)  # later versions record what is shared
        except ValueError:
            return None
        return snapshot if _is_exact(snapshot) else None

    def request(self) -> Message:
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
    """marshal takes an array, or a number of NumPy's, for its bytes."""
    return not nested.found(marshal.loads(snapshot), bytes)


@functools.lru_cache(maxsize=256)
def _dumped_before(snapshot: bytes) -> str:
    """Every student gets the same cases, and this saves a third of a worker's time."""
    return wire.dump_cases(marshal.loads(snapshot))
