"""The solution's answers, in the form in which a guest puts them in a wrong helper's place."""

from ..running.batch import Batch
from ..sandbox import wire
from ..sandbox.names import call_key
from ..sandbox.replies import Outcome
from ..sandbox.wire import Message

Calls = list[tuple[Batch, list[Outcome]]]

_MAX_REPLAYS = 300  # of one call that rolls dice


class StandInTables(dict[str, Message]):
    """Works out each function's table on first need, as few students need any."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls

    def __missing__(self, name: str) -> Message:
        calls: dict[str, list[int]] = {}
        numbers: dict[Outcome, int] = {}  # calls that went alike share an outcome
        replays: list[Message] = []
        for batch, outcomes in self._calls:
            if batch.name != name or not batch.screens:
                continue
            for case, outcome in zip(batch.cases, outcomes, strict=True):
                fitting = calls.setdefault(call_key([*case, *batch.named.values()]), [])
                if not outcome.prompts and len(fitting) < (_MAX_REPLAYS if outcome.draws else 1):
                    if outcome not in numbers:
                        numbers[outcome] = len(replays)
                        replays.append(_replay(outcome))
                    fitting.append(numbers[outcome])
        self[name] = {"calls": calls, "replays": replays}
        return self[name]


def _replay(outcome: Outcome) -> Message:
    return {
        "value": wire.encode(outcome.value),
        "changed": wire.encode(list(outcome.changed or ())),
        "screen": outcome.screen,
        "draws": outcome.draws,
        "raised": outcome.crash and outcome.crash.kind,
        "error": outcome.crash and outcome.crash.message,
    }
