"""Runs some of a suite's tests in one guest, and reads what the guest reports."""

from dataclasses import dataclass

from ..judging.running import crashes
from ..judging.running.failure import Failure
from ..judging.running.skips import Skips
from ..judging.running.values import fingerprint
from ..results import Status
from ..sandbox.box import Sandbox
from ..sandbox.guest import StoppedError
from ..sandbox.program import Budget, Program
from ..sandbox.replies import Crash, crash_in, field
from ..sandbox.wire import Message, WireError


@dataclass(frozen=True)
class Verdict:
    """Says how one test ended."""

    failure: Failure | None
    skips: int = 0  # the number of subtests that were skipped
    crash: Crash | None = None


class SuiteRun:
    """Runs tests, each under its own time limit. With `skips`, the program loads leniently."""

    def __init__(
        self,
        sandbox: Sandbox,
        program: Program,
        only: list[str] | None,
        skips: Skips | None = None,
        relaxed: bool = False,
    ) -> None:
        self.collected: Message = {}
        self.verdicts: dict[str, Verdict] = {}
        self.fault: Verdict | None = None  # what went wrong before any test ran
        self.import_failed = self.has_demo = False
        self.stopped_loading = False  # it stopped in a statement that `skips` can leave out
        self.crashes: list[Crash] = []  # the errors that lenient loading passed over
        self._skips = skips
        self._sandbox = sandbox
        self._program = program
        self._only = only
        self._budget = Budget((sandbox.limits.relaxed() if relaxed else sandbox.limits).seconds)
        self._running = ""

    def start(self, request: Message) -> None:
        """Runs the tests in a new guest until they end or it is stopped, and keeps the verdicts."""
        request = request | {"do": "suite", "only": self._only}
        request |= {"backstop": self._budget.wall, "leniently": bool(self._skips)}
        request |= self._skips.request() if self._skips else {}
        guest = self._sandbox.start(self._program)
        try:
            guest.ask(request, self._budget, dict, self._record_message)
        except StoppedError as stop:
            verdict = Verdict(crashes.stopped(stop, self._program, self._sandbox.limits))
            if self._skips and self._skips.running.line and self._skips.skip_running(stop):
                self.stopped_loading = True
            elif self._running:
                self.verdicts[self._running] = verdict
            elif not self.verdicts:
                self.fault = verdict
        finally:
            guest.close()

    def _record_message(self, message: Message) -> None:
        """Follows the guest's reports on loading, collecting, and each test's start and end."""
        if self._skips:
            self._skips.observe(message)
        self.import_failed = field(message, "importing", bool, self.import_failed)
        self.has_demo |= field(message, "has_demo", bool, False)
        self.crashes += map(Crash.read, field(message, "crashes", list, []))
        if "collected" in message:
            self.collected = field(message, "collected", dict)
        if "uncollected" in message:
            self.fault = self._verdict_from_report(message["uncollected"], "Importing your file")
        if "starting" in message:
            name = field(message, "starting", str)
            expected = self.collected if self._only is None else self._only
            if self._running or name in self.verdicts or name not in expected:
                raise WireError("a test out of turn")
            self._running = name
            self._budget.renew()
        if "ended" in message and self._running:
            self.verdicts[self._running] = self._verdict_from_report(message["ended"], "Your code")
            self._running = ""

    def _verdict_from_report(self, report: Message, during: str) -> Verdict:
        outcome, text = field(report, "outcome", str), field(report, "text", str, "")[:2000]
        if case := field(report, "case", str, "")[:200]:
            text = f"For {case}:\n{text}"
        if outcome == "passed":
            return Verdict(None, field(report, "skips", int, 0))
        if crash := crash_in(report):
            return Verdict(crashes.crashed(crash, self._program, during), crash=crash)
        if outcome == "skipped":
            return Verdict(Failure("This test was skipped, which is no pass.", mistake="skipped"))
        status = Status.TIMED_OUT if outcome == "timed_out" else Status.FAILED
        return Verdict(Failure(text, status, behaviour=fingerprint(text)))
