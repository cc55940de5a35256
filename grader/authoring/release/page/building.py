"""Puts the page together from the kit, Pyodide's files and the scripts beside this module."""

import base64
import gzip
import re
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from markdown_it import MarkdownIt
from markupsafe import Markup

from ....course.assignment import Assignment
from ....course.catalog import Course
from ....course.packages import is_installed
from ....errors import InputError
from ....intake.choosing import CHECKER
from ....intake.neighbours import imported_names
from ....intake.notebook import is_notebook
from ....kit.kit import Kit
from ....marking.worker import sandbox_for
from ....report.pages.rendering import environment
from ....sandbox.asides import SLOWDOWN
from ....sandbox.isolation import Isolation, NoWasmError
from ....sandbox.wire import encode_files
from ....versions import digest
from ....zips import zipped
from ...starters import starter_code, written_files
from ..kit import PACKAGE, Files, checker_files, library_files, package_files, support_files

if TYPE_CHECKING:  # `wasm` needs an optional package, so it is imported only after a check.
    from ....sandbox.wasm.launcher import WasmLauncher

_HERE = Path(__file__).parent
_ENGINE = "kit/page/*.py report/pages/*.py report/pages/templates/*"
# The page draws its feedback with these parts of three libraries, as the instructor's run does.
_LIBRARIES = {
    "jinja2": "*.py",
    "markupsafe": "*.py",
    "pygments": """
        *.py */__init__.py */_mapping.py lexers/python.py formatters/html.py styles/default.py
    """,
}
_SCRIPTS = "codemirror.min.js python.js work.js editor.js terminal.js results.js main.js"
_ALTERNATIVE = "Without that there can be no page, but --format kit works."
_SPARE_SECONDS = 2  # A program that is silent so long past a check's limit counts as stuck.


def page_files(course: Course, kit: Kit, assignment: Assignment) -> Files:
    if any(map(is_notebook, written_files(course, assignment).values())):
        raise InputError(f"{assignment.name} is written in a notebook, which the page cannot edit.")
    given = support_files(course, kit)
    del given[CHECKER]
    handout = given.pop("README.md", b"").decode()
    starters = {name: code.decode() for name, code in starter_code(course, assignment).items()}
    parts, prepare = _python(kit, _tried_in_pyodide(kit, assignment))
    settings = {
        "name": assignment.name,
        "starters": list(starters.items()),
        "programs": assignment.program_names,
        "given": encode_files({name: given[name] for name in given.keys() - starters.keys()}),
        "prepare": prepare,
        "stuckSeconds": SLOWDOWN * assignment.limits.seconds + _SPARE_SECONDS,
    }
    page = (
        environment()
        .from_string(_read_page_file("page.html"))
        .render(
            title=assignment.title,
            handout=_as_html(handout),
            settings=settings,
            style=Markup(_read_page_file("page.css")),
            script=Markup("\n".join(map(_read_page_file, _SCRIPTS.split()))),
            parts={name: _gzip_base64(data) for name, data in parts.items()},
        )
    )
    return {f"{assignment.name}.html": page.encode()}


def _tried_in_pyodide(kit: Kit, assignment: Assignment) -> "WasmLauncher":
    """Marks the solution in Pyodide, and returns the launcher, which knows the packages used."""
    imported = imported_names("\n".join(kit.assignment.modules.values()))
    others = imported - {"grader", *sys.stdlib_module_names, *kit.assignment.modules}
    requires = (*assignment.requires, *filter(is_installed, sorted(others)))
    try:
        sandbox = sandbox_for(replace(kit.assignment, requires=requires), Isolation.WASM, [])
    except NoWasmError as error:
        raise InputError(f"{error.why} {_ALTERNATIVE}") from None
    with sandbox:
        launcher, checker = cast("WasmLauncher", sandbox.launcher), kit.checker(sandbox)
        for file in dict.fromkeys([*checker.files, ""]):
            marks = checker.mark(assignment.solution_of(file), file)
            if lost := [check for check in marks.checks if check.score < check.max_score]:
                why = next(iter(launcher.packages.problems.values()), lost[0].message)
                raise InputError(
                    f"In a browser's Python, the solution loses the check {lost[0].id}: {why}\n"
                    f"{_ALTERNATIVE}"
                )
    return launcher


def _python(kit: Kit, launcher: "WasmLauncher") -> tuple[Files, str]:
    """Returns all that the page's worker needs, and the Python with which it prepares guests."""
    from ....sandbox.wasm import runtime
    from ....sandbox.wasm.distribution import pyodide_file

    def compiled(files: Files, kind: str) -> bytes:
        key = digest(sorted(files.items()))
        return _stored(launcher.runtime.compiled(key, lambda: zipped(files), kind))

    own, unused = kit.files(), ("__main__.py", "grader/sandbox/inside/")
    engine = {n: d for n, d in checker_files(kit).items() if not (n in own or n.startswith(unused))}
    engine |= package_files(PACKAGE, _ENGINE)
    for name, patterns in _LIBRARIES.items():
        engine |= library_files(name, patterns)
    guest = {path[1:]: text.encode() for path, text in runtime.guest_sources().items()}
    scripts = [runtime.SCRIPTS / "python.mjs", _HERE / "guests.js", _HERE / "worker.js"]
    parts = {
        "worker": b"\n".join(map(Path.read_bytes, scripts)),
        "loader": pyodide_file("pyodide.mjs").read_bytes(),
        "glue": pyodide_file("pyodide.asm.mjs").read_bytes(),
        "wasm": pyodide_file("pyodide.asm.wasm").read_bytes(),
        "library": _stored(launcher.runtime.library),
        "engine /engine": compiled(engine, "library"),
        "engine /kit": zipped(own),
        "guest /": compiled(guest, "package"),
    }
    # worker.js reads from the name of each zip which Python it is for, and its folder there.
    for number, archive in enumerate(launcher.packages.used):
        parts[f"both {archive.folder} {number}"] = archive.path.read_bytes()
    return parts, runtime.calling("wasm", "main_in_page", launcher.settings)


def _stored(path: Path) -> bytes:
    """Returns a zip without its own compression, as it shrinks further when packed as a whole."""
    with zipfile.ZipFile(path) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()})


def _as_html(markdown: str) -> Markup:
    """Renders a handout. Its comments are left out, and any other HTML in it is shown as text."""
    without_comments = re.sub(r"(?ms)^<!--.*?-->", "", markdown)
    return Markup(MarkdownIt("js-default").render(without_comments))


def _read_page_file(name: str) -> str:
    return (_HERE / name).read_text("utf-8")


def _gzip_base64(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
