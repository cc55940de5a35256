"""Times the whole `grade` command. docs/performance.md says how to read the figures."""

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import peers
import psutil
from marking import review
from page import page
from programs import write_class
from scripted import write_course

T = TypeVar("T")

GRADE = shutil.which("grade", path=Path(sys.executable).parent) or "grade"
SIZES = {
    "classes": [30],
    "compare": [300],
    "latency": [0],
    "page": [0],
    "review": [1000],
    "scale": [1000, 10_000],
    "scripts": [300],
    "wasm": [30],
}


def timed(work: Callable[[], T]) -> tuple[float, T]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def class_command(folder: Path, isolation: str = "strict") -> list[str | Path]:
    options = ["--isolation", isolation, "-j", str(peers.WORKERS), "-o", folder / "out"]
    return [GRADE, "run", folder / "class", *options]


def seconds_for(command: list[str | Path]) -> float:
    return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))[0]


def our_verdicts(folder: Path, due: peers.Lost) -> peers.Lost:
    """Stops unless each student lost just the planted check. Gives the checks that we excused."""
    rows = json.loads((folder / "out/results.json").read_text())["students"]
    lost = {row["id"]: {c["id"] for c in row["checks"] if not c["score"]} for row in rows}
    if lost != due:
        sys.exit(f"Wrong verdicts for {[name for name in due if lost.get(name) != due[name]]}")
    return {r["id"]: {c["id"] for c in r["checks"] if c["score"] and c["message"]} for r in rows}


def compare(folder: Path, size: int, rounds: int, sample: int) -> None:
    due = write_class(folder / "class", size)
    students, checks = sorted((folder / "class").iterdir()), folder / "checks"
    peers.install_checks(checks)
    times: dict[str, list[float]] = {"grade": [], "floor": [], "unittest": []}
    verdicts = {}
    for _ in range(rounds):  # in turns, so that both meet the machine in the same mood
        shutil.rmtree(folder / "out", ignore_errors=True)
        times["grade"].append(seconds_for([*class_command(folder), "--fresh"]) / size)
        floor = [sys.executable, peers.HERE / "floor.py", folder / "class", str(peers.WORKERS)]
        times["floor"].append(seconds_for(floor) / size)
        seconds, verdicts["unittest"] = timed(lambda: peers.with_unittest(students, checks))
        times["unittest"].append(seconds / size)
    if sample:
        seconds, verdicts["pytest"] = timed(lambda: peers.with_pytest(students, checks))
        times["pytest"] = [seconds / size]
        first = json.loads((folder / "out/results.json").read_text())["students"][0]
        peers.prepare_nbgrader(students[:sample], folder / "nb", [c["id"] for c in first["checks"]])
        seconds, lost = timed(lambda: peers.with_nbgrader(students[:sample], folder / "nb"))
        times["nbgrader"], verdicts["nbgrader"] = [seconds / sample], lost

    excused = our_verdicts(folder, due)
    for peer, lost in verdicts.items():
        # A peer also takes the points of the checks that a wrong helper spoils.
        if differing := [name for name in lost if lost[name] - excused[name] != due[name]]:
            sys.exit(f"{peer} disagrees about {differing}")
    print(f"{size} students; all verdicts agree. Time for each student:")
    ours = statistics.median(times["grade"])
    for name, seconds_each in times.items():
        median = statistics.median(seconds_each)
        spread = ", ".join(f"{1000 * seconds:.1f}" for seconds in seconds_each)
        print(f"  {name:9}{1000 * median:8.1f} ms {median / ours:6.1f} x   ({spread})")


def classes(folder: Path, size: int, rounds: int) -> None:
    """The unittest loop has no time limit, so it is not given the programs that hang."""
    peers.install_checks(folder / "checks")
    print(f"{size} students, or two thirds of that for the small class. Seconds for the class:")
    for name, kind, count, options in [
        ("small", "plain", size * 2 // 3, ["--fresh"]),
        ("small, answers kept", "plain", size * 2 // 3, []),
        ("plain", "plain", size, ["--fresh"]),
        ("heavy imports", "heavy", size, ["--fresh"]),
        ("one in ten hangs", "hanging", size, ["--fresh"]),
    ]:
        due, ours, theirs = write_class(folder / name / "class", count, kind), [], []
        students = sorted((folder / name / "class").iterdir())
        for _ in range(rounds):
            shutil.rmtree(folder / name / "out", ignore_errors=True)
            ours.append(seconds_for([*class_command(folder / name), *options]))
            our_verdicts(folder / name, due)
            if kind != "hanging":
                theirs.append(timed(partial(peers.with_unittest, students, folder / "checks"))[0])
        row = f"  {name:21}grade {statistics.median(ours):5.1f}"
        print(f"{row}   unittest {statistics.median(theirs):5.1f}" if theirs else row)


def latency(folder: Path) -> None:
    write_class(folder / "class", 1000)
    right, wrong = (folder / f"class/s0000{number}/yahtzee.py" for number in (3, 0))
    subprocess.run([GRADE, "release", "yahtzee", "-o", folder / "kit"], capture_output=True)
    shutil.copy(right, folder / "kit")
    seconds_for(class_command(folder))
    commands: dict[str, list[str | Path]] = {
        "grade --help": [GRADE, "--help"],
        "grade FILE, right": [GRADE, right],
        "grade FILE, wrong": [GRADE, wrong],
        "python check.py": [sys.executable, "-S", folder / "kit/check.py"],
        "1,000 unchanged students": class_command(folder),
    }
    for name, command in commands.items():
        runs = [timed(lambda c=command: subprocess.run(c, capture_output=True)) for _ in range(11)]
        assert {done.returncode for _, done in runs} == {int(wrong in command)}
        seconds = [seconds for seconds, _ in runs]
        print(f"  {name:26}{statistics.median(seconds):.2f} s (least {min(seconds):.2f})")


def scripts(folder: Path, size: int, rounds: int) -> None:
    due, times = write_course(folder, size), []
    for _ in range(rounds):
        shutil.rmtree(folder / "out", ignore_errors=True)
        times.append(1000 * seconds_for(class_command(folder)) / size)
        our_verdicts(folder, due)
    spread = ", ".join(f"{one:.1f}" for one in times)
    print(f"{size} students, ten scripts: {statistics.median(times):.1f} ms each ({spread})")


def wasm(folder: Path, size: int, rounds: int) -> None:
    """The first run also builds the snapshot, so it is not among the `rounds`."""
    due = write_class(folder / "class", size)
    print(f"{size} students under wasm isolation:")
    for name in ["first run", *["later run"] * rounds]:
        shutil.rmtree(folder / "out", ignore_errors=True)
        before = sum(os.times()[2:4])
        seconds = seconds_for([*class_command(folder, "wasm"), "--fresh"])
        our_verdicts(folder, due)
        print(f"  {name}: {seconds:.1f} s, and {sum(os.times()[2:4]) - before:.1f} s of CPU")


def peak_while(command: list[str | Path]) -> tuple[float, int]:
    """The seconds that it takes, and the most memory that all its processes hold at once."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _resident(process.pid))
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(0.25)
    return time.perf_counter() - start, peak


def scale(folder: Path, size: int) -> None:
    due = write_class(folder / "class", size)
    seconds, peak = peak_while(class_command(folder))
    each = seconds / size
    our_verdicts(folder, due)
    report = (folder / "out/report.html").stat().st_size
    print(f"  {size:6,} students: {1000 * each:.1f} ms each, {peak / 2**20:.0f} MB", end=", ")
    print(f"report.html of {report / 2**20:.1f} MB opens in {_opening(folder / 'out/report.html')}")


def _resident(pid: int) -> int:
    """Counts a page that forks share only once, by giving each process its share of it."""
    total = 0
    with contextlib.suppress(psutil.Error):
        for process in [main := psutil.Process(pid), *main.children(recursive=True)]:
            with contextlib.suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total


def _opening(page: Path) -> str:
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        return "(no chromium on PATH)"
    with sync_playwright() as driver:
        options = ["--disable-background-networking", "--disable-component-update"]
        tab = driver.chromium.launch(executable_path=chromium, args=options).new_page()
        return f"{timed(lambda: (tab.goto(page.as_uri()), tab.screenshot()))[0]:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=list(SIZES))
    parser.add_argument("--students", type=int, nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--sample", type=int, default=10, help="for nbgrader; 0 skips pytest too")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is compiled
    for size in options.students or SIZES[options.part]:
        with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
            os.environ["XDG_CACHE_HOME"] = str(Path(name, "cache"))
            if options.part == "classes":
                classes(Path(name), size, options.rounds)
            elif options.part == "compare":
                compare(Path(name), size, options.rounds, options.sample)
            elif options.part == "latency":
                latency(Path(name))
            elif options.part == "page":
                page(Path(name), GRADE, options.rounds)
            elif options.part == "review":
                review(Path(name), size, GRADE)
            elif options.part == "scripts":
                scripts(Path(name), size, options.rounds)
            elif options.part == "wasm":
                wasm(Path(name), size, options.rounds)
            else:
                scale(Path(name), size)


if __name__ == "__main__":
    main()
