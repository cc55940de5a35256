"""Runs cases on the solution, and keeps those that a check could use."""

import re
from dataclasses import dataclass, field

from ..inputs.case_makers import CaseMaker
from ..inputs.example_calls import copy_as_example
from ..inputs.program_inputs import MadeUpIO, ProgramInputs
from ..running.runner import Behaviour, Runner, comparable
from ..running.scripted_io import Script, ScriptedIO
from ..running.trace import Trace
from ..values.seeded_random import SeededRandom
from ..values.sources import EdgeCase, ValueChooser, ValuesBySource, ValueSource
from .comparison_log import ComparisonLog
from .goals import BRANCH_GOALS, Goal, goals_of_inputs, goals_of_run

ALL_STEPS = 1_200_000  # Unlike a time limit, a count ends the search at the same place everywhere.
_MOST_STEPS = 20_000  # in one run
_MOST_LINES = 120  # on the screen of a case that is kept
_TRUTH_VALUES = [comparable(True)], [comparable(False)]
_NOTHINGS: tuple[object, ...] = (None, 0, "", [], {}, comparable(False))
_NO_VALUE = re.compile(r"\b(None|inf|nan)\b")  # as the largest of no numbers
_ABOUT_TIES = re.compile(r'"""[^"]*\b(ties?|several|stable|earliest|first (occurrence|one|such))\b')
_NEGATIVE = re.compile(r"(?<![\w-])-\d")


@dataclass(eq=False)
class TriedCase:
    """Holds a case with all that the solution did in it. Without `lines`, it runs the program."""

    lines: list[str]
    script: Script
    behaviour: Behaviour
    trace: Trace
    values: ValuesBySource = field(default_factory=dict)  # from which the case was made
    is_typical: bool = False
    goals: set[Goal] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.text = "\n".join([*self.lines, self.script.as_python()])
        shown = f"{self.behaviour.screen} {self.behaviour.results}"
        is_negative = self.behaviour.held_negative or bool(_NEGATIVE.search(shown))
        self.goes_below_zero = is_negative and not _NEGATIVE.search(self.text)
        # The cost is how hard the case is for an instructor to check.
        self.cost = len(self.text) + len(shown) // 20 + (60 if self.goes_below_zero else 0)

    @property
    def branches(self) -> set[Goal]:
        return {goal for goal in self.goals if goal[0] in BRANCH_GOALS}


@dataclass
class CasePool:
    """Runs the cases of one function, class or program, and collects the usable ones in `cases`."""

    maker: CaseMaker
    solution: Runner
    inputs: ProgramInputs
    log: ComparisonLog
    code: str  # the part of the solution that the cases can reach
    steps_per_run: int  # what a run is charged beside its own steps
    records_calls: bool  # The solution has functions, whose arguments may serve as examples.

    def __post_init__(self) -> None:
        self.cases: dict[str, TriedCase] = {}  # by their text
        self.left_open: list[tuple[EdgeCase, TriedCase]] = []  # The handout may not settle these.
        self.guesses: list[TriedCase] = []  # A right program may differ on these.
        self.first_to_reach: list[TriedCase] = []  # Each of these reached a goal before any other.
        self.goals_reached: set[Goal] = set()
        self.crashes: list[str] = []
        self.sources: dict[ValueSource, None] = {}
        self.rng = SeededRandom()
        self.most_steps = _MOST_STEPS
        self.may_end_waiting = False
        self._steps_left = ALL_STEPS
        self._minds_order = bool(re.search(r"\b(max|min|sorted|sort)\(", self.code))
        self._prints_none = bool(re.search(r"return None|'[^'\n]*None", self.code))
        self._settles_ties = bool(_ABOUT_TIES.search(self.code))

    def run_case(self, lines: list[str], inputs: ScriptedIO) -> TriedCase:
        """Runs the solution on one case, without keeping the case."""
        copy = copy_as_example if self.records_calls else None
        trace = Trace(self.solution.sites, self.most_steps, copy_arguments=copy)
        behaviour = self.solution.run(lines, inputs, trace)
        self._steps_left -= trace.steps + self.steps_per_run
        case = TriedCase(lines, inputs.used, behaviour, trace)
        if trace.ties and not self._settles_ties and self._depends_on_ties(case):
            trace.is_arbitrary = True
        trace.is_arbitrary |= bool(_NO_VALUE.search(behaviour.screen)) and not self._prints_none
        case.goals.update(goals_of_run(trace, self.log))
        if self.maker.kind == "calls":  # A script for each of these would be long and odd.
            case.goals.update(("trait", "then", *pair) for pair in trace.successions)
        if self.maker.kind == "calls" and behaviour.results[1:2] in _TRUTH_VALUES:
            case.goals.add(("branch", *behaviour.results[1]))  # `all` or `any` may hide the branch.
        for line, result in zip(lines, behaviour.results, strict=False):
            case.goals.add(("trait", line.partition("(")[0], result in _NOTHINGS))
        return case

    def _depends_on_ties(self, case: TriedCase) -> bool:
        """Returns whether the solution does something else if it settles a tie the other way."""
        count = case.trace.ties
        # Two flips can cancel out, so single ties are flipped too.
        for ties in [range(count), *([tie] for tie in range(min(count, 12)))]:
            trace = Trace(self.solution.sites, self.most_steps, flipped_ties=ties)
            if self.solution.run(case.lines, ScriptedIO(case.script), trace) != case.behaviour:
                return True
        return False

    def try_new_case(
        self, planned: ValuesBySource | None = None, is_typical: bool = False
    ) -> TriedCase | None:
        """Makes a case from the planned values and new ones, and runs it without keeping it.

        Returns None if the steps are used up, if the run has changed how cases are made, or if its
        values are too much alike.
        """
        if self._steps_left < 0:
            return None
        is_crowded = not is_typical and self.maker.kind != "scripts" and self.rng.happens(0.2)
        chooser = ValueChooser(self.rng, planned, is_typical, is_crowded)
        known = self.inputs.facts_learned
        case = self.run_case(self.maker.make_lines(chooser), MadeUpIO(self.inputs, chooser))
        # A story does without a call that crashes, such as a look at the top of an empty stack.
        while self.maker.kind == "stories" and case.behaviour.crash:
            lines, at = case.lines, len(case.behaviour.results)
            if re.match(r"\w+ = ", lines[at]) or not lines[2:]:
                break
            case = self.run_case([*lines[:at], *lines[at + 1 :]], ScriptedIO(case.script))
        if (
            self.maker.learn_returned_classes(case.lines, case.behaviour)
            or known != self.inputs.facts_learned
        ):
            return None
        if is_crowded and case.trace.ties:  # A handout may promise that there are none.
            return None
        self.sources |= dict.fromkeys(chooser.taken)
        self.log.record_run(case.trace.comparisons, chooser)
        case.values, case.is_typical = chooser.taken, is_typical
        case.goals.update(goals_of_inputs(chooser, self.sources, self._minds_order))
        return case

    def is_usable(self, case: TriedCase) -> bool:
        """Returns whether the case ends well, is short enough, and has only one right result."""
        endings = ("", "status", "waiting") if self.may_end_waiting else ("", "status")
        is_short = case.behaviour.screen.count("\n") <= _MOST_LINES or not case.values
        return case.behaviour.ending in endings and is_short and not case.trace.is_arbitrary

    def keep_if_usable(self, case: TriedCase | None) -> None:
        if not case:
            return
        if self.is_usable(case):
            self.cases.setdefault(case.text, case)
            if case.goals - self.goals_reached:
                self.goals_reached |= case.goals
                self.first_to_reach.append(case)
        elif case.behaviour.crash:
            self.crashes.append(case.behaviour.crash)
        elif case.behaviour.ending == "waiting" and len(self.first_to_reach) < 5:
            self.first_to_reach.append(case)  # A change to it may find the way out of its loop.

    def add_random_cases(self, typical: int, others: int) -> None:
        for number in range(typical + others):
            self.keep_if_usable(self.try_new_case(is_typical=number < typical))

    def drop_cases(self) -> None:
        """Drops the cases so far, which were made before the inputs' options were known."""
        self.cases, self.goals_reached, self.first_to_reach = {}, set(), []
        self.renew_steps()

    def renew_steps(self) -> None:
        """Makes sure that a further stage of the search has some steps to use."""
        self._steps_left = max(self._steps_left, ALL_STEPS // 3)
