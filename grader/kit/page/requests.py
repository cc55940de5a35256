"""Answers the requests of the students' page. Each method takes and returns plain data."""

import json
import shlex
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...errors import GraderError, InputError
from ...marking.checker import ProgramMarks
from ...marking.locating.pointing import with_places
from ...marking.row import marked_row
from ...report.feedback import score_line
from ...report.pages.student import student_page
from ...report.sections import sections_of
from ...results import Standing
from ...sandbox.inputs import Inputs
from ...sandbox.program import Program
from ...sandbox.wire import Message, decode_files
from ..check import UNSURE, possible_in, report
from ..kit import Kit
from .console import LiveRun, lacks_in_words, place_data
from .lost_case import LostCase
from .sandbox import PageSandbox

_HOME = Path("/home/student")


class PageRequests:
    """Holds the latest run and the latest marks. `show` gets a run's output as it is printed."""

    def __init__(
        self, folder: str, guests: Any, announce: Callable[[int], None], show: Callable[[str], None]
    ) -> None:
        self._kit = Kit.read(Path(folder))
        self._sandbox = PageSandbox(self._kit.assignment.limits, guests, announce)
        self._show = show
        self._run: LiveRun | None = None
        self._cases: dict[str, LostCase] = {}

    def answer(self, request: str) -> str:
        """Calls the method that a request names. Both the request and the reply are JSON."""
        name, arguments = json.loads(request)
        try:
            return json.dumps(getattr(self, name)(**arguments))
        except (InputError, GraderError) as error:
            return json.dumps({"problem": str(error)})

    def run(
        self, main: str, texts: dict[str, str], data: Message, arguments: str, seed: str
    ) -> Message:
        """Ends any earlier run, and starts the program with those files and arguments."""
        try:
            inputs = Inputs(args=tuple(shlex.split(arguments)))
        except ValueError:
            raise InputError("The arguments have a quotation mark that is not closed.") from None
        files = decode_files(data) | {name: text.encode() for name, text in texts.items()}
        self._end_run()
        self._run = LiveRun(self._sandbox, Program(main, files), inputs, seed, self._show)
        return self._run.outcome()

    def type(self, text: str | None) -> Message:
        """Answers the prompt of the latest run. None stands for Ctrl-D."""
        assert self._run
        self._run.type(text)
        return self._run.outcome()

    def _end_run(self) -> None:
        if self._run:
            self._run.close()
        self._sandbox.hung = ()
        self._sandbox.lacks.clear()

    def check(self, texts: dict[str, str], hung: list[int]) -> Message:
        """Marks the student's files. `hung` lists the moments at which earlier tries got stuck."""
        self._end_run()
        self._sandbox.hung, self._cases = hung, {}
        shutil.rmtree(_HOME, ignore_errors=True)
        for name, text in texts.items():
            (_HOME / name).parent.mkdir(parents=True, exist_ok=True)
            (_HOME / name).write_text(text, "utf-8")

        def keeping_cases(marks: ProgramMarks) -> ProgramMarks:
            found = {name: LostCase(marks.attempts, name) for name in marks.attempts.final}
            self._cases |= {name: case for name, case in found.items() if case.can_be_shown}
            return with_places(marks)

        kit = self._kit
        result = marked_row(kit.submission_in(_HOME), kit.checker(self._sandbox), keeping_cases)
        possible = possible_in(result)
        firsts = [one.checks[0] for section in sections_of(result) for one in section.problems]
        # The page words a doubt as the kit does, in the line of the score.
        drawn = replace(result, status=Standing.GRADED) if result.checks else result
        return {
            "score": score_line(result, possible, UNSURE),
            "remarks": list(filter(None, [lacks_in_words(self._sandbox), kit.not_judged()])),
            "page": student_page(drawn, kit.assignment.title, possible),
            "text": report(kit, result),
            "problems": [
                {
                    "case": check.id if check.id in self._cases else "",
                    "places": list(map(place_data, check.places)),
                }
                for check in firsts
            ],
        }

    def show_case(self, check: str, with_steps: bool) -> Message:
        case = self._cases[check]
        return case.stepped() if with_steps else case.run()
