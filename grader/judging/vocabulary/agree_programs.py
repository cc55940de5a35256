"""Carries out `agree` for whole programs."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from ...errors import AuthorError
from ...sandbox.inputs import Inputs
from ..answers.key import AnswerKey
from ..comparing.cases import cases_of
from ..comparing.feedback import failure_of, shown_fault
from ..comparing.outcomes.sayings import NamedWords
from ..comparing.screens.words import words_in
from ..comparing.search import best_trial
from ..comparing.target import Settings, Target
from ..comparing.trial import Judge
from ..running.crashes import in_need_of_window
from ..running.failure import Failure
from ..running.session import Session
from ..running.tally import CaseVerdict
from .partial_credit import count_scripts, tally_for

MAX_SCRIPTS = 200

# The solution's screens are read once for a whole class.
_targets: WeakKeyDictionary[AnswerKey, dict[object, Target]] = WeakKeyDictionary()


def settings_of(
    match: str,
    words: Iterable[str] | Mapping[str, Iterable[str]] | None,
    within: float | None,
    ignore: tuple[str, ...],
    drawing: str,
    guessed: Iterable[str] = (),
) -> Settings:
    """Checks the options of `agree`, and returns them as one record."""
    if match not in ("facts", "words", "exact"):
        raise AuthorError(f'match= is "facts", "words" or "exact", and not {match!r}.')
    if drawing not in ("shape", "exact"):
        raise AuthorError(f'drawing= is "shape" or "exact", and not {drawing!r}.')
    if isinstance(guessed, str):
        raise AuthorError(f"guessed= takes a list of files, as in [{guessed!r}].")
    return Settings(match, _ways(words, match), within, ignore, drawing == "exact", tuple(guessed))


def programs_agree(
    student: Session, solution: AnswerKey, scripts: list[Any], settings: Settings
) -> None:
    """Fails unless the student's program does what the solution does on each script."""
    if not scripts or not all(isinstance(script, Inputs) for script in scripts):
        raise AuthorError(
            'on= needs stories, or one or more scripts, as in on=[script("50", "20")].'
        )
    if len(scripts) > MAX_SCRIPTS:
        raise AuthorError(f"agree takes up to {MAX_SCRIPTS} scripts, and not {len(scripts):,}.")
    known, key = _targets.setdefault(solution, {}), (tuple(scripts), repr(settings))
    unique = list(dict.fromkeys(scripts))

    def target_of(numbers: Iterable[int]) -> Target:
        return Target(solution, [unique[number] for number in numbers], settings)

    if key not in known:
        known[key] = target_of(range(len(unique)))
    target = known[key]
    if student.is_solution:
        student.evidence.facts += target.compared()
        student.evidence.not_compared += target.facts.not_compared() if target.facts else []
        student.evidence.warnings += target.warnings()
    try:
        _compare(Judge(student, target), target_of)
    except Failure as failure:  # A tally is then left only where no script could even be run.
        if not (tally := tally_for(student, failure)):
            raise
        tally.add([CaseVerdict(is_wrong=True)] * len(target.runs), failure)
        student.budget.renew()


def _compare(judge: Judge, target_of: Callable[[list[int]], Target]) -> None:
    """Judges the program's runs, and tallies or raises a failure, or records a doubt."""
    student, dues, trial = judge.session, judge.target.runs, best_trial(judge)
    failure = failure_of(trial, dues) if trial.sure else None
    if failure:
        failure.cases = cases_of(judge, trial)
        if trial.cause:  # The line that goes wrong is then only a symptom.
            failure.summary, failure.lost_on = trial.cause, ""
        failure.about_draws = bool(trial.cause) or not shown_fault(trial, dues).of_one_run
        runs = (one.run for one in trial.played.values())
        if not failure.doubtful and any(run.made.needs_window for run in runs):
            failure = in_need_of_window(failure)
    if tally := tally_for(student, failure):
        tally.add(count_scripts(judge, trial, tally, target_of), failure)
    elif failure:
        raise failure
    elif trial.faults:
        student.evidence.add_doubt(failure_of(trial, dues))


def _ways(
    words: Iterable[str] | Mapping[str, Iterable[str]] | None, match: str
) -> NamedWords | None:
    """Checks `words=`, and returns each outcome's word with the other ways to say it."""
    if words is None:
        return None
    if match != "facts":
        raise AuthorError('words= is for match="facts"; with another, every word counts.')
    given = words if isinstance(words, Mapping) else dict.fromkeys(words, ())
    ways = {name: [own] if isinstance(own, str) else list(own) for name, own in given.items()}
    every = [way for name, own in ways.items() for way in (name, *own)]
    if isinstance(words, str) or not all(isinstance(way, str) and words_in(way) for way in every):
        raise AuthorError('words= takes words, as in ["low", "high"] or {"low": ["go higher"]}.')
    return ways
