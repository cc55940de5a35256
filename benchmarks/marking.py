"""Times `grade review`: a whole class is marked over HTTP, and its last students in Chromium."""

import csv
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urljoin
from urllib.request import urlopen

from programs import write_class

ROOT = Path(__file__).resolve().parents[1]
STYLE = '\n[by_hand.style]\npoints = 10\ndeductions = { "Names" = 2, "Layout" = 3 }\n'
IN_BROWSER = 30  # students
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
# From the key to the end of the next page's loading, by the browser's own clock.
OPENED = "performance.getEntriesByType('navigation')[0].duration / 1000"


def prepare(folder: Path, size: int, grade: str) -> None:
    write_class(folder / "class", size)
    for part in ("assignments/yahtzee", "solution", "starter"):
        shutil.copytree(ROOT / part, folder / part)
    with (folder / "assignments/yahtzee/assignment.toml").open("a") as settings:
        settings.write(STYLE)
    rows = [f"Example {n},{n + 1},,s{n:05},A," for n in range(size)]
    head = ["Student,ID,SIS User ID,SIS Login ID,Section,Yahtzee (7)", "Points Possible,,,,,110"]
    (folder / "export.csv").write_text("\n".join([*head, *rows]))
    command = [grade, "class", "--gradebook", "export.csv", "-o", "out"]
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def fetch(times: list[float], address: str, fields: dict[str, str] | None = None) -> str:
    start = time.perf_counter()
    with urlopen(address, urlencode(fields).encode() if fields else None) as response:
        text = response.read().decode()
    times.append(time.perf_counter() - start)
    return text


def mark(opens: list[float], saves: list[float], home: str) -> None:
    """The next student gets two deductions and a comment."""
    page = fetch(opens, home.replace("/?", "/next?"))
    work, comment = re.findall(r'data-work="(\w+)".*?data-comment="([^"]+)"', page)[0]
    fields = {"work": work, "line": "L0-3", "for": "style", "taken": "true"}
    fetch(saves, urljoin(home, comment), fields | {"comment": "c", "text": "Is this needed?"})
    for deduction in ("names", "layout"):
        address = urljoin(home, comment.replace("/comment?", "/deduct?"))
        fetch(saves, address, fields | {"deduction": deduction})


def in_browser(home: str, students: int) -> list[float]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        tab = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        ).new_page()
        tab.goto(home.replace("/?", "/next?"))
        times = []
        for _ in range(students):
            tab.wait_for_function(f"() => {OPENED}")
            times.append(tab.evaluate(OPENED))
            tab.keyboard.press("1")
            tab.keyboard.press("2")
            tab.wait_for_selector("html:not([aria-busy])")
            with tab.expect_navigation():
                tab.keyboard.press("n")
        return times


def review(folder: Path, size: int, grade: str) -> None:
    prepare(folder, size, grade)
    opens, saves, busy_opens, busy_saves = [], [], [], []
    last = min(IN_BROWSER, size // 4) if shutil.which("chromium") else 0
    command = [grade, "review", "-o", "out", "--no-browser"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            home = server.stdout.readline().strip()
            for number in range(size - last):
                if number % 100 == 99:  # a pause, at the end of which the outputs are being written
                    time.sleep(3.2)
                    mark(busy_opens, busy_saves, home)
                else:
                    mark(opens, saves, home)
            loads = in_browser(home, last) if last else []
            upload = fetch(downloads := [], home.replace("/?", "/download/upload.csv?"))
        finally:
            server.terminate()
            server.communicate()
    marks = [float(row[-1]) for row in list(csv.reader(upload.splitlines()))[2:]]
    if len(marks) != size or max(marks) != 105:
        sys.exit(f"The upload has {len(marks)} marks, up to {max(marks)}.")
    print(f"{size} students, all marked. The median, and the time that 95% stay under:")
    parts = {
        "open the next": opens,
        "  in Chromium": loads,
        "  while writing": busy_opens,
        "save": saves,
        "  while writing ": busy_saves,
        "download": downloads,
    }
    for name, times in parts.items():
        if times:
            median, most = statistics.median(times), sorted(times)[int(0.95 * len(times))]
            print(f"  {name:17}{1000 * median:6.0f} ms {1000 * most:6.0f} ms   (of {len(times)})")
