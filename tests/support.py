"""Programs and small helpers that many tests share."""

import ast
import io
import zipfile
from pathlib import Path
from textwrap import dedent

from grader.intake.submission import Submission
from grader.sandbox.program import Program

ROOT = Path(__file__).resolve().parents[1]
RIGHT = (ROOT / "tests/cases/submissions/right_plain/yahtzee.py").read_text()
GUARD = 'if __name__ == "__main__":\n    main()\n'
ROLL = "[random.randint(1, 6) for _ in range(5)]"
PROGRAM_CHECKS = {"table_values", "table_layout", "play_again"}


def edited(old, new, source=RIGHT):
    assert old in source
    return source.replace(old, new)


def with_function(definition, source=RIGHT):
    """The program with one function replaced. The new text need not compile."""
    definition = dedent(definition).strip("\n")
    name = definition.split("(")[0].split()[-1]
    [old] = [node for node in ast.parse(source).body if getattr(node, "name", None) == name]
    lines = source.split("\n")
    lines[old.lineno - 1 : old.end_lineno] = [definition]
    return "\n".join(lines)


def with_body(name, body, source=RIGHT):
    parameters = "" if name in ("main", "roll_dice") else "counts"
    lines = "".join(f"    {line}\n" for line in dedent(body).strip("\n").split("\n"))
    return with_function(f"def {name}({parameters}):\n{lines}", source)


def submission(source, files):
    texts = {"yahtzee.py": source} | {f"{name}.py": text for name, text in files.items()}
    contents = {name: dedent(text).encode() for name, text in texts.items()}
    return Submission("student", "yahtzee.py", Program("yahtzee.py", contents))


def lost(result):
    assert result.status != "error", result.traceback
    return {check.id for check in result.checks if check.status != "passed"}


def check_of(result, check_id):
    assert result.status != "error", result.traceback
    return next(check for check in result.checks if check.id == check_id)


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith("/"):
            path.mkdir(exist_ok=True)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
