"""Times the students' page in Chromium."""

import shutil
import subprocess
import time
from pathlib import Path

import psutil
from programs import program

QUIET = ["--disable-background-networking", "--disable-component-update"]


def page(folder: Path, grade: str, rounds: int) -> None:
    from playwright.sync_api import expect, sync_playwright

    release = [grade, "release", "yahtzee", "--format", "page", "-o", folder]
    subprocess.run(release, stdout=subprocess.DEVNULL, check=True)
    file = folder / "yahtzee.html"
    print(
        f"The page has {file.stat().st_size / 10**6:.1f} MB. Seconds for each stage, and its CPU:"
    )
    with sync_playwright() as driver:
        for _ in range(rounds):
            browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            tab, marks = browser.new_page(), {"start": _now()}
            tab.goto(file.as_uri(), wait_until="commit")
            tab.get_by_role("textbox", name="Your program").press("Control+a")
            tab.keyboard.insert_text(program(3, "plain")[0])
            marks["editor usable"] = _now()
            expect(tab.locator("#status")).to_have_text("Ready", timeout=120_000)
            marks["then Python ready"] = _now()
            tab.get_by_role("button", name="Check").click()
            expect(tab.locator("#score")).to_have_text("Score: 100 of 100", timeout=120_000)
            marks["then checked"] = _now()
            stages = zip(marks.values(), list(marks.items())[1:], strict=False)
            print(*(f"  {n} {b[0] - a[0]:.1f} ({b[1] - a[1]:.1f})" for a, (n, b) in stages))
            browser.close()


def _now() -> tuple[float, float]:
    """Returns the time, and the CPU time of the browser's tabs."""
    family = psutil.Process().children(recursive=True)
    tabs = [one for one in family if "--type=renderer" in " ".join(one.cmdline())]
    return time.perf_counter(), sum(sum(one.cpu_times()[:2]) for one in tabs)
