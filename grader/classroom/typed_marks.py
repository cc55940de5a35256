"""Finds the marks that an assistant typed into the grades.csv of their copy, for a merge."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..errors import InputError
from ..report.names import GRADES, REPLACED
from ..text import one_line
from ..versions import digest
from .draft import Draft
from .from_table import drafts_from_table
from .gradebook.kept import content_digest
from .gradebook.marks import ClassMarks
from .gradebook.records import Spreadsheet, to_json
from .gradebook.store import Store, event_row
from .lms.exports.table import table_bytes


def typed_rows(
    folder: Path, copy: Store, marks: ClassMarks, warn: Callable[[str], None]
) -> dict[str, Sequence[object]]:
    """Returns an event for each edited student, as if the assistant had adjusted them in the copy.

    An event's id comes from what was typed, so a second merge brings only what is new.
    """
    rows, author = {}, one_line(folder.resolve().name)
    for file in filter(Path.is_file, [folder / GRADES, (folder / GRADES).with_suffix(".xlsx")]):
        try:
            drafts, warnings = _typed_into(file, copy, marks)
        except InputError as cause:
            raise InputError(f"{file} was edited, but {cause}") from None
        for warning in warnings:
            warn(f"{file}: {warning}")
        for draft in drafts:
            id = digest(list(map(to_json, draft.made)))
            sheet = Spreadsheet(one_line(str(file.resolve())), tuple(draft.made))
            rows[id] = event_row(id, author, sheet)
    return rows


def about_set_aside(folder: Path, copy: Store, marks: ClassMarks) -> Iterator[str]:
    """Names the edited files that a command in the copy moved away, and that nobody took in.

    They are not merged, as the assistant went on marking without them.
    """
    for file in sorted(folder.glob(f"{REPLACED}/*/{GRADES}")):
        with contextlib.suppress(InputError):
            if _typed_into(file, copy, marks)[0]:
                yield (
                    f"{file} has typed marks that the copy lacks. If they should count: "
                    f"grade adjust --from {file} -o {folder}, and merge again."
                )


def _typed_into(file: Path, copy: Store, marks: ClassMarks) -> tuple[list[Draft], list[str]]:
    if copy.written.has(content_digest(data := table_bytes(file))):
        return [], []
    # A spreadsheet that stayed open may have saved any earlier version over the latest.
    keys = dict.fromkeys(version.digest for version in reversed(copy.written.versions(GRADES)))
    drafts, warnings = drafts_from_table(data, marks, list(map(copy.kept.content, keys)), False)
    return [draft for draft in drafts if draft.made], warnings
