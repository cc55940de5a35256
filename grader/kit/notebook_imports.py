"""Lets one notebook of a project import another, in the student's own kernel."""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType

from ..intake.submission import read_file


class _NotebookImporter:
    """Serves as the finder and the loader for the notebooks of one folder."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_ours = path is None and (self._home / f"{name}.ipynb").is_file()
        return ModuleSpec(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = self._home / f"{module.__name__}.ipynb"
        program = read_file(path).program
        assert program
        exec(compile(program.files[program.main], f"<{path.name}>", "exec"), vars(module))


def install(home: Path) -> None:
    """Adds the importer. A notebook that was imported before is read again at its next import."""
    for name, module in list(sys.modules.items()):
        if isinstance(getattr(module, "__loader__", None), _NotebookImporter):
            del sys.modules[name]
    others = [finder for finder in sys.meta_path if not isinstance(finder, _NotebookImporter)]
    sys.meta_path[:] = [*others, _NotebookImporter(home)]
