"""Grades on a student's machine, with the solution's recorded answers in place of the solution."""

import base64
import gzip
import json
import os
import re
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Self

from ..course.assignment import Assignment
from ..course.packages import how_to_install, is_installed, require_packages
from ..errors import InputError
from ..intake.beside import MAX_DATA_BYTES
from ..intake.choosing import Wanted
from ..intake.submission import Submission, lab_files_in, read_file, read_lab
from ..judging.answers.recording import replay
from ..marking.checker import Checker
from ..marking.given import GivenFiles
from ..marking.loaded_checks import LoadedChecks
from ..marking.suite import Suite, declared
from ..marking.worker import graded, sandbox_for
from ..report.problems import Problem, is_on_offer, offer_of
from ..report.wording import in_points
from ..results import CheckResult, Status, StudentResult
from ..sandbox.box import Sandbox
from ..sandbox.isolation import Isolation
from ..sandbox.program import Limits, Program
from ..sandbox.wire import Message, decode_files, encode_files
from ..text import counted, listed


@dataclass(frozen=True)
class Kit:
    """Holds an assignment's checks and the recorded answers that they need."""

    assignment: Assignment  # Its solution has only a name, and no files.
    recording: Message

    def files(self) -> dict[str, bytes]:
        """Returns the files of the folder from which `read` loads this kit."""
        assignment = self.assignment
        modules = {f"{name}.py": text.encode() for name, text in assignment.modules.items()}
        return {
            "kit.json": json.dumps(self._settings_as_json(), indent=1).encode(),
            "answers.json.gz": _gzipped_json(self.recording),
            **{f"checks/{name}": data for name, data in {**assignment.data, **modules}.items()},
        }

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Reads a kit's settings, checks and recorded answers, or raises if it is damaged."""
        try:
            settings = json.loads((folder / "kit.json").read_bytes())
            recording = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
            paths = {name: folder / "checks" / f"{name}.py" for name in settings["modules"]}
            modules = {name: path.read_text("utf-8") for name, path in paths.items()}
            data = {name: (folder / "checks" / name).read_bytes() for name in settings["data"]}
        except (OSError, ValueError, EOFError) as error:
            raise InputError(f"The folder {folder} is damaged ({error}); delete it.") from None
        return cls(_to_assignment(settings, folder / "checks", modules, data), recording)

    def seal(self) -> str:
        """Packs the kit into one text, for a hidden test cell that students never see."""
        data = encode_files(self.assignment.data)
        parts = [self._settings_as_json(), dict(self.assignment.modules), data, self.recording]
        return base64.b64encode(_gzipped_json(parts)).decode()

    @classmethod
    def unseal(cls, text: str) -> Self:
        settings, modules, data, recording = json.loads(gzip.decompress(base64.b64decode(text)))
        return cls(_to_assignment(settings, Path("checks"), modules, decode_files(data)), recording)

    def _settings_as_json(self) -> Message:
        assignment = self.assignment
        return {
            "name": assignment.name,
            "title": assignment.title,
            "file": assignment.solution.main,
            "files": assignment.files,
            "limits": asdict(assignment.limits),
            "modules": list(assignment.modules),
            "data": list(assignment.data),
            "suite": assignment.kit_suite,
            "requires": assignment.requires,
            "today": assignment.today.isoformat(),
        }

    def programs_in(self, home: Path) -> list[Path]:
        """Returns the student's files or notebooks. A lab may lack some."""
        names = self.assignment.program_names
        if not (found := lab_files_in(home, names)):
            keep = "those names for them" if names[1:] else "that name for it"
            raise InputError(f"There is no {listed(names, 'or')} beside check.py. Keep {keep}.")
        return found

    @property
    def checks(self) -> dict[str, str]:
        """Returns the ids of the kit's checks, each with the lab's file that it is about."""
        return {id: file for file, key in self.recording["keys"].items() for id in key["subjects"]}

    @property
    def tests(self) -> list[CheckResult]:
        """Lists the tests of the kit's suite, if it has one."""
        tests = self.recording.get("suite", {}).get("tests", {})
        return [declared(name, test, "") for name, test in tests.items()]

    def checker(self, sandbox: Sandbox) -> Checker:
        """Builds a checker for the kit's checks from the recorded answers."""
        keys, suites = {file: replay(key) for file, key in self.recording["keys"].items()}, []
        constants = {name: value for key in keys.values() for name, value in key.constants.items()}
        checks = {  # A student's own tests are judged only beside the solution's code.
            id: replace(check, needs=tuple(filter(self.checks.__contains__, check.needs)))
            for id, check in LoadedChecks(self.assignment, constants).checks.items()
            if id in self.checks
        }
        if (file := self.assignment.kit_suite) and is_installed("pytest"):
            suites.append(Suite(self.assignment, file, sandbox, 0))
            suites[0].restore(self.recording["suite"])
        public, hidden = (
            decode_files(self.recording[part]) for part in ("given", "given_if_hidden")
        )
        return Checker(
            checks, keys, sandbox, 0, GivenFiles(public, hidden, self.recording["used"]), suites
        )

    def grade(
        self,
        home: Path,
        isolation: Isolation = Isolation.PORTABLE,
        only: Collection[str] = (),
        ending: str = "",
    ) -> StudentResult:
        """Grades the work in the folder `home`, or `only` those files of a lab."""
        assignment, submission = self.assignment, self.submission_in(home, ending)
        only_tests = self.tests and not self.checks
        require_packages([*assignment.requires, "pytest"] if only_tests else assignment.requires)
        if not is_installed("pytest"):
            assignment = replace(assignment, kit_suite=None)
        with sandbox_for(assignment, isolation, [home]) as sandbox:
            return graded(submission, self.checker(sandbox), only=only)

    def submission_in(self, home: Path, ending: str = "") -> Submission:
        """Reads the student's work from the folder `home`.

        If a program is there both as a file and as a notebook, `ending` says which counts.
        """
        paths = self.programs_in(home)
        paths = [p for p in paths if p.suffix == ending or p.with_suffix(ending) not in paths]
        lab = tuple(Wanted(file, frozenset()) for file in self.assignment.files)
        found = read_lab(home.name, paths, replace(lab[0], lab=lab)) if lab else read_file(paths[0])
        return _with_own_data(found, home)

    def not_judged(self) -> str:
        """Says which points only the instructor's run can give, or returns an empty text."""
        parts, advice = list(self.recording["withheld"]), ""
        if self.tests and not is_installed("pytest"):
            parts.append(points_for("test", [test.max_score for test in self.tests]))
            advice = (
                f" To run the tests of {self.assignment.kit_suite}: {how_to_install(['pytest'])}"
            )
        withheld = f"Not judged here: {listed(parts)}.{advice}" if parts else ""
        return f"{withheld} {self.recording['by_hand']}".strip()


def _with_own_data(submission: Submission, home: Path) -> Submission:
    """Adds the data files that the program names, as a folder that is handed in has them."""
    parts = [
        replace(part, program=_with_named_data(part.program, home)) for part in submission.parts
    ]
    program = submission.program and _with_named_data(submission.program, home)
    return replace(submission, program=program, parts=tuple(parts))


def _with_named_data(program: Program, home: Path) -> Program:
    texts = re.findall(r"""(?<=["'])\w[\w ./-]*(?=["'])""", program.source)
    names = [name for name in texts if ".." not in name and not name.endswith(".py")]
    paths = {name: home / name for name in names if os.path.isfile(home / name)}
    data = {
        n: path.read_bytes() for n, path in paths.items() if path.stat().st_size <= MAX_DATA_BYTES
    }
    return replace(program, files={**data, **program.files})


def points_for(noun: str, points: list[Decimal]) -> str:
    return f"{in_points(sum(points, Decimal(0)))} for {counted(len(points), noun)}"


def _to_assignment(
    settings: Message, folder: Path, modules: dict[str, str], data: dict[str, bytes]
) -> Assignment:
    limits, solution = Limits(**settings["limits"]), Program(settings["file"], {})
    plain = Assignment(settings["name"], settings["title"], limits, solution, folder, modules, data)
    requires, today = tuple(settings["requires"]), date.fromisoformat(settings["today"])
    files, suite = tuple(settings["files"]), settings["suite"]
    return replace(plain, kit_suite=suite, requires=requires, today=today, files=files)


def _gzipped_json(document: object) -> bytes:
    return gzip.compress(json.dumps(document, separators=(",", ":")).encode(), 6, mtime=0)


def in_words(check: CheckResult, main: str) -> str:
    """Returns the feedback on one check. `main` is the name of the program's file."""
    if check.status == Status.PASSED:
        return f"Goal: {check.goal}" if check.goal else ""
    if is_on_offer(check):
        return offer_of(check)
    return "\n".join(Problem([check]).lines(main))
