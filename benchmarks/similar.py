"""Measures `grade similar`. docs/similarity.md says how to read the figures."""

import argparse
import itertools
import json
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from disguises import DISGUISES, disguised
from run import GRADE, peak_while

HONEST = Path(__file__).with_name("honest")
FIRST = 12
# Any check will do, and this one runs no program.
CHECKS = """
from grader import check, expect_code

@check(points=1)
def has_a_loop(student):
    expect_code(student, uses="loop")
"""
Pair = frozenset[str]


def graded(folder: Path, programs: dict[str, str]) -> None:
    files = {f"class/{name}.py": text for name, text in programs.items()}
    files["solution/task.py"] = "for n in range(3):\n    print(n)\n"
    files["assignments/task/assignment.toml"] = 'title = "Task"\n'
    files["assignments/task/checks.py"] = CHECKS
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    subprocess.run([GRADE, "run", "class"], cwd=folder, capture_output=True, check=True)


def ours(folder: Path) -> tuple[list[Pair], list[Pair]]:
    """The pairs, the likeliest first, and those that are flagged."""
    done = subprocess.run([GRADE, "similar", "--json"], cwd=folder, capture_output=True, check=True)
    pairs = json.loads(done.stdout)["pairs"]
    return [Pair(p["students"]) for p in pairs], [
        Pair(p["students"]) for p in pairs if p["flagged"]
    ]


def by_copydetect(folder: Path, length: int) -> tuple[list[Pair], list[Pair]]:
    """It reports a pair when a third of either file is in the other."""
    from copydetect import CodeFingerprint, compare_files

    prints = {p.stem: CodeFingerprint(str(p), length, 1) for p in sorted(folder.glob("class/*.py"))}
    shares = {
        Pair(two): compare_files(*map(prints.get, two))[1]
        for two in itertools.combinations(prints, 2)
    }
    ranked = sorted(shares, key=lambda pair: -sum(shares[pair]))
    return ranked, [pair for pair in ranked if max(shares[pair]) > 0.33]


def programs_in(task: Path) -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(task.glob("*.py"))}


def with_copies(programs: dict[str, str], seed: int) -> tuple[dict[str, str], dict[Pair, str]]:
    chance = random.Random(seed)
    sources = dict(zip(DISGUISES, chance.sample(list(programs), len(DISGUISES)), strict=True))
    copies = {kind: disguised(programs[name], kind, chance) for kind, name in sources.items()}
    return programs | copies, {Pair([kind, name]): kind for kind, name in sources.items()}


def quality(classes: Path, seeds: int, peer: bool) -> None:
    totals: dict[str, Counter[str]] = {}
    missed: dict[str, Counter[str]] = {}
    for task, seed in itertools.product(sorted(classes.glob("*/")), range(seeds)):
        programs, copies = with_copies(programs_in(task), seed)
        with tempfile.TemporaryDirectory() as name:
            graded(Path(name), programs)
            found = {"grade similar": ours(Path(name))}
            for length in (25, 15, 40, 60) if peer else ():
                found[f"copydetect -n {length}"] = by_copydetect(Path(name), length)
        for tool, (ranked, flagged) in found.items():
            total, strangers = totals.setdefault(tool, Counter()), len(set(flagged) - set(copies))
            total["copies"] += len(copies)
            total[f"among the first {FIRST}"] += len(set(ranked[:FIRST]) & set(copies))
            total["flagged"] += len(flagged) - strangers
            total["strangers flagged"] += strangers
            total["most in a class"] = max(total["most in a class"], strangers)
            lost = (kind for pair, kind in copies.items() if pair not in ranked[:FIRST])
            missed.setdefault(tool, Counter()).update(lost)
    for tool, total in totals.items():
        print(f"{tool}: {dict(total)}; missed: {dict(missed[tool])}")


def scale(classes: Path, size: int) -> None:
    """A student is one program of each task, with other numbers. One in fifty is a copy."""
    chance = random.Random(0)
    tasks = [list(programs_in(task).values()) for task in sorted(classes.glob("*/"))]
    programs, copies = {}, set()
    for number in range(size):
        if number % 50 == 49:
            text = disguised(programs[f"s{number - 1}"], "everything", chance)
            copies.add(Pair([f"s{number}", f"s{number - 1}"]))
        else:
            text = "\n".join(map(chance.choice, tasks))
            text = re.sub(r"(?<=[ (\[])\d+\b", lambda _: str(chance.randrange(40)), text)
        programs[f"s{number}"] = text
    lines = sum(text.count("\n") for text in programs.values()) // size
    with tempfile.TemporaryDirectory() as name:
        graded(Path(name), programs)
        seconds, peak = peak_while([GRADE, "similar", "-o", Path(name, "grades/task")])
        flagged = set(ours(Path(name))[1])
    print(f"{size:,} students of {lines} lines: {seconds:.1f} s, {peak / 2**20:.0f} MB", end="; ")
    print(
        f"flagged {len(flagged & copies)} of {len(copies)} copies, {len(flagged - copies)} others"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["quality", "scale"])
    parser.add_argument("--classes", type=Path, default=HONEST, help="a folder for each task")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--peer", action="store_true", help="needs `pip install copydetect==0.5.*`")
    parser.add_argument("--students", type=int, nargs="+", default=[1000, 10_000])
    options = parser.parse_args()
    if options.part == "quality":
        quality(options.classes, options.seeds, options.peer)
    else:
        for size in options.students:
            scale(options.classes, size)


if __name__ == "__main__":
    main()
