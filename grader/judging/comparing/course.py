"""Judges the course of one run: the answers that it takes, and how it ends."""

from collections.abc import Container
from dataclasses import dataclass, replace

from ...sandbox.inputs import Inputs
from ...sandbox.run import Transcript
from ...text import shorten
from ..dialogue.dialogue import Dialogue, read_dialogue
from ..running.failure import Failure
from ..running.session import Session
from .fault import Fault
from .target import MAX_SCREEN, DueRun

_MAX_LAST_QUESTIONS = 3
_MAX_TIMES_AS_LONG = 20


@dataclass
class Played:
    """One run of the student's. `after_enter` is its exit status, if Enter then ended it."""

    run: Transcript
    dialogue: Dialogue
    crash: Failure | None
    after_enter: int | None = None

    @property
    def answered_sites(self) -> set[str]:
        asked = self.run.prompts_seen[: len(self.run.prompts_seen) - self.run.waiting]
        return {prompt.site for prompt in asked if not prompt.aside}


def play_script(session: Session, inputs: Inputs, due: DueRun) -> Played:
    live = session.run(inputs)
    run = live.copy()
    played = Played(run, read_dialogue(run.pieces), session.why_ended(run))
    if (
        run.waiting
        and played.dialogue.taken == due.dialogue.taken
        and not run.prompts_seen[-1].aside
    ):
        for _ in range(1 if due.run.waiting else _MAX_LAST_QUESTIONS):
            live = session.answer(live, "") if live.waiting else live
        if live.ending == "finished":
            played.after_enter = live.exit_code
            run.files = run.files if due.run.waiting else live.files
    session.release(live)
    return played


def course_fault(
    number: int, played: Played, due: DueRun, answered: Container[str]
) -> Fault | None:
    """`answered` are the sites of the prompts that took an answer in any run."""
    run, taken, wanted = played.run, played.dialogue.taken, due.dialogue.taken
    answers = [f'"{shorten(text, 30)}"' if text else "Enter" for text in due.inputs.answers]
    answers += ["Ctrl-D"]

    def fault(text: str, kind: str, hint: str = "") -> Fault:
        step = min(taken, wanted)
        rows = [one.steps[step].rstrip("\n").count("\n") for one in (played.dialogue, due.dialogue)]
        return Fault(number, step, text, [kind, step], rows[0], rows[1], hint)

    if played.crash:
        kind = run.crash.kind if run.crash else run.ending
        crash = played.crash
        if run.crash and due.refuses:
            hint = "This input is to be refused. Could you catch the error and call sys.exit?"
            crash = replace(crash, hint=hint)
        elif kind == "EOFError" and due.inputs.eof and taken >= wanted:
            crash = replace(crash, hint="Ctrl-D raises EOFError. Does your program catch that?")
        return Fault(number, taken, crash.message, kind, crash=crash)
    if len(run.screen) > MAX_SCREEN + _MAX_TIMES_AS_LONG * len(due.run.screen):
        return fault("Your program prints far more than the solution does.", "long")
    if run.waiting and run.prompts_seen[-1].aside:
        return fault("Your program keeps asking a question that the solution does not.", "asks")
    after = f" after {answers[min(taken, wanted) - 1]}" if min(taken, wanted) else ""
    if taken < wanted:
        hint = "" if run.screen else "Is the main part written, and does your file call it?"
        return fault(f"Your program ends{after}, but it should ask for more.", "ends", hint)
    status = run.exit_code if not run.waiting else played.after_enter
    if due.at_a_pause and taken == wanted:
        return None
    if taken > wanted or (status is None and not due.run.waiting):
        return fault(f"Your program asks for more{after}, but it should end there.", "asks")
    if due.run.waiting:
        last = run.prompts_seen[-1] if run.waiting else None
        if last is None or (status == 0 and last.site not in answered and _asks_again(due)):
            return fault(f"Your program ends{after}, but it should ask for more.", "ends")
    elif bool(status) != due.refuses:
        text = f"Your program exits with the status {status}{after}, but it should "
        if due.refuses:
            hint = "Which function ends a program, and what do you give it?"
            return fault(f"{text}refuse this with a status other than 0.", "accepts", hint)
        hint = "Does it turn down an input that is fine, or give sys.exit a message after its work?"
        return fault(f"{text}finish normally.", "refuses", hint)
    return None


def _asks_again(due: DueRun) -> bool:
    *earlier, last = due.run.prompts_seen
    return any(prompt.inner == last.inner for prompt in earlier)
