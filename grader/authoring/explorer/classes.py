"""Reads from a class how its objects are made, used and looked at."""

import ast
import re
from collections.abc import Sequence
from typing import Any

from .parameters import Objects
from .picks import Picks
from .shapes import Made
from .signatures import Examples, Signature

_OPERATORS = {"eq": "==", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "add": "+", "sub": "-"}
_FORMS = {f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _OPERATORS.items()} | {
    "__mul__": "{0} * {1}",
    "__str__": "str({0})",
    "__repr__": "repr({0})",
    "__len__": "len({0})",
    "__iter__": "list({0})",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
}


class ClassUse:
    """Knows how to make an object of one class, what to do with it and what to ask of it."""

    def __init__(self, node: ast.ClassDef, tree: ast.Module) -> None:
        self.node, self._tree = node, tree
        classes = {one.name: one for one in tree.body if isinstance(one, ast.ClassDef)}
        family = [node]
        for member in family:
            family += [
                classes[b]
                for b in map(ast.unparse, member.bases)
                if b in classes and classes[b] not in family
            ]
        body = [statement for member in reversed(family) for statement in member.body]
        self.methods = {
            one.name: one
            for one in body
            if isinstance(one, ast.FunctionDef) and not _is_setter(one)
        }
        fields = [one for one in body if isinstance(one, ast.AnnAssign)]
        fields = fields if node.decorator_list else []
        self._init = self.methods.get("__init__", _init_for(fields))
        self.methods = {
            name: one for name, one in self.methods.items() if name in _FORMS or name[0] != "_"
        }
        self.views = [
            self.form(name, "{0}", ())
            for name, one in self.methods.items()
            if len(one.args.args) == 1 and only_looks(one)
        ]
        code = "\n".join(ast.unparse(one) for one in body)
        own = [
            *re.findall(r"self\.([a-zA-Z]\w*)(?::[^=\n]+)? = ", code),
            *(ast.unparse(f.target) for f in fields),
        ]
        documented: list[Any] = [tree, node, self._init, *self.methods.values()]
        told = " ".join(ast.get_docstring(one) or "" for one in documented)
        outside = "\n".join(
            ast.unparse(one) for one in tree.body if not isinstance(one, ast.ClassDef)
        )
        # A student is free to name an attribute otherwise, unless it is part of the task.
        self.attributes = [
            name
            for name in dict.fromkeys(own)
            if name not in self.methods
            and (
                not self.views
                or fields
                or f".{name}" in outside
                or re.search(rf"[`.]{name}\b|attributes?\b.*\b{name}\b", told)
            )
        ]
        self.views += [f"{{0}}.{name}" for name in self.attributes]
        self.signatures: dict[str, Signature] = {}

    def read_signatures(self, examples: Examples, objects: Objects) -> None:
        for method, node in {"__init__": self._init, **self.methods}.items():
            own = examples[method]
            is_static = "staticmethod" in map(ast.unparse, node.decorator_list)
            known = (
                {"Other": self, **objects}
                if node is not self._init
                else {n: s for n, s in objects.items() if s is not self}
            )
            self.signatures[method] = Signature(node, own, known, self._tree, not is_static)

    def make(self, picks: Picks) -> Made:
        return Made(f"program.{self.node.name}", self.signatures["__init__"].make(picks))

    def form(self, method: str, owner: str, args: Sequence[Any]) -> str:
        if method in _FORMS:
            return _FORMS[method].format(owner, *map(repr, args))
        node = self.methods[method]
        if "property" in map(ast.unparse, node.decorator_list):
            return f"{owner}.{method}"
        call = repr(Made(f"{owner}.{method}", tuple(args)))
        return f"list({call})" if yields(node) else call


def _is_setter(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(one).endswith(".setter") for one in node.decorator_list)


def yields(node: ast.FunctionDef) -> bool:
    return any(isinstance(one, ast.Yield | ast.YieldFrom) for one in ast.walk(node))


def only_looks(node: ast.FunctionDef) -> bool:
    code = ast.unparse(node.body)  # type: ignore[arg-type]
    changes = re.search(r"self\.[\w.\[\]]+ \S?= |\.(pop|append|remove|clear)\w*\(|\braise\b", code)
    return bool(re.search(r"\b(return|yield) |\bprint\(", code)) and not changes


def _init_for(fields: list[ast.AnnAssign]) -> ast.FunctionDef:
    """Returns the `__init__` that a dataclass with these fields has."""
    parameters = (
        f"{ast.unparse(one.target)}: {ast.unparse(one.annotation)}"
        for one in fields
        if not one.value
    )
    [node] = ast.parse(f"def __init__(self, {', '.join(parameters)}): pass").body
    assert isinstance(node, ast.FunctionDef)
    return node
