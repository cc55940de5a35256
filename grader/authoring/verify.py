"""Proves an assignment: its solution, starter, handout, known mistakes, kit and checks."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..classroom.batch.local import Pool, cores
from ..classroom.batch.tasks import Marked
from ..course.by_hand import refuse_shared_ids
from ..course.catalog import Course
from ..course.settings import read_text
from ..course.starter import marked_lines, starter_for
from ..errors import GraderError, InputError
from ..intake.parts import exercise_in
from ..intake.submission import Submission
from ..marking.worker import Worker
from ..report.messages import message_of
from ..results import Standing
from ..sandbox.program import Program
from ..text import counted, listed
from .given import given_in_words
from .handout import with_fresh_samples
from .mutants import Mutant, mutants
from .offers import Offer, offers_for
from .starters import modules_left_out, starter_code, written_files
from .trial import kit_faults, marks_of

_MORE_SEEDS = (1, 2)  # making the worker has proved seed 0
_MOST_NAMED = 3  # of the bugs that need no entry under [harmless]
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
        self._paths = written_files(course, worker.job.assignment)

    def findings(self) -> Iterator[Finding]:
        steps = [self._seeds, self._facts, self._starter, self._handout]
        steps += [self._mistakes, self._kit, self._planted_bugs]
        if not self._worker.job.assignment.modules:  # It is marked by hand alone.
            steps = [self._starter, self._handout]
        for step in (self._by_hand, self._given, *steps):
            try:
                yield from step()
            except InputError as error:
                yield Finding(False, str(error))

    def _variation(self, files: Mapping[str, bytes]) -> Program:
        return replace(self._solution, files={**self._solution.files, **files})

    def _shown(self, path: Path) -> str:
        return path.relative_to(self._course.root).as_posix()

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
        course, assignment = self._course, self._worker.job.assignment
        for name, solution in self._paths.items():
            path, derived = course.starter(solution), starter_for(solution, self._shown(solution))
            # A module that is not among the assignment's files reaches students only by starter/.
            is_needed = self._update or name not in assignment.program_names
            if derived is not None and (path.exists() or is_needed):
                yield self._keep_current(path, derived)
            elif derived is None and not path.exists():
                shown = self._shown(solution)
                yield Finding(True, f"{shown} has no markers, so its starter is empty.")
        keys = self._worker.prepared.keys.values()
        tested = {module for key in keys for own in key.tested.values() for module in own}
        if names := listed([n for n in modules_left_out(course, assignment) if n not in tested]):
            text = (
                f"The starter imports {names}, which students do not get. If they are to write it, "
                "list it under `files`; if it is given, put a copy beside the starter."
            )
            yield Finding(True, text, is_warning=True)
        if any((starters := starter_code(course, assignment)).values()):
            checks = marks_of(self._variation(starters), self._worker.prepared.marker)
            if free := [check.id for check in checks if check.score]:
                yield Finding(False, f"The untouched starter earns the points of {listed(free)}.")
            else:
                yield Finding(True, "The starter gets 0.")

    def _handout(self) -> Iterator[Finding]:
        path = self._course.folder(self._name) / "README.md"
        if path.exists() and "<!-- sample" in (handout := read_text(path)):
            fresh = with_fresh_samples(
                handout, path.parent, self._worker.job.assignment, self._worker.sandbox
            )
            yield self._keep_current(path, fresh)

    def _keep_current(self, path: Path, text: str) -> Finding:
        shown = self._shown(path)
        if path.exists() and read_text(path) == text:
            return Finding(True, f"{shown} matches the solution.")
        if not self._update:
            return Finding(False, f"{shown} does not match the solution; --update rewrites it.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        except OSError as error:
            raise InputError(f"Cannot write {path}: {error.strerror}.") from None
        return Finding(True, f"{shown} was rewritten.")

    def _mistakes(self) -> Iterator[Finding]:
        mistakes = self._worker.prepared.rubric.mistakes
        caught, recognised = self._worker.prepared.mistakes.try_all()
        for mistake in mistakes.values():
            if absent := self._worker.prepared.mistakes.unusable.get(mistake.id):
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
        keys = self._worker.prepared.keys
        for name in self._paths:
            # The student's own tests are proved by the mistakes that they must catch.
            if not any(key.tested for file, key in keys.items() if file in ("", name)):
                yield from self._planted_in(name)

    def _planted_in(self, name: str) -> Iterator[Finding]:
        prepared, file = self._worker.prepared, self._shown(self._paths[name])
        own = [one for one in prepared.rubric.checks.values() if one.file in ("", name)]
        on_scripts = any(prepared.evidence[check.id].facts for check in own)
        source = self._solution.files[name].decode()
        planted = list(mutants(source, marked_lines(source) or None, on_scripts))
        survivors = self._survivors(planted, name)
        if on_scripts:
            if wording := [mutant for mutant in survivors if mutant.drops_wording]:
                lines = listed([str(mutant.line) for mutant in wording])
                text = f"What {file} prints on line {lines} is wording, and may be left out."
                yield Finding(True, text, is_warning=True)
            planted = [mutant for mutant in planted if mutant not in wording]
            survivors = [mutant for mutant in survivors if mutant not in wording]
        harmless = self._course.settings(self._name).harmless
        unexplained = [
            mutant
            for mutant in survivors
            if not {mutant.name, f"{mutant.name.partition(':')[0]}: *"} & harmless.keys()
        ]
        offers, uncatchable = self._offers(unexplained, name)
        place = f" in {name}" if len(self._paths) > 1 else ""
        text = (
            f"Of {counted(len(planted), 'planted bug')}{place}, {len(planted) - len(survivors)} "
            f"are caught and {len(survivors) - len(unexplained)} are listed as harmless."
        )
        notes = [] if self._strict else uncatchable
        open_ones = [mutant for mutant in unexplained if mutant not in notes]
        faults = [mutant for mutant in open_ones if self._strict or not mutant.strict_only]
        yield Finding(
            not faults, text + (f" {_advice(faults, offers, file, self._strict)}" if faults else "")
        )
        if warned := [mutant for mutant in open_ones if mutant not in faults]:
            text = f"{_advice(warned, offers, file, False)}\nWith --strict, each is a fault."
            yield Finding(True, text, is_warning=True)
        if notes:
            text = f"No case was found to catch {_these(notes)}, which may change nothing:"
            text += _names(notes, file, _MOST_NAMED)
            yield Finding(True, text, is_warning=True)

    def _offers(self, bugs: list[Mutant], name: str) -> tuple[list[Offer], list[Mutant]]:
        assignment = self._worker.job.assignment
        if not bugs or name not in assignment.program_names:
            return [], []
        file = name if assignment.files else ""

        def with_bug(bug: Mutant) -> Program:
            return exercise_in(self._variation({name: bug.source.encode()}), file, assignment.files)

        return offers_for(bugs, self._worker, file, with_bug)

    def _survivors(self, planted: list[Mutant], file: str) -> list[Mutant]:
        variations = (
            Submission(str(number), program=self._variation({file: mutant.source.encode()}))
            for number, mutant in enumerate(planted)
        )
        processes = max(1, min(cores(), len(planted) // _MUTANTS_PER_PROCESS))
        with Pool(processes) as pool:
            reports = pool.grade_all(self._worker, variations)
            results = [report.result for report in reports if isinstance(report, Marked)]
        survived = []
        for result in results:
            if result.status == Standing.ERROR:
                name = planted[int(result.id)].name
                raise GraderError(f"The grader failed on the bug {name}:\n{result.traceback}")
            if not result.checks:
                survived.append(int(result.id))
        return [planted[number] for number in sorted(survived)]


def _advice(survivors: list[Mutant], offers: list[Offer], file: str, names_all: bool) -> str:
    lines, rest = [f"{_these(survivors).capitalize()} would get full marks."], survivors
    for offer in offers:
        if own := [one for one in offer.bugs if one in survivors]:
            names = _names(own, file, None if names_all else _MOST_NAMED)
            lines.append(f"Add {offer.case} to the cases of {offer.check}, to catch:{names}")
            rest = [one for one in rest if one not in own]
    if rest:
        lines.append(
            "Strengthen a check, or list each of these with a reason under [harmless] in "
            f"assignment.toml:{_names(rest, file)}"
        )
    return "\n".join(lines)


def _these(bugs: list[Mutant]) -> str:
    return f"these {len(bugs)}" if bugs[1:] else "this one"


def _names(bugs: list[Mutant], file: str, most: int | None = None) -> str:
    names = [f"{file}, line {one.line}: {json.dumps(one.name)}" for one in bugs[:most]]
    more = [f"and {len(bugs) - len(names)} more"] if len(names) < len(bugs) else []
    return "".join(f"\n  {line}" for line in [*names, *more])
