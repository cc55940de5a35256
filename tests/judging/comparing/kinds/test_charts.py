"""Matplotlib figures, compared by their data."""

import pytest
from support import needs, verdict

pytestmark = needs("matplotlib", "pandas")

START = """import matplotlib.pyplot as plt
towns, rain, sun, years = ["Wick", "Oban", "Ayr"], [4, 30, 12], [1.5, 0.25, 2 / 3], [2021, 2022, 2023]
"""
PANDAS = (
    "import pandas as pd; table = pd.DataFrame(dict(town=towns, rain=rain, sun=sun, year=years)); "
)
CHECK = (
    "@check(points=1)\ndef chart(student, solution):\n    agree(student, solution, on=[script()])"
)
BARS = "plt.bar(towns, rain); plt.title('Rain')"
TWO = "plt.plot(years, rain, label='rain'); plt.plot(years, sun, label='sun')"
GRID = "f, (a, b) = plt.subplots(2); a.pie(rain, labels=towns, shadow=True); b.hist(rain + sun, bins=3)"
DAYS = "import datetime; days = [datetime.date(2026, 3, n) for n in (1, 2, 3)]; "

# For each solution: programs with their verdict, or with what a failure says.
CASES = {
    f"{BARS}; plt.show()": {
        "plt.bar(range(3), rain, 0.3); plt.xticks(range(3), towns); plt.suptitle('x'); plt.grid(); plt.axhline(9); plt.savefig('a')": "passed",
        "[plt.bar(t, r) for t, r in sorted(zip(towns, rain))]; plt.title('x'); plt.show()": "passed",
        PANDAS + "table.plot.bar(x='town', y='rain', title='x'); plt.show()": "passed",
        f"{BARS.replace('bar', 'barh')}; plt.show()": "held",
        f"{BARS}; plt.plot(towns, sun); plt.show()": "held",
        f"rain[1] = 3; {BARS}; plt.show()": "The bar for Oban is 3, but 30 was due.",
        f"rain = list(map(str, rain)); {BARS}; plt.show()": "still texts",
        f"towns.sort(); {BARS}; plt.show()": "The bar for Ayr is 4, but 12 was due.",
        "plt.bar(towns, rain); plt.show(); plt.title('late')": "has no title",
        BARS: "neither shown nor saved",
        "pass": "draws no chart",
    },
    f"{TWO}; plt.savefig('out.png')": {
        PANDAS
        + "table.plot(x='year', y=['sun', 'rain'], style='o--'); plt.show(block=False); plt.savefig('out', dpi=30)": "passed",
        "years = list(map(str, years)); plt.plot(years, rain); plt.scatter(years, rain); plt.twinx().plot(years, sun); plt.savefig('out.png')": "passed",
        f"sun[2] = 0.67; {TWO}; plt.savefig('out.png')": "held",
        f"rain, sun = sun, rain; {TWO}; plt.savefig('out.png')": "The line of rain at 2021 is 1.5, but 4 was due.",
        "plt.plot(years, rain, years, sun); plt.legend(['sun', 'rain']); plt.savefig('out.png')": "The line of rain at 2021 is 1.5",
        "plt.plot(years, rain, years, sun); plt.legend(['Sun (h)', 'mm']); plt.savefig('out.png')": "held",
        "plt.plot(years, rain); plt.savefig('out.png')": "has 1 series, but should have 2",
        f"{TWO.replace('plot', 'scatter')}; plt.savefig('out.png')": "should have lines, but yours has points",
        f"{TWO}; plt.show(); plt.savefig('out.png')": "out.png holds no chart",
        f"{TWO}; plt.show()": "does not write out.png",
    },
    f"{GRID}; plt.show()": {
        "plt.hist(sun + rain, 3, histtype='step'); plt.show(); plt.pie(rain[::-1], labels=towns[::-1], explode=[0, 0.1, 0], autopct='%d'); plt.show()": "passed",
        f"{GRID.replace('bins=3', 'bins=4')}; plt.show()": "bar",
        f"{GRID.replace('pie(rain', 'pie(sun')}; plt.show()": "The slice for Ayr is 27.58621%, but 26.08696% was due.",
        "plt.pie(rain, labels=towns); plt.show()": "makes 1 plot, but 2 are due",
    },
    f"{DAYS}plt.plot(days, rain); plt.figure(); plt.scatter(rain, sun); plt.show()": {
        PANDAS
        + "table.index = pd.date_range('2026-03-01', periods=3); table.rain.plot(); table[::-1].plot.scatter('rain', 'sun'); plt.show()": "passed",
        f"{DAYS}plt.plot(list(map(str, days)), rain); plt.figure(); plt.plot(rain, sun, 'x'); plt.show()": "passed",
        f"{DAYS}plt.plot(days, rain); plt.figure(); plt.scatter(sun, rain); plt.show()": "has no point at 4",
        f"{DAYS}plt.plot(days, rain); plt.figure(); plt.scatter(rain * 2, sun * 2); plt.show()": "held",
    },
    "plt.boxplot([rain, sun]); plt.xticks([1, 2], ['rain', 'sun']); plt.show()": {
        "plt.boxplot([sun, rain]); plt.xticks([1, 2], ['sun', 'rain']); plt.show()": "passed",
        "plt.boxplot([sun, rain]); plt.xticks([1, 2], ['rain', 'sun']); plt.show()": "The box of rain is 0.25",
    },
}


@pytest.mark.parametrize("solution", CASES, ids=["bars", "lines", "grid", "dates", "boxes"])
def test_a_chart_is_judged_by_its_data(assignment, solution):
    grade = assignment(START + solution, CHECK)
    for source, due in CASES[solution].items():
        result = grade(START + source)
        [check] = result.checks
        if due in ("passed", "held"):
            assert verdict(result) == due, (source, check.message)
        else:
            assert (verdict(result), due in check.message + check.hint) == ("failed", True), (
                source,
                check.message,
            )
        if "was due" in due:
            assert [(one.side, one.is_marked) for one in check.pictures] == [
                ("shown", True),
                ("due", True),
            ]
