"""Runs a program again in a watched session, as it is or with an edit, within a limit of work."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from ...judging.answers.key import NoAnswerError, SolutionError
from ...judging.running.cases import Cases
from ...judging.running.failure import Failure
from ...judging.running.session import Session
from ...judging.vocabulary.expect import under_check
from ...judging.vocabulary.once import memory_of
from ...results import Status
from ...sandbox.watch import Change, Coverage, LoopToWatch, OutOfStepsError, Watch

_MOST_WRONG, _MOST_RIGHT = 8, 12  # cases that are sampled
_STEPS_TO_WATCH = 30_000  # for one request to the unchanged program
_STEPS_FOR_CHECK = 100_000
_STEPS_TO_SPARE = 600  # an edit may take four times the program's steps, and these
_WORK_TO_CONFIRM = 400_000  # extra work to confirm an edit that mends every sampled case
_WORK_TO_COMPILE = 150  # for one line


@dataclass(frozen=True)
class LostCheck:
    """Describes a lost check, and how to run it again."""

    failure: Failure
    seed: str
    passes: Callable[[Session], bool]  # runs the whole check again
    ends_with_call: bool  # the check failed in a call, and not in a run of the whole program
    right_functions: frozenset[str]
    expects_met: int
    related: Sequence[Callable[[Session], bool]]  # these run passed checks that an edit could spoil
    lost_too: Sequence[Callable[[Session], bool]]  # these run other lost checks of the same code


@dataclass
class Sample:
    """Holds some of a check's cases, each with what the program ran in it."""

    wrong: dict[int, Coverage] = field(default_factory=dict)  # the reported case is first
    right: dict[int, Coverage] = field(default_factory=dict)
    steps: dict[int, int] = field(default_factory=dict)


class Study:
    """Reruns the cases of one lost check. A check without cases counts as a single case."""

    def __init__(self, session: Session, watch: Watch, lost: LostCheck) -> None:
        self.lost = lost
        self._session = session
        self._watch = watch
        self._whole = _as_one_case(lost.passes)
        self.cases = lost.failure.cases or self._whole
        self.sample = Sample()
        self.work_for_a_try = 0  # the work that the first wrong case takes

    @property
    def work_left(self) -> int:
        return 0 if self._watch.lost_time else self._watch.most_work - self._watch.work

    def observe(self, loops: list[LoopToWatch]) -> None:
        """Fills the sample by running cases unchanged, which may take a third of the work."""
        spare = self.work_left * 2 // 3
        self._add_case_to_sample(self.cases.wrong[0], loops)
        if not self.sample.wrong and self.cases is not self._whole:
            self.cases, self.sample = self._whole, Sample()  # the case fails only after others
            self._add_case_to_sample(0, loops)
        wrong = _spread(self.cases.wrong[1:], _MOST_WRONG - 1)
        for number in _interleaved([_right_ones(self.cases), wrong]):
            if self.work_left > spare:
                self._add_case_to_sample(number, [])

    def _add_case_to_sample(self, number: int, loops: list[LoopToWatch]) -> None:
        """Runs one case under watch, and files its coverage among the right or the wrong."""
        watch, is_first = self._watch, not self.sample.steps
        coverage, steps, work = Coverage(), watch.steps, watch.work - watch.work_on_guests
        self._restart_with_change(None)
        watch.coverage, watch.loops = coverage, loops
        limit = _STEPS_TO_WATCH if is_first else 4 * max(self.sample.steps.values())
        verdicts = self._judge([number], limit + _STEPS_TO_SPARE)
        watch.coverage = None
        if is_first:
            self.work_for_a_try = watch.work - watch.work_on_guests - work
        if verdicts == [False] and number not in self.cases.wrong and not self._never_ends:
            return  # it was right in the check, so it depends on the calls before it
        if verdicts is not None:
            (self.sample.right if verdicts[0] else self.sample.wrong)[number] = coverage
            self.sample.steps[number] = watch.steps - steps
        elif self._never_ends or (is_first and self.cases is self._whole):
            self.sample.wrong[number] = coverage
            self.sample.steps[number] = _STEPS_TO_SPARE
            self.work_for_a_try = self.work_for_a_try if not self._never_ends else 0

    @property
    def _never_ends(self) -> bool:
        failure = self.lost.failure
        stopped = failure.status in (Status.TIMED_OUT, Status.OVER_LIMIT)
        return stopped or failure.has_raised("RecursionError")

    def change(self, change: Change, lines_compiled: int) -> None:
        """Applies a change to the program for all the runs that follow."""
        self._watch.work += _WORK_TO_COMPILE * lines_compiled
        self._restart_with_change(change)

    def _restart_with_change(self, change: Change | None) -> None:
        self._session.begin(self.lost.seed)
        self._session.forget_runs()
        memory_of(self._session).clear()
        self._watch.change = change

    def rights(self, numbers: Sequence[int]) -> int:
        """Counts how many of those cases the program gets right."""
        steps = sum(self.sample.steps[number] for number in numbers)
        limit = 4 * steps + _STEPS_TO_SPARE
        return sum(self._judge(numbers, limit) or []) if numbers else 0

    @property
    def progress(self) -> float:
        """Returns from 0 to 1, by how many more `expect`s the last run met than the lost one."""
        gain = max(self._session.evidence.expects_met - self.lost.expects_met, 0)
        return gain / (gain + 2)

    def passes(self) -> bool:
        """Returns whether the whole check passes with the current change."""
        if self.cases is self._whole:
            return True
        self._restart_with_change(self._watch.change)
        self._watch.most_work += _WORK_TO_CONFIRM
        verdicts = self._judge([0], _STEPS_FOR_CHECK, self._whole)
        self._watch.most_work -= _WORK_TO_CONFIRM
        return verdicts == [True]

    def spoils_another(self) -> bool | None:
        """Returns whether the change fails a passed check, or None if the work runs out."""
        for passes in self.lost.related:
            self._restart_with_change(self._watch.change)
            verdicts = self._judge([0], _STEPS_FOR_CHECK, _as_one_case(passes))
            if verdicts != [True]:
                return True if verdicts else None
        return False

    def count_still_lost(self) -> int:
        """Counts the other lost checks of the same code that are seen to fail with the change."""
        count = 0
        for passes in self.lost.lost_too:
            self._restart_with_change(self._watch.change)
            count += self._judge([0], _STEPS_FOR_CHECK, _as_one_case(passes)) == [False]
        return count

    def _judge(
        self, numbers: Sequence[int], limit: int, cases: Cases[Session] | None = None
    ) -> list[bool] | None:
        """Returns whether each of the cases is right, or None if the steps ran out."""
        self._watch.limit = limit
        token = under_check.set(self._session)
        try:
            return (cases or self.cases).judge(self._session, numbers)
        except OutOfStepsError:
            return None
        except (Failure, NoAnswerError, SolutionError, *_AUTHORS_ERRORS):
            return [False] * len(numbers)
        finally:
            under_check.reset(token)


# An author's story or `faces` function raises these when it is given a value that it cannot use.
_AUTHORS_ERRORS = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)


def _as_one_case(passes: Callable[[Session], bool]) -> Cases[Session]:
    return Cases(1, [0], lambda session, _: [passes(session)], has_inputs=False)


def _spread(numbers: Sequence[int], most: int) -> list[int]:
    """Picks at most `most` of the numbers, evenly spaced."""
    count = min(most, len(numbers))
    return [numbers[(2 * at + 1) * len(numbers) // (2 * count)] for at in range(count)]


def _right_ones(cases: Cases[Session]) -> list[int]:
    """Picks right cases with as many different answers as possible, so that none is missed."""
    wrong, alike = set(cases.wrong), dict[object, list[int]]()
    for number in range(cases.count):
        if number not in wrong:
            alike.setdefault(cases.dues[number] if cases.dues else None, []).append(number)
    groups = list(alike.values())
    chosen = [groups[at] for at in _spread(range(len(groups)), _MOST_RIGHT)]
    each = _MOST_RIGHT // (len(chosen) or 1)
    return _interleaved([_spread(group, each) for group in chosen])


def _interleaved(lists: list[list[int]]) -> list[int]:
    return [number for row in zip_longest(*lists) for number in row if number is not None]
