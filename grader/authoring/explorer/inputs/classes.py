"""Reads from a class how its objects are made, used and asked for their state."""

import ast
import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..values.shapes import WrittenCall
from ..values.sources import ValueChooser
from .example_calls import Arguments
from .guessed_shapes import ClassShapes
from .signatures import Signature

_OPERATORS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_OPERATORS |= {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
_SPECIAL_METHODS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _OPERATORS.items()},
    **{f"__{name}__": f"{name}({{0}})" for name in ("str", "repr", "len", "abs", "float", "bool")},
    "__neg__": "-{0}",
    "__iter__": "list({0})",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
}
_CHANGES_STATE = r"self\.[\w.\[\]]+ [-+*/%|]*= |\.(pop|append|remove|clear)\w*\(|\braise\b"
_NAMES_ATTRIBUTE = (
    r"(`|(?<!self)\.){0}\b|attributes?\b.*\b{0}\b"  # how a docstring names an attribute
)


class ClassInterface:
    """Holds the public methods and attributes of one class, and makes its objects.

    Each of its `queries` is Python that asks for an object's state, with {0} for the object.
    """

    def __init__(self, node: ast.ClassDef, tree: ast.Module) -> None:
        self.node, self._tree = node, tree
        body = _body_with_inherited(node, tree)
        functions = (one for one in body if isinstance(one, ast.FunctionDef))
        methods = {one.name + "=" * _is_setter(one): one for one in functions}
        fields = [one for one in body if isinstance(one, ast.AnnAssign) and node.decorator_list]
        self._init = methods.get("__init__", _init_of_dataclass(fields))
        self.methods = {
            n: one for n, one in methods.items() if n in _SPECIAL_METHODS or n[0] != "_"
        }
        code = "\n".join(map(ast.unparse, body))
        self.members = {*re.findall(r"(?m)(?:self\.|def |^)(\w+)", code)}
        self.is_abstract = any(
            re.search("NotImplementedError|abstractmethod", ast.unparse(one))
            for one in methods.values()
        )
        self.attributes = self._required_attributes(code, fields)
        getters = (name for name, method in self.methods.items() if is_getter(method))
        self.queries = [self.write_call(name, "{0}", ()) for name in getters]
        self.queries += [f"{{0}}.{name}" for name in self.attributes]
        self.signatures: dict[str, Signature] = {}

    def _required_attributes(self, code: str, fields: list[ast.AnnAssign]) -> list[str]:
        """Lists the attributes whose names are part of the task. Students may rename the others.

        Those are the ones that a docstring or other code names, or all if no method shows them.
        """
        names = re.findall(r"self\.([a-zA-Z]\w*)(?::[^=\n]+)? = ", code)
        names += [ast.unparse(one.target) for one in fields]
        names = [name for name in dict.fromkeys(names) if name not in self.methods]
        if fields or not any(map(_only_reports, self.methods.values())):
            return names
        documented: list[Any] = [self._tree, self.node, self._init, *self.methods.values()]
        docstrings = " ".join(ast.get_docstring(one) or "" for one in documented)
        outside = "\n".join(ast.unparse(n) for n in self._tree.body if type(n) is not ast.ClassDef)
        return [
            name
            for name in names
            if f".{name}" in outside or re.search(_NAMES_ATTRIBUTE.format(name), docstrings)
        ]

    def read_signatures(
        self, examples: Mapping[str, list[Arguments]], classes: ClassShapes
    ) -> None:
        """Fills `signatures` for the constructor and each method, given their example calls."""
        others = {name: shape for name, shape in classes.items() if shape is not self}
        for name, node in {"__init__": self._init, **self.methods}.items():
            is_static = "staticmethod" in map(ast.unparse, node.decorator_list)
            known = others if node is self._init else {"Other": self, **classes}
            self.signatures[name] = Signature(
                node, examples[name], known, self._tree, not is_static
            )
            self.signatures[name].borrow_shapes_from(self.signatures["__init__"])

    def make(self, chooser: ValueChooser) -> WrittenCall:
        args = self.signatures["__init__"].make_arguments(chooser)
        return WrittenCall(f"program.{self.node.name}", args)

    def write_call(self, method: str, owner: str, args: Sequence[Any]) -> str:
        """Returns the Python that calls a method, such as `len(owner)` for `__len__`."""
        if method in _SPECIAL_METHODS:
            return _SPECIAL_METHODS[method].format(owner, *map(repr, args))
        if method.endswith("="):  # It is the setter of a property.
            return f"{owner}.{method[:-1]} = {args[0]!r}"
        node = self.methods[method]
        if "property" in map(ast.unparse, node.decorator_list):
            return f"{owner}.{method}"
        call = repr(WrittenCall(f"{owner}.{method}", tuple(args)))
        return f"list({call})" if is_generator(node) else call


def _body_with_inherited(node: ast.ClassDef, tree: ast.Module) -> list[ast.stmt]:
    """Returns the statements of a class, after those of its bases in the same file."""
    classes = {one.name: one for one in tree.body if isinstance(one, ast.ClassDef)}
    family = [node]
    for member in family:
        bases = (classes[name] for name in map(ast.unparse, member.bases) if name in classes)
        family += [base for base in bases if base not in family]
    return [statement for member in reversed(family) for statement in member.body]


def _is_setter(node: ast.FunctionDef) -> bool:
    return any(ast.unparse(one).endswith(".setter") for one in node.decorator_list)


def is_generator(node: ast.FunctionDef) -> bool:
    return any(isinstance(one, ast.Yield | ast.YieldFrom) for one in ast.walk(node))


def _only_reports(node: ast.FunctionDef) -> bool:
    """Returns whether a method returns or prints something, and seems to change nothing."""
    code = "\n".join(map(ast.unparse, node.body))
    return bool(re.search(r"\b(return|yield) |\bprint\(", code)) and not re.search(
        _CHANGES_STATE, code
    )


def is_getter(node: ast.FunctionDef) -> bool:
    return len(node.args.args) == 1 and _only_reports(node)


def _init_of_dataclass(fields: list[ast.AnnAssign]) -> ast.FunctionDef:
    """Returns the `__init__` that a dataclass with these fields has."""
    parameters = (ast.unparse(one) for one in fields if not one.value)
    [node] = ast.parse(f"def __init__(self, {', '.join(parameters)}): pass").body
    assert isinstance(node, ast.FunctionDef)
    return node
