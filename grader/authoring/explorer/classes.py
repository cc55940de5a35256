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
_TOLD = r"[`.]{0}\b|attributes?\b.*\b{0}\b"  # how a docstring names an attribute


class ClassUse:
    """Knows how to make an object of one class, what to do with it and what to ask of it."""

    def __init__(self, node: ast.ClassDef, tree: ast.Module) -> None:
        self.node, self._tree = node, tree
        classes = {one.name: one for one in tree.body if isinstance(one, ast.ClassDef)}
        family = [node]
        for member in family:
            bases = (classes[name] for name in map(ast.unparse, member.bases) if name in classes)
            family += [base for base in bases if base not in family]
        body = [statement for member in reversed(family) for statement in member.body]
        functions = (one for one in body if isinstance(one, ast.FunctionDef))
        methods = {one.name: one for one in functions if not _is_setter(one)}
        fields = [one for one in body if isinstance(one, ast.AnnAssign)]
        fields = fields if node.decorator_list else []
        self._init = methods.get("__init__", _init_for(fields))
        self.methods = {n: one for n, one in methods.items() if n in _FORMS or n[0] != "_"}
        getters = (n for n, one in self.methods.items() if is_getter(one))
        self.views = [self.form(name, "{0}", ()) for name in getters]  # These ask for its state.
        code = "\n".join(ast.unparse(one) for one in body)
        own = re.findall(r"self\.([a-zA-Z]\w*)(?::[^=\n]+)? = ", code)
        own += [ast.unparse(one.target) for one in fields]
        documented: list[Any] = [tree, node, self._init, *self.methods.values()]
        told = " ".join(ast.get_docstring(one) or "" for one in documented)
        outside = "\n".join(ast.unparse(one) for one in tree.body if type(one) is not ast.ClassDef)
        # A student is free to name an attribute otherwise, unless it is part of the task.
        is_only_view = fields or not any(map(only_looks, self.methods.values()))
        self.attributes = [
            name
            for name in dict.fromkeys(own)
            if name not in self.methods
            if is_only_view or f".{name}" in outside or re.search(_TOLD.format(name), told)
        ]
        self.views += [f"{{0}}.{name}" for name in self.attributes]
        self.signatures: dict[str, Signature] = {}

    def read_signatures(self, examples: Examples, objects: Objects) -> None:
        for method, node in {"__init__": self._init, **self.methods}.items():
            own = examples[method]
            is_static = "staticmethod" in map(ast.unparse, node.decorator_list)
            others = {name: shape for name, shape in objects.items() if shape is not self}
            known = others if node is self._init else {"Other": self, **objects}
            self.signatures[method] = Signature(node, own, known, self._tree, not is_static)
            self.signatures[method].borrow_from(self.signatures["__init__"])

    def make(self, picks: Picks) -> Made:
        return Made(f"program.{self.node.name}", self.signatures["__init__"].make(picks))

    def form(self, method: str, owner: str, args: Sequence[Any]) -> str:
        """Returns the Python that calls a method, such as `len(owner)` for `__len__`."""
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
    """Returns whether a method gives or prints something, and seems to change nothing."""
    code = ast.unparse(node.body)  # type: ignore[arg-type]
    changes = re.search(r"self\.[\w.\[\]]+ \S?= |\.(pop|append|remove|clear)\w*\(|\braise\b", code)
    return bool(re.search(r"\b(return|yield) |\bprint\(", code)) and not changes


def is_getter(node: ast.FunctionDef) -> bool:
    return len(node.args.args) == 1 and only_looks(node)


def _init_for(fields: list[ast.AnnAssign]) -> ast.FunctionDef:
    """Returns the `__init__` that a dataclass with these fields has."""
    parameters = (ast.unparse(one) for one in fields if not one.value)
    [node] = ast.parse(f"def __init__(self, {', '.join(parameters)}): pass").body
    assert isinstance(node, ast.FunctionDef)
    return node
