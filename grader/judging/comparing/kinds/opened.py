"""Compares images and SQLite files. They are a student's bytes, so a fresh guest opens them."""

import functools
import json
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from ....errors import AuthorError
from ....results import Picture, Status
from ....sandbox.box import Sandbox
from ....sandbox.inputs import Inputs
from ....sandbox.program import (
    IMAGE_ENDINGS,
    MAX_BULKY_BYTES,
    MEGABYTE,
    SQLITE_START,
    Budget,
    Program,
)
from ....sandbox.run import Run
from ....text import counted, listed, shorten
from .difference import Difference
from .svg import address_of

MAX_PIXELS = 4096 * 4096
SIDE_FILES = ("-wal", "-journal", "-shm")  # SQLite keeps these beside a database that is open.
_SECONDS = 30
_LOSSY = 8  # Two JPEG files of one picture differ by less than this, on average.

Files = Mapping[str, bytes | None]


def is_opened(name: str, due: bytes | None) -> bool:
    """Returns whether a file is an image or a database, which is compared by its contents."""
    return name.lower().endswith(IMAGE_ENDINGS) or (due or b"").startswith(SQLITE_START)


def file_difference(
    sandbox: Sandbox, name: str, gots: Files, dues: Files, within: float | None
) -> Difference | None:
    """Compares an image or a database that both programs have written."""
    if gots[name] is None:
        return Difference.of(
            f"{name} is larger than {MAX_BULKY_BYTES // MEGABYTE} MB.",
            "large",
            status=Status.OVER_LIMIT,
        )
    own, right = (
        tuple(
            (side + end, data)
            for end in ("", *SIDE_FILES[:2])
            if (data := files.get(name + end)) is not None
        )
        for side, files in (("got", gots), ("due", dues))
    )
    is_image = name.lower().endswith(IMAGE_ENDINGS)
    if [data for _, data in own] == [data for _, data in right]:
        return None
    run = _compared(sandbox, "image" if is_image else "database", own + right, within or 0)
    if run.ending != "finished":
        doubt = f"a {name} like the solution's", "a file that could not be compared"
        why = " That needs Pillow." if run.crash and run.crash.missing_package else ""
        return Difference.of(f"{name} could not be compared with the solution's.{why}", None, doubt)
    if not (found := json.loads(run.screen)):
        return None
    if "unreadable" in found:
        return Difference.of(
            f"{name} cannot be opened as {'an image' if is_image else 'a database'}.", found
        )
    return _in_image(name, found, run.files) if is_image else _in_database(name, found)


@functools.lru_cache(maxsize=8)
def _compared(
    sandbox: Sandbox, tool: str, files: tuple[tuple[str, bytes], ...], within: float
) -> Run:
    """Runs one of the programs in `tools/` on the files, in a guest of its own."""
    source = Path(__file__).with_name("tools").joinpath(f"{tool}.py").read_bytes()
    with closing(sandbox.start(Program("tool.py", {"tool.py": source, **dict(files)}))) as guest:
        return Run(guest, Budget(_SECONDS), Inputs(args=(str(within), str(MAX_PIXELS))), "")


def _in_image(name: str, found: dict[str, Any], written: Files) -> Difference:
    """Words the difference that `tools/image.py` has found."""
    if "due_too_large" in found:
        raise AuthorError(f"the solution's {name} has over {MAX_PIXELS:,} pixels.")
    if "too_large" in found:
        return Difference.of(
            f"{name} has over {MAX_PIXELS:,} pixels.", found, status=Status.OVER_LIMIT
        )
    doubt = None
    if "sizes" in found:
        own, due = (f"{width} by {height}" for width, height in found["sizes"])
        text = f"{name} is {own} pixels, but {due} was due."
    elif "frames" in found:
        own, due = (counted(frames, "frame") for frames in found["frames"])
        text = f"{name} has {own}, but should have {due}."
    else:
        place, own, due = (str(tuple(found[part])) for part in ("pixel", "got", "due"))
        text = f"In {name}, the pixel at {place} is {own}, but {due} was due."
        text += f" {found['count']:,} pixels differ." if found["count"] > 1 else ""
        if found["other_quality"] and found["mean"] < _LOSSY:
            doubt = (
                "a JPEG of the solution's quality",
                f"another quality, {found['mean']:.1f} off on average",
            )
    pictures = tuple(
        Picture(side, address_of("png", data), side == "difference")
        for side in ("shown", "due", "difference")
        if (data := written.get(f"{side}.png"))
    )
    return Difference.of(text, found, doubt, pictures=pictures)


def _in_database(name: str, found: dict[str, Any]) -> Difference:
    """Words the difference that `tools/database.py` has found."""

    def named(noun: str, names: list[str]) -> str:
        if not names:
            return f"no {noun}"
        return f"the {noun}{'s' if names[1:] else ''} {shorten(listed(names, most=10), 200)}"

    if "tables" in found:
        own, due = (named("table", names) for names in found["tables"])
        return Difference.of(f"{name} has {own}, but should have {due}.", found)
    table, hint = f"In {name}, the table {found['table']}", ""
    if "columns" in found:
        own, due = (named("column", names) for names in found["columns"])
        text = f"{table} has {own}, but should have {due}."
    else:
        (count, due_count), rows = (
            found["counts"],
            [shorten(found[side], 100) for side in ("extra", "lacking")],
        )
        text = f"{table} has {counted(count, 'row')}"
        text += "." if count == due_count else f", but should have {due_count:,}."
        text += f" The row {rows[0]} is not due." if rows[0] else ""
        text += f" The row {rows[1]} is missing." if rows[1] else ""
        hint = "" if count else "Does your program commit its changes?"
    doubt = (f"the keys of {found['table']}", "other keys") if found["only_keys"] else None
    return Difference.of(text, found, doubt, hint=hint)
