"""Holds a check before it is written, and gives it its name and its points."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from ...judging.vocabulary.agreements import Agreement
from ..cases.case import LIBRARIES, Case
from ..cases.comparer import Comparer
from ..cases.exploring import Explored, Kind
from ..explorer.values.sources import EdgeCase

_TOTAL = 100
_OUR_NAMES = ("agree", "check", "expect_code", "script", "suppress", "new_turtle")
_TAKEN = {*_OUR_NAMES, *LIBRARIES, *vars(builtins)}
EDGE_CASES = {
    EdgeCase.NEGATIVE: "a negative number",
    EdgeCase.ZERO: "zero",
    EdgeCase.EMPTY: "an empty input",
    EdgeCase.OTHER: "a choice that is not offered",
    EdgeCase.CAPITALS: "a choice in another case",
    EdgeCase.NO_SUCH_DAY: "a day that the month lacks",
    EdgeCase.TIE: "two equal numbers",
    EdgeCase.BELOW_ZERO: "a result below zero",
    EdgeCase.IDLE_LOOP: "an input too small for its loop",
}


@dataclass
class Draft:
    """Holds the check on one function, class or program, and its hidden twin."""

    file: str  # of a lab
    found: Explored
    goal: str
    public: list[Case]
    hidden: list[Case]
    options: dict[str, Any] = field(default_factory=dict)  # for `agree`
    set_aside: dict[Case, str] = field(default_factory=dict)  # each with the reason
    guesses: list[Case] = field(default_factory=list)  # A program that differs on them is held.
    is_helper: bool = False  # Other code calls it, so the handout may not ask for it.
    must_recurse: bool = False
    id: str = ""
    points: Decimal = Decimal()

    @property
    def function(self) -> str:
        """Returns the function that `agree` is given, or no name if it is given the program."""
        return "" if self.found.kind == Kind.STORIES else self.found.name

    def agreement(self, cases: Sequence[Case]) -> Agreement:
        """Returns the call of `agree` that this check makes, on these cases."""
        values = [case.value(as_expression=False) for case in cases]
        return Agreement(self.function, values, self.options)

    def keep_hidden(self, cases: list[Case], comparer: Comparer) -> None:
        """Makes these the hidden cases, unless they are too few to tell anything by themselves."""
        self.hidden = cases if cases[1:] and not comparer.objection(self.agreement(cases)) else []


def give_ids(drafts: Sequence[Draft]) -> None:
    """Names each check after its function, class or file, so that no two names clash."""
    names = [draft.found.name for draft in drafts]
    for draft, name in zip(drafts, names, strict=True):
        stem = re.sub(r"\W|^(?=\d)", "_", draft.file.removesuffix(".py"))
        if not name:
            name = stem if stem and stem not in names else f"{stem}_program".lstrip("_")
        elif names.count(name) > 1:
            name = f"{stem}_{name}"
        draft.id = f"check_{name}" if name in _TAKEN else name


def give_points(drafts: Sequence[Draft]) -> None:
    """Shares the points out evenly, in whole numbers unless there are too many checks."""
    unit = Decimal(1) if len(drafts) <= _TOTAL // 4 else Decimal("0.1")
    each, extra = divmod(int(_TOTAL / unit), len(drafts))
    for number, draft in enumerate(drafts):
        draft.points = unit * (each + 1 if number < extra else each)
