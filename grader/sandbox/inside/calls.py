"""Makes a batch of calls. Most of a guest's time is spent here, so the common case is kept lean."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from marshal import dumps
from typing import Any

from .. import nested, value_parts, wire
from ..inputs import Inputs
from ..value_parts import Passed
from ..wire import Message
from .console import Console
from .draws import Draws
from .making import making
from .surroundings import databases, forget_file_uses, written

_BATCH_SCREEN = 2000
_ONLY_INT = frozenset([int])
_FORM = 2  # later versions of marshal also record which objects are shared


def receive_functions() -> None:
    """Has this process make each function that a check passes, and pass none of its own."""
    made: dict[int, tuple[object, Passed]] = {}  # Holding each keeps its id from being reused.

    def make(text: str, source: str, names: dict[str, Any]) -> object:
        if not source:
            return wire.Opaque("a function")
        exec(source, names)
        made[id(names["passed"])] = names["passed"], Passed(text)
        return names["passed"]

    wire.BUILDERS["function"] = make
    value_parts.as_passed = lambda value: made.get(id(value), (None, None))[1]


class Caller:
    """Makes calls. `script` readies the answers to prompts, and `describe` reports an exception."""

    def __init__(
        self,
        console: Console,
        draws: Draws,
        script: Callable[[Sequence[str]], None],
        describe: Callable[[BaseException], Message],
    ) -> None:
        self.case = -1
        self._inputs = Inputs()
        self._console = console
        self._draws = draws
        self._script = script
        self._describe = describe

    def call(self, function: Callable[..., Any], request: Message) -> Message:
        """Runs a batch, and returns its different outcomes and which of them each case had."""
        self._inputs = Inputs.read(request["inputs"])
        cases = wire.load_cases(request["cases"])
        # Only untagged values survive `marshal` exactly.
        given = b"" if "{" in request["cases"] else dumps(cases, _FORM)
        with ExitStack() as stack:
            if not request["screens"]:
                stack.enter_context(self._console.muted())
                stack.enter_context(self._draws.unwatched())
            if picks := request["picks"]:
                stack.enter_context(self._draws.picking(*picks))
            outcomes, order = self._outcomes(self._prepared(function, request), cases, request)
        self._console.flush()
        self._console.drain()
        if not _is_unchanged(cases, given):
            for case, before in enumerate(wire.load_cases(request["cases"])[: len(order)]):
                after = list(map(wire.encode, cases[case]))
                if wire.differ(after, list(map(wire.encode, before))):
                    outcomes.append(outcomes[order[case]] | {"changed": after})
                    order[case] = len(outcomes) - 1
        text = wire.dump({"different": outcomes, "order": order}).decode()
        return {
            "outcomes": text,
            "other_draws": self._draws.other_draws,
            "took_only_picks": self._draws.took_only_picks,
        }

    def once(self, inputs: Inputs, function: Callable[[], object]) -> Message:
        """Makes one call, and reports all that it did except its value."""
        self._inputs, self._draws.draws = inputs, 0
        self._draws.feed(inputs)
        self._script(inputs.answers)
        making.has_drawn = False
        crash = None
        try:
            function()
        except BaseException as error:
            crash = self._describe(error)
        self._console.flush()
        return {"draws": self._draws.draws, **self._side_effects(crash, True, None)}

    def _prepared(self, function: Callable[..., Any], request: Message) -> Callable[..., Any]:
        """Feeds the steered draws, and wraps the function if each call needs draws or keywords."""

        def with_draws_and_keywords(*args: Any) -> Any:
            self._draws.feed(self._inputs)
            named = {name: wire.decode(data) for name, data in request["named"].items()}
            return function(*args, **named)

        self._draws.feed(self._inputs)
        steered = any(values for _, values in self._inputs.draws)
        return with_draws_and_keywords if steered or request["named"] else function

    def _outcomes(
        self, function: Callable[..., Any], cases: list[Any], request: Message
    ) -> tuple[list[Message], list[int]]:
        """Calls the function on each case. Returns the outcomes, and each case's index in them."""
        console, draws, pieces = self._console, self._draws, self._console.pieces
        screens = request["screens"]
        width = _BATCH_SCREEN if len(cases) > 1 else None
        outcomes: list[Message] = []
        order: list[int] = []
        numbers: dict[object, int] = {}  # calls that did nothing but return a value may share one
        self._script(self._inputs.answers)
        making.has_drawn = False
        forget_file_uses()
        for self.case, args in enumerate(cases):
            draws.draws = 0
            crash = None
            try:
                value = function(*args)
            except BaseException as error:
                value, crash = None, self._describe(error)
            if screens:
                console.flush()

            key: object = self.case
            more = None
            if crash or pieces or console.prompts or making.has_drawn or written or databases:
                more = self._side_effects(crash, screens, width)
                if making.has_drawn:
                    making.begin()
            elif (kind := type(value)) is int or kind is bool:
                key = draws.draws, kind, value
            elif kind is list and len(value) < 100 and _ONLY_INT.issuperset(map(type, value)):
                key = draws.draws, *value
            if (number := numbers.get(key)) is None:
                number = numbers[key] = len(outcomes)
                outcomes.append({"value": wire.encode(value), "draws": draws.draws, **(more or {})})
                if nested.has_shared_part(value):
                    outcomes[-1]["has_shared_part"] = True
            order.append(number)
            if crash and crash["kind"] == "RecursionError":
                break  # the rest could take so long that the cause would read as a time-out
        return outcomes, order

    def _side_effects(self, crash: Message | None, screens: bool, width: int | None) -> Message:
        console = self._console
        screen = "".join([write[1] for write in console.drain()])[:width]
        more = {"crash": crash, "screen": screen if screens else "", "prompts": console.prompts}
        more |= {"has_drawn": making.has_drawn, "has_written": bool(written or databases)}
        self._script(self._inputs.answers)
        return {name: value for name, value in more.items() if value}


def _is_unchanged(cases: list[Any], before: bytes) -> bool:
    """Returns True only if no argument changed. Unlike `==`, it runs none of the student's code."""
    try:
        return dumps(cases, _FORM) == before
    except ValueError:
        return False
