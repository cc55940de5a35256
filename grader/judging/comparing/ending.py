"""Judges whether a run takes the same answers as the solution's, and ends in the same way."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from ...results import Topic
from ...text import shorten
from ..dialogue.dialogue import Dialogue
from ..running.failure import Failure
from ..running.questions import question
from .fault import Fault
from .playing import Played
from .target import MAX_SCREEN, DueRun

_MAX_TIMES_AS_LONG = 20


@dataclass
class Ending:
    """Sets the end of one run of the student's beside the solution's. `number` names the script."""

    number: int
    played: Played
    due: DueRun

    def fault(self, answered: Container[str], can_finish: bool = False) -> Fault | None:
        """Returns the fault in how the run ends, if any. `answered` are sites that took answers.

        A program that `can_finish` in other runs does not simply offer another round after each.
        If it asks a question again, it may have turned the answer down.
        """
        played, due, run = self.played, self.due, self.played.run
        taken, wanted = played.dialogue.taken, due.dialogue.taken
        if played.crash:
            return self._crash_fault(played.crash)
        if len(run.screen) > MAX_SCREEN + _MAX_TIMES_AS_LONG * len(due.run.screen):
            return self._fault_of("long", "prints far more than the solution does")
        if run.waiting and run.prompts_seen[-1].aside:
            return self._fault_of("asks", "keeps asking a question that the solution does not")
        if taken < wanted:
            return self._ends_too_soon()
        if due.at_a_pause and taken == wanted:
            return None
        repeats_a_question = run.waiting and run.prompts_seen[-1].site in answered
        if due.run.waiting:
            only_pauses = played.status == 0 and not repeats_a_question and due.asks_again
            return self._ends_too_soon() if only_pauses or not run.waiting else None
        goes_on = played.reply is not None and repeats_a_question and due.asks_again
        if taken > wanted or played.status is None or goes_on:
            return self._asks_for_more(may_be_right=taken == wanted and (due.gives_up or goes_on))
        may_refuse = repeats_a_question and can_finish and not due.gives_up
        if again := _last_lines(played.dialogue) if may_refuse else _asked_again(played.dialogue):
            asked = question(Topic.ASKS_AGAIN, again, [("", again)])
            text = f'Your program asks this here, and the solution does not: "{shorten(again, 60)}"'
            return Fault(self.number, wanted, text, None, question=asked)
        return self._status_fault()

    @property
    def _last_shared_step(self) -> int:
        return min(self.played.dialogue.taken, self.due.dialogue.taken)

    @property
    def _after_the_answer(self) -> str:
        step, typed = self._last_shared_step, self.due.inputs.answers
        answers = [f'"{shorten(text, 30)}"' if text else "Enter" for text in typed]
        return f" after {[*answers, 'Ctrl-D'][step - 1]}" if step else ""

    def _fault_of(self, kind: str, deed: str, hint: str = "") -> Fault:
        """Returns a fault that points at the last line of both screens' step."""
        step, dialogues = self._last_shared_step, (self.played.dialogue, self.due.dialogue)
        row, due_row = (one.steps[step].rstrip("\n").count("\n") for one in dialogues)
        return Fault(self.number, step, f"Your program {deed}.", [kind, step], row, due_row, hint)

    def _ends_too_soon(self) -> Fault:
        is_silent = not self.played.run.screen
        hint = "Is the main part written, and does your file call it?" if is_silent else ""
        deed = f"ends{self._after_the_answer}, but it should ask for more"
        return self._fault_of("ends", deed, hint)

    def _asks_for_more(self, may_be_right: bool) -> Fault:
        deed = f"asks for more{self._after_the_answer}, but it should end there"
        lines = _last_lines(self.due.dialogue), _last_lines(self.played.dialogue)
        asked = question(Topic.ASKS_AGAIN, self.played.reply is not None, [lines])
        return replace(self._fault_of("asks", deed), question=asked if may_be_right else None)

    def _status_fault(self) -> Fault | None:
        """Returns a fault if only one of the two programs exits with an error status.

        Beginners write sys.exit("You win!") to print and stop at once. If the solution makes no use
        of exit statuses, it is for the instructor to say whether that will do.
        """
        status, due = self.played.status, self.due
        may_refuse = due.is_refusal or (due.gives_up and not due.status_matters)
        if bool(status) == due.refuses or (status and may_refuse):
            return None
        deed = f"exits with the status {status}{self._after_the_answer}, but it should"
        if due.refuses:
            hint = "Which function ends a program, and what do you give it?"
            deed += " refuse this with a status other than 0"
            return self._fault_of("accepts", deed, hint)
        hint = "Does it turn down an input that is fine, or give sys.exit a message after its work?"
        fault = self._fault_of("refuses", f"{deed} finish normally", hint)
        if due.status_matters or not self.played.exit_message:
            return fault
        column = _last_lines(due.dialogue), self.played.exit_message
        return replace(fault, hint="", question=question(Topic.EXIT_MESSAGE, None, [column]))

    def _crash_fault(self, crash: Failure) -> Fault:
        run, taken, due = self.played.run, self.played.dialogue.taken, self.due
        kind = run.crash.kind if run.crash else run.ending
        if run.crash and due.refuses:
            hint = "This input is to be refused. Could you catch the error and call sys.exit?"
            crash = replace(crash, hint=hint)
        elif kind == "EOFError" and due.inputs.eof and taken >= due.dialogue.taken:
            crash = replace(crash, hint="Ctrl-D raises EOFError. Does your program catch that?")
        return Fault(self.number, taken, crash.message, kind, crash=crash)


def _asked_again(dialogue: Dialogue) -> str:
    """Returns a pause that repeats a question, and so may have turned its answer down."""
    questions = {step.rpartition("\n")[2].strip() for step in dialogue.steps[:-1]}
    lines = dialogue.screen.split("\n")
    pauses = (lines[row].strip() for row in sorted(dialogue.pause_rows))
    return next((line for line in pauses if line in questions and re.search(r"\w", line)), "")


def _last_lines(dialogue: Dialogue) -> str:
    lines = [line for line in dialogue.steps[-1].split("\n") if re.search(r"\w", line)]
    return " / ".join(lines[-2:])
