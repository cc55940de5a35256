"""Makes a batch of calls. Most of a guest's time is spent here, so the common case is kept lean."""

from collections.abc import Callable
from marshal import dumps, loads
from typing import Any

from .. import wire
from ..wire import Message
from .console import Console
from .dice import Dice

_BATCH_SCREEN = 2000
_ONLY_INT = frozenset([int])


class Caller:
    """`script` makes the keyboard ready for a call, and `describe` reports an exception."""

    def __init__(
        self,
        console: Console,
        dice: Dice,
        script: Callable[[list[str]], None],
        describe: Callable[[BaseException], Message],
    ) -> None:
        self.case = -1
        self._console = console
        self._dice = dice
        self._script = script
        self._describe = describe

    def call(self, function: Callable[..., Any], request: Message) -> Message:
        """The different outcomes, and for each case the number of its own among them."""
        cases = request["cases"]
        if request["tagged"]:
            cases = wire.decode(cases)
        before = dumps(cases)
        with self._console.unwatched(not request["screens"]):
            outcomes, order = self._outcomes(function, cases, request)
        if not _still(cases, before):
            for case, given in enumerate(loads(before)[: len(order)]):
                if (after := list(map(wire.encode, cases[case]))) != list(map(wire.encode, given)):
                    outcomes.append(outcomes[order[case]] | {"changed": after})
                    order[case] = len(outcomes) - 1
        return {"outcomes": outcomes, "order": order, "other_draws": self._dice.other_draws}

    def _outcomes(
        self, function: Callable[..., Any], cases: list[Any], request: Message
    ) -> tuple[list[Message], list[int]]:
        console, dice, pieces = self._console, self._dice, self._console.pieces
        faces, screens, named = request["dice"], request["screens"], request["named"]
        width = _BATCH_SCREEN if len(cases) > 1 else None
        outcomes: list[Message] = []
        order: list[int] = []
        numbers: dict[object, int] = {}
        self._script(request["answers"])
        dice.feed(())
        for self.case, args in enumerate(cases):
            if faces:
                dice.feed(faces)
            keywords = {name: wire.decode(data) for name, data in named.items()} if named else named
            more: Message = {}
            draws = dice.draws
            try:
                value = function(*args, **keywords)
            except BaseException as error:
                value, more["crash"] = None, self._describe(error)
            draws = dice.draws - draws
            if screens:
                console.flush()
            if pieces:
                screen = "".join([text for _, text in console.drain()])
                console.forget_output()
                if screens:
                    more["screen"] = screen[:width]
            if console.prompts:
                more["prompts"] = console.prompts
                self._script(request["answers"])

            kind = type(value)
            key: object = self.case
            if more:
                pass
            elif kind is int or kind is bool:
                key = (draws, kind, value)
            elif kind is list and len(value) < 100 and _ONLY_INT.issuperset(map(type, value)):
                key = (draws, *value)
            if (number := numbers.get(key)) is None:
                number = numbers[key] = len(outcomes)
                outcomes.append({"value": wire.encode(value), "draws": draws, **more})
            order.append(number)
            if "crash" in more and more["crash"]["kind"] == "RecursionError":
                break  # the rest could take so long that the cause would read as a time-out
        return outcomes, order


def _still(cases: list[Any], before: bytes) -> bool:
    """True only if no argument has changed. Unlike `==`, it runs none of the student's code."""
    try:
        return dumps(cases) == before
    except ValueError:
        return False
