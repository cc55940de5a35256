"""Finds a program's own texts in what it prints through a variable or a function's result."""

import ast
import functools
import itertools
import re
from collections.abc import Iterator, Sequence

from ..events import Part, Source, digest_of
from .templates import Template, Templates, fill, name_of

_FIELD = re.compile(r"\{[^{}]*\}|%[-+0]*\d*(?:\.\d+)?[sdifgr]|\x1b\[[\d;]*m|\n")
_LETTER = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]{2}")
_MOST_TEXTS = 2000
_MOST_SENTENCES = 200
_FIRST_INNER_HOLE = 1000  # No print has so many holes of its own.
_MOST_IN_TABLE = 100


class OwnTexts:
    """Holds the literals that can reach the screen through a variable or a function's result.

    `with_printed` adds the literals inside prints, for use on text whose print is not known.
    """

    def __init__(self, statements: Sequence[ast.stmt], with_printed: bool) -> None:
        self._others: dict[str, tuple[str, ...]] = {}
        self._whole: set[str] = set()
        nodes = [node for statement in statements for node in ast.walk(statement)]
        left_out = _left_out(nodes, with_printed)
        sentences = itertools.islice(_sentences(statements, left_out), _MOST_SENTENCES)
        self._sentences = sorted(sentences, key=_fixed_length, reverse=True)
        for table in _literal_groups(statements, left_out):
            texts = [text.strip().casefold() for text in table]
            self._whole.update(texts)
            digests = tuple(map(digest_of, texts)) if 1 < len(texts) <= _MOST_IN_TABLE else ()
            for piece in (piece.strip() for text in texts for piece in _FIELD.split(text)):
                if _LETTER.search(piece) and len(self._others) < _MOST_TEXTS:
                    self._others[piece] = self._others.get(piece) or digests
        self._pieces = tuple(sorted(self._others, key=len, reverse=True))

    def parts(self, text: str, hole: int) -> Iterator[Part]:
        """Cuts the text that filled one hole into the program's literals and what it worked out."""
        lines = [text] if text.strip().casefold() in self._whole else re.split("(\n)", text)
        cuts = [self._cut_by_a_sentence(line) for line in lines if line]
        is_cut = any(len(cut) > 1 for cut in cuts)
        for stretch, inner in itertools.chain(*cuts) if is_cut else [(text, 0)]:
            if inner is None:
                others = self._others.get(stretch.strip().casefold(), ())
                yield Part(len(stretch), Source.PICKED, hole, others)
            else:
                # Each pair of a print's hole and a sentence's hole gets a number of its own.
                yield from self._parts_by_literals(stretch, inner * _FIRST_INNER_HOLE + hole)

    def _cut_by_a_sentence(self, text: str) -> list[tuple[str, int | None]]:
        """Cuts one line as `fill` does, by the fullest sentence that fits it with no empty hole."""
        if text.strip().casefold() not in self._whole:
            for sentence in self._sentences:
                if (stretches := fill(sentence, text)) and all(own for own, _ in stretches):
                    return stretches
        return [(text, 0)]

    def _parts_by_literals(self, text: str, hole: int) -> Iterator[Part]:
        whole = text.strip().casefold()
        if whole in self._whole and _LETTER.search(whole):
            yield Part(len(text), Source.PICKED, hole, self._others.get(whole, ()))
            return
        end = 0
        is_container = whole.startswith(("[", "(", "{"))
        pattern = _pattern_for(self._pieces, text.isascii())
        for found in () if is_container else pattern.finditer(text):
            if found.start() > end:
                yield Part(found.start() - end, Source.WORKED_OUT, hole)
            others = self._others.get(found[0].casefold(), ())
            yield Part(len(found[0]), Source.PICKED, hole, others)
            end = found.end()
        if end < len(text):
            yield Part(len(text) - end, Source.WORKED_OUT, hole)


def _fixed_length(template: Template) -> int:
    return sum(len(item) for item in template if isinstance(item, str))


@functools.cache
def _pattern_for(pieces: tuple[str, ...], for_ascii: bool) -> re.Pattern[str]:
    """Returns a pattern for the pieces as whole words.

    Long pieces may join, as in FizzBuzz, or take an ending, as from `word + "s"`.
    Chinese and Japanese have no spaces, so a word may end beside any of their letters. Their
    range is slow to compile, so a pattern `for_ascii` leaves it out.
    """
    every, longer = (
        "|".join(re.escape(piece) for piece in pieces if len(piece) >= least) or "(?!)"
        for least in (1, 4)
    )
    letter = r"[^\W\d_]" if for_ascii else r"(?-i:[^\W\d_\u2e80-\u9fff])"
    endings = "|".join(piece for piece in pieces if piece in ("s", "es")) or "(?!)"
    edge = rf"(?:(?<!{letter})|(?!{letter}))"
    ways = rf"(?:{every}){edge}|(?:{longer})(?:{endings}){edge}|(?:{longer}){{2,4}}+{edge}"
    return re.compile(rf"{edge}(?:{ways})", re.IGNORECASE)


def _left_out(nodes: Sequence[ast.AST], with_printed: bool) -> set[ast.AST]:
    """Returns the nodes whose literals are never shown, such as docstrings and comparisons."""
    named = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    found: set[ast.AST] = set()
    printed = Templates()
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant()) | ast.Assert() | ast.Compare() | ast.MatchValue():
                found.add(node)
            case ast.FunctionDef(name, decorator_list=[]) if name not in named and name[0] != "_":
                found.add(node)
            case ast.FormattedValue(format_spec=ast.expr() as spec):
                found.add(spec)
            case ast.Call() if name_of(node) in ("print", "input") and not with_printed:
                printed.of_call(node)
    return found | set(printed.used)


def _sentences(nodes: Sequence[ast.AST], left_out: set[ast.AST]) -> Iterator[Template]:
    """Yields the template of each text that is built outside a print, as in `return f"{a}: {b}"`.

    One without a word needs a sign and a space, or it would fit a number or a list by chance.
    """
    waiting, templates = list(nodes), Templates(_FIRST_INNER_HOLE)
    while waiting:
        if (node := waiting.pop()) in left_out:
            continue
        waiting += ast.iter_child_nodes(node)
        before = len(templates.used)
        if isinstance(node, ast.Constant):  # "Size: {}" counts as "Size: {}".format(...).
            node = ast.Call(ast.Attribute(node, "format"), [], [])
        template = templates.of_text(node) if isinstance(node, ast.expr) else []
        fixed = "".join(item for item in template if isinstance(item, str))
        is_telling = _WORD.search(fixed) or (" " in fixed and fixed.strip(" ,\n"))
        if len(template) > 1 and is_telling and left_out.isdisjoint(templates.used[before:]):
            yield template


def _literal_groups(nodes: Sequence[ast.AST], left_out: set[ast.AST]) -> Iterator[list[str]]:
    """Yields each literal by itself, and the literals of each list, tuple or dict together."""
    waiting = list(nodes)
    while waiting:
        if (node := waiting.pop()) in left_out:
            continue
        match node:
            case ast.Constant(str(text)):
                yield [text]
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "split" | "splitlines")):
                yield re.split(r"\s*[,;|\n]\s*" if re.search("[,;|]", text) else r"\s+", text)
            case ast.List(items) | ast.Tuple(items) | ast.Dict(values=items):
                values = (item.value for item in items if isinstance(item, ast.Constant))
                yield [value for value in values if isinstance(value, str)]
        waiting += ast.iter_child_nodes(node)
