"""Exports as people save them, and the column that takes the marks."""

import csv
import io
from datetime import datetime
from decimal import Decimal

import openpyxl
import pytest
from lms_support import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    EXPORTS,
    MOODLE_GRADEBOOK,
    WORKSHEET,
    export_of,
    marks_in,
    results,
    rows_of,
    student,
)
from support import zipped

from grader.classroom.lms.exports.numbers import number, scaled
from grader.classroom.lms.exports.sections import names_section
from grader.errors import InputError

CLASS = results(student("mquill3"), student("Zoë Fable", 1))
GERMAN = """\
ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,\
Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in88412,Mara Quill,mquill3@example.edu,Abgegeben,"10,00","10,00",Ja,\
"Montag, 14. September 2026, 21:07",-,
Teilnehmer/in88413,Zoë Fable,z_fable@example.edu,Abgegeben,"10,00","10,00",Ja,-,-,
"""


def saved(rows, delimiter=",", encoding="utf-8", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **options).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([float(c) if number(c) is not None else c or None for c in row])
        for row, boxes in zip(rows, sheet.iter_rows(), strict=True):
            for text, box in zip(row, boxes, strict=False):
                if text.startswith("00"):
                    box.number_format = "0" * len(text)
    book.save(data)
    return data.getvalue()


def uploaded(data):
    """Numbers by their value, and headings in any case."""
    header, *rows = rows_of(export_of(data).filled(CLASS).data)
    values = [[c if c.startswith("00") else number(c) or c for c in row] for row in rows]
    return [heading.lower() for heading in header], values


SAVINGS = {
    "BOM": lambda rows: saved(rows, encoding="utf-8-sig"),
    "UTF-16 with tabs": lambda rows: saved(rows, "\t", "utf-16"),
    "cp1252": lambda rows: saved(rows, encoding="cp1252"),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r"),
    "semicolons and decimal commas": lambda rows: saved(
        [[c.replace(".", ",") if number(c) is not None else c for c in row] for row in rows], ";"
    ),
    "title and blank rows": lambda rows: saved([["CS101", "Fall"], [], *rows, [""] * 9]),
    "a note below": lambda rows: saved([*rows, [], ["Exported by the registrar"]]),
    "a total below": lambda rows: saved([*rows, ["Total", *[""] * 3, "7.5"]]),
    "empty columns around": lambda rows: saved([["", *row, ""] for row in rows]),
    "header in capitals": lambda rows: saved([[c.upper() for c in rows[0]], *rows[1:]]),
    "workbook": lambda rows: workbook([["Notes"]], rows),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
def test_any_way_of_saving_gives_the_same_upload(export, save):
    assert uploaded(save(rows_of(export.encode()))) == uploaded(export)


def test_canvas_gets_one_assignment_and_only_new_marks():
    export = CANVAS.replace("Student,ID", "student,id").replace("7.50", '"7,50"')
    assert export_of(export).filled(results(student("mquill3", 3))).data.decode().split("\r\n") == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Doubling (70311)",
        "    Points Possible,,,,,10",
        '"Quill, Mara",40217,00451277,mquill3,CS101,7.5',
        "",
    ]


def test_canvas_never_gets_a_sis_id_without_a_login():
    export = (
        "LastName,FirstName,ID,SIS User ID,Section,Notes,Lab (1)\n"
        "    Points Possible,,,,,,8\nQuill,Mara,40217,00451277,A,Hi,"
    )
    assert rows_of(export_of(export).filled(results(student("451277"))).data) == [
        ["LastName", "FirstName", "ID", "Section", "Lab (1)"],
        ["    Points Possible", "", "", "", "8"],
        ["Quill", "Mara", "40217", "A", "8"],
    ]


def test_moodles_worksheet_changes_only_in_its_grades_and_leaves_comments_out():
    due = [row[:-1] for row in rows_of(WORKSHEET.encode())]
    due[1][4], due[3][4] = "10", ""
    assert rows_of(export_of(WORKSHEET).filled(results(student("mquill3"))).data) == due


def test_a_translated_worksheet_is_told_by_its_shape():
    zoe = student("88413", 1, system="moodle", number="88413", name="Zoë Fable")
    marks = marks_in(export_of(GERMAN).filled(results(zoe)).data, "ID", "Bewertung")
    assert marks == {"Teilnehmer/in88412": "", "Teilnehmer/in88413": "2,5"}
    assert rows_of(export_of(GERMAN).filled(results()).data)[0][-1].endswith("(Bewertung)")
    mara = student("88412", system="moodle", number="88412", name="Mara Quill").origin
    completed = export_of(GERMAN).completed({"88412": mara})["88412"]
    assert completed.submitted == datetime(2026, 9, 14, 21, 7)


@pytest.mark.parametrize(("encoding", "end"), [("mac_roman", "\r"), ("cp1252", "\r\n")])
def test_names_in_an_old_encoding_are_read_and_pointed_out(encoding, end):
    export = export_of(saved(rows_of(CANVAS.encode()), encoding=encoding, lineterminator=end))
    assert "If Zoë Fable is spelled wrongly" in export.filled(CLASS).lines[1]


def test_blackboards_csv_goes_back_quoted():
    upload = export_of(BLACKBOARD.encode("utf-8-sig")).filled(results(student("mquill3")))
    assert upload.name == "upload.csv"
    assert upload.data.decode().splitlines()[:2] == [
        '\ufeff"Last Name","First Name","Username","Student ID",'
        '"Doubling [Total Pts: 10 Score] |508812"',
        '"Quill","Mara","mquill3","00451277","10"',
    ]


def test_brightspace_gets_its_hash_marks_and_no_names():
    export = "Username,First Name,Last Name,Lab Points Grade\nmquill3,Mara,Quill,"
    upload = export_of(export).filled(CLASS)
    assert upload.data == b"Username,Lab Points Grade,End-of-Line Indicator\r\n#mquill3,4,#\r\n"
    assert "not scaled" in upload.lines[0]


def canvas_with(*titles):
    headings = "".join(f",{title} ({number})" for number, title in enumerate(titles, 701))
    return f"Student,ID,Section{headings}\nPoints Possible,,{',10' * len(titles)}\nAnn,1,A"


@pytest.mark.parametrize(
    ("titles", "asked", "chosen"),
    [
        (["Lab 1"], None, "Lab 1"),
        (["Quiz", "Lab 4: doubling"], None, "Lab 4: doubling"),
        (["Task", "Task again"], None, "Task"),
        (["Lab 10", "Lab 1.5", "Lab 1b", "Lab 1: Dice", "Task"], "lab 1", "Lab 1: Dice"),
        (["Lab 1", "Lab 1 extra"], "Lab 1", "Lab 1"),
        (["Lab", "Lab"], "Lab (702)", "Lab"),
        (["Quiz", "Lab"], "702", "Lab"),
    ],
)
def test_the_column_is_chosen(titles, asked, chosen):
    assert export_of(canvas_with(*titles), asked).column.title == chosen


@pytest.mark.parametrize(
    ("export", "asked", "says"),
    [
        (canvas_with("A", "Tasks"), None, "choose 'A (701)' or 'Tasks (702)' with --column"),
        (canvas_with("Lab 1", "Lab 2"), "Lab", "several columns for marks fit 'Lab'"),
        (canvas_with("Lab 10"), "Lab 1", "no column for marks fits 'Lab 1'"),
        (canvas_with("Quiz", "Task Final Score"), None, "for a total's"),
        (canvas_with(), None, "no column for marks"),
        (CANVAS, "Current Score", "no column for marks fits"),
        (CANVAS.replace("10.00", "0.00"), None, "positive number"),
        (CANVAS.replace("10.00", '"1,000"'), None, "'1,000'"),
        (CANVAS.replace("10.00", ""), None, "Points Possible"),
        (CANVAS.replace("40218", "4.02E+11"), None, "rounded the id in row 5"),
        (CANVAS.replace('"Fable, Zoë"', "Fable, Zoë"), None, "row 5"),
        (CANVAS.replace("CS101,3.50", '"CS101,3.50').replace('o",', "o,")[:330], None, "never"),
        (CANVAS.replace("3.50", "3,50"), None, "row 5 has more cells"),
        (CANVAS.replace("Section", "ID"), None, "two columns 'ID'"),
        (CANVAS.partition('"')[0], None, "no students"),
        (WORKSHEET.replace("Maximum grade", "Scale"), None, "not marked in points"),
        (WORKSHEET.replace("Participant 88413", "88413"), None, "'88413' in row 3"),
        (WORKSHEET.replace("Last modified (grade)", "Other"), None, "Last modified (grade)"),
        (GERMAN.replace('"10,00",Ja', "Gut,Ja"), None, "headings are not those"),
        (MOODLE_GRADEBOOK.replace("g (Real)", "g (Percentage)"), None, "does not hold points"),
        (BLACKBOARD.replace(" |508812", ""), None, "would make a new column"),
        (BLACKBOARD.replace("10 Score", "10 Letter"), None, "shows Letter"),
        (BRIGHTSPACE.replace("g Points Grade", "g Text Grade"), None, "does not hold points"),
        (BRIGHTSPACE.replace("MaxPoints:10", "Most:10"), None, "lost its MaxPoints"),
        (WORKSHEET.replace("7.50,10.00", "7.50,20.00"), None, "rows 2 and 4 differ"),
        ("name,mark\nAnn,3", None, "headings are not those"),
        (b"", None, "empty"),
        (b"\xd0\xcf\x11\xe0", None, "save it as CSV"),
        (zipped({"a": "b"}), None, "not a readable .xlsx"),
        (workbook(*[rows_of(CANVAS.encode())] * 2), None, "keep only one"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_an_unusable_export_gets_one_sentence(export, asked, says):
    with pytest.raises(InputError) as refusal:
        export_of(export, asked)
    assert says in str(refusal.value)
    assert str(refusal.value).startswith("Cannot use the gradebook export.csv: ")


@pytest.mark.parametrize(
    "text", ["1000.5", "1000,5", "1.0005E+03", "1,000.50", "1.000,50", "1\u00a0000,50"]
)
def test_numbers_of_any_locale(text):
    assert number(text) == Decimal("1000.5")


@pytest.mark.parametrize(
    ("score", "out_of", "maximum", "mark"),
    [("2", "3", "10", "6.67"), ("1", "8", "1", "0.13"), ("3", "3", "0.125", "0.125")],
)
def test_scaling(score, out_of, maximum, mark):
    assert scaled(*map(Decimal, (score, out_of, maximum))) == Decimal(mark)


def far_cells(*places):
    book = openpyxl.load_workbook(io.BytesIO(workbook(rows_of(CANVAS.encode()))))
    for place in places:
        book.worksheets[-1][place].number_format = "0.00"
    book.save(data := io.BytesIO())
    return data.getvalue()


def test_formatted_cells_far_from_the_table_are_not_filled_in():
    assert uploaded(far_cells("XFD4", "XFD1048576")) == uploaded(CANVAS)
    with pytest.raises(InputError, match="too large a workbook"):
        export_of(far_cells(*(f"XFD{row}" for row in range(1, 400))))


@pytest.mark.parametrize("worksheet", [WORKSHEET, GERMAN])
def test_no_markers_mark_or_comment_goes_back_to_moodle(worksheet):
    header, *rows = rows_of(worksheet.encode())
    wider = [[*header[:4], "Marker 1", *header[4:], "Marker 1 comment"]]
    wider += [[*row[:4], "3", *row[4:], "<p>Old</p>"] for row in rows]
    assert uploaded(saved(wider)) == uploaded(worksheet)


@pytest.mark.parametrize(
    ("held", "score", "warns"),
    [("10.00", 1, True), ("0.00", 1, True), ("", 1, True), ("7.50", 1, False), ("", 4, False)],
)
def test_a_canvas_column_may_be_complete_or_incomplete(held, score, warns):
    upload = export_of(CANVAS.replace("7.50", held)).filled(results(student("mquill3", score)))
    assert any("complete/incomplete" in line for line in upload.lines) == warns


@pytest.mark.parametrize(
    ("text", "section", "is_in"),
    [
        *((text, "b", True) for text in ("A und B", "A, B et C", "A, B, and C", "A и B", "A和B")),
        *((text, "B", True) for text in ("B y C", "B、C及D", "A\u060c B \u0648C", "A และB")),
        ("Mo in Raum 1 und Di, früh", "Mo in Raum 1", True),
        ("Mo in Raum 1 und Di, früh", "di, fru\u0308h", True),
        ("Lab 10 und Lab 2", "Lab 1", False),
        ("Lab 1 Honors", "Lab 1", False),
        ("CS Lab B", "B", False),
    ],
)
def test_sections_are_joined_in_any_language(text, section, is_in):
    assert names_section(text, section) == is_in
