"""The values on the student's screens, and which of them say nothing."""

from collections.abc import Mapping

from .steps import Moment
from .values import Family, Value, grouped_by, in_every_run, is_constant, is_echo, members, slots_of


class Shown:
    """A value is idle if it comes in every run, and is fixed or only repeats an input."""

    def __init__(self, values: Mapping[Moment, list[Value]], runs: int) -> None:
        self.at = values
        every = [value for own in values.values() for value in own]
        self.families = grouped_by(every, lambda value: value.family)
        self.slots = [slot for family in self.families for slot in slots_of(family)]
        self.in_idle_family = _idle(self.families, runs)
        self.idle = self.in_idle_family | _idle(self.slots, runs)

    def live(self, moment: Moment) -> list[Value]:
        return [value for value in self.at[moment] if value not in self.idle]

    def family_of(self, value: Value) -> Family:
        return next(f for f in self.families if value in f.get(value.moment, ()))


def _idle(families: list[Family], runs: int) -> set[Value]:
    return {
        value
        for family in families
        if in_every_run(family, runs) and (is_constant(family) or is_echo(family))
        for value in members(family)
    }
