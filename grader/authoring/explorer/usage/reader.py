"""Follows the values through a solution's code, without running it, and notes how each is used."""

import ast
import functools
import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from . import operators
from .library import call_function, call_method
from .usage import ITEM, KEY, VALUE, Usage

_OPENERS = r"open|Path|(.*\.)?(urlopen|read_csv)|requests\.get"
_ABOUT_TEXT = r"(?i)(\b|_)(str|string|word|text)(\b|_)"
_RETURNS_ANSWER = r"return input\(|(?s:(\w+) = input\(.*return \1\b)"


class UsageReader:
    """Finds the `Usage` of each parameter, answer, attribute and file of a solution."""

    def __init__(self, tree: ast.Module) -> None:
        self.parameters: dict[ast.arg, Usage] = defaultdict(Usage)
        self.answers: dict[tuple[Any, Any], Usage] = {}  # by the line and column at the call's end
        self.attributes: dict[str, Usage] = defaultdict(Usage)  # by name, whatever the class
        self.files: dict[str, Usage] = defaultdict(Usage)  # The name is empty if the code has none.
        self._names = _names_of_functions(tree)
        self._functions = {name: node for node, name in self._names.items()}
        classes = (one for one in tree.body if isinstance(one, ast.ClassDef) and one.bases)
        self._bases = {one.name: ast.unparse(one.bases[0]) for one in classes}
        self._results: dict[str, Usage] = defaultdict(Usage)
        self._variables: dict[str, Usage] = {}
        self._rests: dict[Usage, tuple[Usage, int]] = {}  # where each `*rest` starts in its list
        self._function = ""  # the name of the one that is being read
        self._command = ""  # The code that is being read runs only for this word.
        for arg in (node for node in ast.walk(tree) if isinstance(node, ast.arg)):
            self.parameters[arg].note("given").names.append(arg.arg)
            operators.note_annotation(self.parameters[arg], arg.annotation)
        self._read_all(n for n in tree.body if not isinstance(n, ast.FunctionDef | ast.ClassDef))
        self._read_all(n for n in tree.body if isinstance(n, ast.FunctionDef | ast.ClassDef))
        # In a function such as `string_match(a, b)`, what is only sliced or measured is a text.
        for function in (one for one in self._names if re.search(_ABOUT_TEXT, one.name)):
            for arg in (one for one in function.args.args if len(one.arg) == 1):
                usage = self.parameters[arg]
                usage.note(*["str"] * (usage.has("sequence") and not usage.parts))
        # One's type may settle another's, and a text's parts show the most.
        pairs = [*self.parameters.items()]
        for arg, usage in [
            (a, u) for a, u in pairs if u.likeliest_type(a.arg) == "str"
        ] + 2 * pairs:
            usage.settle(arg.arg)

    def _read_all(self, nodes: Iterable[ast.AST]) -> list[Usage]:
        return list(map(self._read, nodes))

    def _read(self, node: ast.AST) -> Usage:
        """Notes what a piece of code shows, and returns the usage of its value if it has one."""
        match node:
            case ast.Assign(targets, value):
                return self._read_assignment(targets, value)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                return self._read_assignment([target], value)
            case ast.withitem(value, ast.expr() as target):
                self._bind(target, self._read(value))
            case ast.For(target, values) | ast.comprehension(target, values):
                self._bind(target, self._read(values)[ITEM], is_named=True)
                self._read_all([*ast.iter_child_nodes(node)][2:])
            case ast.FunctionDef():
                self._read_function(node)
            case ast.If() | ast.While():
                self._read_branches(node)
            case ast.Return(ast.expr() as value):
                self._results[self._function].join(self._read(value))
            case ast.AugAssign(left, operator, right) | ast.BinOp(left, operator, right):
                return operators.note_arithmetic(self._read(left), operator, self._read(right))
            case ast.Compare(left, tests, rights):
                sides = self._read_all([left, *rights])
                for one, test, other in zip(sides, tests, sides[1:], strict=False):
                    if not isinstance(test, ast.Is | ast.IsNot):
                        operators.note_comparison(one, test, other)
            case ast.Name(name):
                return self._variables.setdefault(name, Usage())
            case ast.Attribute(owner, name):
                self._read(owner).note(f".{name}")
                self.attributes[name].names.append(name)
                return self.attributes[name].note("stored")
            case ast.Subscript(owner, index):
                return self._read_subscript(self._read(owner), index)
            case ast.Call():
                return self._read_call(node)
            case (
                ast.ListComp(item, loops) | ast.SetComp(item, loops) | ast.GeneratorExp(item, loops)
            ):
                return operators.collection_of(self._read_all([*loops, item])[-1])
            case ast.DictComp(key, value, loops):
                *_, keys, values_made = self._read_all([*loops, key, value])
                return operators.dictionary_of([keys], [values_made])
            case _:
                return operators.combine(node, self._read_all(ast.iter_child_nodes(node)))
        return Usage()

    def _read_function(self, node: ast.FunctionDef) -> None:
        outer, args = (self._function, self._variables), node.args.args
        self._function = self._names[node]
        self._variables = self._variables | {arg.arg: self.parameters[arg] for arg in args}
        for arg, default in zip(args[::-1], node.args.defaults[::-1], strict=False):
            self.parameters[arg].join(self._read(default))
        self._read_all(node.body)
        self._function, self._variables = outer

    def _read_branches(self, node: ast.If | ast.While) -> None:
        """Reads an `if` or a `while`. Answers that either way puts into one variable are alike."""
        self._read(node.test).note("condition")
        before, outer = dict(self._variables), self._command
        if word := re.fullmatch(r"\S+ == '(\w+)'", ast.unparse(node.test)):
            self._command = word[1]
        self._read_all(node.body)
        self._command, after_body = outer, dict(self._variables)
        self._read_all(node.orelse)
        for name, usage in after_body.items():
            other = (before if isinstance(node, ast.While) else self._variables).get(name, usage)
            if usage.has("typed") and other.has("typed") and usage is not before.get(name):
                usage.join(other)

    def _read_subscript(self, owner: Usage, index: ast.expr) -> Usage:
        match index:
            case ast.Constant(int(at)) if owner in self._rests:
                whole, start = self._rests[owner]
                return self._read_subscript(whole, ast.Constant(start + at))
            case ast.Constant(int(name) | str(name)):
                owner[name].names.extend([name] if isinstance(name, str) else [])
                return owner.note(f"reads {name} after {self._command}")[name].note("stored")
            case ast.Slice():
                for end in self._read_all(ast.iter_child_nodes(index)):
                    end.note("whole")
                return owner.note("skips first" if ast.unparse(index) == "1:" else "", "sequence")
        owner[KEY].join(self._read(index))
        return owner[VALUE].note("indexed")

    def _read_assignment(self, targets: list[ast.expr], value: ast.expr) -> Usage:
        usage = self._read(value)
        match targets[0], value:  # In `day, month = map(int, pieces)`, the names are the pieces'.
            case ast.Tuple(), ast.Call(ast.Name("map"), [_, pieces]):
                self._bind(targets[0], self._read(pieces))
            case ast.Tuple(), ast.ListComp(_, [loop]) | ast.GeneratorExp(_, [loop]):
                self._bind(targets[0], self._read(loop.iter))
        value = value.left if isinstance(value, ast.BinOp) else value
        while isinstance(value, ast.Call) and re.match(r"(int|float)\(\w", ast.unparse(value)):
            value = value.args[0] if value.args else ast.Constant(0)
        for target in targets:
            if isinstance(value, ast.Subscript | ast.Call) and isinstance(target, ast.Name):
                self._read(value).names.append(target.id)  # as in `age = int(row[1])`
            self._bind(target, usage)
        return usage

    def _bind(self, target: ast.expr, usage: Usage, is_named: bool = False) -> None:
        """Assigns a value. With `is_named`, the variable's name says what kind of value it is."""
        match target:
            case ast.Name(name):
                self._variables[name] = usage
                usage.names.extend([name] if is_named else [])
            case ast.Tuple(parts) | ast.List(parts):
                for at, part in enumerate(parts):
                    if isinstance(part, ast.Starred):
                        self._bind(part.value, rest := operators.collection_of(usage[at]))
                        self._rests[rest] = usage, at
                        continue
                    usage.note("unpacked", f"reads {at} after {self._command}")
                    self._bind(part, usage[at], is_named=True)
            case _:
                self._read(target).join(usage)

    def _read_call(self, node: ast.Call) -> Usage:
        name, args = ast.unparse(node.func), self._read_all(node.args)
        is_method = isinstance(node.func, ast.Attribute)
        owner = self._read(getattr(node.func, "value", node.func))
        for named in node.keywords:
            self._read_keyword(named, owner if is_method and not args else [*args, Usage()][0])
        short = re.sub(r"(?s).*\.", ".", name)
        own = self._functions.get(
            self._bases.get(self._function, "") if short == ".__init__" else short
        )
        if name in ("input", "sys.stdin.readline") or (own and _returns_an_answer(own)):
            answer = Usage("str", "typed", *self._results[name].signs & {"recased"})
            answer.prompts.extend(str(text) for arg in args[:1] for text in arg.constants)
            return self.answers.setdefault((node.end_lineno, node.end_col_offset), answer)
        if args and re.fullmatch(_OPENERS, name):
            args[0].note("creates" if re.search(r"[ =]'[wa]\W?'", ast.unparse(node)) else "opens")
            file = self.files[str([*args[0].constants, ""][0]).partition("?")[0]]
            return call_function("read_csv", [file]) if name.endswith("read_csv") else file
        if own and not (
            is_method and short[1:] in dir(list) and "__" not in short and not owner.attributes
        ):
            owner.note(short)
            parameters = [arg for arg in own.args.args if arg.arg not in ("self", "cls")]
            for parameter, arg in zip(parameters, args, strict=False):
                self.parameters[parameter].join(arg)
            return self._results[short]
        if name.startswith("re.") and args[1:]:
            args[-1 if name == "re.sub" else 1].note("str")
        elif short[1:] in ("fullmatch", "match", "search", "findall") and args:
            args[0].note("str")
        elif name.startswith("str.") and args:
            return call_method(args[0], short[1:], args[1:])
        elif is_method:
            return call_method(owner, short[1:], args)
        if name == "map" and args[1:]:
            return operators.collection_of(self._apply(node.args[0], args[1][ITEM]))
        if re.fullmatch(r"(int|float)\(\w+\[.*:.*\]\)", ast.unparse(node)):
            args = [args[0][ITEM]]  # It converts some of a text's digits.
        owner.note("function", f"takes {len(args)}")
        return call_function(name, args)

    def _apply(self, function: ast.expr, item: Usage) -> Usage:
        """Reads a call of a function on one item, as `map` and a sort's `key=` make it."""
        match function:
            case ast.Lambda(ast.arguments(args=[parameter]), body):
                self._variables[parameter.arg] = item
                return self._read(body)
        self._variables["_"] = item
        return self._read(ast.copy_location(ast.Call(function, [ast.Name("_")], []), function))

    def _read_keyword(self, named: ast.keyword, subject: Usage) -> None:
        """Reads a named argument of a call that sorts or reads its `subject`."""
        match named:
            case ast.keyword("key", function):
                self._apply(function, subject[ITEM])
            case ast.keyword("delimiter" | "sep", ast.Constant(str(separator))):
                subject.constants.append(separator)
            case _:
                self._read(named.value)


usage_in = functools.cache(UsageReader)


def _returns_an_answer(function: ast.FunctionDef) -> bool:
    """Returns whether a function hands on what is typed, so that its callers show the use."""
    return bool(re.search(_RETURNS_ANSWER, ast.unparse(function)))


def _names_of_functions(tree: ast.Module) -> dict[ast.FunctionDef, str]:
    """Returns the name by which each function is called, such as `.add` for a method."""
    names = {node: node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for owner in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        for method in (node for node in owner.body if isinstance(node, ast.FunctionDef)):
            names[method] = owner.name if method.name == "__init__" else f".{method.name}"
    return names
