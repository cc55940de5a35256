"""Searches for more cases of the kinds that an assignment's checks already have."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from ...judging.running.values import stable_repr
from ...judging.vocabulary.agreements import Agreement, being_noted
from ...judging.vocabulary.check import Check
from ...marking.attempt import attempt
from ...marking.worker import Worker
from ...sandbox.inputs import Inputs
from ...text import as_text
from ..mutants import Mutant
from .case import Case
from .comparer import Comparer
from .exploring import Explored, Kind, Request, Task, explore

T = TypeVar("T")
_WORDING = ("describe", "noun")  # These options of `agree` change no verdict.
_MOST_EXAMPLES = 60
_MOST_OLD_SCRIPTS = 100  # With the new ones, they must fit one call of `agree`.


class _Comparison(NamedTuple):
    """Says which function, class or program a check compares, and which methods it uses."""

    check: Check
    name: str
    kind: Kind
    agreement: Agreement
    methods: list[str]


@dataclass(frozen=True)
class MoreCases:
    """Holds a comparison that a check makes, and the new cases that were found for it."""

    check: Check
    checks: list[str]  # the ids of all that make the same comparison
    agreement: Agreement
    found: Explored
    comparer: Comparer

    def with_cases(self, cases: Iterable[Case]) -> Agreement:
        """Returns the comparison on these cases. Scripts are read beside the check's own."""
        old = self.agreement.cases[:_MOST_OLD_SCRIPTS] if self.found.kind == Kind.SCRIPTS else []
        return replace(self.agreement, cases=[*old, *(case.value() for case in cases)])

    def usable(self, cases: Iterable[Case]) -> list[Case]:
        """Keeps the cases that the check lacks, and that it could take."""
        known = set(map(stable_repr, self.agreement.cases))
        new = [case for case in cases if stable_repr(case.value()) not in known]
        if not new or not self.comparer.objection(self.with_cases(new)):
            return new
        return [case for case in new if not self.comparer.objection(self.with_cases([case]))]


def more_cases_for(
    worker: Worker, file: str, bugs: Sequence[Mutant] = (), others: Mapping[Kind, int] | None = None
) -> list[MoreCases]:
    """Explores what the checks of one file compare by `agree`. Outside a lab, `file` is empty.

    Where several checks compare one thing in the same way, the first stands for them all.
    """
    assignment, prepared = worker.job.assignment, worker.prepared
    comparer = Comparer(worker.sandbox, assignment.solution_of(file), prepared.keys[file])
    own: dict[tuple[str, Kind, str], list[_Comparison]] = {}
    for check in (one for one in prepared.declared.checks.values() if one.file == file):
        for one in _comparisons_made_by(check, comparer):
            options = {n: v for n, v in one.agreement.options.items() if n not in _WORDING}
            own.setdefault((one.name, one.kind, stable_repr(options)), []).append(one)
    joined = list(map(_merge_comparisons, own.values()))
    examples = "\n".join(text for name, text in assignment.modules.items() if name != "mistakes")
    # Some of the cases that are found will be those that a check has already.
    known = {
        kind: [len(one.agreement.cases) for one in joined if one.kind == kind] for kind in Kind
    }
    wanted = {kind: n + min(n, max(known[kind], default=0)) for kind, n in (others or {}).items()}
    request = Request(list(map(_task_for, joined)), bugs, True, others=wanted, examples=examples)
    found = explore(worker.sandbox, comparer.solution, request) if joined else []
    return [
        MoreCases(one.check, [other.check.id for other in alike], one.agreement, explored, comparer)
        for one, alike, explored in zip(joined, own.values(), found, strict=True)
        if explored.kind == one.kind
    ]


def _merge_comparisons(alike: list[_Comparison]) -> _Comparison:
    """Returns the first of some like comparisons, with the cases and methods of them all."""
    cases = {stable_repr(case): case for one in alike for case in one.agreement.cases}
    agreement = replace(alike[0].agreement, cases=list(cases.values()))
    return alike[0]._replace(agreement=agreement, methods=[m for one in alike for m in one.methods])


def _comparisons_made_by(check: Check, comparer: Comparer) -> Iterator[_Comparison]:
    """Runs a check on the solution, and yields each thing that it compares by `agree`."""
    agreements: list[Agreement] = []
    token = being_noted.set(agreements)
    try:
        with comparer.session(comparer.solution) as session:
            evidence = attempt(check, session, comparer.key, 0).evidence
    finally:
        being_noted.reset(token)
    used = sorted(name.partition(".") for name in evidence.methods_called)
    for agreement in agreements:
        stories = replace(agreement, cases=list(filter(callable, agreement.cases)))
        rest = [case for case in agreement.cases if not callable(case)]
        if rest:
            kind = Kind.SCRIPTS if isinstance(rest[0], Inputs) else Kind.CALLS
            yield _Comparison(check, agreement.function, kind, replace(agreement, cases=rest), [])
        if stories.cases:
            for name in sorted(evidence.functions_called):
                yield _Comparison(check, name, Kind.STORIES, stories, [])
            for name in dict.fromkeys(owner for owner, _, _ in used):
                methods = [method for owner, _, method in used if owner == name]
                yield _Comparison(check, name, Kind.STORIES, stories, methods)


def _task_for(comparison: _Comparison) -> Task:
    """Returns the task to explore for a comparison, with a sample of its cases as examples."""
    _, name, kind, agreement, methods = comparison
    cases = agreement.cases[:: 1 + len(agreement.cases) // _MOST_EXAMPLES]
    if kind == Kind.SCRIPTS:
        calls = [_arguments_as_python(one.call.args) for one in cases if one.call]
        return Task(name, calls, list(map(_script_as_message, cases)))
    calls = list(map(_arguments_as_python, cases)) if kind == Kind.CALLS else []
    return Task(name, calls, methods=methods)


def _arguments_as_python(args: Sequence[Any]) -> str:
    def written(arg: Any) -> str:
        match type(arg).__name__:
            case "ndarray":
                return f"np.array({arg.tolist()!r})"
            case "DataFrame":
                return f"pd.DataFrame({arg.to_dict('list')!r})"
            case "Series":
                return f"pd.Series({arg.tolist()!r})"
        return repr(arg)

    return f"({''.join(f'{written(arg)}, ' for arg in args)})"


def _script_as_message(inputs: Inputs) -> dict[str, Any]:
    return {
        "answers": inputs.answers or (inputs.stdin or "").splitlines(),
        "args": inputs.args,
        "files": {name: text for name, data in inputs.files if (text := as_text(data)) is not None},
        "web": {address: page.decode(errors="replace") for address, page in inputs.web},
        "draws": repr({things: list(values) for things, values in inputs.draws}),
        "eof": inputs.eof or inputs.stdin is not None,
    }


def fewest_covering(caught: Mapping[int, set[T]]) -> dict[int, set[T]]:
    """Picks few of the numbered cases that together catch all, each with what it adds.

    Of two that catch as much, it takes the one with the lower number.
    """
    chosen: dict[int, set[T]] = {}
    left: set[T] = set().union(*caught.values())
    while left:
        best = max(sorted(caught), key=lambda number: len(caught[number] & left))
        chosen[best] = caught[best] & left
        left -= caught[best]
    return chosen
