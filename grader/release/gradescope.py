"""A Gradescope autograder: the grader itself, one assignment, and the two scripts."""

import importlib.metadata
import io
import zipfile

from ..checking.assignment import Assignment
from ..course.catalog import Course
from .kit import PACKAGE, Files, template

_SCRIPTS = ("setup.sh", "run_autograder")


def gradescope_files(course: Course, assignment: Assignment) -> Files:
    needs = importlib.metadata.requires("dice-grader") or []
    needs = [need for need in needs if "extra ==" not in need]
    if "gradescope_utils" in "".join(assignment.modules.values()):
        needs.append("gradescope-utils")
    files = {name: template(name) for name in _SCRIPTS}
    files["requirements.txt"] = "".join(f"{need}\n" for need in needs).encode()
    for path in sorted(PACKAGE.rglob("*")):
        name = path.relative_to(PACKAGE)
        if path.is_file() and not {"bundled", "__pycache__"} & set(name.parts):
            files[f"grader/{name.as_posix()}"] = path.read_bytes()
    own = {
        "assignment.toml": (course.folder(assignment.name) / "assignment.toml").read_bytes(),
        **{f"{name}.py": text.encode() for name, text in assignment.modules.items()},
        **assignment.data,
    }
    files |= {f"assignments/{assignment.name}/{name}": data for name, data in own.items()}
    files |= {f"solution/{name}": data for name, data in assignment.solution.files.items()}
    files |= {f"starter/{name}": data for name, data in assignment.given.items()}
    return {"autograder.zip": _zipped(files)}


def _zipped(files: Files) -> bytes:
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored
            member.external_attr = (0o100755 if name in _SCRIPTS else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return stream.getvalue()
