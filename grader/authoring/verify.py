"""Proves an assignment: its solution, starter, handout, known mistakes, kit and checks."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ..classroom.batch.local import cores, grade_all
from ..course.by_hand import refuse_shared_ids
from ..course.catalog import Course
from ..course.settings import read_text
from ..course.starter import has_markers, make_starter, marked_lines
from ..errors import GraderError, InputError
from ..intake.submission import Submission
from ..marking.worker import Worker
from ..report.messages import message_of
from ..results import Standing, Status
from ..sandbox.program import Program
from ..text import counted, listed
from .given import given_in_words
from .handout import with_fresh_samples
from .mutants import Mutant, mutants
from .trial import kit_faults

_MORE_SEEDS = (1, 2)  # making the worker has proved seed 0
_MUTANTS_PER_PROCESS = 30  # fewer would not repay its start


@dataclass(frozen=True)
class Finding:
    """One line of `grade verify`."""

    ok: bool
    text: str
    is_warning: bool = False


class Verifier:
    """With `update`, it rewrites the starter and the samples where they are stale.

    With `strict`, every planted bug that survives is a fault.
    """

    def __init__(self, course: Course, worker: Worker, update: bool, strict: bool) -> None:
        self._course = course
        self._worker = worker
        self._update = update
        self._strict = strict
        self._name = worker.job.assignment.name
        self._solution = worker.job.assignment.solution
        self._source = self._solution.files[self._solution.main].decode()
        self._file = f"solution/{self._solution.main}"

    def findings(self) -> Iterator[Finding]:
        steps = self._seeds, self._facts, self._starter, self._handout, self._mistakes, self._kit
        for step in (self._by_hand, self._given, *steps, self._planted_bugs):
            try:
                yield from step()
            except InputError as error:
                yield Finding(False, str(error))

    def _variation(self, source: str) -> Program:
        main = self._solution.main
        return replace(self._solution, files={**self._solution.files, main: source.encode()})

    def _by_hand(self) -> Iterator[Finding]:
        if items := self._worker.job.assignment.by_hand:
            refuse_shared_ids(items, self._worker.summary.points)
            yield Finding(
                True, f"Marked by hand, and so not tried: {listed([i.id for i in items])}."
            )

    def _given(self) -> Iterator[Finding]:
        return (Finding(True, line) for line in given_in_words(self._worker))

    def _seeds(self) -> Iterator[Finding]:
        for seed in _MORE_SEEDS:
            if lost := self._worker.prepared.first_lost(self._solution, seed):
                yield Finding(
                    False, f"With seed {seed} the solution loses {lost.id}.\n{message_of(lost)}"
                )
                return
        yield Finding(True, f"The solution gets full marks under {len(_MORE_SEEDS) + 1} seeds.")

    def _facts(self) -> Iterator[Finding]:
        for check, evidence in self._worker.prepared.evidence.items():
            if facts := list(dict.fromkeys(evidence.facts)):
                yield Finding(True, f"{check} compares {listed(facts, most=20)}.")
            if lines := list(dict.fromkeys(evidence.not_compared)):
                yield Finding(True, f"{check} does not compare {listed(lines, most=10)}.")
            for warning in dict.fromkeys(evidence.warnings):
                yield Finding(True, f"{check}: {warning}", is_warning=True)

    def _starter(self) -> Iterator[Finding]:
        path = self._course.root / "starter" / self._solution.main
        if has_markers(self._source):
            starter = make_starter(self._source, self._file)
            if path.exists() or self._update:
                yield self._keep_current(path, starter)
        elif path.exists():
            starter = read_text(path)
        else:
            yield Finding(True, "The solution has no markers, so there is no starter to check.")
            return
        checks = self._worker.prepared.marker.mark(self._variation(starter)).checks
        if free := [check.id for check in checks if check.status == Status.PASSED and check.score]:
            yield Finding(False, f"The untouched starter earns the points of {listed(free)}.")
        else:
            yield Finding(True, "The starter gets 0.")

    def _handout(self) -> Iterator[Finding]:
        path = self._course.folder(self._name) / "README.md"
        if path.exists() and "<!-- sample" in (handout := read_text(path)):
            fresh = with_fresh_samples(handout, path.parent, self._solution, self._worker.sandbox)
            yield self._keep_current(path, fresh)

    def _keep_current(self, path: Path, text: str) -> Finding:
        shown = path.relative_to(self._course.root).as_posix()
        if path.exists() and read_text(path) == text:
            return Finding(True, f"{shown} matches the solution.")
        if not self._update:
            return Finding(False, f"{shown} does not match the solution; --update rewrites it.")
        try:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        return Finding(True, f"{shown} was rewritten.")

    def _mistakes(self) -> Iterator[Finding]:
        mistakes = self._worker.prepared.rubric.mistakes
        caught, recognised = self._worker.prepared.try_mistakes()
        for mistake in mistakes.values():
            if absent := self._worker.prepared.unusable.get(mistake.id):
                text = f"{mistake.id} needs {absent}, which a program cannot import."
                yield Finding(False, f"{mistake.where}: {text}")
            elif mistake.id not in caught:
                yield Finding(False, f"{mistake.where}: no check catches {mistake.id}.")
            elif mistake.id not in recognised:
                text = f"{mistake.id} is caught, but no check can tell it from other faults."
                yield Finding(False, f"{mistake.where}: {text}")
        if mistakes and recognised == mistakes.keys():
            yield Finding(True, f"{counted(len(mistakes), 'known mistake')} caught and recognised.")

    def _kit(self) -> Iterator[Finding]:
        checks = self._worker.prepared.rubric.checks.values()
        if self._worker.job.assignment.kit_suite or any(not check.hidden for check in checks):
            faults = [Finding(False, fault) for fault in kit_faults(self._course, self._worker)]
            yield from faults or [Finding(True, "The kit judges the solution and the mistakes.")]

    def _planted_bugs(self) -> Iterator[Finding]:
        on_scripts = any(evidence.facts for evidence in self._worker.prepared.evidence.values())
        planted = list(mutants(self._source, marked_lines(self._source) or None, on_scripts))
        survivors = self._survivors(planted)
        if on_scripts:
            if wording := [mutant for mutant in survivors if mutant.drops_wording]:
                lines = listed([str(mutant.line) for mutant in wording])
                text = f"What {self._file} prints on line {lines} is wording, and may be left out."
                yield Finding(True, text, is_warning=True)
            planted = [mutant for mutant in planted if mutant not in wording]
            survivors = [mutant for mutant in survivors if mutant not in wording]
        harmless = self._course.settings(self._name).harmless
        unexplained = [
            mutant
            for mutant in survivors
            if not {mutant.name, f"{mutant.name.partition(':')[0]}: *"} & harmless.keys()
        ]
        text = (
            f"Of {counted(len(planted), 'planted bug')}, {len(planted) - len(survivors)} are caught"
            f" and {len(survivors) - len(unexplained)} are listed as harmless."
        )
        faults = [mutant for mutant in unexplained if self._strict or not mutant.strict_only]
        yield Finding(not faults, text + (f" {self._advice(faults)}" if faults else ""))
        if warned := [mutant for mutant in unexplained if mutant not in faults]:
            text = f"{self._advice(warned)}\nWith --strict, each is a fault."
            yield Finding(True, text, is_warning=True)

    def _advice(self, survivors: list[Mutant]) -> str:
        return (
            f"These {len(survivors)} get full marks. Strengthen a check, or list each with "
            "a reason under [harmless] in assignment.toml:"
        ) + "".join(f"\n{self._file}, line {one.line}: {json.dumps(one.name)}" for one in survivors)

    def _survivors(self, planted: list[Mutant]) -> list[Mutant]:
        variations = (
            Submission(str(number), program=self._variation(mutant.source))
            for number, mutant in enumerate(planted)
        )
        processes = max(1, min(cores(), len(planted) // _MUTANTS_PER_PROCESS))
        survived = []
        for _, result in grade_all(self._worker, variations, processes):
            if result.status == Standing.ERROR:
                name = planted[int(result.id)].name
                raise GraderError(f"The grader failed on the bug {name}:\n{result.traceback}")
            if not result.checks:
                survived.append(int(result.id))
        return [planted[number] for number in sorted(survived)]
