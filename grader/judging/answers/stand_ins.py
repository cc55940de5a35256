"""Makes stand-ins: tables of the solution's answers that replace a student's wrong helper."""

from collections.abc import Mapping

from ...sandbox import wire
from ...sandbox.names import bound
from ...sandbox.replies import Definition, Outcome
from ...sandbox.wire import Message
from ..running.batch import Batch

Calls = list[tuple[Batch, list[Outcome]]]

_MAX_REPLAYS = 300  # At most this many results are kept for one call that rolls dice.


class StandInTables(dict[str, Message]):
    """Works out each function's table on first need, as few students need any."""

    def __init__(self, calls: Calls, functions: Mapping[str, Definition]) -> None:
        self._calls = calls
        self._functions = functions

    def __missing__(self, name: str) -> Message:
        calls: dict[str, list[int]] = {}
        numbers: dict[Outcome, int] = {}  # Calls with equal results share an outcome.
        replays: list[Message] = []
        parameters = self._functions[name].parameters if name in self._functions else ()
        for batch, outcomes in self._calls:
            if batch.name != name or not batch.screens:
                continue
            for case, outcome in zip(batch.cases, outcomes, strict=True):
                fitting = calls.setdefault(bound(parameters, case, batch.named)[1], [])
                if not outcome.prompts and len(fitting) < (_MAX_REPLAYS if outcome.draws else 1):
                    if outcome not in numbers:
                        numbers[outcome] = len(replays)
                        replays.append(_encode_for_replay(outcome))
                    fitting.append(numbers[outcome])
        self[name] = {"calls": calls, "replays": replays, "parameters": parameters}
        return self[name]


def _encode_for_replay(outcome: Outcome) -> Message:
    return {
        "value": wire.encode(outcome.value),
        "changed": wire.encode(list(outcome.changed or ())),
        "screen": outcome.screen,
        "draws": outcome.draws,
        "raised": [outcome.crash.title, outcome.crash.kind] if outcome.crash else [],
        "error": outcome.crash and outcome.crash.message,
    }
