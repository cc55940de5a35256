"""Counts the cases of a check that gives partial credit, over all its calls of `agree`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...results import Share
from ...sandbox.program import Budget
from .failure import Failure
from .values import fingerprint

_MOST_HANGS = 20
_LEAST_SECONDS = 0.1  # for one case


@dataclass(frozen=True)
class CaseVerdict:
    """Says how one case went. `answer` is equal for cases to which the program answered alike."""

    is_wrong: bool
    answer: str = ""
    questions: tuple[str, ...] = ()  # the keys of those that must be accepted for it to count


@dataclass
class Tally:
    """Collects the verdicts and failures of a check, which goes on after a wrong case."""

    verdicts: list[CaseVerdict] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    hangs: int = 0
    has_untried: bool = False  # so many cases hung that the rest were not run

    def add(self, verdicts: Iterable[CaseVerdict], failure: Failure | None = None) -> None:
        self.verdicts += verdicts
        if failure:
            self.failures.append(failure)

    def make_time(self, budget: Budget, cases: int) -> bool:
        """Gives one of so many cases its part of the time limit, unless too many have hung."""
        if self.hangs >= _MOST_HANGS:
            self.has_untried = True
            return False
        budget.renew()
        budget.cpu = max(_LEAST_SECONDS, budget.seconds / cases)
        return True

    def failure(self, doubt: Failure | None) -> Failure | None:
        """Returns the first failure, or else the `doubt`, with the share that it leaves.

        A failure does not outrank a doubt here, because the share may depend on the answer.
        """
        shown = next(iter(self.failures), doubt)
        if shown is None:
            return None
        not_wrong = [verdict for verdict in self.verdicts if not verdict.is_wrong]
        in_doubt = tuple(verdict.questions for verdict in not_wrong if verdict.questions)
        if len(not_wrong) == len(self.verdicts) and (self.failures or not in_doubt):
            return shown  # No single case is to blame, as when all together take too long.
        is_constant = bool(self.failures and not_wrong) and self._has_one_answer()
        share = Share(len(self.verdicts), len(not_wrong) - len(in_doubt), in_doubt, is_constant)
        failure = replace(shown, share=share, wrong_runs=None)
        if len(self.failures) > 1:
            failure.behaviour = fingerprint([one.behaviour for one in self.failures])
        if doubt and not_wrong and not is_constant:
            failure.doubtful, failure.doubt, failure.questions = True, doubt.doubt, doubt.questions
        if self.has_untried:
            failure.doubtful, failure.questions = True, ()
            failure.doubt = f"after {_MOST_HANGS} cases that ran out of time, it tried no more"
        return failure

    def _has_one_answer(self) -> bool:
        return len({verdict.answer for verdict in self.verdicts}) == 1
