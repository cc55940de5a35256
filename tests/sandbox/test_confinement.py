"""Real attempts on this test's own files, processes and loopback listener."""

import json
import os
import socket
import stat
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import psutil
import pytest
from support import ROOT, SUMS, SUMS_COURSE, needs, submission, write

from grader.sandbox import scratch
from grader.sandbox.box import Sandbox
from grader.sandbox.inputs import Inputs
from grader.sandbox.isolation import Isolation
from grader.sandbox.program import Budget, Limits
from grader.sandbox.run import Run

IMPORTS = "import ctypes, os, shutil, socket, subprocess, sys\n"


@pytest.fixture(scope="module")
def sandbox(isolation):
    with Sandbox(isolation, Limits(seconds=10), [ROOT]) as sandbox:
        yield sandbox


@pytest.fixture
def strict(sandbox):
    if sandbox.isolation != Isolation.STRICT:
        pytest.skip("promised by strict isolation only")


@pytest.fixture
def native(sandbox):
    if sandbox.isolation == Isolation.WASM:
        pytest.skip("needs threads, a compiled package or a real folder")


def screen_of(sandbox, source):
    run = sandbox.run_once(submission(IMPORTS + source, {}).program, Inputs(), "0")
    assert run.ending == "finished", run.crash
    return run.screen.strip()


def refused(sandbox, attempt):
    source = f"try:\n{indent(attempt, '    ')}\nexcept (OSError, ValueError):\n    print('refused')"
    return screen_of(sandbox, source) == "refused"


@pytest.fixture
def victim(tmp_path):
    write(tmp_path, {"victim/file.txt": "secret"})
    return tmp_path / "victim/file.txt"


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "open(path, 'a').write('x')",
        "open(path + '.new', 'w')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine'); open('mine').read()",
        "shutil.rmtree(os.path.dirname(path))",
    ],
)
def test_other_files_are_out_of_reach(sandbox, victim, attempt):
    if "os.link" in attempt and sandbox.isolation == Isolation.WASM:
        pytest.skip("Pyodide has no hard links")
    assert refused(sandbox, f"path = {str(victim)!r}\n{attempt}")
    assert (os.listdir(victim.parent), victim.read_text()) == (["file.txt"], "secret")


def test_modes_and_times_of_other_files_stay(sandbox, victim):
    before = victim.stat()
    owner = ["os.chown({!r}, 1, 1)"] * hasattr(os, "chown")
    for attempt in ("os.chmod({!r}, 0o400)", "os.utime({!r}, (1, 1))", *owner):
        refused(sandbox, attempt.format(str(victim)))
    assert victim.stat() == before


@pytest.mark.parametrize("path", ["solution/yahtzee.py", "grader/results.py", "pyproject.toml"])
def test_the_course_is_hidden_though_packages_may_lie_inside_it(sandbox, path):
    assert refused(sandbox, f"open({str(ROOT / path)!r}).read()")
    assert screen_of(sandbox, "import typer\nprint(typer.__name__)") == "typer"


def test_a_hidden_folder_is_carved_out_of_a_readable_one(isolation, native):
    hidden = Path(pytest.__file__)
    with Sandbox(isolation, Limits(), [hidden.parent]) as sandbox:
        assert refused(sandbox, f"open({str(hidden)!r}).read()")
        assert not refused(sandbox, f"open({psutil.__file__!r}).read()")


def test_another_guests_files_are_out_of_reach(sandbox, native):
    other = Run(
        sandbox.start(submission("print(__file__); input()", {}).program), Budget(5), Inputs(), "0"
    )
    try:
        assert Path(other.screen.strip()).exists()
        assert refused(sandbox, f"open({other.screen.strip()!r}).read()")
    finally:
        other.guest.close()


def test_the_environment_is_clean(isolation, monkeypatch):
    monkeypatch.setenv("INSTRUCTOR_TOKEN", "secret")
    with Sandbox(isolation, Limits()) as sandbox:
        assert "secret" not in screen_of(sandbox, "print(os.environ)")
        assert refused(sandbox, f"open('/proc/{os.getpid()}/environ').read()")


def test_no_check_or_solution_is_in_the_guests_process(sandbox):
    source = "print([m for m in sys.modules if m.startswith(('grader', 'assignment'))])"
    assert screen_of(sandbox, source) == "[]"


def test_no_network(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        assert refused(sandbox, f"socket.create_connection({address}, 1)")
        assert refused(sandbox, f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix sockets")
def test_no_unix_socket(sandbox, tmp_path_factory):
    path = str(tmp_path_factory.mktemp("s") / "s")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(path)
        pair = "socket.socketpair(type=socket.SOCK_DGRAM)[0]"
        assert refused(sandbox, f"{pair}.sendto(b'x', {path!r})")


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_no_signals_and_no_processes(sandbox, bystander):
    assert refused(sandbox, f"os.kill({bystander.pid}, 9)")
    assert sys.platform == "win32" or refused(sandbox, "os.fork() or os._exit(0)")
    assert refused(sandbox, "subprocess.run([sys.executable, '-c', 'pass'])")
    assert bystander.poll() is None


def test_the_kernel_refuses_what_goes_around_python(sandbox, strict, victim, bystander):
    calls = [
        f"libc.open({bytes(victim)!r}, 0)",
        f"libc.unlink({bytes(victim)!r})",
        f"libc.kill({bystander.pid}, 9)",
        f"libc.setpriority(0, {bystander.pid}, 5)",
        "libc.socket(2, 1, 0)",
        "libc.fork() or libc._exit(0)",
        "libc.prctl(1, 0, 0, 0, 0)",
        "libc.setrlimit(9, (ctypes.c_long * 2)(-1, -1))",
    ]
    source = f"libc = ctypes.CDLL(None)\nprint({', '.join(calls)})"
    assert screen_of(sandbox, source).split() == ["-1"] * len(calls)


def test_measuring_the_folder_does_not_keep_a_program_from_changing_it(sandbox):
    source = """
for _ in range(150):
    os.makedirs("a/b")
    os.rename("a", "c")
    shutil.rmtree("c")
print("done")
"""
    assert screen_of(sandbox, source) == "done"


def test_ordinary_work_is_allowed(sandbox, native):
    source = """
import asyncio, concurrent.futures, tempfile, zoneinfo
os.makedirs("a/b")
open("a/b/scores.txt", "w").write("7")
os.rename("a/b/scores.txt", "a/b/old.txt")
tempfile.TemporaryFile().close()
asyncio.run(asyncio.sleep(100))
with concurrent.futures.ThreadPoolExecutor(4) as pool:
    print(sum(pool.map(abs, [-1, -2])), open(shutil.copy("a/b/old.txt", "copy")).read())
shutil.rmtree("a")
"""
    assert screen_of(sandbox, source) == "3 7"


@needs("matplotlib", "pandas")
def test_plotting_is_allowed(sandbox, native):
    source = """
import matplotlib.pyplot as plt, pandas as pd
pd.Series([1, 2]).plot()
plt.savefig("plot.png")
plt.show()
print(os.path.exists("plot.png"))
"""
    assert screen_of(sandbox, source) == "True"


def test_a_guest_leaves_nothing_for_the_next(sandbox, native):
    source = """
print(os.getcwd())
for place in ('.', '..'):
    try:
        os.mkdir(f'{place}/locked', 0o300)
        open(f'{place}/locked/file', 'w').close()
    except OSError:
        pass
"""
    folder = Path(screen_of(sandbox, source)).parent
    assert list(folder.iterdir()) == []
    seen = screen_of(sandbox, "print(os.getcwd(), os.listdir(), os.listdir('..'))")
    assert seen == f"{folder / 'work'} ['yahtzee.py'] ['work']"


def test_the_scratch_folders_go_with_the_sandbox(isolation, native):
    with Sandbox(isolation, Limits()) as sandbox:
        root = Path(screen_of(sandbox, "print(os.getcwd())")).parents[1]
        assert root.exists()
    assert not root.exists()


def test_a_guest_holds_no_rules_that_it_could_widen(sandbox, strict):
    source = """
import stat
for descriptor in range(64):
    try:
        print(stat.S_IFMT(os.fstat(descriptor).st_mode))
    except OSError:
        pass
"""
    kinds = set(map(int, screen_of(sandbox, source).split()))
    assert kinds == {stat.S_IFCHR, stat.S_IFIFO}  # the null device, and the line to the worker


@pytest.mark.skipif(sys.platform == "win32", reason="needs paths of any length")
def test_a_tree_of_any_depth_is_removed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(1500):
        os.mkdir("deep")
        os.chdir("deep")
    os.chdir(tmp_path)
    scratch.remove(tmp_path / "deep")
    assert list(tmp_path.iterdir()) == []


WITHOUT_LANDLOCK = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), sys.argv[1])
rules.load()
os.execv(sys.executable, [sys.executable, "-m", "grader", *sys.argv[2:]])
"""


@pytest.mark.parametrize("absent", ["landlock_create_ruleset", "landlock_restrict_self"])
def test_a_kernel_without_landlock_is_noticed(strict, tmp_path, absent):
    write(tmp_path, SUMS_COURSE | {"sums.py": SUMS})
    command = [sys.executable, "-c", WITHOUT_LANDLOCK, absent, "sums.py", "--json"]
    auto = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (auto.returncode, json.loads(auto.stdout)["isolation"]) == (0, "wasm")
    assert "not kept from your files" not in auto.stderr
    command += ["--isolation", "strict"]
    insisting = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (insisting.returncode, insisting.stdout) == (2, "")
    assert "Strict isolation is not available" in insisting.stderr
