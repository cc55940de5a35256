"""Learns how each known mistake behaves in a check, by running the solution with it put in."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ..course.assignment import Assignment
from ..errors import AuthorError, GraderError
from ..intake.parts import exercise_in
from ..judging.answers.cache import Cache
from ..judging.answers.key import AnswerKey, Named, Versions
from ..judging.running.session import Session
from ..judging.vocabulary.check import Check, Declarations, Mistake
from ..results import Status
from ..sandbox.program import Program
from ..text import listed
from .attempt import attempt
from .mistake_programs import with_mistake


def program_with(mistake: Mistake, assignment: Assignment) -> Program:
    """Returns the whole solution with the mistake put in."""
    whole = assignment.solution
    own = replace(whole, main=mistake.file or whole.main)
    return replace(with_mistake(mistake, assignment.modules, own), main=whole.main)


def require_fitting(mistake: Mistake, assignment: Assignment, key: AnswerKey | None) -> None:
    """Raises unless the solution has the text or the function that the mistake replaces."""
    if not key or mistake.change or "." in mistake.target:
        program_with(mistake, assignment)
    elif mistake.target not in key.functions:
        owner = mistake.file or "the solution"
        raise GraderError(f"{mistake.where}: {owner} has no function called {mistake.target}.")


def versions_of(module: str, assignment: Assignment, declared: Declarations) -> Versions:
    """Returns a module of the solution's as it is, and with each of its known mistakes."""
    if module not in assignment.solution.files:
        raise AuthorError(
            f"of= must name a module that the solution's tests import, not {module!r}."
        )
    if not (own := [one for one in declared.mistakes.values() if one.file == module]):
        raise AuthorError(f'tests of {module} need known mistakes to catch, with file="{module}".')

    def version(whole: Program) -> Program:
        return exercise_in(whole, module, assignment.program_names)

    faulty = {(one.id, one.hint): version(program_with(one, assignment)) for one in own}
    return version(assignment.solution), faulty


@dataclass
class KnownMistakes:
    """Runs each mistake in each check at most once, and only when that is first needed."""

    assignment: Assignment
    declared: Declarations
    keys: Mapping[str, AnswerKey]
    open_session: Callable[[Program, str], Session]  # for one file of a whole solution
    seed: int
    beyond_calls: Collection[str]  # the checks that run the whole program, or use objects
    cache: Cache
    opened: object  # the state of the files that the checks read, on which a behaviour depends
    unusable: dict[str, str] = field(default_factory=dict)  # the packages that a mistake lacks
    _caught: set[str] = field(default_factory=set)
    _behaviours: dict[tuple[str, str], str] = field(default_factory=dict)  # by check and mistake

    def behaviours_in(self, name: str) -> Iterator[tuple[str, Named]]:
        """Yields how each known mistake that could affect the check behaves in it."""
        check = self.declared.checks[name]
        for mistake in self.declared.mistakes.values():
            if not self._concerns(mistake, check):
                continue
            if (key := (name, mistake.id)) not in self._behaviours:
                work_out = partial(self._behaviour, mistake, check)
                self._behaviours[key] = self.cache.get((key, self.opened), work_out)
            if behaviour := self._behaviours[key]:
                yield behaviour, (mistake.id, mistake.hint)

    def try_all(self) -> tuple[set[str], set[str]]:
        """Returns the ids of the mistakes that are caught, and of those also recognised."""
        known = [self.keys[c.file].known_mistakes(c.id) for c in self.declared.checks.values()]
        # The solution's own tests have been proved to catch each mistake of a tested module.
        modules = {one for key in self.keys.values() for own in key.tested.values() for one in own}
        tested = {one.id for one in self.declared.mistakes.values() if one.file in modules}
        recognised = {mistake for found in known for mistake, _ in found.values()}
        return self._caught | tested, recognised | tested

    def _behaviour(self, mistake: Mistake, check: Check) -> str:
        """Returns how the mistake fails the check, or "", and notes it as caught or unusable."""
        with self.open_session(program_with(mistake, self.assignment), check.file) as session:
            failure = attempt(check, session, self.keys[check.file], self.seed).failure
        if not failure:
            return ""
        if session.missing_packages and failure.status == Status.CRASHED:
            self.unusable[mistake.id] = listed(sorted(session.missing_packages))
            return ""
        self._caught.add(mistake.id)
        return failure.behaviour

    def _concerns(self, mistake: Mistake, check: Check) -> bool:
        """Returns whether to try the mistake in this check. A function's own check comes first."""
        if check.id in self.keys[check.file].tested:
            return False
        if mistake.file != check.file:
            return mistake.file in self.assignment.solution_of(check.file).files
        called = self.keys[check.file].functions_called
        if mistake.change or mistake.target in called[check.id]:
            return True
        public = [own for id, own in called.items() if not self.declared.checks[id].hidden]
        return check.id in self.beyond_calls and {mistake.target} not in public
