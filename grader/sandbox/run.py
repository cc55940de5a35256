"""One run of a whole program, as `python file.py`, that pauses at each unanswered prompt."""

import contextlib
from collections.abc import Sequence
from typing import Any

from .guest import Guest, StoppedError
from .program import Budget
from .replies import Crash, crash_in, field, output_in, texts
from .wire import MAX_MESSAGE_BYTES, Message, WireError, decode

_UNWIND_SECONDS = 0.2


class Run:
    def __init__(self, guest: Guest, budget: Budget) -> None:
        self.guest = guest
        self.waiting = False
        self.forgotten = False  # nobody will answer it any more, so its guest can be reused
        self.screen = ""
        self.pieces: list[tuple[str, str]] = []
        self.dice_used = 0
        self.draws = self.steered_draws = 0
        self.stand_ins_used: tuple[str, ...] = ()
        self.value: Any = None
        self.exit_code: int | None = None
        self.crash: Crash | None = None
        self.stopped: StoppedError | None = None
        self._budget = budget

    def start(
        self,
        seed: str,
        dice: Sequence[int] = (),
        answers: Sequence[str] = (),
        stdin: str | None = None,
        live: bool = False,
        function: Message | None = None,
    ) -> None:
        """`live` sends each line as it is printed, so that not even an abort loses one."""
        script = {"dice": list(dice), "answers": list(answers), "stdin": stdin, "live": live}
        self._advance({"do": "run", "seed": seed, "function": function} | script)

    def answer(self, text: str) -> None:
        self._advance({"do": "answer", "text": text})

    def abandon(self) -> None:
        """Leave the prompt unanswered. A guest whose program will not let go is ended."""
        if self.waiting and self.guest.alive:
            with contextlib.suppress(StoppedError):
                reply = self.guest.ask({"do": "abandon"}, Budget(_UNWIND_SECONDS), dict)
                if reply["kind"] != "done":
                    self.guest.close()
        self.waiting = False

    @property
    def ending(self) -> str:
        if self.stopped:
            return self.stopped.reason.ending
        if self.crash:
            return "crashed"
        return "waiting" if self.exit_code is None else "finished"

    def _advance(self, request: Message) -> None:
        self.waiting = False
        try:
            self.guest.ask(request, self._budget, self._conclude, self._observe)
        except StoppedError as stopped:
            self.stopped = stopped

    def _observe(self, message: Message) -> None:
        pieces = output_in(message)
        self.pieces += pieces
        self.screen += "".join(text for _, text in pieces)
        if len(self.screen) > MAX_MESSAGE_BYTES:
            raise WireError("more output than a guest lets through")
        self.dice_used = field(message, "dice_used", int)
        self.draws = field(message, "draws", int)
        self.steered_draws = field(message, "steered_draws", int)
        self.stand_ins_used = texts(message, "stand_ins_used")

    def _conclude(self, reply: Message) -> None:
        if reply["kind"] == "prompt":
            self.waiting = True
            return
        self.crash = crash_in(reply)
        self.value = decode(reply.get("value"))
        self.exit_code = field(reply, "exit_code", int)
        if field(reply, "leaving", bool, False):
            self.guest.close()
