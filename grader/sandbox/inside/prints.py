"""Turns what a program wrote into events that have their place and their parts.

Nothing of the program is changed for this. Python hands each argument of a print to the screen by
itself, and the frame that is running then tells which call in the code it came from.
"""

import ast
import contextlib
import itertools
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import CodeType
from typing import Any

from ..events import Part, Source
from .own_texts import OwnTexts
from .source import room_to_recurse
from .templates import Template, Templates, fill

# A write is a stream and a text. An observed write also has the code that was running, the
# instruction in that code, and whether that instruction did the writing itself.
Write = tuple[Any, ...]


class FileTexts:
    """Finds the calls and the string literals of one of the program's files, on first need."""

    def __init__(self, name: str, statements: Sequence[ast.stmt]) -> None:
        self.name = name
        self._statements = statements

    @cached_property
    def own(self) -> OwnTexts:
        return OwnTexts(self._statements, with_printed=False)

    @cached_property
    def every(self) -> OwnTexts:
        return OwnTexts(self._statements, with_printed=True)

    @cached_property
    def calls(self) -> dict[tuple[int | None, int | None], ast.Call]:
        """Returns the file's calls by the line and column where they end, which no two share."""
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        return {(n.end_lineno, n.end_col_offset): n for n in nodes if isinstance(n, ast.Call)}


@dataclass(eq=False)
class _Site:
    """Stands for one call in the code. `turn` says which of its `writes` comes next."""

    file: FileTexts
    line: int
    number: int
    writes: list[Template]
    turn: int = 0


class Prints:
    """Turns a run's writes into events, with places and parts for the first `most` writes."""

    def __init__(self, texts_of: Callable[[str], FileTexts], main: FileTexts, most: int) -> None:
        self._texts_of = texts_of
        self._nowhere = _Site(main, 0, 0, [])  # for writes that bypass the observed streams
        self._sites: dict[tuple[int, int, bool], tuple[CodeType, _Site]] = {}
        self._room = most
        self._unfinished: _Site | None = None  # the print whose writes are not all there yet
        self._thread = threading.get_ident()

    def events(self, writes: Sequence[Write]) -> list[Any]:
        """Returns the events of the writes since the last call, as they go to the worker.

        A heartbeat calls this while the program runs, and must leave its recursion limit alone.
        """
        observed, rest = writes[: self._room], writes[self._room :]
        self._room -= len(observed)
        is_paused = threading.get_ident() == self._thread
        with room_to_recurse() if is_paused else contextlib.nullcontext():
            return [*self._events_from_writes(observed), *joined(rest)]

    def _events_from_writes(self, writes: Sequence[Write]) -> list[Any]:
        events: list[Any] = []
        for stream, text, *place in writes:
            if stream not in ("out", "err"):
                events.append([stream, text])
                self._unfinished = None
                continue
            site = self._print_site_at(*place) if place else self._nowhere
            if site is not self._unfinished or not events:
                goes_on = site is self._unfinished
                events.append([stream, [], site.file.name, site.line, site.number, [], goes_on])
            events[-1][1].append(text)
            events[-1][5] += _split_into_parts(site, text)
            site.turn = (site.turn + 1) % max(len(site.writes), 1)
            is_unfinished = site.turn if site.writes else not text.endswith("\n")
            self._unfinished = site if is_unfinished else None
        return [[stream, "".join(text), *rest] for stream, text, *rest in events]

    def _print_site_at(self, code: CodeType, instruction: int, is_direct: bool) -> _Site:
        key = id(code), instruction, is_direct
        if key not in self._sites:
            file = self._texts_of(code.co_filename)
            line, last, _, end = next(itertools.islice(code.co_positions(), instruction // 2, None))
            call = file.calls.get((last, end)) if is_direct else None
            writes = Templates().of_call(call) if call else []
            self._sites[key] = code, _Site(file, line or 0, end or 0, writes)
        return self._sites[key][1]


def _split_into_parts(site: _Site, text: str) -> Iterator[Part]:
    stretches = fill(site.writes[site.turn], text) if site.writes else None
    texts = site.file.every if stretches is None else site.file.own
    for stretch, hole in [(text, 0)] if stretches is None else stretches:
        if not stretch:
            continue
        if hole is None:
            yield Part(len(stretch), Source.FIXED)
        elif " " in stretch.strip() or any(map(str.isalpha, stretch)):
            yield from texts.parts(stretch, hole)
        else:
            yield Part(len(stretch), Source.WORKED_OUT, hole)


def joined(writes: Iterable[Write]) -> list[tuple[str, str]]:
    """Returns one event, without a place, for each stretch of writes to the same stream."""
    runs = itertools.groupby(writes, key=lambda write: write[0])
    return [(stream, "".join(write[1] for write in run)) for stream, run in runs]
