"""Times as downloads and exports write them."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from grader.intake.times import read_time, spelling_of


@pytest.mark.parametrize(
    "text",
    [
        "2026-11-03 21:07:00",
        "Tuesday, 3 November 2026, 9:07 PM",
        "November 3, 2026 9:07\u202fp.m.",
        "Dienstag, 3. November 2026, 21:07",
        "martes, 3 de noviembre de 2026, 21:07",
        "3 nov. 2026 9:07 p. m.",
        "2026年 11月 3日(火曜日) 21:07",
        "03.11.2026 21:07",
        "2026/11/03 21:07",
        "3-Nov-26 21:07",
    ],
)
def test_any_spelling(text):
    assert read_time(text) == datetime(2026, 11, 3, 21, 7)


@pytest.mark.parametrize(
    "text",
    [
        *("11/03/2026 21:07", "26-11-13 21:07", "2026-11-03", "3 November 2026", "3 Nov 21:07"),
        *("2026-02-30 12:00", "2026-11-03 12:00 CST", "3 Nov 2026 12:00 est", "9" * 200),
    ],
)
def test_what_could_mean_two_things_is_not_read(text):
    assert read_time(text) is None


@pytest.mark.parametrize(
    ("others", "month"),
    [(["-", "13/10/26 9:00"], 3), (["10/13/2026 9:00"], 11), (["13/1/26", "1/13/26"], None)],
)
def test_other_dates_show_the_order(others, month):
    time = read_time("11/03/2026 21:07", spelling_of(others))
    assert (time and time.month) == month


@pytest.mark.parametrize(
    ("end", "zone", "offset"),
    [
        ("UTC", "Asia/Tokyo", "+00:00"),
        ("Z", "Asia/Tokyo", "+00:00"),
        ("-0500", "Asia/Tokyo", "-05:00"),
        ("-03", "Asia/Tokyo", "-03:00"),
        ("EDT", "America/New_York", "-04:00"),
        ("EST", "America/New_York", "-05:00"),
        ("CST", "America/Chicago", "-06:00"),
        ("CST", "Asia/Shanghai", "+08:00"),
        ("CEST", "Europe/Berlin", "+02:00"),
    ],
)
def test_a_zones_name_is_taken_with_the_rules_zone(end, zone, offset):
    time = read_time(f"2026-10-01 12:00:00.000000 {end}\n", zone=ZoneInfo(zone))
    assert time.isoformat() == f"2026-10-01T12:00:00{offset}"


@pytest.mark.parametrize(
    ("text", "other", "month"),
    [
        ("13 lis 2026 21:07", "14 lis 2026 9:00", None),
        ("13 lis 2026 21:07", "2 stu 2026 9:00", 10),
        ("13 lis 2026 21:07", "30 paź 2026 9:00", 11),
        ("13 srp 2026 21:07", "-", None),
        ("utorak, 13. listopada 2026., 21:07", "-", 10),
        ("13 ਜੂਨ 2026 21:07", "-", 6),
        ("14 May 2026 9:07", "-", 5),
        ("14 out 2026 9:07", "-", 10),
        ("14 mar 2026 9:07", "2 abr 2026 9:00", 3),
    ],
)
def test_a_file_is_read_in_one_language(text, other, month):
    time = read_time(text, spelling_of([text, other]))
    assert (time and time.month) == month
