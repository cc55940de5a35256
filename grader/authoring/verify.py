"""Proves an assignment: its solution, starter, handout, known mistakes, kit and checks."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ..course.by_hand import refuse_shared_ids
from ..course.catalog import Course
from ..course.settings import read_text
from ..course.starter import starter_for
from ..errors import InputError
from ..marking.worker import Worker
from ..report.messages import message_of
from ..text import counted, listed
from .finding import Finding
from .given import given_in_words
from .handout import with_fresh_samples
from .kit_proof import kit_faults, marks_of
from .planted_bugs import PlantedBugs
from .starters import modules_left_out, starter_code, written_files

_MORE_SEEDS = (1, 2)  # making the worker has proved seed 0


class Verifier:
    """Runs all proofs of one assignment.

    With `update`, it rewrites a stale starter or sample. With `strict`, every planted bug that
    survives is a fault.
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
        steps = [
            self._check_other_seeds,
            self._report_what_is_compared,
            self._check_starters,
            self._check_handout_samples,
            self._check_known_mistakes,
            self._check_kit,
            self._check_planted_bugs,
        ]
        if not self._worker.job.assignment.modules:  # It is marked by hand alone.
            steps = [self._check_starters, self._check_handout_samples]
        for step in (self._check_items_by_hand, self._report_given_files, *steps):
            try:
                yield from step()
            except InputError as error:
                yield Finding(False, str(error))

    def _path_in_course(self, path: Path) -> str:
        return path.relative_to(self._course.root).as_posix()

    def _check_items_by_hand(self) -> Iterator[Finding]:
        if items := self._worker.job.assignment.by_hand:
            refuse_shared_ids(items, self._worker.summary.points)
            yield Finding(
                True, f"Marked by hand, and so not tried: {listed([i.id for i in items])}."
            )

    def _report_given_files(self) -> Iterator[Finding]:
        return (Finding(True, line) for line in given_in_words(self._worker))

    def _check_other_seeds(self) -> Iterator[Finding]:
        for seed in _MORE_SEEDS:
            if lost := self._worker.prepared.first_lost(self._solution, seed):
                yield Finding(
                    False, f"With seed {seed} the solution loses {lost.id}.\n{message_of(lost)}"
                )
                return
        yield Finding(True, f"The solution gets full marks under {len(_MORE_SEEDS) + 1} seeds.")

    def _report_what_is_compared(self) -> Iterator[Finding]:
        for check, evidence in self._worker.prepared.evidence.items():
            if facts := list(dict.fromkeys(evidence.facts)):
                yield Finding(True, f"{check} compares {listed(facts, most=20)}.")
            if lines := list(dict.fromkeys(evidence.not_compared)):
                yield Finding(True, f"{check} does not compare {listed(lines, most=10)}.")
            for warning in dict.fromkeys(evidence.warnings):
                yield Finding(True, f"{check}: {warning}", is_warning=True)

    def _check_starters(self) -> Iterator[Finding]:
        """Checks that each starter matches the solution, and that together they earn nothing."""
        course, assignment = self._course, self._worker.job.assignment
        for name, solution in self._paths.items():
            shown = self._path_in_course(solution)
            path, derived = course.starter(solution), starter_for(solution, shown)
            # A module that is not among the assignment's files reaches students only by starter/.
            is_needed = self._update or name not in assignment.program_names
            if derived is not None and (path.exists() or is_needed):
                yield self._check_or_rewrite(path, derived)
            elif derived is None and not path.exists():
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
            starter = replace(self._solution, files={**self._solution.files, **starters})
            checks = marks_of(starter, self._worker.prepared.checker)
            if free := [check.id for check in checks if check.score]:
                yield Finding(False, f"The untouched starter earns the points of {listed(free)}.")
            else:
                yield Finding(True, "The starter gets 0.")

    def _check_handout_samples(self) -> Iterator[Finding]:
        path = self._course.folder(self._name) / "README.md"
        if path.exists() and "<!-- sample" in (handout := read_text(path)):
            fresh = with_fresh_samples(
                handout, path.parent, self._worker.job.assignment, self._worker.sandbox
            )
            yield self._check_or_rewrite(path, fresh)

    def _check_or_rewrite(self, path: Path, text: str) -> Finding:
        """Checks that the file has this text. With `update`, it writes the text if not."""
        shown = self._path_in_course(path)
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

    def _check_known_mistakes(self) -> Iterator[Finding]:
        """Checks that each known mistake is caught, and is told apart from other faults."""
        mistakes = self._worker.prepared.declared.mistakes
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

    def _check_kit(self) -> Iterator[Finding]:
        checks = self._worker.prepared.declared.checks.values()
        if self._worker.job.assignment.kit_suite or any(not check.hidden for check in checks):
            faults = [Finding(False, fault) for fault in kit_faults(self._course, self._worker)]
            yield from faults or [Finding(True, "The kit judges the solution and the mistakes.")]

    def _check_planted_bugs(self) -> Iterator[Finding]:
        keys, harmless = self._worker.prepared.keys, self._course.settings(self._name).harmless
        for name, path in self._paths.items():
            # The student's own tests are proved by the mistakes that they must catch.
            if not any(key.tested for file, key in keys.items() if file in ("", name)):
                shown = self._path_in_course(path)
                bugs = PlantedBugs(self._worker, name, shown, harmless, self._strict)
                yield from bugs.findings(names_file=len(self._paths) > 1)
