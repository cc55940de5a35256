"""Chooses the date that an assignment's programs take for today, whenever they are graded."""

import re
from datetime import date

from ..intake.neighbours import imported_names
from ..sandbox.program import DEFAULT_DAY
from .settings import Settings


def today_for(settings: Settings, solution: str) -> date:
    """Returns the date from the settings, or else a fixed day in a fitting year.

    If the solution has the current year written into it, a student may ask the clock for that year
    instead, so the clock must give it. Otherwise the year is that of the deadline.
    """
    written = [int(year) for year in re.findall(r"(?<![\w.])20\d\d(?![\w.])", solution)]
    years = sorted(year for year in written if year >= DEFAULT_DAY.year)
    if imported_names(solution) & {"datetime", "time"}:
        years = []
    if settings.late and settings.late.due:
        years.append(settings.late.due.year)
    return settings.today or DEFAULT_DAY.replace(year=[*years, DEFAULT_DAY.year][0])
