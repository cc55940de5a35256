"""Describes one thing that a check does with a program's objects, as it is sent to a guest."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...sandbox import wire
from ...sandbox.inputs import Inputs
from ...sandbox.replies import Outcome
from ...sandbox.wire import Hold, Message, Ref
from ...versions import digest
from .values import stable_repr


@dataclass(frozen=True, eq=False)
class Step:
    """Applies `action`, a built-in function or one from `operator`, to `operands`.

    The action "name" looks up a name instead, and "made" asks what all earlier steps have drawn
    and written. The objects that a step gives are known by its `number`.
    """

    previous: "Step | None" = field(repr=False)
    number: int
    action: str
    operands: tuple[Any, ...]
    named: dict[str, Any] = field(default_factory=dict)
    inputs: Inputs = field(default_factory=Inputs)
    hold: Hold = Hold.OWN

    @functools.cached_property
    def key(self) -> str:
        """Returns a digest of this step and all steps before it."""
        own = stable_repr((self.action, self.operands, self.named, self.inputs))
        return digest(self.previous and self.previous.key, own)

    def history(self) -> list["Step"]:
        """Returns all steps from the first to this one."""
        steps = [self]
        while steps[-1].previous:
            steps.append(steps[-1].previous)
        return steps[::-1]

    def methods(self, outcome: Outcome) -> Iterator[str]:
        """Yields the methods that the step will have run, such as Account.withdraw."""
        first = self.operands[0]
        if self.action == "call" and isinstance(outcome.value, Ref):
            yield f"{outcome.value.kind}.__init__"
        elif isinstance(first, Ref):
            special = f"__{self.action.strip('_').replace('format', 'str')}__"
            yield f"{first.kind}.{self.operands[1] if self.action == 'getattr' else special}"

    def request(self) -> Message:
        """Returns the message that asks a guest to take this step."""
        return {
            "do": "step",
            "number": self.number,
            "action": self.action,
            "operands": wire.encode(self.operands),
            "named": wire.encode(self.named),
            "inputs": self.inputs.message(),
            "hold": self.hold,
        }
