"""Carries out what a check does with one program's objects, step by step."""

import builtins
import copy
from typing import Any

from ...errors import AuthorError
from ...sandbox import nested
from ...sandbox.inputs import Inputs
from ...sandbox.replies import Crash, Outcome
from ...sandbox.wire import Ref
from ..answers.key import AnswerKey, SolutionError
from ..running.crossing import require_crossing
from ..running.failure import Failure
from ..running.runner import Runner
from ..running.session import Session
from ..running.step import Step
from ..running.values import canonical
from .handle import ObjectHandle
from .hints import crash_of
from .prompt import Prompt, after_prompt

MAX_STEPS = 5000
NO_INPUTS = Inputs()
_FOLLOWED = 20  # Only so many collections are watched for changes, as each slows every step.


class RaisedError(Exception):
    """Lets a check catch a program's exception. If the check does not, `failure` counts."""

    failure: BaseException
    text: str

    def __str__(self) -> str:
        return self.text


class Steps:
    """Sends steps to one program. `taken` lists each step with its outcome."""

    def __init__(self, runner: Runner, key: AnswerKey) -> None:
        self.key = key
        self.runner = runner
        self.taken: list[tuple[Step, Outcome]] = []
        self.prompt = Prompt()
        self._handles: dict[str, ObjectHandle] = {}
        # For each step that gave a collection, this has the check's copy and the program's.
        self._copies: dict[int, tuple[Any, Any]] = {}

    def find(self, name: str, noun: str) -> Any:
        """Returns the top-level function, class or variable of that name."""
        return self.take("name", name, noun)

    def take(self, action: str, *operands: Any, named: dict[str, Any] | None = None) -> Any:
        """Takes one step, and returns its result with a handle in place of each object."""
        if action in ("eq", "ne") and self._is_never_equal(*operands):
            return action == "ne"
        self._send_changes()
        outcome = self.outcome(action, operands, named or {})
        if outcome.crash:
            raise self._raised(outcome.crash)
        for operand, after in zip(operands, outcome.changed or (), strict=False):
            nested.overwrite(operand, self.with_handles(after))
        value = self.with_handles(outcome.value)
        if type(value) in (list, dict, set):
            self._copies[len(self.taken) - 1] = value, outcome.value
        return value

    def _send_changes(self) -> None:
        """Sends the program any change that the check made to a list that the program gave it."""
        for number, (own, known) in list(self._copies.items())[-_FOLLOWED:]:
            if canonical(now := without_handles(own)) != canonical(known):
                self._copies[number] = own, now
                self.outcome("overwrite", (number, own), {})

    def refresh(self, value: Any) -> None:
        """Reads again each collection in `value` that an iterator gave.

        A generator may fill one list anew for each item, and the check's copies would hide that.
        """
        inside = {id(one) for one in nested.collections_in(value)}
        for number, (own, known) in list(self._copies.items())[:_FOLLOWED]:
            is_untouched = canonical(without_handles(own)) == canonical(known)
            if self.taken[number][0].action == "next" and id(own) in inside and is_untouched:
                self.outcome("recall", (number,), {})

    def outcome(
        self,
        action: str,
        operands: tuple[Any, ...],
        named: dict[str, Any],
        inputs: Inputs = NO_INPUTS,
    ) -> Outcome:
        """Takes one step, and returns all that it did, without raising the program's exception."""
        operands, named = copy.deepcopy(self.with_refs((operands, named)))
        previous = self.taken[-1][0] if self.taken else None
        step = Step(previous, len(self.taken), action, operands, named, inputs)
        if self.runner.is_solution:
            require_crossing([*operands, *named.values()])
        if step.number >= MAX_STEPS:
            raise self._endless()
        return self._run_and_judge(step)

    def _run_and_judge(self, step: Step) -> Outcome:
        """Runs a step. A story overrides this, to compare each step with the solution's."""
        outcome = self.run(step)
        if outcome.crash and outcome.crash.syntax:
            raise self.crash()
        return outcome

    def run(self, step: Step) -> Outcome:
        """Sends a step to the program, and writes it down for the student's feedback."""
        source = self.prompt.source(step)
        try:
            outcome = self.runner.step(step, source)
        except Failure as failure:
            if step.action != "name":
                failure.message = self.after_session(failure.message, f">>> {source}")
            raise
        self.taken.append((step, outcome))
        self.prompt.write(step, outcome)
        if isinstance(self.runner, Session):
            self.runner.evidence.prompt_lines = self.prompt.lines
        return outcome

    def after_session(self, message: str, *more_lines: str) -> str:
        """Puts the steps so far, as lines at the >>> prompt, before the message."""
        return after_prompt([*self.prompt.lines, *more_lines], message)

    def crash(self) -> BaseException:
        """Returns what to raise for the last step, which ended in an exception."""
        step, outcome = self.taken[-1]
        assert outcome.crash
        source = self.prompt.source(step)
        if not isinstance(self.runner, Session):
            return SolutionError(f"the solution's {source} raised {outcome.crash.title}")
        failure = crash_of(self.runner, self.taken, source)
        if not outcome.crash.syntax:
            failure.message = self.after_session(failure.message)
        return failure

    def _raised(self, crash: Crash) -> BaseException:
        """Returns the exception that the check sees when a step raises one in the program."""
        return self._catchable(crash, crash.message)

    def _catchable(self, like: Crash, message: str) -> BaseException:
        """Makes an exception that an `except` clause for the program's own would catch."""
        base = getattr(builtins, like.kind, None)
        if not (isinstance(base, type) and issubclass(base, Exception)) or "Group" in like.kind:
            base = Exception
        kind: Any = type(like.title.replace("\0", ""), (RaisedError, base), {})
        error: RaisedError = base.__new__(kind)
        error.args, error.text, error.failure = (message,), message, self.crash()
        return error

    def _is_never_equal(self, handle: ObjectHandle, other: Any) -> bool:
        """Returns whether `==` is false without asking the program.

        That is so for an object of a class that the solution lacks, beside a plain value. Otherwise
        an object that claims to equal anything would pass.
        """
        return (
            not isinstance(other, ObjectHandle) and handle._handle_ref.kind not in self.key.classes
        )

    def _endless(self) -> BaseException:
        """Returns what to raise once a check has taken too many steps."""
        if self.runner.is_solution:
            return AuthorError(f"it takes more than {MAX_STEPS:,} steps with objects.")
        message = f"It was stopped after {MAX_STEPS:,} steps."
        return Failure(self.after_session(message), hint="When should the items come to an end?")

    def with_refs(self, value: Any) -> Any:
        def ref_of(handle: ObjectHandle) -> Ref:
            if handle._handle_steps is not self:
                raise AuthorError("an object is for the program, and the story, that made it.")
            return handle._handle_ref

        return nested.replaced(value, ObjectHandle, ref_of)

    def with_handles(self, value: Any) -> Any:
        def handle_of(ref: Ref) -> ObjectHandle:
            return self._handles.setdefault(ref.slot, ObjectHandle(self, ref))

        return nested.replaced(copy.deepcopy(value), Ref, handle_of)


def steps_of(handle: ObjectHandle) -> Steps:
    steps = handle._handle_steps
    assert isinstance(steps, Steps)
    return steps


def without_handles(value: Any) -> Any:
    """Replaces handles by references, so that showing the value takes no further step."""
    return nested.replaced(value, ObjectHandle, lambda handle: handle._handle_ref)
