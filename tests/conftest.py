import gc
import json
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from office import DOUBTFUL, HALF, SETTINGS, STYLE, Office, canvas_export, canvas_file
from platformdirs import user_cache_path
from support import ROOT, SUMS, command, submission, write

from grader.course.catalog import Course
from grader.marking.worker import Job, Worker
from grader.sandbox import program
from grader.sandbox.isolation import Isolation
from grader.sandbox.program import Limits

SHARED_MEMORY = "/dev/shm"
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--isolation", default="auto", choices=list(map(str, Isolation)))


def has_room_in_memory():
    """Temporary files in memory save the tests a fifth of their time. Containers lack room."""
    if sys.platform != "linux" or not os.access(SHARED_MEMORY, os.W_OK):
        return False
    found = os.statvfs(SHARED_MEMORY)
    return found.f_bavail * found.f_frsize > 4 * 2**30 and not found.f_flag & os.ST_NOEXEC


def pytest_configure(config):
    config.addinivalue_line("markers", "sandboxed: runs programs at the --isolation level")
    # Without bytecode, every process that a test starts would compile the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # `make install` puts Pyodide there. With this set, no test can download it by accident.
    os.environ.setdefault("GRADE_PYODIDE", str(Path(sys.prefix, "pyodide")))
    if has_room_in_memory():
        tempfile.tempdir = os.environ.setdefault("TMPDIR", SHARED_MEMORY)
    if sys.platform == "linux" and (worker := os.environ.get("PYTEST_XDIST_WORKER")):
        # On one core `grade` starts no pool unless a test gives -j, which saves much start-up.
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "isolation" in item.fixturenames:
            item.add_marker("sandboxed")


def pytest_collection_finish():
    # Python would search all that the tests have imported for garbage, again and again.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def short_second_try(monkeypatch):
    """For tests of endless loops, which would wait out three more time limits to no purpose."""
    monkeypatch.setattr(program, "MORE_TIME", 0.25)


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Only what is built for wasm isolation is kept, as it takes long and is named by digests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        if sys.platform == "linux":
            (kept := Path(sys.prefix, "wasm-cache")).mkdir(exist_ok=True)
            (user_cache_path("dice-grader", ensure_exists=True) / "wasm").symlink_to(kept)
        yield


@pytest.fixture(scope="session")
def isolation(request):
    return Isolation(request.config.getoption("--isolation"))


@pytest.fixture(scope="session")
def workers(isolation):
    """Gives the worker of a bundled assignment, by name. It spends no time on places."""
    with ExitStack() as stack:
        yield cache(
            lambda name: stack.enter_context(
                Worker(Job(Course(ROOT).load(name), isolation, 0, (ROOT,), find_places=False))
            )
        )


@pytest.fixture(scope="session")
def released_kit(tmp_path_factory):
    """Gives the folder of a bundled assignment's kit, by name. All workers share it, so copy it."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared

    def release(name):
        if made_elsewhere := os.environ.get("RELEASED_KITS"):  # on Linux, for a student on Windows
            return Path(made_elsewhere, name)
        with FileLock(shared / f"{name}.lock"):
            if not (shared / f"{name}-kit").exists():
                command("release", name, "--format", "kit", "-o", f"{name}-kit", cwd=shared)
        return shared / f"{name}-kit"

    return release


@pytest.fixture(scope="session")
def yahtzee(workers):
    return workers("yahtzee")


@pytest.fixture(scope="session")
def mark(yahtzee):
    """Grades the source of a Yahtzee program, with any further files given by name."""
    return lambda source, **files: yahtzee.grade(submission(source, files))


@pytest.fixture(scope="session")
def mark_impatiently(isolation):
    """As `mark`, with a time limit that keeps tests of endless loops short."""
    assignment = replace(Course(ROOT).load("yahtzee"), limits=Limits(seconds=0.5))
    with Worker(Job(assignment, isolation, find_places=False)) as worker:
        yield lambda source: worker.grade(submission(source, {}))


def _assignments(root, isolation):
    """Makes a course with the one assignment `task`, and gives a function that grades for it."""
    with ExitStack() as stack:

        def make(solution, checks, settings="", find_places=False, **modules):
            folder = "course/assignments/task"
            header = "from grader import *\n"
            write(root, {f"{folder}/{name}.py": header + text for name, text in modules.items()})
            write(
                root,
                {
                    "course/solution/task.py": solution,
                    f"{folder}/checks.py": header + checks,
                    f"{folder}/assignment.toml": f'title = "Task"\n{settings}',
                },
            )
            course = Course(root / "course")
            job = Job(course.load("task"), isolation, 0, (course.root,), find_places=find_places)
            worker = stack.enter_context(Worker(job))
            return lambda source, **files: worker.grade(submission(source, files))

        yield make


@pytest.fixture
def assignment(tmp_path, isolation):
    yield from _assignments(tmp_path, isolation)


@pytest.fixture(scope="module")
def shared_assignment(tmp_path_factory, isolation):
    yield from _assignments(tmp_path_factory.mktemp("shared"), isolation)


@pytest.fixture
def grade(tmp_path, isolation):
    """Runs `grade` in an empty folder, at the level of isolation that pytest was given."""

    def run(*args, cwd=tmp_path, status=None):
        if args[0] not in ("list", "new") and "--isolation" not in args:
            args = [*args, "--isolation", isolation]
        return command(*args, cwd=cwd, status=status)

    return run


@pytest.fixture
def grade_class(tmp_path, grade):
    """Writes a class, grades it with the real command, and gives its rows by id."""

    def run(files, *args):
        write(tmp_path / "class", files)
        done = grade("run", "class", "-a", "yahtzee", "--json", *args, status=0)
        return {row["id"]: row for row in json.loads(done.stdout)["students"]}

    return run


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
    with playwright.sync_playwright() as driver:
        found = filter(None, map(shutil.which, ["chromium", "chromium-browser"]))
        path = next(found, driver.chromium.executable_path)
        if not os.path.exists(path):
            pytest.skip("needs Chromium, on PATH or from `playwright install chromium`")
        yield driver.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def unmarked_class(tmp_path_factory):
    """Out of 20, with 10 for style. The checks give Ann 10, Bob 4 and Cy 4, who is held.

    Di has handed in a document, and Eve nothing.
    """
    programs = {"ann": SUMS, "bob": HALF, "cy": DOUBTFUL}
    files = {f"class/{canvas_file(n, id)}": programs[n] for id, n in enumerate(programs, 8001)}
    files[f"class/{canvas_file('di', 8004, file='sums.docx')}"] = b"\0no program"
    files |= {SETTINGS: STYLE, "export.csv": canvas_export()}
    office = Office(tmp_path_factory.mktemp("unmarked"), files)
    office.run("class", "--gradebook", "export.csv")
    return office


@pytest.fixture
def unmarked(unmarked_class, tmp_path):
    return unmarked_class.copied_to(tmp_path)
