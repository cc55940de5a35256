"""Runs a whole program as `python file.py` would, and waits at each unanswered prompt."""

import contextlib
import copy
import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from .events import Event
from .guest import Guest, StoppedError
from .inputs import Inputs
from .made import MAX_CHARTS, Made
from .program import Budget
from .replies import Crash, Draw, Prompt, crash_in, field, files_in, made_in, output_in, texts
from .wire import MAX_MESSAGE_BYTES, Message, WireError, decode, encode

_UNWIND_SECONDS = 0.2
_RENDERING_SECONDS = 2.0  # The picture of a chart is ours, so this much of its time is not charged.


@dataclass(eq=False)
class Transcript:
    """Holds a run's inputs and what it has done so far. `call` is set if it runs one function."""

    inputs: Inputs
    call: tuple[str, Sequence[Any]] | None = None
    events: list[Event] = dataclasses.field(default_factory=list)
    screen: str = ""
    waiting: bool = False
    dice_used: int = 0
    draws: int = 0
    steered_draws: int = 0
    stand_ins_used: tuple[str, ...] = ()
    prompts_seen: list[Prompt] = dataclasses.field(default_factory=list)  # in an experiment
    draws_seen: list[Draw] = dataclasses.field(default_factory=list)
    files: dict[str, bytes | None] = dataclasses.field(default_factory=dict)  # None: too large
    made: Made = dataclasses.field(default_factory=Made)
    rounds: bool = False  # the solution rounded something
    unrounded: tuple[str, ...] = ()  # the numbers that it rounded, such as 2.675
    value: Any = None
    arguments: Any = None  # of a function, as it left them
    exit_code: int | None = None
    crash: Crash | None = None
    stopped: StoppedError | None = None

    def copy(self) -> "Transcript":
        """Returns a snapshot that does not change when the run goes on."""
        own = (field.name for field in dataclasses.fields(Transcript))
        return Transcript(
            **{name: copy.copy(getattr(self, name)) for name in own if name != "stopped"},
            stopped=self.stopped,
        )

    @property
    def ending(self) -> str:
        """Returns "finished", "waiting", "crashed", "timed_out" or "over_limit"."""
        if self.stopped:
            return self.stopped.reason.ending
        if self.crash:
            return "crashed"
        return "waiting" if self.exit_code is None else "finished"


class Run(Transcript):
    """Starts a run when it is made. With `live`, each line is sent at once, so none is lost."""

    def __init__(
        self,
        guest: Guest,
        budget: Budget,
        inputs: Inputs,
        seed: str,
        call: tuple[str, Sequence[Any]] | None = None,
        live: bool = False,
    ) -> None:
        super().__init__(inputs, call)
        self.guest = guest
        self.seed = seed
        self.holds_guest = False
        self._budget = budget
        self._renderings, self._left = 0, budget.cpu  # the time that was left before the last
        function = call and {"name": call[0], "args": list(map(encode, call[1]))}
        request = {"do": "run", "seed": seed, "function": function, "live": live}
        self._run_to_prompt_or_end(request | {"inputs": inputs.message()})

    def answer(self, text: str) -> None:
        self.inputs = self.inputs.and_answer(text)
        self._run_to_prompt_or_end({"do": "answer", "text": text})

    def abandon(self) -> None:
        """Leaves the prompt unanswered, and ends the guest if the program goes on regardless."""
        if self.holds_guest and self.guest.alive:
            with contextlib.suppress(StoppedError):
                reply = self.guest.ask({"do": "abandon"}, Budget(_UNWIND_SECONDS), dict)
                if reply["kind"] != "done":
                    self.guest.close()
        self.holds_guest = False

    def _run_to_prompt_or_end(self, request: Message) -> None:
        self.waiting = self.holds_guest = False
        try:
            self.guest.ask(request, self._budget, self._record_prompt_or_end, self._record_message)
        except StoppedError as stopped:
            self.stopped = stopped

    def _record_message(self, message: Message) -> None:
        """Adds a report's prints, prompts and draws to the transcript. Charts get extra time."""
        if "needs_window" in message:
            self.made = self.made._replace(needs_window=True)
        if "renders" in message and self._renderings < MAX_CHARTS:
            self._renderings, self._left = self._renderings + 1, self._budget.cpu
            self._budget.cpu += _RENDERING_SECONDS
        elif "rendered" in message:
            self._budget.cpu = min(self._budget.cpu, self._left)
        events = output_in(message)
        self.screen += "".join(event.text for event in events)
        if events and events[0].goes_on and self.events:
            start, rest = self.events.pop(), events[0]
            events[0] = start._replace(text=start.text + rest.text, parts=start.parts + rest.parts)
        self.events += events
        if len(self.screen) > MAX_MESSAGE_BYTES:
            raise WireError("more output than a guest lets through")
        self.prompts_seen += map(Prompt.read, field(message, "prompts_seen", list, []))
        self.draws_seen += map(Draw.read, field(message, "draws_seen", list, []))
        self.rounds, self.unrounded = field(message, "rounds", bool), texts(message, "unrounded")
        self.dice_used = field(message, "dice_used", int)
        self.draws = field(message, "draws", int)
        self.steered_draws = field(message, "steered_draws", int)
        self.stand_ins_used = texts(message, "stand_ins_used")

    def _record_prompt_or_end(self, reply: Message) -> None:
        self.files, self.made = files_in(reply), made_in(reply)
        if reply["kind"] == "prompt":
            self.waiting = self.holds_guest = True
            return
        self.crash = crash_in(reply)
        self.value, self.arguments = decode(reply.get("value")), decode(reply.get("arguments"))
        self.exit_code = field(reply, "exit_code", int)
        if field(reply, "leaving", bool, False):
            self.guest.close()
