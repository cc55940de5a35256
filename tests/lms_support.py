"""Made-up downloads and exports. Mara's program is right, Zoë's wrong, and Otto has none."""

import csv
import io
import zipfile
from decimal import Decimal

from support import write, zipped

from grader.classroom.lms.reading import read_export
from grader.classroom.students import class_entries
from grader.intake.choosing import Wanted
from grader.intake.submission import read_entry
from grader.origin import Origin
from grader.results import Results, Standing, StudentResult

RIGHT = "def double(n): return 2 * n\n"
WRONG = "def double(n): return n + 2\n"  # right for 2 alone, which earns 1 of 4 points
USES_HELPER = "from helper import twice\ndef double(n): return twice(n)\n"
HELPER = "def twice(n): return n + n\n"
WANTED = Wanted("task.py", frozenset({"double"}))
COURSE = {
    "solution/task.py": RIGHT,
    "assignments/task/assignment.toml": 'title = "Doubling"',
    "assignments/task/checks.py": "from grader import *\n"
    "@check(points=1)\ndef two(student): expect(student.double(2), 4)\n"
    "@check(points=3)\ndef five(student): expect(student.double(5), 10)",
}

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (70310),Doubling (70311),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Quill, Mara",40217,00451277,mquill3,CS101,4.00,,80.00
"Fable, Zoë",40218,00451278,z_fable,CS101,3.50,,70.00
"Nobody, Otto",40219,00451279,onobody,CS101,,7.50,75.00
"Student, Test",40999,,f00d,CS101,,,
"""
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 88412,Mara Quill,mquill3@example.edu,Submitted for grading,,10.00,Yes,\
"Monday, 14 September 2026, 9:07 PM",-,<p>Neat</p>
Participant 88413,Zoë Fable,z_fable@example.edu,Submitted for grading,,10.00,Yes,\
"Tuesday, 15 September 2026, 12:05 AM",-,
Participant 88414,Otto Nobody,onobody@example.edu,No submission,7.50,10.00,Yes,-,-,
"""
MOODLE_GRADEBOOK = """\
First name,Last name,ID number,Institution,Department,Email address,Quiz: Quiz (Real),\
Assignment: Doubling (Real),Course total (Real),Last downloaded from this course
Mara,Quill,00451277,,,mquill3@example.edu,4.00,-,4.00,1789000000
Zoë,Fable,00451278,,,z_fable@example.edu,3.50,-,3.50,1789000000
Otto,Nobody,00451279,,,onobody@example.edu,-,7.50,7.50,1789000000
"""
BLACKBOARD = """\
"Last Name","First Name","Username","Student ID","Total [Total Pts: up to 15 Score] |508810",\
"Doubling [Total Pts: 10 Score] |508812"
"Quill","Mara","mquill3","00451277","4.00","Needs Grading"
"Fable","Zoë","z_fable","00451278","3.50","Needs Grading"
"Nobody","Otto","onobody","00451279","7.50","7.50"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
Doubling Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#00451277,#mquill3,Quill,Mara,4,,#
#00451278,#z_fable,Fable,Zoë,3.5,,#
#00451279,#onobody,Nobody,Otto,,7.5,#
"""
EXPORTS = {
    "canvas": CANVAS,
    "worksheet": WORKSHEET,
    "moodle course": MOODLE_GRADEBOOK,
    "blackboard": BLACKBOARD,
    "brightspace": BRIGHTSPACE,
}


def receipt(name, username, files=(), comment="There are no student comments."):
    listing = "".join(f"\tOriginal filename: {a}\n\tFilename: {b}\n\n" for a, b in files)
    return f"Name: {name} ({username})\nAssignment: HW\n\nComments:\n{comment}\n\nFiles:\n{listing}"


def metadata(*submissions):
    """Each is a number, a time, and then a name, an id and an email for every submitter."""
    return "".join(
        f"submission_{number}:\n  :submitters:\n"
        + "".join(f"  - :name: {n}\n    :sid: {sid}\n    :email: {to}\n" for n, sid, to in people)
        + f"  :created_at: {time}\n"
        for number, time, *people in submissions
    )


def listed_class(tmp_path, files, packing="zip", tell=print):
    wrapper = "outer/inner/" * packing.startswith("wrapped")
    files = {wrapper + name: content for name, content in files.items()}
    path = tmp_path / ("download.zip" if packing.endswith("zip") else "download")
    write(tmp_path, {path.name: zipped(files)}) if path.suffix else write(path, files)
    return class_entries(path, ["task.py"], tell=tell)


def read_class(tmp_path, files, packing="zip", tell=print):
    return {e.id: read_entry(e, WANTED) for e in listed_class(tmp_path, files, packing, tell)}


def texts(submission):
    return {name: data.decode() for name, data in submission.program.files.items()}


def student(id, score=4, status="graded", system="", **keys):
    origin = Origin(system, keys.get("name"), keys=keys)
    return StudentResult(id, None, Standing(status), origin=origin, adjusted=Decimal(score))


def results(*students):
    return Results("task", "Doubling", "", {"all": Decimal(4)}, "portable", 0, students)


def export_of(data, column=None):
    data = data.encode() if isinstance(data, str) else data
    return read_export("export.csv", data, column, ["task", "Doubling"])


def rows_of(data):
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter="\t" if '"\t"' in text else ","))


def marks_in(data, key, heading):
    header, *rows = rows_of(data)
    column = next(index for index, text in enumerate(header) if text.startswith(heading))
    return {row[header.index(key)]: row[column] for row in rows if row[header.index(key)]}


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
