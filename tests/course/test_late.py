"""The [late] table."""

from datetime import datetime
from decimal import Decimal

import pytest
from support import SUMS, SUMS_COURSE, command, rows_in, write

from grader.course.late import LateRule
from grader.course.settings import read_settings
from grader.errors import InputError

at = datetime.fromisoformat
LATE = """title = "Sums"
[late]
due = 2026-10-31T20:00:00
zone = "America/New_York"
grace_minutes = 10
percent_per_day = 10
"""


@pytest.mark.parametrize(
    ("due", "submitted", "days"),
    [
        ("2026-10-31T20:00", "2026-10-31T20:10", 0),
        ("2026-10-31T20:00", "2026-11-01T00:10Z", 0),
        ("2026-10-31T20:00", "2026-11-01T00:10:01Z", 1),
        # The clocks go back in that night, so this is 25 hours.
        ("2026-10-31T20:00", "2026-11-01T20:00", 1),
        ("2026-10-31T20:00", "2026-11-01T20:11", 2),
        # And here they go forward, so this is less than 24.
        ("2026-03-07T20:00", "2026-03-08T20:50", 1),
        # In the hour that comes twice, this is earlier by the clock but later in truth.
        ("2026-11-01T01:30", "2026-11-01T06:20Z", 1),
    ],
)
def test_days(due, submitted, days):
    assert (
        LateRule(due=at(due), zone="America/New_York", grace_minutes=10).days(at(submitted)) == days
    )


def test_a_penalty_is_a_share_of_the_maximum_and_stops_at_nothing():
    rule = LateRule(due=at("2026-01-01T00:00"), percent_per_day=12.5)
    assert [rule.penalty(days, Decimal(30), Decimal(100)) for days in (0, 1, 9)] == [0, 12.5, 30]


def test_a_zone_is_never_guessed():
    with pytest.raises(InputError, match="add one to"):
        LateRule(due=at("2026-01-01T00:00")).days(at("2026-01-01T00:00Z"))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("T20:00:00", "", "late.due is 2026-10-31, but it should be a date and a time"),
        ("America/New_York", "Mars", "late.zone is 'Mars', but it should name a zone"),
        ("due = 2026-10-31T20:00:00", "percent_if_flagged = 5", "late.due is required"),
        ("grace_minutes = 10", 'language = "Croatian"', "the code of a language"),
        ("percent_per_day", "percent_a_day", "did you mean late.percent_per_day"),
    ],
)
def test_a_faulty_table_is_named(tmp_path, old, new, says):
    write(tmp_path, {"assignment.toml": LATE.replace(old, new)})
    with pytest.raises(InputError, match=says):
        read_settings(tmp_path / "assignment.toml")


def test_an_extension_lifts_a_penalty_and_no_time_is_no_penalty(tmp_path):
    files = {
        "assignments/sums/assignment.toml": LATE,
        "submitted/ann/sums/sums.py": SUMS,
        "submitted/ann/sums/timestamp.txt": "2026-11-02 12:00:00.000000 UTC",
        "submitted/bob/sums/sums.py": SUMS,
    }
    write(tmp_path, SUMS_COURSE | files)
    out = tmp_path / "grades/sums"
    said = command("submitted", "-j", 1, cwd=tmp_path).stdout
    assert "no time of submission for bob," in said
    assert [(row["score"], row["days_late"]) for row in rows_in(out).values()] == [(8, 2), (10, 0)]
    assert "2 days late" in (out / "feedback/ann.txt").read_text()

    write(tmp_path, {"assignments/sums/assignment.toml": LATE.replace("day = 10", "day = 20")})
    assert "Reused 2" in command("submitted", cwd=tmp_path).stdout
    assert rows_in(out)["ann"]["score"] == 6
    assert "6 -> 10" in command("adjust", "ann", "--due", "2026-11-02", cwd=tmp_path).stdout
    assert "late" not in (out / "feedback/ann.txt").read_text()
