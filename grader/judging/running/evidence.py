"""Collects what a program was seen to do in one check, for feedback and for later passes."""

from dataclasses import dataclass, field
from typing import Any

from ...sandbox.replies import Outcome
from ...sandbox.run import Run
from .batch import Batch
from .failure import Failure
from .tally import Tally


@dataclass(frozen=True)
class RecentCall:
    """Holds a call or a run as feedback shows it. `value` counts only if `has_returned`."""

    text: str
    has_returned: bool = False
    value: Any = None


@dataclass
class Evidence:
    """Collects what the program was seen to do in one check."""

    calls: list[tuple[Batch, list[Outcome]]] = field(default_factory=list)
    functions_called: set[str] = field(default_factory=set)
    methods_called: set[str] = field(default_factory=set)  # such as Account.withdraw
    prompt_lines: list[str] = field(default_factory=list)  # what was done with objects
    used_objects: bool = False
    runs: list[Run] = field(default_factory=list)
    stand_ins_used: set[str] = field(default_factory=set)
    stand_ins_called: set[str] = field(default_factory=set)  # by a call, and not in loading
    other_draws: tuple[str, ...] = ()
    took_only_picks: bool = False  # the last batch drew all of its `picks`, and nothing else
    screen: str = ""  # of the game that was played last, unless a call has come since
    facts: list[str] = field(default_factory=list)  # what `agree` compares, for `verify` to list
    not_compared: list[str] = field(default_factory=list)  # the solution's other lines
    doubtful: Failure | None = None  # This is the verdict unless the check fails for sure.
    tested: set[str] = field(default_factory=set)  # the modules that the program's tests ran on
    warnings: list[str] = field(default_factory=list)
    expects_met: int = 0
    each: Batch | None = None  # the batch of the last `call_each`
    read_of_each: set[int] = field(default_factory=set)  # calls read since the last expect
    recent_calls: list[RecentCall] = field(default_factory=list)  # since the last expect
    step_values: list[Any] = field(default_factory=list)  # what each step with objects gave
    tally: Tally | None = None  # With one, `agree` counts wrong cases instead of raising.

    def add_doubt(self, doubt: Failure) -> None:
        """Notes a doubt without ending the check, which may yet fail for sure.

        A doubt without questions outranks one with them, because no answer could then pass the
        check.
        """
        earlier = self.doubtful
        if earlier and earlier.questions and doubt.questions:
            asked = {one.key: one for one in (*doubt.questions, *earlier.questions)}
            earlier.questions = tuple(asked.values())
        elif not earlier or earlier.questions:
            self.doubtful = doubt

    @property
    def has_run(self) -> bool:
        return bool(self.functions_called or self.used_objects or self.runs or self.tested)
