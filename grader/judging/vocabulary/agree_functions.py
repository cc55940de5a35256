"""Carries out `agree` for functions, and words the difference."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ...errors import AuthorError
from ...results import Status
from ...sandbox import nested, wire
from ...sandbox.array_parts import array_kind
from ...sandbox.replies import Outcome
from ...text import shorten
from ..running.batch import Batch
from ..running.cases import Cases
from ..running.doubtful_values import value_doubts
from ..running.failure import Failure
from ..running.rounding_rests import rest_limit, without_rounding_rests
from ..running.session import Session
from ..running.tables import tables_of
from ..running.tally import CaseVerdict, Tally
from ..running.values import canonical, fingerprint, first_difference, same, show, size
from .diagnosis import diagnose
from .effects import EffectOptions, Effects
from .handles import Function, what_it_did
from .partial_credit import tally_for


def functions_agree(
    student: Function,
    solution: Function,
    cases: list[Any],
    within: float | None,
    describe: Callable[..., str] | None,
    noun: str,
    options: EffectOptions,
) -> None:
    """Fails unless both functions give the same result, and have the same effects, in each case."""
    if not cases or not all(issubclass(kind, tuple) for kind in set(map(type, cases))):
        raise TypeError("on= needs one or more tuples of arguments, as in on=[(1,), (2,)]")
    session = student.runner
    if not isinstance(session, Session):
        raise TypeError("agree takes the student's function, and then the solution's")
    batch = Batch(student.name, cases)
    same_name = solution.name == student.name
    dues = solution.runner.call(batch if same_name else Batch(solution.name, cases))
    effects = Effects(session, batch, dues, options)
    judged = effects.judge_runs(solution.runner)
    # Runs start afresh, so the calls are also made in a row, unless a case would count twice.
    if judged and (effects.paints or session.evidence.tally):
        left = [number for number in range(len(cases)) if number not in judged]
        cases, dues = [cases[n] for n in left], [dues[n] for n in left]
        batch = Batch(student.name, cases)
        if not cases:
            return
    if session.is_solution:
        for value in nested.found([[due.value, due.changed] for due in set(dues)], wire.Opaque):
            raise AuthorError(
                f"{solution.name} gives {value.description}, which cannot cross to be compared. "
                "Write a story that asks it for plain values."
            )

    def as_compared(got: Outcome, due: Outcome) -> Outcome:
        return got if options.arguments else replace(got, changed=due.changed)

    gots: list[Outcome] = []
    doubts: dict[int, Failure] = {}
    failure = None
    try:
        gots = session.call(batch)
        gots = gots if options.arguments else list(map(as_compared, gots, dues))
        limit = rest_limit(dues) if within is None else None
        gots = without_rounding_rests(gots, dues, limit) if limit else gots
        doubts = value_doubts(batch, gots, dues, limit)
        try:
            _compare(session, batch, gots, dues, within, noun)
            doubts |= effects.screen_doubts(batch, gots, dues)
        finally:  # With partial credit, the other cases' doubts still matter after a failure.
            for number, doubt in doubts.items():
                if _outcomes_agree(gots[number], dues[number], within):
                    session.evidence.add_doubt(doubt)
    except Failure as raised:
        failure = raised
        if not failure.cases and failure.args_given is not None:  # the batch was cut short
            failure.cases = _cases(batch, dues, within, [_index_of_case(failure.args_given, cases)])
        if describe and failure.args_given is not None:
            failure.message = f"For {describe(*failure.args_given)}:\n{failure.message}"
    if tally := tally_for(session, failure):
        pairs = zip(gots or _one_by_one(session, batch, tally), dues, strict=True)
        verdicts = [
            _case_verdict(got and as_compared(got, due), due, within, doubts.get(number))
            for number, (got, due) in enumerate(pairs)
        ]
        tally.add(verdicts, failure)
    elif failure:
        raise failure


def _one_by_one(session: Session, batch: Batch, tally: Tally) -> Iterator[Outcome | None]:
    """Repeats the calls of a batch that was cut short, one at a time. A stopped one gives None."""
    for case in batch.cases:
        outcome = None
        if tally.make_time(session.budget, len(batch.cases)):
            try:
                [outcome] = session.call(Batch(batch.name, [case]))
            except Failure as failure:
                tally.hangs += failure.status in (Status.TIMED_OUT, Status.OVER_LIMIT)
        yield outcome
    session.budget.renew()


def _case_verdict(
    got: Outcome | None, due: Outcome, within: float | None, doubt: Failure | None
) -> CaseVerdict:
    if got is None:
        return CaseVerdict(is_wrong=True)
    keys = tuple(question.key for question in doubt.questions) if doubt else ()
    return CaseVerdict(not _outcomes_agree(got, due, within), canonical(_conduct(got)), keys)


def _compare(
    session: Session,
    batch: Batch,
    gots: list[Outcome],
    dues: list[Outcome],
    within: float | None,
    noun: str,
) -> None:
    """Fails with the smallest wrong case, if there is any."""
    if gots == dues:
        return
    # Calls with equal results share one `Outcome`, so few different pairs need comparing.
    pairs = list(zip(gots, dues, strict=True))
    conduct = {
        (got, due): canonical(_conduct(got))
        for got, due in set(pairs)
        if not _outcomes_agree(got, due, within)
    }
    if not conduct:
        return
    wrong = [index for index, pair in enumerate(pairs) if pair in conduct]
    smallest = min(wrong, key=lambda index: size(batch.cases[index]))
    got, due = gots[smallest], dues[smallest]
    if got.crash and not due.crash:
        failure = session.crashed(batch, smallest, got)
    else:
        failure = Failure(_disagreement(batch.show(smallest), got, due, within))
        failure.message += _mismatch_tables(batch.cases[smallest], got, due, within)
        failure.mistake, failure.hint = _diagnosis(gots, dues, wrong, within)
        failure.args_given = batch.cases[smallest]
        if not got.draws and _answers_differently(session, batch, smallest, got):
            failure.mistake = "keeps_state"
            failure.hint = (
                "Called again in the same way, it gave another answer. Does a variable outside "
                "the function carry something over from call to call?"
            )
    if failure.args_given is not None and len(gots) > 1 and not session.evidence.tally:
        share = f"{'all' if len(wrong) == len(gots) else f'{len(wrong):,} of the'} {len(gots):,}"
        failure.message += f"\nIt is wrong for {'both' if share == 'all 2' else share} {noun}."
    how = " ".join(f"{index}{conduct[pairs[index]]}" for index in wrong)
    failure.behaviour = fingerprint([batch.name, how])
    failure.cases = _cases(batch, dues, within, list(dict.fromkeys([smallest, *wrong])))
    raise failure


def _index_of_case(case: Sequence[Any], cases: list[Any]) -> int:
    return next((number for number, other in enumerate(cases) if other is case), 0)


def _cases(
    batch: Batch, dues: list[Outcome], within: float | None, wrong: list[int]
) -> Cases[Session]:
    """Returns the cases in a form in which later passes can try them on an edited program."""

    def judge(session: Session, numbers: Sequence[int]) -> list[bool]:
        gots = session.call(Batch(batch.name, [batch.cases[number] for number in numbers]))
        return [_outcomes_agree(got, dues[n], within) for n, got in zip(numbers, gots, strict=True)]

    return Cases(len(dues), wrong, judge, come_at_once=True, dues=dues)


def _answers_differently(session: Session, batch: Batch, case: int, got: Outcome) -> bool:
    """Returns whether the same call gives another result when it is made again."""
    try:
        [again] = session.call(Batch(batch.name, [batch.cases[case]]))
    except Failure:  # Running out of time on this extra call is not the fault to report.
        return False
    return canonical(again.value) != canonical(got.value)


def _same_result(got: Outcome, due: Outcome, within: float | None) -> bool:
    if got.crash or due.crash:
        return bool(got.crash and due.crash and got.crash.fits(due.crash))
    if due.has_free_order and type(got.value) is type(due.value):
        return same(sorted(got.value, key=canonical), sorted(due.value, key=canonical), within)
    if due.rests_on_a_set and type(got.value) is type(due.value):  # It is asked about instead.
        return not isinstance(due.value, list | tuple | dict) or len(got.value) == len(due.value)
    return same(got.value, due.value, within)


def _outcomes_agree(got: Outcome, due: Outcome, within: float | None) -> bool:
    return _same_result(got, due, within) and (
        got.changed is due.changed or bool(due.crash) or same(got.changed, due.changed, within)
    )


def _conduct(outcome: Outcome) -> list[Any]:
    """Returns all that a call was seen to do, by which equal mistakes are recognised."""
    printed_only = outcome.value is None and bool(outcome.screen)
    return [outcome.value, outcome.changed, outcome.crash and outcome.crash.title, printed_only]


def _disagreement(shown_call: str, got: Outcome, due: Outcome, within: float | None) -> str:
    """Says in a sentence how one call differs from the solution's."""
    if _same_result(got, due, within):
        left = "unchanged" if got.changed is None else f"as {', '.join(map(show, got.changed))}"
        wanted = "stay as it was"
        if due.changed is not None:
            wanted = f"become {', '.join(map(show, due.changed))}"
        return f"{shown_call} left what it was given {left}, but that should {wanted}."
    did = what_it_did(got)
    if got.value is None and got.screen.strip():
        did = f"printed {shorten(' '.join(got.screen.split()), 60)!r} and {did}"
    if due.crash:
        return f"{shown_call} {did}, but it should raise {due.crash.due_title}."
    difference = first_difference(got.value, due.value, within)
    return f"{shown_call} {did}, but {show(due.value)} was due.{difference}"


def _mismatch_tables(given: Sequence[Any], got: Outcome, due: Outcome, within: float | None) -> str:
    if not _same_result(got, due, within):
        return tables_of(given, got.value, due.value, within)
    pairs = zip(got.changed or given, due.changed or given, strict=False)
    left, wanted = next((pair for pair in pairs if not same(*pair, within)), (None, None))
    return tables_of(given, left, wanted if due.changed else None, within)


def _diagnosis(
    gots: list[Outcome], dues: list[Outcome], wrong: list[int], within: float | None
) -> tuple[str | None, str]:
    """Returns the id and the hint of a common mistake that explains the wrong cases, if any."""
    wrong_values = {i for i in wrong if not _same_result(gots[i], dues[i], within)}
    if any(dues[i].crash for i in wrong_values):
        return None, ""
    right = [due.value for i, due in enumerate(dues) if i not in wrong_values]
    if wrong_values:
        found = diagnose([(gots[i], dues[i].value) for i in sorted(wrong_values)], right)
        if found[0]:
            return found
    if any(gots[i].changed is not None and dues[i].changed is None for i in wrong):
        has_array = any(array_kind(one) for i in wrong for one in gots[i].changed or ())
        return "changed_argument", (
            f"Your function changes the {'array or table' if has_array else 'list or dictionary'} "
            "that it is given, and the caller still needs it. Could you work on a copy?"
        )
    if wrong_values and len(gots) > 5 and len({canonical(got.value) for got in gots}) == 1:
        return "always_the_same", (
            "It gives this answer whatever it is given. Does it use its parameter, and can its "
            "conditions come out both ways?"
        )
    return None, ""
