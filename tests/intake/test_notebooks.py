"""Notebooks as submissions, which need no nbgrader."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import GUARD, RIGHT, command, edited, rows_in, write

from grader.intake.notebook import START_CELL, read_notebook


def cell(source, kind="code", **tags):
    metadata = {"nbgrader": tags} if tags else {}
    return {"cell_type": kind, "source": source.splitlines(True), "metadata": metadata}


def notebook(*cells):
    return json.dumps({"cells": [cell(c) if isinstance(c, str) else c for c in cells]})


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("%matplotlib inline\nx = 1", "\nx = 1"),
        ("!pip install it's\nx = 1\n%who x", "\nx = 1\n"),
        ("if x:\n    %who", "if x:\n    pass"),
        ("%time main()\nx = %timeit -n 3 f(\n1)", "main()\nx = f(\n1)"),
        ("files = !ls", "files = None"),
        ("len?", ""),
        ("%%time\nx = 1", "\nx = 1"),
        ("%%bash\nls -l", ""),
        ("x = (7\n     % 2\n     != 0)", None),
        ("x = 7 \\\n    % 2", None),
        ('print("""\n!!! Yahtzee !!!\n%\n""")', None),
        ("x = 1  # it's (open\n%who x", "x = 1  # it's (open\n"),
    ],
)
def test_magics_are_left_out_and_python_is_not(source, code):
    assert read_notebook(notebook(source)).text == (source if code is None else code) + "\n"


@given(st.text("%!?\"'\\\n #()=a"))
def test_every_line_keeps_its_number(source):
    if not source.lstrip().startswith("%%"):
        assert read_notebook(notebook(source)).text.count("\n") == source.count("\n") + 1


@pytest.mark.parametrize("text", ["", "[]", '{"cells": 3}', '{"cells": [{"cell_type": "code"}]}'])
def test_other_text_is_no_notebook(text):
    assert read_notebook(text) is None


def test_a_class_of_notebooks(tmp_path):
    functions = RIGHT.removesuffix(GUARD)
    test = cell("raise AssertionError", grade=True, solution=False)
    crashing = cell("\ndef yahtzee(counts):\n    return counts[9]")
    files = {
        "ann/yahtzee.ipynb": notebook(cell("# Hi", "markdown"), "%pwd", functions, test, "main()"),
        "bob.ipynb": notebook(cell("Hi", "markdown"), functions, crashing, GUARD),
        "cy.ipynb": notebook(functions)[:-9],
        # Trying the game out in a cell of one's own does not play it twice.
        "di.ipynb": notebook(
            cell(functions + "main()", solution=True),
            "roll_dice()\nmain()",
            cell(GUARD, grade_id=START_CELL),
        ),
        "ed.ipynb": "\ufeff" + notebook(edited("def yahtzee(counts):", "def yahtzee(counts)")),
    }
    write(tmp_path / "class", files)
    command("class", "-o", "out", cwd=tmp_path)
    rows = rows_in(tmp_path / "out")
    assert [row["score"] for row in rows.values()] == [100, 92, None, 100, 62]
    assert rows["ann"]["notes"] == []
    assert "crashed on line 3 of cell 3, in yahtzee" in rows["bob"]["checks"][7]["message"]
    assert "damaged" in rows["cy"]["notes"][0]
    assert "Score: 92" in command("class/bob.ipynb", cwd=tmp_path, status=1).stdout


TRY_OUTS = [
    "print(sum_counts([0, 0, 0, 0, 3, 0, 2])\n      == 24)",
    "  sum_counts([0] * 7)",
    'if __name__ == "__main__":\n    main()',
    "main();",
    "dice = main()",
    "dice = roll_dice()\nfor k in dice:\n    display(k)",
    "pip install numpy",
    "import checker\nchecker.expect('sum_counts')",
    "random.seed(1)",
    "this is a note to myself",
]


@pytest.mark.parametrize("try_out", TRY_OUTS)
def test_a_try_out_in_a_released_notebook_is_left_out(try_out):
    own = [cell(RIGHT.removesuffix(GUARD), solution=True), cell(GUARD, grade_id=START_CELL)]
    with_it = read_notebook(notebook(try_out, own[0], try_out, own[1])).text
    assert with_it.split() == read_notebook(notebook(*own)).text.split()


def test_what_the_program_needs_is_kept():
    added = "import math\nPAYS = {}\nfor n in (1, 2):\n    PAYS[n] = n\ndef helper(): pass\n"
    answer = "print('Welcome')\ndef main():\n    return PAYS\n"
    start = "if __name__ == '__main__':\n    main()\n    print()\n"
    cells = added, cell(answer, solution=True), cell(start, grade_id=START_CELL)
    assert read_notebook(notebook(*cells)).text.split() == (added + answer + start).split()
