"""Sends the explorer into a guest with the solution, and reads what it found."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from pathlib import Path
from typing import Any

from ...errors import GraderError
from ...judging.running.batch import Batch
from ...judging.running.failure import Failure
from ...judging.running.session import Session
from ...sandbox.box import Sandbox
from ...sandbox.program import Budget, Program
from ...zips import zipped
from ..explorer.values.sources import EdgeCase
from ..mutants import Mutant
from .case import Case

_EXPLORER = Path(__file__).parents[1] / "explorer"
# The guest takes code in a zip for a library, and so does not read it again at each heartbeat.
_START = b"""
def explore(file):
    import sys, traceback
    sys.path.insert(0, "_explorer.zip")
    try:
        from _explorer.entry import explore
        return explore(file)
    except Exception:
        return traceback.format_exc()
"""
_LISTS_OF_CASES = ("public", "hidden", "guesses", "others")
_SECONDS = 300  # The explorer counts its own work, so this only stops what it cannot count.


class Kind(StrEnum):
    """Says what a task's cases are."""

    CALLS = "calls"
    SCRIPTS = "scripts"
    STORIES = "stories"


@dataclass(frozen=True)
class Task:
    """Names a function or a class to find cases for, or the whole program if the name is empty.

    The other fields hold examples from an existing check.
    """

    name: str
    calls: Sequence[str] = ()  # tuples of arguments, as Python
    scripts: Sequence[Mapping[str, Any]] = ()
    methods: Sequence[str] = ()  # If there are any, stories use no others.


@dataclass(frozen=True)
class Explored:
    """Holds what the explorer found for one task."""

    name: str
    kind: Kind
    public: list[Case]  # These reach every branch, and catch every bug, that any case can.
    hidden: list[Case]  # These reach the branches again.
    guesses: list[Case]  # These have a made-up choice, or data in the program's own file.
    open: dict[EdgeCase, Case]  # The solution has no branch for these, so they take no point.
    others: list[Case]  # the shortest first
    bugs: dict[int, list[Case]]  # for each bug whose line was reached, some cases that show it
    lines: list[int]  # of the statements that were run
    crash: str  # the commonest crash
    guessed: list[str]  # the parameters that had neither examples nor a full annotation
    guessed_files: list[str]  # the data files of which there was no sample
    guessed_tables: list[str]  # those of them whose header is a guess
    prompts: list[str]
    whole_numbers: list[str]  # the prompts that would take decimals, but are given none
    changes_arguments: bool  # It changes what it is given, and returns no collection instead.
    outcomes: int  # how many different results the public cases have
    shows_only_signs: bool  # beside its prompts, and what was typed
    attributes: list[str]  # those that its stories read


@dataclass(frozen=True)
class Request:
    """Says what to explore. With `offers`, cases for the bugs come apart from the public ones."""

    tasks: Sequence[Task]
    bugs: Sequence[Mutant] = ()
    offers: bool = False
    checks_program: bool = True  # If not, the program is run only to see its calls.
    others: Mapping[Kind, int] = field(default_factory=dict)  # how many more cases are wanted
    examples: str = ""  # a text that may show calls, beside the solution's own
    samples: Mapping[str, str] = field(default_factory=dict)  # the texts of data files


def explore(sandbox: Sandbox, solution: Program, request: Request) -> list[Explored]:
    """Returns what was found for each task, in order. It is the same on every run."""
    message = vars(request) | {
        "source": solution.files[solution.main].decode(),
        "tasks": list(map(asdict, request.tasks)),
        "bugs": [(bug.line, bug.source) for bug in request.bugs],
    }
    code = {
        f"_explorer/{path.relative_to(_EXPLORER).as_posix()}": path.read_bytes()
        for path in _EXPLORER.rglob("*.py")
    }
    own = {"_explorer.zip": zipped(code), "_start.py": _START}
    own["_request"] = json.dumps(message).encode()
    program = replace(solution, main="_start.py", files={**solution.files, **own}, cells=())
    with Session(sandbox, program) as session:
        session.budget = Budget(_SECONDS)
        try:
            [outcome] = session.call(Batch("explore", [("_request",)]))
        except Failure as failure:
            raise GraderError(f"The search in {solution.main} failed: {failure.message}") from None
    if not isinstance(outcome.value, list):
        raise GraderError(f"The search in {solution.main} failed:\n{outcome.value}")
    return list(map(_read_reply, outcome.value))


def _read_reply(reply: dict[str, Any]) -> Explored:
    """Turns the explorer's plain data for one task into its record."""
    kind = Kind(reply["kind"])

    def cases(found: list[Any]) -> list[Case]:
        is_story = kind == Kind.STORIES
        return [Case(tuple(lines), is_story, frozenset(goals)) for lines, goals in found]

    read: dict[str, Any] = {name: cases(reply[name]) for name in _LISTS_OF_CASES}
    read |= {"kind": kind, "bugs": {number: cases(found) for number, found in reply["bugs"]}}
    read["open"] = {EdgeCase(name): cases(found)[0] for name, found in reply["open"]}
    return Explored(**reply | read)
