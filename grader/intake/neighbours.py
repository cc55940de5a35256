"""Collects the modules beside a file that it imports."""

import re
from pathlib import Path

from ..sandbox.program import Program
from .decoding import decode
from .tree import MAX_FILES, MAX_SOURCE_BYTES

# This is a pattern because the file may have a syntax error, and only a guest may parse it.
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE
)


def imported_names(text: str) -> set[str]:
    """Returns the top-level names of the modules that a program's text imports."""
    clauses = (clause for match in _IMPORT.findall(text) for clause in "".join(match).split(","))
    return {clause.split()[0].partition(".")[0] for clause in clauses if clause.strip()} - {""}


def with_neighbours(path: Path, text: str) -> Program:
    """Returns a file's program, with the modules beside it that it imports, directly or not."""
    main = path.name if path.suffix == ".py" else f"{path.name.partition('.')[0]}.py"
    texts = {main: text}
    pending = [text]
    while pending and len(texts) < MAX_FILES:
        for name in sorted(imported_names(pending.pop())):
            for module in [
                path.parent / f"{name}.py",
                *sorted(path.parent.glob(f"{name}/**/*.py")),
            ]:
                relative = module.relative_to(path.parent).as_posix()
                if relative not in texts and (source := _read(module, path.parent)) is not None:
                    texts[relative] = source
                    pending.append(source)
    return Program(main, {name: source.encode() for name, source in texts.items()})


def _read(module: Path, folder: Path) -> str | None:
    """Returns a module's text, or None if it is a link, too large or unreadable."""
    try:
        linked = module.resolve() != folder.resolve() / module.relative_to(folder)
        if linked or not module.is_file() or module.stat().st_size > MAX_SOURCE_BYTES:
            return None
        return decode(module.read_bytes())
    except OSError:
        return None
