"""Makes a batch of calls. Most of a guest's time is spent here, so the common case is kept lean."""

from collections.abc import Callable
from marshal import dumps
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
        cases = wire.load_cases(request["cases"])
        before = dumps(cases)
        outcomes, order = self._outcomes(function, cases, request)
        self._console.flush()
        self._console.drain()
        if not _still(cases, before):
            for case, given in enumerate(wire.load_cases(request["cases"])[: len(order)]):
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
            dice.draws = 0
            crash = None
            try:
                value = function(*args, **_decoded(named)) if named else function(*args)
            except BaseException as error:
                value, crash = None, self._describe(error)
            if screens:
                console.flush()

            key: object = self.case  # calls that did nothing but return a value may share one
            more = None
            if crash or pieces or console.prompts:
                more = self._side_effects(crash, request, width)
            elif (kind := type(value)) is int or kind is bool:
                key = (dice.draws, kind, value)
            elif kind is list and len(value) < 100 and _ONLY_INT.issuperset(map(type, value)):
                key = (dice.draws, *value)
            if key not in numbers:
                numbers[key] = len(outcomes)
                outcomes.append({"value": wire.encode(value), "draws": dice.draws, **(more or {})})
            order.append(numbers[key])
            if crash and crash["kind"] == "RecursionError":
                break  # the rest could take so long that the cause would read as a time-out
        return outcomes, order

    def _side_effects(self, crash: Message | None, request: Message, width: int | None) -> Message:
        console = self._console
        screen = "".join([text for _, text in console.drain()])[:width]
        more = {"crash": crash, "screen": screen * request["screens"], "prompts": console.prompts}
        self._script(request["answers"])
        return {name: value for name, value in more.items() if value}


def _decoded(named: Message) -> dict[str, Any]:
    return {name: wire.decode(data) for name, data in named.items()}


def _still(cases: list[Any], before: bytes) -> bool:
    """True only if no argument has changed. Unlike `==`, it runs none of the student's code."""
    try:
        return dumps(cases) == before
    except ValueError:
        return False
