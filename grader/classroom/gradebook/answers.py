"""Applies the instructor's answers to the checks' questions to a student's result."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from ...notes import NoteKind
from ...results import CheckResult, Question, Share, Standing, Status, StudentResult
from .records import Answer, Event, following, in_causal_order, unreplaced


@dataclass(frozen=True)
class Answers:
    """Holds all answers that have not been undone, by the check and the question's key."""

    given: Mapping[tuple[str, str], Sequence[Answer]]

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Answers":
        """Collects the answers of the events that stand, by question and in causal order."""
        given: dict[tuple[str, str], list[Answer]] = {}
        for answer in in_causal_order(a for e in events if not e.undone for a in e.answers):
            given.setdefault(answer.key, []).append(answer)
        return cls(given)

    def latest(self, check: str, question: Question) -> list[Answer]:
        return unreplaced(self.given.get((check, question.key), ()))

    def verdict(self, check: str, question: Question) -> bool | None:
        """Says whether the wording is accepted: None if nobody has said, or if markers disagree."""
        verdicts = {answer.question.accepted for answer in self.latest(check, question)}
        return verdicts.pop() if len(verdicts) == 1 else None

    def disputed(self, check: str, question: Question) -> list[Answer]:
        """Returns the markers' answers if they disagree, and otherwise none."""
        return self.latest(check, question) if self.verdict(check, question) is None else []

    def new(self, check: str, question: Question, accepted: bool) -> list[Answer]:
        """Returns the answer to store for this verdict, or none if that is the verdict already."""
        if self.verdict(check, question) == accepted:
            return []
        answer = Answer(check, replace(question, accepted=accepted))
        return [following(answer, self.given.get(answer.key, ()))]

    def applied_to(self, result: StudentResult) -> StudentResult:
        """Returns the result as if the checks had known these answers when they ran."""
        if not any(check.questions for check in result.checks):
            return result
        checks: dict[str, CheckResult] = {}
        for check in result.checks:  # a check comes after the checks that it needs
            passed = [id for id, earlier in checks.items() if earlier.status == Status.PASSED]
            checks[check.id] = _with_needs_met(self._answered(check), passed)
        settled = [check.id for check in checks.values() if not check.doubtful]
        return without_questions(replace(result, checks=tuple(checks.values())), settled)

    def _answered(self, check: CheckResult) -> CheckResult:
        """Returns the check with the answers to its questions, and the status that follows."""
        if not check.questions:
            return check
        questions = tuple(replace(q, accepted=self.verdict(check.id, q)) for q in check.questions)
        verdicts = {question.accepted for question in questions}
        is_doubtful = None in verdicts and False not in verdicts
        if share := check.share:
            return _with_share_answered(replace(check, questions=questions), share)
        if True not in verdicts:
            return replace(check, questions=questions, doubtful=is_doubtful)
        return _as_answered(replace(check, questions=questions, doubtful=is_doubtful))


def _as_answered(check: CheckResult) -> CheckResult:
    """Drops the message and the screens, since what they show may be just what was accepted."""
    is_right = all(question.accepted for question in check.questions)
    return replace(
        check.as_declared(Status.PASSED if is_right and not check.unmet else Status.FAILED),
        questions=check.questions,
        doubtful=check.doubtful,
        stand_ins=check.stand_ins,
        unmet=check.unmet,
        passes_alone=is_right and bool(check.unmet),
        share=None if is_right else check.share,
    )


def _with_share_answered(check: CheckResult, share: Share) -> CheckResult:
    """Keeps a check with partial credit in doubt for as long as an answer could change it."""
    verdicts = {question.key: question.accepted for question in check.questions}
    of_cases = [{verdicts.get(key) for key in keys} for keys in share.in_doubt]
    check = replace(check, doubtful=any(None in own and False not in own for own in of_cases))
    has_wrong_case = share.right + len(share.in_doubt) < share.cases
    return check if has_wrong_case or True not in verdicts.values() else _as_answered(check)


def _with_needs_met(check: CheckResult, passed: Collection[str]) -> CheckResult:
    """Removes the needs that have now passed, and passes a check that lost only by those."""
    unmet = tuple(other for other in check.unmet if other not in passed)
    if check.passes_alone and not unmet:
        return replace(check, status=Status.PASSED, unmet=(), passes_alone=False)
    return replace(check, unmet=unmet)


def without_questions(result: StudentResult, checks: Collection[str]) -> StudentResult:
    """Drops the doubts about those checks' questions. A held student with no other is `graded`."""
    lifted = {NoteKind.QUESTIONS.of(check) for check in checks}.intersection(result.doubts)
    if not lifted:
        return result
    notes = tuple(note for note in result.notes if note not in lifted)
    doubts = tuple(doubt for doubt in result.doubts if doubt not in lifted)
    is_released = result.status == Standing.REVIEW and not doubts
    status = Standing.GRADED if is_released else result.status
    return replace(result, status=status, notes=notes, doubts=doubts)
