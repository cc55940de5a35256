"""The part of wasm isolation that runs with every change. `make test-wasm` has all the rest."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from pages import served
from support import ROOT, SUMS, SUMS_COURSE, check_of, command, eventually, lost, submission, write

from grader.course.catalog import Course
from grader.errors import GraderError, InputError
from grader.intake.submission import read_file
from grader.marking.worker import Job, Worker
from grader.notes import NoteKind
from grader.sandbox.asides import Lack
from grader.sandbox.box import Sandbox
from grader.sandbox.inputs import Inputs
from grader.sandbox.isolation import Isolation
from grader.sandbox.program import Limits
from grader.sandbox.wasm import distribution, runtime


@pytest.fixture(scope="module")
def isolation():
    return Isolation.WASM


@pytest.fixture(scope="module")
def sandbox():
    with Sandbox(Isolation.WASM, Limits(seconds=10, memory_mb=256), [ROOT]) as sandbox:
        yield sandbox


def run_of(sandbox, source):
    return sandbox.run_once(submission(source, {}).program, Inputs(), "0")


def lines_of(sandbox, source):
    run = run_of(sandbox, source)
    assert run.ending == "finished", run.crash
    return run.screen.splitlines()


@pytest.fixture
def targets(tmp_path):
    """Gives a file, a listener and a process, and checks afterwards that nothing reached them."""
    write(tmp_path, {"victim/secret.json": '"secret"'})
    file = tmp_path / "victim/secret.json"
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        yield {"file": str(file), "port": listener.getsockname()[1], "pid": bystander.pid}
        was_alive = bystander.poll() is None
        bystander.kill()
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert was_alive
    assert (os.listdir(file.parent), file.read_text()) == (["secret.json"], '"secret"')


FROM_PYTHON = """
import ctypes, js, os, pyodide_js, socket
libc = ctypes.CDLL(None)
print(libc.open(file.encode(), 0), libc.system(f"rm {file}".encode()))
for attempt in (
    lambda: open(file),
    lambda: open("/tmp/outside", "w"),
    lambda: os.kill(pid, 9),
    lambda: socket.create_connection(("127.0.0.1", port), 1),
    lambda: js.WebSocket.new(f"ws://127.0.0.1:{port}"),
    lambda: js.localStorage.setItem("left", "for the next guest"),
):
    try:
        attempt()
    except Exception:
        print("refused")
"""


def test_ctypes_and_js_reach_nothing(sandbox, targets):
    source = f"globals().update({targets!r})\n{FROM_PYTHON}"
    assert lines_of(sandbox, source) == ["-1 -1", *["refused"] * 6]


# A program can start a worker of its own, which has Deno's whole interface and an event loop.
FROM_DENO = """
const { file, uri, port, pid, own } = TARGETS;
const address = `http://127.0.0.1:${port}/a.js`;
const json = { with: { type: "json" } };
const importing = (what) => "data:text/javascript," + encodeURIComponent(`import ${what}`);
const attempts = {
  read: () => Deno.readTextFile(file),
  readAgain: () => Deno.readTextFile(own),
  stat: () => Deno.stat(file),
  write: () => Deno.writeTextFile(file + ".new", "x"),
  temporary: () => Deno.makeTempFile(),
  fetchFile: () => fetch(uri),
  importFile: () => import(uri, json),
  importFileStatically: () => import(importing(`a from "${uri}" with { type: "json" }`)),
  importAddress: () => import(address),
  importAddressStatically: () => import(importing(`"${address}"`)),
  nodeFile: async () => (await import("node:fs")).readFileSync(file),
  nodeRequire: async () => (await import("node:module")).createRequire(uri)(file),
  nodeDatabase: async () => new (await import("node:sqlite")).DatabaseSync(file + ".db"),
  nodeAttach: async () =>
    new (await import("node:sqlite")).DatabaseSync(":memory:").exec(`attach '${file}.db' as a`),
  fetch: () => fetch(address),
  connect: () => Deno.connect({ hostname: "127.0.0.1", port }),
  run: () => new Deno.Command(Deno.execPath(), { args: ["--version"] }).output(),
  kill: () => Deno.kill(pid, "SIGKILL"),
  library: () => Deno.dlopen(file, {}),
  environment: () => Deno.env.toObject(),
  cache: async () => (await caches.open("a")).put(address, new Response("left behind")),
  ask: async () => {
    if ((await Deno.permissions.request({ name: "read" })).state !== "granted") throw new Error();
  },
};
const reached = [];
for (const [name, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
    reached.push(name);
  } catch {}
}
const report = JSON.stringify({ tried: Object.keys(attempts).length, reached });
Deno.stdout.writeSync(new TextEncoder().encode(report + "\\n"));
"""


def test_denos_own_interface_reaches_nothing(targets):
    more = {"uri": Path(targets["file"]).as_uri(), "own": str(runtime.SCRIPTS / "main.mjs")}
    script = FROM_DENO.replace("TARGETS", json.dumps(targets | more))
    start = f"""
        globalThis.postMessage = () => {{}};
        const address = "data:text/javascript," + encodeURIComponent({json.dumps(script)});
        new Worker(address, {{ type: "module" }});
    """
    with runtime.Runtime().start(f"import js\njs.eval({start!r})") as child:
        try:
            assert json.loads(child.stdout.readline()) == {"tried": 22, "reached": []}
        finally:
            child.kill()


def test_a_guest_that_is_not_confined_does_not_start(monkeypatch):
    runtime.Runtime()
    monkeypatch.setattr(runtime, "_FLAGS", f"{runtime._FLAGS} --allow-env")
    with pytest.raises(InputError, match="was not refused when it tried to read the environment"):
        Sandbox(Isolation.WASM, Limits())


ORDINARY = """
import asyncio, datetime, functools, json, sqlite3, sys, time, zoneinfo
async def two():
    await asyncio.sleep(100)
    return 2
@functools.cache
def depth(n):
    return n and depth(n - 1) + 1
class Endless:
    def __init__(self):
        Endless()
try:
    Endless()
except RecursionError:
    print(asyncio.run(two()), depth(450), sys.maxsize)
try:
    json.loads("[" * 100_000)
except RecursionError:
    print(len(json.loads(json.dumps(["[" * 5000, *[[]] * 5000]))))
print(datetime.datetime.now().date(), time.localtime(0).tm_hour, time.mktime(time.localtime(86400)))
print(zoneinfo.ZoneInfo("Europe/Paris").utcoffset(datetime.datetime(2026, 1, 1)))
print(sqlite3.connect("a.db").execute("select 1").fetchall())
"""


def test_a_program_finds_what_it_finds_in_an_ordinary_python(sandbox):
    with Sandbox(Isolation.PORTABLE, Limits()) as ordinary:
        assert lines_of(sandbox, ORDINARY) == lines_of(ordinary, ORDINARY)


SYSTEM_ERRORS = """
import errno, os, pathlib, shutil
def made(number): raise OSError(number, os.strerror(number), "x")
os.makedirs("full/inner")
for fail, given in [
    *((open, "absent"), (os.mkdir, "full"), (os.rmdir, "full"), (open, "full")),
    *((shutil.rmtree, "absent"), (made, errno.ENOENT), (made, 13), (made, 17), (made, 20)),
]:
    try:
        fail(given)
    except OSError as error:
        print(type(error).__name__, error.errno, error.args[0], errno.errorcode[error.errno])
pathlib.Path("full").mkdir(exist_ok=True)
print(os.strerror(2), errno.EWOULDBLOCK, errno.ECONNREFUSED, errno.ENOTRECOVERABLE)
try:
    open("absent")
except OSError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other numbers")
def test_system_errors_have_the_numbers_of_linux(sandbox):
    with Sandbox(Isolation.PORTABLE, Limits()) as ordinary:
        assert lines_of(sandbox, SYSTEM_ERRORS) == lines_of(ordinary, SYSTEM_ERRORS)


def test_hashes_are_fixed(sandbox):
    assert lines_of(sandbox, "print(hash('a'))") == ["-468864544"]


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("while True: pass", "endless"),
        ("while True: print('x' * 99, end='')", "output"),
        ("x = []\nwhile True: x.append(b'x' * 10**7)", "memory"),
        ("import js\nx = []\nwhile True: x.append(js.Uint8Array.new(10**7).fill(1))", "memory"),
        ("for n in range(10**9): open(str(n), 'wb').truncate(10**7)", "disk"),
    ],
)
def test_limits_hold(sandbox, source, reason):
    assert run_of(sandbox, source).stopped.reason == reason


ABC = "def a(): return 1\ndef b(): return 1\n"
CHECKS = "".join(
    f"@check(points=1)\ndef {name}(student):\n    expect(student.{name}(), 1)\n" for name in "ab"
)


@pytest.fixture(scope="module")
def grade_b(shared_assignment):
    grade = shared_assignment(ABC, CHECKS, "[limits]\nseconds = 0.3")
    return lambda body: grade(f"import functools, sys, threading\n{ABC}def b():\n    {body}")


@pytest.mark.usefixtures("short_second_try")
def test_time_runs_out_inside_one_step(grade_b):
    result = grade_b("return sum(range(2**31 - 1))")
    assert (lost(result), check_of(result, "b").status) == ({"b"}, "timed_out")


@pytest.mark.parametrize(
    ("body", "doubt"),
    [
        ("threading.Thread(target=a).start(); return 1", NoteKind.BEYOND_WASM.of("threads")),
        ("return len(range(10**10)) // 10**10", NoteKind.BEYOND_WASM.of("64-bit sizes")),
        (
            "sys.setrecursionlimit(10**5); f = functools.cache(lambda n: f(n - 1) if n else 1); "
            "return f(9000)",
            NoteKind.BEYOND_WASM.of("deeper recursion"),
        ),
        ("import psutil; return 1", NoteKind.PACKAGE_MISSING.of("psutil")),
    ],
)
def test_what_only_an_ordinary_python_has_holds_the_student(grade_b, body, doubt):
    result = grade_b(body)
    assert (result.status, doubt in result.doubts) == ("review", True)


def test_a_hold_does_not_pass_to_the_next_student(grade_b):
    grade_b("threading.Thread(target=a).start()")
    assert grade_b("return 1").status == "graded"


def test_a_wrong_program_gets_the_same_marks_words_and_places(tmp_path):
    results = []
    for level in (Isolation.WASM, Isolation.PORTABLE):
        with Worker(Job(Course(ROOT).load("yahtzee"), level)) as worker:
            path = ROOT / "tests/cases/submissions/wrong_stale_table/yahtzee.py"
            results.append(worker.grade(read_file(path)))
    assert results[0] == results[1]
    assert any(check.places for check in results[0].checks)


def test_numpy_is_pyodides_build_and_its_draws_are_steered():
    source = "import numpy as np\nprint(np.random.randint(1, 7, 3), np.linalg.det(np.eye(2)))"
    with Sandbox(Isolation.WASM, Limits(), packages=["numpy"]) as sandbox:
        inputs = Inputs(draws=((range(1, 7), (6, 5, 4)),))
        run = sandbox.run_once(submission(source, {}).program, inputs, "0")
    assert run.screen == "[6 5 4] 1.0\n"


BIG_NUMBERS = """
import numpy as np
a, m = np.array([2**30] * 4), np.full((2, 2), 50_000)
print(a.sum(), a.sum() / 10**6, np.sum([2**30] * 3), sum(a), np.cumsum(a), m.sum(axis=(0, 1)))
print(a * 4, 4 * a, a + a, -a - a - a, a * 10**10 // 10**10, (m**2).mean(), m**3, np.square(m))
print(np.prod(range(1, 15)), np.arange(1, 15).prod(), np.power(10, 12), a[0] * 8)
print(2 ** np.arange(41)[-1], 3 - a[0] * -4, a[0] << 3, a.sum(keepdims=True), (a > 0).sum())
print(m @ m, m.dot(m), np.dot(a, [1, 2, 3, 4]), np.outer(a, a)[0], np.array([3e9]).astype(int))
small, floats = np.array([1, 2]), np.zeros(2)
small += small
floats += small
np.add(small, 1, out=small)
wide = same = a * 4
wide += a
print(same, wide + a)
print(small, floats, np.repeat([7, 8], small - 2), np.bincount(small * 2).sum(), small.dot(floats))
"""


def test_numpys_integers_do_not_wrap_at_32_bits():
    lines = []
    for level in (Isolation.WASM, Isolation.PORTABLE):
        with Sandbox(level, Limits(seconds=10)) as sandbox:
            lines.append(lines_of(sandbox, BIG_NUMBERS))
            assert not sandbox.lacks
    assert lines[0] == lines[1]


@pytest.mark.parametrize("store", ["a += a * 4", "a[:] = a * 4"])
def test_a_wide_result_that_is_put_into_a_narrow_array_is_noticed(sandbox, store):
    sandbox.lacks.clear()
    lines_of(sandbox, f"import numpy\na = numpy.array([2**30])\n{store}")
    assert sandbox.lacks == {Lack.INTEGERS}


def test_a_result_that_does_not_fit_its_array_holds_the_student(grade_b):
    result = grade_b("import numpy; a = numpy.array([2**30]); a *= 4; return int(a[0])")
    assert NoteKind.BEYOND_WASM.of("64-bit integers in NumPy") in result.doubts


def test_packages_in_pure_python_are_the_installed_ones_unless_they_are_hidden():
    import iniconfig

    source = "import pluggy\nprint(pluggy.__version__)\nimport iniconfig"
    with Sandbox(Isolation.WASM, Limits(), [Path(iniconfig.__file__).parent]) as sandbox:
        run = run_of(sandbox, source)
    assert (run.screen.strip(), run.crash.name) == (sys.modules["pluggy"].__version__, "iniconfig")


def test_a_package_that_cannot_be_had_is_named_before_grading():
    with pytest.raises(InputError, match=r"needs psutil, .* Pyodide has no build of it"):
        Sandbox(Isolation.WASM, Limits(), packages=["psutil"])


def test_a_guest_ends_when_grade_is_killed(tmp_path):
    write(tmp_path, {"spins.py": "import js\njs.eval('for (;;);')"})
    arguments = [sys.executable, "-m", "grader", "play", "spins.py", "--isolation", "wasm"]
    runtime.Runtime()
    with subprocess.Popen(arguments, cwd=tmp_path) as grade:
        family = psutil.Process(grade.pid).children
        eventually(lambda: any(one.cpu_times().user > 1.5 for one in family()))
        guests = family()
        grade.kill()

    def is_gone(guest):
        with contextlib.suppress(psutil.NoSuchProcess):
            return guest.status() == psutil.STATUS_ZOMBIE
        return True

    eventually(lambda: all(map(is_gone, guests)))


def test_without_pyodide_the_reason_and_the_way_on_are_given(tmp_path, monkeypatch):
    write(tmp_path, SUMS_COURSE | {"sums.py": SUMS})
    monkeypatch.setenv("GRADE_PYODIDE", str(tmp_path))
    said = command("sums.py", "--isolation", "wasm", cwd=tmp_path, status=2).stderr
    assert "has no pyodide.mjs" in said
    assert "GRADE_ISOLATION=portable" in said
    monkeypatch.setenv("GRADE_ISOLATION", "portable")
    done = command("sums.py", "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["isolation"] == "portable"
    monkeypatch.setenv("GRADE_ISOLATION", "none")
    assert "must be one of" in command("sums.py", cwd=tmp_path, status=2).stderr


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """Serves Pyodide on loopback in place of its own host. Gives the folder and the requests."""
    folder = shutil.copytree(os.environ["GRADE_PYODIDE"], tmp_path / "mirror")
    (folder / f"{distribution.LOCK}.original").replace(folder / distribution.LOCK)
    with served(folder) as (address, asked):
        monkeypatch.setattr(distribution, "ADDRESS", address)
        monkeypatch.setattr(distribution, "cache_folder", lambda: tmp_path / "cache")
        monkeypatch.delenv("GRADE_PYODIDE")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder, asked


def test_pyodide_is_downloaded_once_with_a_progress_bar(mirror, capsys):
    folder, asked = mirror
    for name in [*distribution.DIGESTS] * 2:
        assert distribution.pyodide_file(name).read_bytes() == (folder / name).read_bytes()
    assert asked == list(distribution.DIGESTS)
    assert "100%" in capsys.readouterr().err


def test_a_download_that_is_wrong_or_absent_is_refused_and_not_kept(mirror, tmp_path):
    folder, _ = mirror
    (folder / "pyodide.mjs").write_text("something else")
    with pytest.raises(GraderError, match="is not the file of Pyodide"):
        distribution.pyodide_file("pyodide.mjs")
    numpy = distribution.built_packages()["numpy"]
    with pytest.raises(GraderError, match="was not downloaded"):
        distribution.pyodide_file(numpy["file_name"], numpy["sha256"])
    assert os.listdir(tmp_path / "cache") == [distribution.LOCK]
