"""Runs the student's program on one script, and gets it past a last question if it asks one."""

import re
from dataclasses import dataclass

from ...sandbox.inputs import Inputs
from ...sandbox.run import Transcript
from ..dialogue.dialogue import Dialogue, read_dialogue
from ..dialogue.driver import Driver, replay
from ..running.failure import Failure
from ..running.session import Session
from .target import DueRun

_MAX_LAST_PAUSES = 3
_MAX_OFFERED = 12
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

    @property
    def exit_message(self) -> str:
        """Returns the text that the program gave to sys.exit, or "" if it gave none."""
        last = self.run.events[-1:]
        has_message = last and last[0].stream == "err" and self.run.exit_code == 1
        return last[0].text if has_message else ""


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
    has_all_answers = played.dialogue.taken == due.dialogue.taken
    if run.waiting and has_all_answers and not run.prompts_seen[-1].aside:
        _try_to_end(session, live, played, due, known)
    session.release(live)
    return played


def _try_to_end(
    session: Session, live: Transcript, played: Played, due: DueRun, known: LastReplies
) -> None:
    """Tries Enter, n, y and the question's own words, and notes in `played` which ends the run."""
    inputs, site = played.run.inputs, played.run.prompts_seen[-1].site
    offered = [] if due.gives_up else _offered_replies(played)
    replies = [] if due.run.waiting else ["n", "y", *offered]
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
