"""Takes a story's steps on the student's program, and compares each with the solution's."""

import re
from dataclasses import replace
from typing import Any

from ...errors import AuthorError
from ...results import Topic
from ...sandbox import nested
from ...sandbox.replies import Crash, Outcome
from ...sandbox.wire import Hold, Ref
from ..comparing.target import Settings
from ..dialogue.ignoring import lines_of, without_ignored
from ..running.doubtful_values import none_doubt, shared_part_doubt
from ..running.failure import Failure
from ..running.questions import question
from ..running.session import Session
from ..running.step import Step
from ..running.tables import tables_of
from ..running.values import canonical, fingerprint, first_difference, same, show
from .hints import explain_value
from .products import compare_products
from .steps import Steps

# The student's result of these actions is not compared where the solution's result is None.
_COMMANDS = ("call", "setattr", "delattr", "setitem", "delitem")


class StorySteps(Steps):
    """Takes a story's steps on one program, and sends every `==` and `!=` to that program."""

    def _is_never_equal(self, handle: Any, other: Any) -> bool:
        return False  # The step is compared with the solution's, so no object can pass by it.


class ComparedSteps(StorySteps):
    """Takes a story's steps on the student's program, and fails where the solution's differ."""

    def __init__(
        self, session: Session, solution: Steps, settings: Settings, giving_values: set[str]
    ) -> None:
        """`giving_values` names the functions and methods that the solution has return a value."""
        super().__init__(session, solution.key)
        self._session = session
        self._solution = solution
        self._dues = solution.taken
        self._callees, self._giving_values = callees_in(solution), giving_values
        self._settings = settings
        self._within = settings.within
        self._next = 0  # the index of the solution's next step
        # A call that should have raised gave a generator. This counts unless its first item raises.
        self._unraised: Failure | None = None

    def _run_and_judge(self, step: Step) -> Outcome:
        """Takes one step on the student's program, and raises if it differs from what was due."""
        if self._unraised:
            return self._first_item(step, self._unraised)
        if self._next >= len(self._dues) or self._dues[self._next][0].action != step.action:
            raise self._divergence()
        due = self._dues[self._next][1]
        self._next += 1
        hold = Hold.OWN if nested.found(due.value, Ref) else Hold.NOTHING
        got = self.run(replace(step, hold=Hold.ALL if isinstance(due.value, Ref) else hold))
        if got.crash and self._is_raised_early(got.crash, due):
            return got
        if failure := self._failure_if_different(step, got, due):
            conduct = [got.value, got.changed, got.crash and got.crash.title, bool(got.screen)]
            failure.behaviour = fingerprint([step.number, conduct, due.screen and got.screen])
            if not (due.crash and step.action == "call" and _is_generator(got)):
                raise failure
            self._unraised = failure
        return got

    def _is_raised_early(self, crash: Crash, due: Outcome) -> bool:
        """Returns whether the student's call raised what the solution's generator raises later."""
        if _is_generator(due):
            for step, outcome in self._dues[self._next : self._next + 2]:
                if step.action not in ("iter", "next") or step.operands[0] != due.value:
                    break
                if outcome.crash and crash.fits(outcome.crash):
                    self._next = step.number + 1
                    return outcome.crash.kind != "StopIteration"
                if step.action == "next":
                    break
        return False

    def _first_item(self, step: Step, failure: Failure) -> Outcome:
        """Takes a step towards a generator's first item, which must raise what the call did not."""
        due = self._dues[self._next - 1][1].crash
        if step.action not in ("iter", "next") or step.operands[0] != self.taken[-1][1].value:
            raise failure
        got = self.run(step)
        if step.action == "next":
            if not (got.crash and due and got.crash.fits(due)):
                raise failure
            self._unraised = None
        return got

    def _raised(self, crash: Crash) -> BaseException:
        """Returns an exception of the solution's class, so that the story's `except` acts alike."""
        due = self._dues[self._next - 1][1].crash
        assert due
        return self._catchable(due, crash.message)

    def _failure_if_different(self, step: Step, got: Outcome, due: Outcome) -> Failure | None:
        """Compares a step's exception, value, arguments and prints, in that order."""
        source, within = self.prompt.source(step), self._within
        if got.crash and not (due.crash and got.crash.fits(due.crash)):
            if due.crash and not got.crash.syntax and _is_deliberate(got.crash):
                return self._failure_after_session(
                    f"That should raise {due.crash.due_title}, not {got.crash.title}."
                )
            failure = self.crash()
            assert isinstance(failure, Failure)
            return failure
        if due.crash and not got.crash:
            if due.crash.kind == "StopIteration":
                return self._failure_after_session("No further item was due.")
            hint = "Printing only shows a text. Which statement stops the call?"
            return self._failure_after_session(
                f"{source} should raise {due.crash.due_title}.", hint if got.screen else ""
            )
        if step.action == "recall" and not same(got.value, due.value, within):
            hint = "Do you give the same list again and again? Each item needs one of its own."
            return self._failure_after_session(f"It should still be {show(due.value)}.", hint)
        is_free = due.crash or (due.value is None and step.action in _COMMANDS)
        if not is_free and not same(got.value, due.value, within):
            wanted = "an object" if isinstance(due.value, Ref) else show(due.value)
            message = f"{source} gave {show(got.value)}, but {wanted} was due."
            message += first_difference(got.value, due.value, within)
            failure = self._failure_after_session(
                message + tables_of((), got.value, due.value, within)
            )
            failure.attribute = str(step.operands[1]) if step.action == "getattr" else ""
            return explain_value(failure, self._session, self.taken, due, within)
        for own, wanted in zip(
            got.changed or step.operands, due.changed or step.operands, strict=False
        ):
            if not due.crash and not same(own, wanted, within):
                return self._failure_after_session(
                    f"{source} left an argument as {show(own)}, but {show(wanted)} was due."
                )
        if not due.crash:
            self._note_doubt_about_value(step, got, due)
        return self._other_prints(step, got, due)

    def _note_doubt_about_value(self, step: Step, got: Outcome, due: Outcome) -> None:
        """Asks about a shared list, and about a value for a None that may mean "not found"."""
        source, name = self.prompt.source(step), self._callees.get(self._next - 1, "")
        doubt = shared_part_doubt(source, got, due)
        if due.value is None and got.value is not None and name in self._giving_values:
            doubt = none_doubt(source, name, got)
        if doubt:
            self._session.evidence.add_doubt(
                replace(doubt, message=self.after_session(doubt.message))
            )

    def _other_prints(self, step: Step, got: Outcome, due: Outcome) -> Failure | None:
        """Compares prints. A difference fails if the call only prints, and is else a question."""
        ignored = self._settings.ignore
        shown, wanted = without_ignored(lines_of(got.screen), lines_of(due.screen), ignored)
        if not any(wanted.values()) or [*shown.values()] == [*wanted.values()]:
            return None
        printed = show(got.screen.rstrip()) if got.screen.strip() else "nothing"
        source = self.prompt.source(step)
        message = f"{source} printed {printed}, but {show(due.screen.rstrip())} was due."
        failure = replace(self._failure_after_session(message), shown=got.screen, due=due.screen)
        if due.value is None and not (due.crash or due.changed or due.changes_state):
            return failure
        key = _wording(got.screen, due.screen)
        asked = question(Topic.PRINTS, key, [(due.screen, got.screen)])
        self._session.evidence.add_doubt(replace(failure, doubtful=True, questions=(asked,)))
        return None

    def conclude(self, got: Any, due: Any) -> None:
        """Compares what is left after the last step: the result, the pictures and the files."""
        if self._unraised:
            raise self._unraised
        if self._next < len(self._dues):
            raise self._divergence()
        if not same(got, due, self._within):
            message = f"From that came {show(got)}, but {show(due)} was due."
            failure = self._failure_after_session(
                message + first_difference(got, due, self._within)
            )
            failure.behaviour = fingerprint(canonical(got))
            raise failure
        if any(outcome.has_drawn or outcome.has_written for _, outcome in self._dues):
            compare_products(self._session, self, self._solution, self._settings)

    def _failure_after_session(self, message: str, hint: str = "") -> Failure:
        return Failure(self.after_session(message), hint=hint, summary=message.partition("\n")[0])

    def _divergence(self) -> BaseException:
        """Returns what to raise when the story takes other steps than it took on the solution."""
        if self._session.is_solution:
            return AuthorError("a story must do the same each time that it is told.")
        failure = self._failure_after_session(
            "From here on, things went otherwise than with a right program."
        )
        failure.behaviour = fingerprint(len(self.taken))
        return failure


def _is_generator(outcome: Outcome) -> bool:
    return isinstance(outcome.value, Ref) and outcome.value.kind == "generator"


def _is_deliberate(crash: Crash) -> bool:
    """Returns whether an exception looks like one that the student's code meant to raise."""
    accidents = ("NameError", "UnboundLocalError", "AttributeError")
    return bool(crash.place.line) and crash.kind not in accidents


def _wording(got: str, due: str) -> list[str]:
    """Returns the key of a question about what a call printed.

    Numbers are blanked so that one answer serves many students. Wrong numbers stay in the key, so
    that an answer about the wording alone cannot pass them.
    """
    if re.findall("[0-9]+", got) in ([], re.findall("[0-9]+", due)):
        return [re.sub("[0-9]+", "0", screen) for screen in (got, due)]
    return [got, due]


def callees_in(steps: Steps) -> dict[int, str]:
    """Returns the name of the function or method that each call has run, by the step's number."""
    names, callees = {}, {}
    for step, outcome in steps.taken:
        first = step.operands[0]
        if step.action == "name" and isinstance(outcome.value, Ref):
            names[outcome.value] = str(first)
        elif step.action == "getattr" and isinstance(outcome.value, Ref):
            names[outcome.value] = f"{getattr(first, 'kind', '')}.{step.operands[1]}"
        elif step.action == "call" and first in names:
            callees[step.number] = names[first]
    return callees
