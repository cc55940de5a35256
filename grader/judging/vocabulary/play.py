"""`play` starts a whole program, which a check then talks to prompt by prompt."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from ...sandbox.guest import StoppedError
from ...sandbox.replies import Position, Reason
from ...sandbox.run import Transcript
from ...text import as_text, common_start, without_escapes
from ..dialogue.driver import Driver, end_of_last_answer, past_pauses
from ..dialogue.excerpt import last_lines
from ..dialogue.given import given_lines
from ..running.evidence import RecentCall
from ..running.failure import Failure
from ..running.runner import Runner
from ..running.session import Session
from ..running.values import show, show_call
from .handles import Function, ProgramHandle
from .script import inputs_from

Pattern = str | re.Pattern[str] | Callable[[str], object]

FLOOD = 50_000  # Any machine prints this many characters before the time limit.


def play(
    student: ProgramHandle | Function,
    *arguments: Any,
    dice: Sequence[int] = (),
    answers: Sequence[str] = (),
    stdin: str | None = None,
    args: Sequence[str] = (),
    files: Mapping[str, str | bytes] | None = None,
    eof: bool = False,
    draws: Mapping[Any, Sequence[Any]] | None = None,
    web: Mapping[str, str | bytes] | None = None,
    may_crash: bool = False,
) -> "Game":
    """Runs the file, or one function with `arguments`, up to its next unanswered prompt.

    A crash fails the check at once. With `may_crash`, a crash or endless printing does so only when
    the check goes on to need the program, so that what it printed can still be judged.
    """
    inputs = inputs_from(answers, args, files, stdin, eof, dice, draws, web)
    if isinstance(student, Function):
        return Game(
            student.runner, student.runner.run(inputs, (student.name, arguments)), may_crash
        )
    if not isinstance(student, ProgramHandle) or arguments:
        raise TypeError("play takes a program, or a function of one and its arguments")
    return Game(student._runner, student._runner.run(inputs), may_crash)


class Game(Driver):
    """Lets a check read a running program's screen and answer its prompts."""

    def __init__(self, runner: Runner, run: Transcript, may_crash: bool) -> None:
        super().__init__(runner, run)
        self._given = list(run.inputs.answers)  # the check's own answers, without our Enters
        self._may_crash = may_crash
        self._read = self._answered = 0  # positions on the screen
        self._after_step()

    @property
    def screen(self) -> str:
        """Returns all that a person would see: output, errors, and the typed answers."""
        return self._run.screen

    @property
    def screens(self) -> list[str]:
        """Returns what was printed before each answer, and then what came after the last."""
        screens = [""]
        for stream, text, *_ in self._run.events:
            if stream == "echo":
                screens += [""] * text.count("\n")
            elif stream != "eof":
                screens[-1] += text
        return screens

    @property
    def output(self) -> str:
        return "".join(event.text for event in self._run.events if event.stream == "out")

    @property
    def errors(self) -> str:
        return "".join(event.text for event in self._run.events if event.stream == "err")

    @property
    def prompt(self) -> str:
        """Returns the last line that was printed since the last answer."""
        return without_escapes(self.screen[self._answered :]).strip()[-300:].split("\n")[-1].strip()

    @property
    def waiting(self) -> bool:
        return self._run.waiting

    @property
    def finished(self) -> bool:
        """Returns whether the program has ended without a crash, whatever its exit code."""
        return self._run.ending == "finished"

    @property
    def crashed(self) -> bool:
        return not (self.waiting or self.finished)

    @property
    def exit_code(self) -> int | None:
        return self._run.exit_code

    @property
    def value(self) -> Any:
        """Returns the result of the function that was played."""
        return self._run.value

    @property
    def files(self) -> dict[str, str | bytes]:
        """Returns the files that the run made or changed, as text where they are text."""
        found = {name: data for name, data in self._run.files.items() if data is not None}
        return {name: data if (t := as_text(data)) is None else t for name, data in found.items()}

    @property
    def dice_used(self) -> int:
        return self._run.dice_used

    @property
    def draws(self) -> int:
        """Returns how many random draws the program has made, steered or not."""
        return self._run.draws

    def answer(self, text: str) -> None:
        """Types an answer at the waiting prompt. The check fails if the program has ended."""
        if not self.waiting:
            self._fail_with_screen(
                f"Your program ended when it should have waited for the answer {text!r}."
            )
        self._given = [*self._given, str(text)]
        self._type_answer(str(text))
        self._read = self._answered

    def until(self, pattern: Pattern, what: str = "") -> str:
        """Presses Enter at any pause until `pattern` appears, and returns the screen not yet read.

        A pattern is a regular expression, in which case is ignored, or a function of the unread
        text. `what` names the pattern in the feedback.
        """
        self._pass_pauses(lambda: None if _search(pattern, self.screen[self._read :]) else "")
        if not (end := _search(pattern, unread := self.screen[self._read :])):
            what = what or repr(getattr(pattern, "pattern", pattern))
            did = "kept asking for input" if self.waiting else "ended"
            self._fail_with_screen(f"Your program {did} without showing {what}.")
        self._read += end
        return unread

    def expect_no_crash(self) -> None:
        """Fails now if the program has crashed and `may_crash` has let that pass so far."""
        if failure := self._why_ended():
            raise failure

    @property
    def _floods(self) -> bool:
        """Returns whether the program printed without end, whichever limit it reached first."""
        reason = self._run.stopped and self._run.stopped.reason
        printed = len(self.screen) - self._answered
        never_ends = reason in (Reason.CPU, Reason.ENDLESS)
        return reason == Reason.OUTPUT or (never_ends and printed > FLOOD)

    def _why_ended(self) -> BaseException | None:
        run = self._run
        if self._floods:
            run = Transcript(run.inputs, stopped=StoppedError(Reason.OUTPUT, Position(), -1, 0))
        failure = self._runner.why_ended(run)
        if isinstance(failure, Failure) and failure.mistake != "syntax_error":
            failure.message = "\n".join([*given_lines(self._run.inputs), failure.message])
        return failure

    def _as_calls(self) -> list[RecentCall]:
        """Returns the run's inputs, screen and result in the form in which `expect` shows them."""
        run = self._run
        screen = [last_lines(run.screen)] if run.screen.strip() or not run.call else []
        lines = "\n".join([*given_lines(run.inputs), *screen])
        calls = [RecentCall(lines)] if lines else []
        if run.call:
            did = f"returned {show(run.value)}" if self.finished else "has not returned."
            calls.append(RecentCall(f"{show_call(*run.call)} {did}", self.finished, run.value))
        return calls

    def _type_answer(self, text: str) -> None:
        self._answered = len(self.screen) + len(text) + 1
        super()._type_answer(text)
        self._after_step()

    def _get_past_pauses(self) -> None:
        """Replaces a run that crashed because a pause took an answer with a run that skips it."""
        run = self._run
        if run.crash and not run.crash.syntax and self._given and isinstance(self._runner, Session):
            self._run = past_pauses(self._runner, run, self._given) or run
        if self._run is not run:
            self._read = min(self._read, common_start(run.screen, self.screen))
            self._answered = end_of_last_answer(self._run)

    def _after_step(self) -> None:
        """Gets past pauses, keeps the screen for feedback, and raises if the program crashed."""
        self._get_past_pauses()
        run = self._run
        if isinstance(self._runner, Session):
            self._runner.evidence.recent_calls[:] = self._as_calls()
            self._runner.evidence.screen = run.screen
        failure = self._why_ended()
        if failure and not (self._may_crash and (run.crash or self._floods)):
            raise failure

    def _fail_with_screen(self, message: str) -> NoReturn:
        self.expect_no_crash()
        hint = "" if self.screen else "Is the main part written, and does your file call it?"
        raise Failure(f"{message}\n{last_lines(self.screen)}", hint=hint)


def _search(pattern: Pattern, text: str) -> int:
    """Returns the position at which the match ends, or 0 if there is no match."""
    if callable(pattern):
        return len(text) if pattern(without_escapes(text)) else 0
    regex = re.compile(pattern, re.IGNORECASE) if isinstance(pattern, str) else pattern
    if match := regex.search(text):
        return max(match.end(), 1)
    return len(text) if regex.search(without_escapes(text)) else 0
