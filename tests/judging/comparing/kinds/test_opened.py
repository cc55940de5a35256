"""Images and SQLite files."""

import pytest
from support import needs, verdict

CHECK = (
    "@check(points=1)\ndef file(student, solution):\n    agree(student, solution, on=[script()]{})"
)
PHOTO = "from PIL import Image\nphoto = Image.radial_gradient('L').resize((9, 5)).convert('RGB')\n"
TABLE = """import sqlite3
db, rows = sqlite3.connect("seeds.db"), [("pea", 4), ("bean", 0.1 + 0.2), ("pea", 4)]
def table(columns="plant TEXT, packets REAL", name="seeds"):
    db.execute(f"CREATE TABLE {name} ({columns})")
    db.executemany(f"INSERT INTO {name} (plant, packets) VALUES (?, ?)", rows)
"""


def judged(result):
    return verdict(result), f"{result.checks[0].message} {result.checks[0].hint}"


@pytest.fixture(scope="module")
def image(shared_assignment):
    return shared_assignment(PHOTO + "photo.save('a.png')", CHECK.format(", within=1"))


@needs("PIL")
@pytest.mark.parametrize(
    ("source", "status", "says"),
    [
        ("photo.convert('RGBA').save('a.png', compress_level=0); photo.show()", "passed", ""),
        ("photo.convert('L').point(lambda v: v - 1).save('a.png')", "passed", ""),
        ("photo.point(lambda v: v - 2).save('a.png')", "failed", "45 pixels differ"),
        ("photo.putpixel((7, 2), (1, 2, 3)); photo.save('a.png')", "failed", "(7, 2) is (1, 2, 3)"),
        ("photo.putalpha(200); photo.save('a.png')", "failed", ", 200), but"),
        ("photo.rotate(90, expand=True).save('a.png')", "failed", "is 5 by 9 pixels, but 9 by 5"),
        ("open('a.png', 'w').write('<svg onload=alert(1)>')", "failed", "cannot be opened"),
        ("Image.new('1', (5000, 4000)).save('a.png')", "over_limit", "over 16,777,216 pixels"),
    ],
)
def test_an_image_is_judged_by_its_pixels(image, source, status, says):
    result = image(PHOTO + source)
    assert (judged(result)[0], says in judged(result)[1]) == (status, True)
    if "(" in says or "differ" in says:
        assert [one.side for one in result.checks[0].pictures] == ["shown", "due", "difference"]


@needs("PIL")
def test_a_large_image_is_compared_and_a_jpeg_of_another_quality_is_held(assignment):
    large = (
        PHOTO + "photo.resize((1200, 1000)).save('a.bmp'); photo.resize((90, 50), 2).save('b.jpg')"
    )
    grade = assignment(large, CHECK.format(""))
    assert verdict(grade(large.replace(".save('a", ".convert('RGBA').save('a"))) == "passed"
    assert verdict(grade(large.replace("'b.jpg'", "'b.jpg', quality=95"))) == "held"


def test_a_database_is_judged_by_its_tables_and_rows(assignment):
    grade = assignment(TABLE + "table(); db.commit()", CHECK.format(""))
    for source, status, says in [
        ("rows.sort(); rows[0] = 'bean', .3; table('PACKETS TEXT, Plant', 'Seeds')", "passed", ""),
        (
            "db.execute('PRAGMA journal_mode=wal'); table(); db.execute('CREATE INDEX i ON seeds (plant)')",
            "passed",
            "",
        ),
        ("table('id INTEGER PRIMARY KEY, plant, packets')", "held", "has the columns id, plant"),
        ("rows.pop(); table()", "failed", "has 2 rows, but should have 3. The row ('pea', 4.0) is"),
        ("rows[0] = 'Pea', 4; table()", "failed", "The row ('Pea', 4.0) is not due"),
        ("table(); db.rollback()", "failed", "commit"),
        ("table(name='plants')", "failed", "has the table plants, but should have the table seeds"),
        ("open('seeds.db', 'w').write('pea,4' * 99)", "failed", "cannot be opened"),
    ]:
        found = judged(grade(f"{TABLE}{source}; db.commit()"))
        assert (found[0], says in found[1]) == (status, True), found
