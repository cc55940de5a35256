"""Runs all checks on one program, some more than once, until each has an attempt that counts.

Only the first hang takes a whole time limit, and later checks get a brief one. A check that runs
out of that is repeated with the whole limit, unless it passes once a wrong helper is replaced.
A check that is lost for time is tried with more, to tell a slow program from an endless one.
"""

import contextlib
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ..judging.answers.key import AnswerKey
from ..judging.running.session import Session
from ..judging.running.skips import Skips
from ..judging.vocabulary.check import Check
from ..judging.vocabulary.once import memory_of
from ..results import Status
from ..sandbox.box import Sandbox
from ..sandbox.program import Program
from ..sandbox.watch import Watch
from .attempt import Attempt, attempt
from .retries import settle

_BRIEF_SECONDS = 0.1
_BRIEF_RETRY_SECONDS = 0.3  # long enough for the guest to report where it is


class Attempts:
    """Runs the checks when it is made. `final` then has the attempt that counts for each."""

    def __init__(
        self,
        checks: Mapping[str, Check],
        key: AnswerKey,
        sandbox: Sandbox,
        seed: int,
        program: Program,
        for_hidden: Program,
    ) -> None:
        self.checks = checks
        self.key = key
        self._sandbox = sandbox
        self.seed = seed
        self._program = program
        self._for_hidden = for_hidden  # It also has the files that only hidden checks give.
        self._skips = Skips()
        self._retried: dict[tuple[str, frozenset[str], bool], Attempt] = {}
        self._first: dict[str, Attempt] = {}
        self.renamed: dict[str, str] = {}
        self.missing_in_public: set[str] = set()  # the packages that the program could not import
        self.missing_in_any: set[str] = set()
        self._make_first_attempts(checks, may_be_brief=True)
        self.final = self._settled()
        while unsure := [
            name for name, tried in self.final.items() if self._is_unsure(name, tried)
        ]:
            self._make_first_attempts(unsure, may_be_brief=False)
            self.final = self._settled()
        self.only_slow = self._passed_with_more_time()

    def reopen(self, tried: Attempt, watch: Watch | None) -> Session:
        """Opens a session with the same set-up as an attempt at a public check had."""
        return self._new_session(tried.stand_ins, False, tried.without_demo, watch)

    def _new_session(
        self,
        stand_ins: Iterable[str] = (),
        hidden: bool = False,
        without_demo: bool = False,
        watch: Watch | None = None,
    ) -> Session:
        tables = {name: self.key.stand_ins[hidden][name] for name in sorted(stand_ins)}
        skips = self._skips.for_another_session(without_demo, tables)
        return Session(self._sandbox, self._program, self.key.functions, tables, skips, watch)

    def run(self, name: str, session: Session) -> Attempt:
        """Attempts one check. A hidden one first moves the session to the hidden files."""
        if self.checks[name].hidden and session.program != self._for_hidden:
            session.close()  # No session goes back to a public check.
            session.forget_runs()
            session.program = self._for_hidden
        return attempt(self.checks[name], session, self.key, self.seed)

    def _make_first_attempts(self, names: Iterable[str], may_be_brief: bool) -> None:
        """Runs the checks in one session, the hidden ones last, and then without demo code."""
        names = sorted(names, key=lambda name: self.checks[name].hidden)
        with self._new_session() as session:
            self._skips = session.skips
            for name in names:
                self._first[name] = self.run(name, session)
                if may_be_brief and self._first[name].ran_out_of_time:
                    session.budget.seconds = min(session.limits.seconds, _BRIEF_SECONDS)
                if self._first[name].was_cut_short:
                    memory_of(session).clear()  # `once` must not reuse a game that was cut short
                # What a student may read is collected before the program meets a hidden input.
                if not self.checks[name].hidden:
                    self.renamed |= session.renamed
                    self.missing_in_public |= session.missing_packages
        self.missing_in_any |= session.missing_packages
        if session.contents and session.contents.has_demo:
            self._try_without_demo(names)

    def _try_without_demo(self, names: list[str]) -> None:
        """Retries lost checks without the top-level code, which may have changed shared state."""
        with self._new_session(without_demo=True) as session:
            for name in names:
                first = self._first[name]
                is_lost = (
                    first.status in (Status.FAILED, Status.CRASHED) and not first.was_cut_short
                )
                if is_lost and (first.evidence.used_objects or first.evidence.calls):
                    again = self.run(name, session)
                    if again.passed or (
                        again.status == Status.FAILED and again.cases_right >= first.cases_right
                    ):
                        self._first[name] = replace(again, without_demo=True)

    def _passed_with_more_time(self) -> list[str]:
        """Lists the lost checks that may only need more time. Each endless loop is tried once."""
        passed, endless = [], set()
        with contextlib.ExitStack() as stack:
            sessions: dict[object, Session] = {}
            for name in sorted(self.final, key=lambda name: self.checks[name].hidden):
                tried = self.final[name]
                if not (failure := tried.failure) or (
                    failure.cause in endless and not failure.share
                ):
                    continue
                lost_cases = failure.share and tried.ran_out_of_time
                if failure.out_of_time or lost_cases or self._skips.has_hung:
                    setup = tried.stand_ins, self.checks[name].hidden, tried.without_demo
                    if setup not in sessions:
                        sessions[setup] = stack.enter_context(self._new_session(*setup))
                        sessions[setup].relax_limits()
                    relaxed = self.run(name, sessions[setup])
                    again, earns_more = relaxed.failure, relaxed.cases_right > tried.cases_right
                    if not again or earns_more or (again.doubtful and not failure.doubtful):
                        passed.append(name)
                    elif again.out_of_time and failure.cause:
                        endless.add(failure.cause)
        return passed

    def _is_unsure(self, name: str, final: Attempt) -> bool:
        return self._first[name].was_cut_short and not (final.passed and final.stand_ins)

    def _settled(self) -> dict[str, Attempt]:
        """Retries lost checks. Hidden checks never affect public ones, so that the kit agrees."""
        first = {name: self._first[name] for name in self.checks}
        public = {name: tried for name, tried in first.items() if not self.checks[name].hidden}
        if any(not tried.passed for name, tried in first.items() if name not in public):
            first = settle(first, self.key.functions_called, self._retry_with_stand_ins)
        return first | settle(public, self.key.functions_called, self._retry_with_stand_ins)

    def _retry_with_stand_ins(self, name: str, stand_ins: frozenset[str]) -> Attempt:
        """Retries a check with stand-ins. After a hang, it first tries with little time."""
        first = self._first[name]
        has_hung = first.ran_out_of_time or first.status == Status.TIMED_OUT
        again = self._with_stand_ins(name, stand_ins, is_brief=has_hung)
        if not again.was_cut_short:
            return again
        if first.was_cut_short or _is_stuck_as_before(again, first):
            return first
        return self._with_stand_ins(name, stand_ins, is_brief=False)

    def _with_stand_ins(self, name: str, stand_ins: frozenset[str], is_brief: bool) -> Attempt:
        if (key := (name, stand_ins, is_brief)) not in self._retried:
            # A guest that has held some of the solution's answers is used for nothing else.
            with self._new_session(stand_ins, self.checks[name].hidden) as session:
                if is_brief:
                    session.budget.seconds = min(session.limits.seconds, _BRIEF_RETRY_SECONDS)
                self._retried[key] = replace(self.run(name, session), stand_ins=stand_ins)
        return self._retried[key]


def _is_stuck_as_before(again: Attempt, first: Attempt) -> bool:
    """Returns whether the retry hangs in the same function without having called a stand-in."""
    now, before = (one.failure and one.failure.cause for one in (again, first))
    return bool(now) and now == before and not again.evidence.stand_ins_used
