"""Plays one script, and judges how the run goes: the answers that it takes, and how it ends."""

import re
from collections.abc import Container
from dataclasses import dataclass, replace

from ...results import Topic
from ...sandbox.inputs import Inputs
from ...sandbox.run import Transcript
from ...text import shorten
from ..dialogue.dialogue import Dialogue, read_dialogue
from ..dialogue.driver import Driver, replay
from ..running.failure import Failure
from ..running.questions import question
from ..running.session import Session
from .fault import Fault
from .target import MAX_SCREEN, DueRun

_MAX_LAST_PAUSES = 3
_MAX_OFFERED = 12
_MAX_TIMES_AS_LONG = 20
_SECONDS_TO_OBSERVE = 2e-5  # for each character of a screen; that time is ours, not the student's

LastReplies = dict[str, str | None]  # what ends the program at a prompt, by the prompt's site


@dataclass
class Played:
    """Holds one run of the student's. If it waits at a last question, `reply` is what ends it."""

    run: Transcript
    dialogue: Dialogue
    crash: Failure | None
    reply: str | None = None
    status: int | None = None  # the exit status, at once or after that reply

    @property
    def answered_sites(self) -> set[str]:
        asked = self.run.prompts_seen[: len(self.run.prompts_seen) - self.run.waiting]
        return {prompt.site for prompt in asked if not prompt.aside}


class _Finisher(Driver):
    """Tries to end a program that waits at a last question."""

    def finish(self, pauses: int) -> Transcript | None:
        self._pass_pauses(str, pauses)
        assert isinstance(self._runner, Session)
        self._runner.release(self._run)
        return self._run if self._run.ending == "finished" else None


def play_script(session: Session, inputs: Inputs, due: DueRun, known: LastReplies) -> Played:
    """Runs one script. If the program then waits at a last question, tries to end it."""
    session.budget.cpu += _SECONDS_TO_OBSERVE * len(due.run.screen)
    live = session.run(inputs)
    run = live.copy()
    played = Played(run, read_dialogue(run.events), session.why_ended(run), None, run.exit_code)
    if (
        run.waiting
        and played.dialogue.taken == due.dialogue.taken
        and not run.prompts_seen[-1].aside
    ):
        _try_to_end(session, live, played, due, known)
    session.release(live)
    return played


def _try_to_end(
    session: Session, live: Transcript, played: Played, due: DueRun, known: LastReplies
) -> None:
    """Tries Enter, n, y and the question's own words, and notes in `played` which ends the run."""
    inputs, site = played.run.inputs, played.run.prompts_seen[-1].site
    replies = (
        [] if due.run.waiting else ["n", "y", *([] if due.gives_up else _offered_replies(played))]
    )
    if site in known:
        replies = [reply for reply in replies if reply == known[site]]
    left = session.budget.cpu
    ended, reply = _Finisher(session, live).finish(1 if due.run.waiting else _MAX_LAST_PAUSES), ""
    session.budget.cpu = left
    while replies and not ended:
        reply = replies.pop(0)
        again = replay(session, live, inputs.and_answer(reply))
        ended = _Finisher(session, again).finish(_MAX_LAST_PAUSES)
        if again.stopped:
            break
    if not (due.run.waiting or due.gives_up):
        known.setdefault(site, reply if ended else None)
    if ended:
        played.reply, played.status = reply, ended.exit_code
        if not due.run.waiting:
            played.run.files, played.run.made = ended.files, ended.made


def _offered_replies(played: Played) -> list[str]:
    """Returns the question's words as possible replies, those in quotes or brackets first."""
    text = "\n".join(played.dialogue.steps[-1].strip().split("\n")[-8:])[-600:]
    marked = re.findall(r"""(?<=["'(\[/<])\w+|\w+(?=["')\]/>])|(?m:^\s*[0-9]\b)""", text)
    words = [word.strip() for word in (*reversed(marked), *reversed(re.findall(r"\w+", text)))]
    others = [word for word in dict.fromkeys(words) if word not in ("n", "y")][:_MAX_OFFERED]
    return list(dict.fromkeys([*others, "no", "N"]))


def ending_fault(
    number: int, played: Played, due: DueRun, answered: Container[str], can_finish: bool = False
) -> Fault | None:
    """Returns the fault in how a run ends, if any. `answered` are the sites that took answers.

    A program that `can_finish` in other runs does not simply offer another round after each. If it
    asks a question again, it may have turned the answer down.
    """
    run, taken, wanted = played.run, played.dialogue.taken, due.dialogue.taken
    step = min(taken, wanted)
    answers = [f'"{shorten(text, 30)}"' if text else "Enter" for text in due.inputs.answers]
    after = f" after {[*answers, 'Ctrl-D'][step - 1]}" if step else ""

    def fault(text: str, kind: str, hint: str = "") -> Fault:
        rows = [one.steps[step].rstrip("\n").count("\n") for one in (played.dialogue, due.dialogue)]
        return Fault(number, step, text, [kind, step], rows[0], rows[1], hint)

    if played.crash:
        return _crash_fault(number, played, played.crash, due)
    if len(run.screen) > MAX_SCREEN + _MAX_TIMES_AS_LONG * len(due.run.screen):
        return fault("Your program prints far more than the solution does.", "long")
    if run.waiting and run.prompts_seen[-1].aside:
        return fault("Your program keeps asking a question that the solution does not.", "asks")
    if taken < wanted:
        hint = "" if run.screen else "Is the main part written, and does your file call it?"
        return fault(f"Your program ends{after}, but it should ask for more.", "ends", hint)
    if due.at_a_pause and taken == wanted:
        return None
    is_asked_before = run.waiting and run.prompts_seen[-1].site in answered
    if due.run.waiting:
        if not run.waiting or (played.status == 0 and not is_asked_before and due.asks_again):
            return fault(f"Your program ends{after}, but it should ask for more.", "ends")
        return None
    goes_on = played.reply is not None and is_asked_before and due.asks_again
    if taken > wanted or played.status is None or goes_on:
        asks = fault(f"Your program asks for more{after}, but it should end there.", "asks")
        if taken > wanted or not (due.gives_up or goes_on):
            return asks
        lines = [(_last_lines(due.dialogue), _last_lines(played.dialogue))]
        return replace(asks, question=question(Topic.ASKS_AGAIN, bool(goes_on), lines))
    may_refuse = is_asked_before and can_finish and not due.gives_up
    if again := _last_lines(played.dialogue) if may_refuse else _asked_again(played.dialogue):
        asked = question(Topic.ASKS_AGAIN, again, [("(takes the answer)", again)])
        text = f'Your program asks again, where the solution does not: "{shorten(again, 60)}"'
        return Fault(number, step, text, None, question=asked)
    if bool(played.status) == due.refuses or (played.status and due.is_refusal):
        return None
    text = f"Your program exits with the status {played.status}{after}, but it should "
    if due.refuses:
        hint = "Which function ends a program, and what do you give it?"
        return fault(f"{text}refuse this with a status other than 0.", "accepts", hint)
    hint = "Does it turn down an input that is fine, or give sys.exit a message after its work?"
    return fault(f"{text}finish normally.", "refuses", hint)


def _asked_again(dialogue: Dialogue) -> str:
    """Returns a pause that repeats a question, and so may have turned its answer down."""
    questions = {step.rpartition("\n")[2].strip() for step in dialogue.steps[:-1]}
    lines = dialogue.screen.split("\n")
    pauses = (lines[row].strip() for row in sorted(dialogue.pause_rows))
    return next((line for line in pauses if line in questions and re.search(r"\w", line)), "")


def _last_lines(dialogue: Dialogue) -> str:
    return " / ".join([line for line in dialogue.steps[-1].split("\n") if line.strip()][-2:])


def _crash_fault(number: int, played: Played, crash: Failure, due: DueRun) -> Fault:
    run, taken = played.run, played.dialogue.taken
    kind = run.crash.kind if run.crash else run.ending
    if run.crash and due.refuses:
        hint = "This input is to be refused. Could you catch the error and call sys.exit?"
        crash = replace(crash, hint=hint)
    elif kind == "EOFError" and due.inputs.eof and taken >= due.dialogue.taken:
        crash = replace(crash, hint="Ctrl-D raises EOFError. Does your program catch that?")
    return Fault(number, taken, crash.message, kind, crash=crash)
