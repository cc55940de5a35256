"""Sets up the search for each subject of a solution, with all the examples that are to be had."""

import ast
import contextlib
import re
from collections.abc import Mapping
from typing import Any

from .classes import ClassUse
from .learning import Lessons
from .parameters import Objects, examples_in, value_of
from .reach import code_reached
from .search import Found, Search
from .setting import ExampleWorld, Setting
from .shapes import Made
from .signatures import Examples, Signature
from .solution import Version
from .subjects import Class, Function, Subject
from .terms import split_by_terms
from .world import Script, World

Message = dict[str, Any]
# A run that uses one of these libraries counts as so many more steps.
_SLOW = {"matplotlib": 20_000, "turtle": 4_000, "pandas": 8_000, "PIL": 8_000, "sqlite3": 4_000}
_MOST_EXAMPLES = 150  # from the solution's own calls


class Explorer:
    """Searches for the cases of each function, class and program of one solution, in turn.

    `text` may show calls, beside those in the source. `samples` are the texts of data files.
    """

    def __init__(self, source: str, text: str, samples: Mapping[str, str]) -> None:
        self._source, self._text, self._samples = source, f"{source}\n{text}", samples
        self._tree = tree = ast.parse(source)
        self._solution = Version(source, traced=True)
        self._functions = {one.name: one for one in tree.body if isinstance(one, ast.FunctionDef)}
        classes = (one for one in tree.body if isinstance(one, ast.ClassDef))
        self._classes = {one.name: ClassUse(one, tree) for one in classes}
        self._calls: Examples = {}
        self._imports = " ".join(re.findall(r"(?m)^\s*(?:import|from) .*", source))
        self.draws = "turtle" in self._imports or "matplotlib" in self._imports

    def search(self, order: Message) -> tuple[Search, list[Found]]:
        """Returns the finished search, and the cases of the examples that the source shows."""
        subject, setting = self._subject(order), Setting(self._tree, self._samples)
        own = [node for node in self._tree.body if getattr(node, "name", None) == subject.name]
        code = code_reached(own or self._tree.body, self._tree)
        search = Search(
            *(subject, self._solution, setting, Lessons(self._solution.sites, self._tree, code)),
            steps_per_run=100 + sum(n for name, n in _SLOW.items() if name in self._imports),
            minds_order=bool(re.search(r"\b(max|min|sorted|sort)\(", code)),
            settles_ties=bool(re.search(r'"""[^"]*\b(ties?|several|stable)\b', code)),
            is_endless="while True" in code and not re.search(r"\b(break|exit|quit)\b", code),
            snapshot=_copied if self._functions or self._classes else None,
        )
        for fields in order["scripts"]:
            script = Script(**fields | {"draws": eval(fields["draws"])})
            search.run(subject.lines_of_an_example(), ExampleWorld(setting, script))
        search.explore()
        self._note_calls(search)
        if subject.kind == "calls" and any(map(_has_dealings, search.pool.values())):
            subject.kind = "scripts"
        tells_signs = "positiv" in code.lower() and "negativ" in code.lower()
        split_by_terms(search, self._loops(is_program=not subject.name), tells_signs)
        if not isinstance(subject, Function):
            return search, []
        examples = [a for a in self._shown(subject.name) if a in subject.signatures[0].examples]
        given = [search.run(subject.lines_for(args), World(Script())) for args in examples]
        return search, [found for found in given if search.is_usable(found)]

    def _loops(self, is_program: bool) -> list[tuple[int, int]]:
        """Lists the loops that ask nothing, as `split_by_terms` takes them."""
        return [
            (0 if is_program and node in self._tree.body else node.lineno, node.body[0].lineno)
            for node in ast.walk(self._tree)
            if isinstance(node, ast.For | ast.While)
            if "input(" not in code_reached([node], self._tree)
        ]

    def _shown(self, name: str) -> list[tuple[Any, ...]]:
        calls = examples_in(self._text, name, list(self._classes))
        return list({repr(one): one for one in calls}.values())

    def _subject(self, order: Message) -> Subject:
        objects: Objects = dict(self._classes)
        for name, use in self._classes.items():
            shown = {
                method: self._shown(name if method == "__init__" else method)
                or self._calls.get(f"{name}.{method}", [])
                for method in ("__init__", *use.methods)
            }
            if not use.signatures or name == order["name"]:
                use.read_signatures(shown, objects)
        if (name := order["name"]) in self._classes:
            return Class(self._classes[name], self._classes, order["methods"])
        if name not in self._functions:
            return Subject(name, [])
        written = [args for text in order["calls"] for args in _arguments(text)]
        written = written or self._shown(name)
        examples = written or self._calls.get(name, [])
        signature = Signature(self._functions[name], examples, objects, self._tree)
        return Function(signature, self._classes, is_helper=not written)

    def _note_calls(self, search: Search) -> None:
        """Keeps the arguments that this subject gave to other functions, as examples for them."""
        for found in (*filter(search.is_usable, search.leads), *search.pool.values()):
            for name, args in found.trace.calls:
                own, args = self._calls.setdefault(name, []), args[1:] if "." in name else args
                is_new = name.partition(".")[0] != search.subject.name and args not in own
                if is_new and len(own) < _MOST_EXAMPLES and "Ellipsis" not in repr(args):
                    own.append(args)


def _has_dealings(found: Found) -> bool:
    """Returns whether a run printed, asked, drew or used a file, so that its case is a script."""
    return bool(found.conduct.screen or found.conduct.files or found.case.script != Script())


def _arguments(text: str) -> list[tuple[Any, ...]]:
    """Reads the arguments of a check's case, unless one of them is no plain value."""
    with contextlib.suppress(SyntaxError, ValueError):
        return [value_of(ast.parse(text, mode="eval").body, [])]
    return []


def _copied(value: Any) -> Any:
    """Returns an argument as an example, or `...` if it cannot be written down."""
    if type(value) in (list, tuple, set) and len(value) < 40:
        return type(value)(map(_copied, value))
    if type(value) is dict and len(value) < 40:
        return {_copied(key): _copied(item) for key, item in value.items()}
    if type(value).__name__ == "ndarray":
        return Made("np.array", (_copied(value.tolist()),))
    if type(value).__name__ == "Turtle":
        return Made("new_turtle", ())
    if isinstance(value, str):
        return str(value)
    if type(value) is float:
        return round(value, 2) if abs(value) < 1e15 else ...
    return value if value is None or type(value) in (int, bool) else ...
