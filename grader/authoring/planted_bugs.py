"""Proves an assignment's checks by grading the solution with one planted bug after another."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ..classroom.batch.local import Pool, cores
from ..classroom.batch.tasks import Marked
from ..course.starter import marked_lines
from ..errors import GraderError
from ..intake.parts import exercise_in
from ..intake.submission import Submission
from ..marking.worker import Worker
from ..results import Standing
from ..sandbox.program import Program
from ..text import counted, listed
from .finding import Finding
from .mutants import Mutant, mutants
from .offers import Offer, offers_for

_MOST_NAMED = 3  # of the bugs that need no entry under [harmless]
_MUTANTS_PER_PROCESS = 30  # Fewer would not repay its start.


@dataclass(frozen=True)
class PlantedBugs:
    """Plants bugs in one file of a solution. With `strict`, each that survives is a fault."""

    worker: Worker
    name: str  # of the file in a program
    path: str  # of the file in the course
    harmless: Mapping[str, str]  # the bugs that assignment.toml explains
    strict: bool

    def findings(self, names_file: bool) -> Iterator[Finding]:
        """Yields how many bugs are caught, and what to do about those that get full marks."""
        prepared = self.worker.prepared
        checks = [one for one in prepared.declared.checks.values() if one.file in ("", self.name)]
        on_scripts = any(prepared.evidence[check.id].facts for check in checks)
        source = self.worker.job.assignment.solution.files[self.name].decode()
        planted = list(mutants(source, marked_lines(source) or None, on_scripts))
        survivors = self._bugs_with_full_marks(planted)
        if wording := [bug for bug in survivors if on_scripts and bug.drops_wording]:
            lines = listed([str(bug.line) for bug in wording])
            text = f"What {self.path} prints on line {lines} is wording, and may be left out."
            yield Finding(True, text, is_warning=True)
        count = len(planted) - len(wording)
        survivors = [bug for bug in survivors if bug not in wording]
        unexplained = [bug for bug in survivors if not self._is_listed_as_harmless(bug)]
        place = f" in {self.name}" if names_file else ""
        summary = (
            f"Of {counted(count, 'planted bug')}{place}, {count - len(survivors)} "
            f"are caught and {len(survivors) - len(unexplained)} are listed as harmless."
        )
        yield from self._findings_on_survivors(summary, unexplained)

    def _is_listed_as_harmless(self, bug: Mutant) -> bool:
        return bug.name in self.harmless or f"{bug.name.partition(':')[0]}: *" in self.harmless

    def _findings_on_survivors(self, summary: str, bugs: list[Mutant]) -> Iterator[Finding]:
        """Sorts bugs with full marks into faults, warnings, and notes that no case catches them."""
        offers, uncatchable = self._cases_to_offer(bugs)
        notes = [] if self.strict else uncatchable
        catchable = [bug for bug in bugs if bug not in notes]
        faults = [bug for bug in catchable if self.strict or not bug.strict_only]
        if faults:
            summary += " " + _advice_on_survivors(faults, offers, self.path, self.strict)
        yield Finding(not faults, summary)
        if warned := [bug for bug in catchable if bug not in faults]:
            advice = _advice_on_survivors(warned, offers, self.path, names_all=False)
            yield Finding(True, f"{advice}\nWith --strict, each is a fault.", is_warning=True)
        if notes:
            text = f"No case was found to catch {_this_or_these(notes)}, which may change nothing:"
            yield Finding(
                True, text + _list_of_bugs(notes, self.path, _MOST_NAMED), is_warning=True
            )

    def _solution_with(self, bug: Mutant) -> Program:
        solution = self.worker.job.assignment.solution
        return replace(solution, files={**solution.files, self.name: bug.source.encode()})

    def _cases_to_offer(self, bugs: list[Mutant]) -> tuple[list[Offer], list[Mutant]]:
        """Returns cases that would catch some of the bugs, and the bugs that no case catches."""
        assignment = self.worker.job.assignment
        if not bugs or self.name not in assignment.program_names:
            return [], []
        file = self.name if assignment.files else ""

        def program_with(bug: Mutant) -> Program:
            return exercise_in(self._solution_with(bug), file, assignment.files)

        return offers_for(bugs, self.worker, file, program_with)

    def _bugs_with_full_marks(self, planted: list[Mutant]) -> list[Mutant]:
        """Grades the solution with each bug in it, and returns the bugs that lose no point."""
        submissions = (
            Submission(str(number), program=self._solution_with(bug))
            for number, bug in enumerate(planted)
        )
        processes = max(1, min(cores(), len(planted) // _MUTANTS_PER_PROCESS))
        with Pool(processes) as pool:
            reports = pool.grade_all(self.worker, submissions)
            results = [report.result for report in reports if isinstance(report, Marked)]
        survived = []
        for result in results:
            if result.status == Standing.ERROR:
                name = planted[int(result.id)].name
                raise GraderError(f"The grader failed on the bug {name}:\n{result.traceback}")
            if not result.checks:
                survived.append(int(result.id))
        return [planted[number] for number in sorted(survived)]


def _advice_on_survivors(
    survivors: list[Mutant], offers: list[Offer], file: str, names_all: bool
) -> str:
    """Returns the text that says which case to add for each bug that gets full marks."""
    lines, rest = [f"{_this_or_these(survivors).capitalize()} would get full marks."], survivors
    for offer in offers:
        if own := [one for one in offer.bugs if one in survivors]:
            names = _list_of_bugs(own, file, None if names_all else _MOST_NAMED)
            lines.append(f"Add {offer.case} to the cases of {offer.check}, to catch:{names}")
            rest = [one for one in rest if one not in own]
    if rest:
        lines.append(
            "Strengthen a check, or list each of these with a reason under [harmless] in "
            f"assignment.toml:{_list_of_bugs(rest, file)}"
        )
    return "\n".join(lines)


def _this_or_these(bugs: list[Mutant]) -> str:
    return f"these {len(bugs)}" if bugs[1:] else "this one"


def _list_of_bugs(bugs: list[Mutant], file: str, most: int | None = None) -> str:
    """Returns an indented line for each bug, or for the first `most` and a count of the rest."""
    names = [f"{file}, line {one.line}: {json.dumps(one.name)}" for one in bugs[:most]]
    more = [f"and {len(bugs) - len(names)} more"] if len(names) < len(bugs) else []
    return "".join(f"\n  {line}" for line in [*names, *more])
