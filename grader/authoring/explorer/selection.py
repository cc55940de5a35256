"""Chooses the public and the hidden cases of one task, and writes them as plain data."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from .explorer import Message
from .inputs.case_makers import ClassCaseMaker
from .running.runner import Runner
from .search.case_pool import CasePool, TriedCase
from .search.choosing import (
    cases_catching,
    cases_reaching,
    covering_cases,
    spread_sample,
    unlike_cases,
)
from .search.goals import ALL_GOALS, CODE_GOALS, PATH_GOALS
from .values.sources import EdgeCase

_TYPICAL_CASES = 4
_HIDDEN_TYPICAL_CALLS = 10
_HIDDEN_OTHER_CALLS = 16
_MOST_EXAMPLES = 6  # of the instructor's own
_MOST_OFFERED = 6  # cases for one bug, which the grader then tries with `agree`


class Selection:
    """Holds the cases that are chosen from one task's pool. `examples` are always among them."""

    def __init__(self, pool: CasePool, examples: list[TriedCase]) -> None:
        self._pool, self._maker = pool, pool.maker
        self._shortest_first = sorted(pool.cases.values(), key=lambda case: case.cost)
        # It takes two runs through a branch to tell its words from its values on a screen.
        self._times_each_branch = 2 if pool.maker.kind == "scripts" else 1
        examples = examples[:_MOST_EXAMPLES]
        typical = _TYPICAL_CASES - len(examples[:2])
        self._public = covering_cases(
            self._cases_besides(examples), typical, self._times_each_branch, ALL_GOALS, examples
        )
        self._guesses = covering_cases(pool.guesses, 2, self._times_each_branch, CODE_GOALS)
        self._offers: dict[int, list[TriedCase]] = {}  # by the bug's number

    def _cases_besides(self, chosen: Sequence[TriedCase]) -> list[TriedCase]:
        taken = {case.text for case in chosen}
        return [case for text, case in self._pool.cases.items() if text not in taken]

    def catches(self, bug: Runner, line: int) -> bool:
        return any(cases_catching(bug, line, self._public))

    def add_case_for(self, bug: Runner, line: int) -> bool:
        """Makes the shortest case public that catches the bug, and returns whether there is one."""
        case = next(cases_catching(bug, line, self._shortest_first), None)
        self._public += [case] if case else []
        return bool(case)

    def add_guess_for(self, bug: Runner, line: int) -> None:
        """Adds a case that rests on a guess and catches the bug, unless there is one already."""
        cases = [*self._guesses, *sorted(self._pool.guesses, key=lambda case: case.cost)]
        case = next(cases_catching(bug, line, cases), None)
        self._guesses += [case] if case and case not in self._guesses else []

    def offer_cases_for(self, number: int, bug: Runner | None, line: int) -> None:
        """Notes a few cases that catch a bug or, if it cannot be run here, that reach its line."""
        if reaching := cases_reaching(line, self._shortest_first):
            showing = list(cases_catching(bug, line, reaching)) if bug else reaching
            self._offers[number] = spread_sample(showing, _MOST_OFFERED)

    def as_message(self, others_wanted: Mapping[str, int]) -> Message:
        """Returns the fields of the grader's `Explored`."""
        left_open = sorted(self._shortest_left_open().items())
        return {
            "name": self._maker.name,
            "kind": self._maker.kind,
            "public": self._write_cases(self._public),
            "hidden": self._write_cases(self._hidden_cases()),
            "guesses": self._write_cases(self._guesses),
            "open": [(str(kind), self._write_cases([case])) for kind, case in left_open],
            "others": self._write_cases(
                self._further_cases(others_wanted.get(self._maker.kind, 0))
            ),
            "bugs": [(number, self._write_cases(own)) for number, own in self._offers.items()],
            **self._facts_about_inputs(),
            **self._facts_about_runs(),
        }

    def _hidden_cases(self) -> list[TriedCase]:
        # A script or a story takes as long to grade as very many calls.
        rest = self._cases_besides(self._public)
        if self._maker.kind != "calls":
            return covering_cases(rest, _TYPICAL_CASES, self._times_each_branch, CODE_GOALS)
        chosen = covering_cases(rest, _HIDDEN_TYPICAL_CALLS, 1, ALL_GOALS)
        # Calls that meet no goal of their own still catch bugs that the solution has no code for.
        return chosen + unlike_cases(rest, _HIDDEN_OTHER_CALLS, self._public + chosen)

    def _shortest_left_open(self) -> dict[EdgeCase, TriedCase]:
        """Returns the shortest case of each kind that the handout may leave open."""
        pool = self._pool
        longest_first = sorted(pool.left_open if pool.cases else [], key=lambda pair: -pair[1].cost)
        return {
            kind: case
            for kind, case in longest_first
            if kind != EdgeCase.LARGE and case.text not in pool.cases and not case.behaviour.refused
        }

    def _further_cases(self, count: int) -> list[TriedCase]:
        """Returns up to `count` varied cases, on which `grade suggest` tries the class."""
        if not count:
            return []
        cases = covering_cases(self._shortest_first, _TYPICAL_CASES, 3, ALL_GOALS)
        cases += [*self._shortest_left_open().values(), *spread_sample(self._shortest_first, count)]
        return list(dict.fromkeys(cases))[:count]

    def _write_cases(self, cases: Sequence[TriedCase]) -> list[tuple[list[str], list[str]]]:
        """Returns each case's Python and the branches that it takes, the shortest case first."""
        return [
            (
                self._maker.write_case(case.lines, case.script, case.behaviour),
                [repr(goal) for goal in case.goals if goal[0] in PATH_GOALS],
            )
            for case in sorted(cases, key=lambda case: (len(case.text), case.text))
        ]

    @property
    def _prompts_seen(self) -> list[str]:
        return [
            one.prompt for one in self._pool.inputs.answers.values() if one.prompt and one.is_typed
        ]

    def _facts_about_inputs(self) -> Message:
        maker, inputs = self._maker, self._pool.inputs
        files_used = [name for case in self._public for name in case.script.files | case.script.web]
        files = dict.fromkeys(files_used if self._pool.cases else [*inputs.files][:1])
        answers = inputs.answers.values()
        return {
            "guessed": [name for signature in maker.signatures for name in signature.guessed],
            "guessed_files": [name for name in files if inputs.files[name].is_guessed],
            "guessed_tables": [
                name
                for name in files
                if inputs.files[name].has_guessed_columns and not inputs.files[name].is_own
            ],
            "prompts": self._prompts_seen,
            "whole_numbers": [
                a.prompt for a in answers if getattr(a.parts, "could_have_decimals", 0)
            ],
            "attributes": maker.interface.attributes if isinstance(maker, ClassCaseMaker) else [],
        }

    def _facts_about_runs(self) -> Message:
        cases, prompts = self._shortest_first, self._prompts_seen
        return {
            "lines": sorted(
                {line for case in cases + self._pool.guesses for line in case.trace.lines}
            ),
            "crash": "".join(text for text, _ in Counter(self._pool.crashes).most_common(1)),
            "changes_arguments": self._maker.kind == "calls"
            and any(map(_changes_arguments, cases)),
            "outcomes": len({repr(self._maker.outcome_of(one.behaviour)) for one in self._public}),
            "shows_only_signs": not any(_shows_own_words(case, prompts) for case in cases),
        }


def _changes_arguments(case: TriedCase) -> bool:
    """Returns whether a call changed its arguments, and returned no collection instead."""
    before, result, after = case.behaviour.results
    return bool(before != after) and not isinstance(result, list | dict | set)


def _shows_own_words(case: TriedCase, prompts: list[str]) -> bool:
    """Returns whether the screen has a word that is neither a prompt's nor was typed."""
    given = " ".join([*prompts, *case.script.answers])
    return not set(re.findall(r"\w\w+", case.behaviour.screen)) <= set(re.findall(r"\w\w+", given))
