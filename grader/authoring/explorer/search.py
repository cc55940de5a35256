"""Makes cases for one subject, and changes them until they reach all that can be reached."""

import itertools
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from .goals import BRANCHES, RULES, Goal, goals_of_inputs, goals_of_run
from .learning import Lessons, folded
from .picks import Chance, Oddity, Picks, Plan, Slot
from .setting import MadeUpWorld, Setting
from .signatures import Signature
from .slots import Count, Number, Text, is_number
from .solution import Case, Conduct, Version, plain
from .subjects import Subject
from .tracing import Trace
from .world import World

_WORK = 1_200_000  # steps; unlike a time limit, they end the search at the same place everywhere
_MOST_STEPS = 20_000  # in one run
_MOST_LINES = 120  # on the screen of a case that is kept
_MOST_ROUNDS = 6
_MOST_COMBINATIONS = 150
_VERDICTS = [plain(True)], [plain(False)]
_NEGATIVE = re.compile(r"(?<![\w-])-\d")


@dataclass(eq=False)
class Found:
    """Holds a case with all that the solution did in it."""

    case: Case
    conduct: Conduct
    trace: Trace
    plan: Plan = field(default_factory=dict)
    is_typical: bool = False
    goals: set[Goal] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.key = "\n".join([*self.case.lines, self.case.script.source()])
        shown = f"{self.conduct.screen} {self.conduct.results}"
        is_negative = self.conduct.was_negative or bool(_NEGATIVE.search(shown))
        self.goes_below_zero = is_negative and not _NEGATIVE.search(self.key)
        self.cost = len(self.key) + len(shown) // 20 + (60 if self.goes_below_zero else 0)

    @property
    def branches(self) -> set[Goal]:
        return {goal for goal in self.goals if goal[0] in BRANCHES}


@dataclass
class Search:
    """Fills `pool` with cases for one subject, and `open` with some that lie outside its terms."""

    subject: Subject
    solution: Version
    setting: Setting
    lessons: Lessons
    steps_per_run: int  # what a run costs apart from its own steps
    minds_order: bool  # The solution sorts, or picks the largest.
    settles_ties: bool  # Its docstring says which of two equal items to take.
    is_endless: bool  # The program has no way to end.
    snapshot: Callable[[Any], Any] | None  # copies the arguments of the solution's own calls

    def __post_init__(self) -> None:
        self.pool: dict[str, Found] = {}
        self.open: list[tuple[Oddity, Found]] = []
        self.leads: list[Found] = []  # the cases that reached something first
        self.accidents: list[str] = []
        self._slots: dict[Slot, None] = {}
        self._reached: set[Goal] = set()
        self._chance, self._work, self._most_steps = Chance(), _WORK, _MOST_STEPS
        self._may_wait = False

    def explore(self) -> None:
        """Learns what the inputs may be, and then makes cases that reach as much as they can."""
        self._fit_shapes()
        first = self._try(None, is_typical=True)
        if first and not first.plan:  # Without inputs there is only one case, however long.
            self._most_steps = _WORK
            self._keep(self._try(None, is_typical=True))
            return
        known = None
        # To know one menu may open the way to another.
        for _ in range(_MOST_ROUNDS):
            self._sample(10, 50)
            self.lessons.teach()
            self._start_afresh()
            if known == (known := [len(slot.options + slot.limits) for slot in self._slots]):
                break
        self._widen()
        self.lessons.teach()
        for _ in range(2):
            self._grant_liberties()
            self.lessons.teach()
        if not self.pool and self.is_endless:  # It is then left waiting, as the scripts run out.
            self._may_wait, self.setting.most_answers = True, 6
            self._start_afresh()
        self._widen()

    def _widen(self) -> None:
        self._sample(30, 120)
        self._approach_limits()
        self._vary(300)

    def _start_afresh(self) -> None:
        """Drops the cases so far, which were made before the slots' terms were known."""
        self.pool, self._reached, self.leads = {}, set(), []
        self._work = max(self._work, _WORK // 3)

    def _sample(self, typical: int, others: int) -> None:
        for number in range(typical + others):
            self._keep(self._try(None, number < typical))

    def run(self, lines: list[str], world: World) -> Found:
        """Runs one case, and again with its ties settled the other way to see if they matter."""
        trace = Trace(self.solution.sites, self._most_steps, snapshot=self.snapshot)
        conduct = self.solution.run(lines, world, trace)
        self._work -= trace.steps + self.steps_per_run
        # Two flips can cancel out, so single ties are flipped too.
        flips = [range(trace.ties), *([tie] for tie in range(min(trace.ties, 4)))]
        for ties in flips if trace.ties and not self.settles_ties else ():
            flipped = Trace(trace.sites, self._most_steps, flipped_ties=ties)
            if self.solution.run(lines, World(world.used), flipped) != conduct:
                trace.is_arbitrary = True
                break
        found = Found(Case(world.used, lines), conduct, trace)
        found.goals.update(goals_of_run(trace, self.lessons))
        if self.subject.kind == "calls" and conduct.results[1:2] in _VERDICTS:
            found.goals.add(("branch", *conduct.results[1]))  # It may stand in `all` or `any`.
        return found

    def _try(self, plan: Plan | None, is_typical: bool = False) -> Found | None:
        """Makes a case and runs it. Returns None if the run has changed how cases are made."""
        if self._work < 0:
            return None
        picks, version = Picks(self._chance, plan, is_typical), self.setting.version
        found = self.run(self.subject.lines(picks), MadeUpWorld(self.setting, picks))
        if self.subject.learn(found.conduct) or version != self.setting.version:
            return None
        self._slots |= dict.fromkeys(picks.taken)
        self.lessons.observe(found.trace.comparisons, picks)
        found.plan, found.is_typical = picks.taken, is_typical
        found.goals.update(goals_of_inputs(picks, self._slots, self.minds_order))
        return found

    def is_usable(self, found: Found) -> bool:
        conduct = found.conduct
        endings = ("", "status", "waiting") if self._may_wait else ("", "status")
        is_short = conduct.screen.count("\n") <= _MOST_LINES or not found.plan
        return conduct.ending in endings and is_short and not found.trace.is_arbitrary

    def _keep(self, found: Found | None) -> None:
        if not found:
            return
        if self.is_usable(found):
            self.pool.setdefault(found.key, found)
            if found.goals - self._reached:
                self._reached |= found.goals
                self.leads.append(found)
        elif found.conduct.accident:
            self.accidents.append(found.conduct.accident)
        elif found.conduct.ending == "waiting" and len(self.leads) < 5:
            self.leads.append(found)

    def _fit_shapes(self) -> None:
        """Chooses for each parameter the first of its shapes on which the solution runs."""
        open_ones = [one for one in self.subject.signatures if one.guessed]
        self.subject.tries_all = True
        for signature in [*open_ones, *open_ones]:
            self._fit(signature)
        self.subject.tries_all, self._slots = False, {}

    def _fit(self, signature: Signature) -> None:
        combinations = itertools.product(*(range(len(own)) for own in signature.shapes))
        likeliest = sorted(itertools.islice(combinations, 20_000), key=sum)[:_MOST_COMBINATIONS]
        best, chosen = -1.0, signature.chosen
        for combination in likeliest:
            signature.chosen = list(combination)
            progress = []
            for _ in range(8):
                picks = Picks(self._chance, is_typical=True)
                found = self.run(self.subject.lines(picks), MadeUpWorld(self.setting, picks))
                done = len(found.conduct.results) - len(found.conduct.refused) / 2
                # To compare a text with a number raises nothing, but shows that a shape is wrong.
                kinds = [{type(left), type(right)} for _, left, right in found.trace.comparisons]
                progress.append(done / len(found.case.lines) - 0.2 * ({str, int} in kinds))
            # A case may go wrong by its values, as an index can, so only the best two count.
            if (score := sum(sorted(progress)[-2:]) / 2) > best + 0.1:
                best, chosen = score, signature.chosen
            if best > 0.9:
                break
        signature.chosen = chosen

    def _grant_liberties(self) -> None:
        """Lets a slot take an unusual kind of value only if the solution has a branch for that."""
        before = set(self._reached)  # Two numbers may lead to one branch, and both deserve it.
        for slot in list(self._slots):
            reached = before if isinstance(slot, Number) else self._reached
            for liberty in slot.liberties():
                if liberty not in slot.granted:
                    self._try_liberty(slot, liberty, reached)

    def _try_liberty(self, slot: Slot, liberty: str, reached: set[Goal]) -> None:
        hosts = [one for one in self.leads if slot in one.plan]
        tried = []
        for _ in range(14 if isinstance(slot, Text) else 8):
            host = self._chance.one_of(hosts).plan if hosts else {}
            plan = {one: list(own) for one, own in host.items()}
            own = plan.setdefault(slot, [slot.usual(self._chance)])
            own[self._chance.between(0, min(len(own) - 1, 3))] = slot.unusual(liberty, self._chance)
            if (found := self._try(plan)) and self.is_usable(found):
                tried.append(found)
        # A menu that is asked again after a refusal takes what it took the first time.
        twins = [one for one in self._slots if slot.is_menu and one.options == slot.options]
        is_known = not self.pool or any(liberty in one.granted for one in twins)
        kinds = RULES if liberty == Oddity.ZERO else (*BRANCHES, "member")
        is_new = any(goal[0] in kinds for found in tried for goal in found.goals - reached)
        if tried and (is_known or is_new):
            slot.granted.append(liberty)
            for found in tried:
                self._keep(found)
            self._sample(0, 20)
        elif liberty in list(Oddity) and not isinstance(slot, Count):
            self.open += [(Oddity(liberty), found) for found in tried]

    def _vary(self, times: int) -> None:
        """Makes cases by changing or dropping one value of a case that reached something first."""
        for _ in range(times if self.leads else 0):
            parent = self._chance.one_of(self.leads)
            if not parent.plan:
                continue
            plan = {slot: list(own) for slot, own in parent.plan.items()}
            slot = self._chance.one_of(list(plan))
            own, at = plan[slot], self._chance.between(0, min(len(plan[slot]) - 1, 8))
            wanted = list(_counterparts(own[at], slot, parent.trace))
            if wanted and self._chance.happens(0.6):
                own[at] = self._chance.one_of(wanted)
            elif self._chance.happens(0.3):
                del own[at]
            else:
                own[at] = slot.fresh(self._chance, False)
            self._keep(self._try(plan))

    def _approach_limits(self) -> None:
        """Moves one number of a case until the two sides of a comparison meet."""
        nearest: dict[tuple[int, Any], list[tuple[float, Found]]] = {}
        for found in self.pool.values():
            for aim, gap in self._gaps(found).items():
                nearest.setdefault(aim, []).append((abs(gap) + found.cost / 1000, found))
        for aim, cases in list(nearest.items())[:60]:
            cases.sort(key=lambda pair: pair[0])
            for number, (_, found) in enumerate(cases[:8]):
                if number and self._is_met(aim):
                    break
                slots = [one for one in found.plan if isinstance(one, Number) and not one.is_menu]
                places = [(one, at) for one in slots for at in range(min(len(found.plan[one]), 3))]
                for slot, at in places[:6]:
                    self._solve(found, slot, at, aim)

    def _is_met(self, aim: tuple[int, Any]) -> bool:
        site = self.solution.sites[aim[0]]
        goal = ("limit", *aim, 0) if site.is_order else ("branch", aim[0], site.operator == "Eq")
        return goal in self._reached

    def _gaps(self, found: Found) -> dict[tuple[int, Any], float]:
        """Returns the smallest difference at each comparison, and for each of its constants."""
        gaps: dict[tuple[int, Any], float] = {}
        for number, left, right in found.trace.comparisons:
            is_fit = is_number(left) and is_number(right) and abs(left) + abs(right) < 1e15
            if is_fit and self.solution.sites[number].is_rule:
                aim = number, right if self.lessons.is_constant(number, 1) else None
                gaps[aim] = min(gaps.get(aim, math.inf), left - right, key=abs)
        return gaps

    def _solve(self, start: Found, slot: Number, at: int, aim: tuple[int, Any]) -> None:
        """Seeks the value of one number at which the comparison `aim` has equal sides."""

        def gap_with(value: float) -> float | None:
            if not slot.allows(value):
                return None
            own = start.plan[slot]
            self._keep(found := self._try(start.plan | {slot: [*own[:at], value, *own[at + 1 :]]}))
            return self._gaps(found).get(aim) if found else None

        # This is the secant method, on whole numbers unless the slot's values are all small.
        digits = slot.decimals if slot.high < 3 or (aim[1] or 0) % 1 else 0
        step = 10**-digits
        old, old_gap = start.plan[slot][at], self._gaps(start)[aim]
        new = slot.rounded(old + step if slot.allows(slot.rounded(old + step)) else old - step)
        for _ in range(6):
            if (gap := gap_with(new)) is None:
                return
            # Where rounding hides a small step, a longer one may show the slope.
            move = 8 * (new - old) if gap == old_gap else -gap * (new - old) / (gap - old_gap)
            root = slot.rounded(round(new + (move if gap else 0), digits))
            if root == new:
                break
            old, old_gap, new = new, gap, root
        for near in (new - step, new + step):
            gap_with(slot.rounded(near))


def _counterparts(value: Any, slot: Slot, trace: Trace) -> Iterator[Any]:
    """Yields what the solution compared this value with, or the value at the length it wanted."""
    for _, left, right in trace.comparisons:
        for own, other in ((left, right), (right, left)):
            if is_number(own) and is_number(other) and own == value:
                near = (int(one) if one % 1 == 0 else one for one in (other, other - 1, other + 1))
                yield from filter(slot.allows, near)
            if is_number(own) and own == value and type(other) in (list, tuple):
                yield from filter(slot.allows, other)
            if not isinstance(slot, Text) or slot.is_menu or slot.parts:
                continue
            if isinstance(own, str) and folded(own) == folded(value):
                members = list(other)[:20] if isinstance(other, list | tuple | dict) else [other]
                yield from (str(one) for one in members if isinstance(one, str) and one.isalnum())
            elif type(own) is type(other) is int and own == len(value) > 0 and 1 < other < 60:
                for size in (other - 1, other, other + 1):
                    yield "".join(itertools.islice(itertools.cycle(value), size)).strip()
