"""Lists a program's statements, with where each stands and which names it reads and writes."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...judging.running.session import Session
from ...sandbox import scopes
from ...sandbox.scopes import Definition, Function, Import, blocks_of, is_bare_constant, is_stored
from ...sandbox.watch import FileLine

LOOPS = (ast.For, ast.While)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_NEVER_AT_FAULT = Definition | Import | ast.Global | ast.Nonlocal | ast.Try


@dataclass(eq=False)
class Statement:
    """Stands for a simple statement, or for the head of a compound one such as an `if`."""

    file: str
    lines: list[str] = field(repr=False)  # the lines of the whole file
    node: ast.stmt
    parent: "Statement | None" = field(repr=False)
    block: list[ast.stmt] = field(repr=False)  # the block that holds the statement

    @property
    def line(self) -> FileLine:
        return self.file, self.node.lineno

    @cached_property
    def parts(self) -> list[ast.AST]:
        """Returns the statement's nodes, without those of the blocks under it."""
        children = scopes.children_of(self.node, without=_BLOCKS)
        return [node for child in children for node in ast.walk(child)]

    @cached_property
    def last_line(self) -> int:
        """Returns the statement's last line, not counting the blocks under it."""
        if not blocks_of(self.node):
            return self.node.end_lineno or self.node.lineno
        return max([self.node.lineno, *(getattr(part, "end_lineno", 0) for part in self.parts)])

    @cached_property
    def around(self) -> list["Statement"]:
        """Returns the compound statements around this one in its function, from the inside out."""
        if not self.parent or isinstance(self.parent.node, Definition):
            return []
        return [self.parent, *self.parent.around]

    @cached_property
    def function(self) -> Function | None:
        if self.parent is None:
            return None
        return self.parent.node if isinstance(self.parent.node, Function) else self.parent.function

    @cached_property
    def reads(self) -> set[str]:
        """Returns the names that it reads. An attribute has its dot, as in `.balance`."""
        loaded = [part for part in self.parts if not is_stored(part)]
        changed = [self.node.target] if isinstance(self.node, ast.AugAssign) else []
        return set(_names_and_attributes([*loaded, *changed]))

    @cached_property
    def writes(self) -> set[str]:
        """Returns the names that it sets or changes. A `return` sets its function's name."""
        targets = list(filter(is_stored, self.parts))
        match self.node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):  # as in seen.append(x)
                targets.append(owner)
            case ast.Return() if self.function:
                name = self.function.name
                return {name, f".{name}", name.strip("_")}  # len(x) calls __len__
        for at in range(len(targets)):
            while isinstance(target := targets[at], ast.Subscript):
                targets[at] = target.value
        names = set(_names_and_attributes(targets))
        in_class = self.parent and isinstance(self.parent.node, ast.ClassDef)
        return {f".{name}" for name in names} if in_class else names

    @property
    def ends_function(self) -> bool:
        """Returns whether this is a function's last code, which may be above its docstring."""
        code = code_of(self.function) if self.function else []
        return bool(code) and self.last_line == code[-1].end_lineno

    @property
    def may_be_at_fault(self) -> bool:
        match self.node:
            case ast.Expr(ast.Constant()) | ast.If(ast.Compare(ast.Name("__name__"))):
                return False
        return not isinstance(self.node, _NEVER_AT_FAULT)

    def feeds(self, other: "Statement") -> bool:
        """Returns whether this statement may give a value to a name that the other reads."""
        shared = self.writes & other.reads
        is_local = self.function not in (None, other.function)
        if is_local and not isinstance(self.node, ast.Return):
            return any(name.startswith(".") for name in shared)
        return bool(shared)


def code_of(function: Function) -> list[ast.stmt]:
    """Returns a function's body without docstrings and other bare constants."""
    return [node for node in function.body if not is_bare_constant(node)]


def _names_and_attributes(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"


class Outline:
    """Holds the statements of the student's own files, in their order."""

    def __init__(self, session: Session) -> None:
        program = session.program
        self.statements: list[Statement] = []
        for file, parsed in sorted(session.parsed().items()):
            if parsed.tree and file not in program.given:
                lines = program.files[file].decode(errors="replace").split("\n")
                self._add_statements(file, lines, parsed.tree.body, None)
        self._at = {
            (one.file, line): one
            for one in reversed(self.statements)  # a line `if x: return` maps to the `if`
            for line in range(one.node.lineno, one.last_line + 1)
        }

    def _add_statements(
        self, file: str, lines: list[str], block: list[ast.stmt], parent: Statement | None
    ) -> None:
        for node in block:
            self.statements.append(statement := Statement(file, lines, node, parent, block))
            for body in blocks_of(node):
                self._add_statements(file, lines, body, statement)

    def at(self, line: FileLine) -> Statement | None:
        return self._at.get(line)

    def in_file_of(self, statement: Statement) -> list[Statement]:
        return [one for one in self.statements if one.file == statement.file]

    def run_by(self, lines: set[FileLine]) -> set[Statement]:
        """Returns the statements on those lines, and the top-level constants that they read."""
        met = set(map(self._at.get, lines))
        run = {one for one in self.statements if self._at[one.line] in met}
        read = set().union(*(one.reads for one in run if one.function))
        return run | {one for one in self.constants if one.writes & read}

    @cached_property
    def constants(self) -> list[Statement]:
        """Returns the top-level assignments that call nothing."""
        return [
            one
            for one in self.statements
            if isinstance(one.node, ast.Assign | ast.AnnAssign)
            and not one.function
            and not one.around
            and not any(isinstance(part, ast.Call) for part in one.parts)
        ]

    def names_for(self, statement: Statement) -> list[str]:
        """Returns the variables set above the statement in its function, the nearest first."""
        function, line = statement.function, statement.node.lineno
        own = [one for one in self.in_file_of(statement) if one.function is function]
        above = [one for one in reversed(own) if one.node.lineno < line]
        names = scopes.variables_set(part for one in above for part in one.parts)
        names += scopes.parameter_names(function)
        return [name for name in dict.fromkeys(names) if name not in ("self", "_")]

    def sequences_for(self, statement: Statement) -> list[str]:
        """Returns the variables that the statement's function takes items or the length of."""
        names = []
        own = (one for one in self.in_file_of(statement) if one.function is statement.function)
        for node in (node for one in own for node in [one.node, *one.parts]):
            match node:
                case (
                    ast.Subscript(ast.Name(name))
                    | ast.For(iter=ast.Name(name))
                    | ast.Call(ast.Name("len" | "enumerate"), [ast.Name(name)])
                ):
                    names.append(name)
        return list(dict.fromkeys(names))

    def unset_names(self, statement: Statement) -> list[str]:
        """Returns the names that are read below the statement in its function, but never set."""
        later = (
            name
            for one in self.statements
            if one.function is statement.function and one.node.lineno > statement.node.lineno
            for name in sorted(one.reads)
        )
        return [
            n for n in dict.fromkeys(later) if n not in self._defined_names and n.isidentifier()
        ]

    def first_used_in(self, statement: Statement) -> set[str]:
        """Returns the variables that a statement or its blocks are the first in a function to use.

        A starting value for one of them would stand just above the statement.
        """
        if statement.around:
            return set()
        above = statement.block[: statement.block.index(statement.node)]
        earlier = {name for node in above for name in scopes.variables_in(ast.walk(node))}
        own = set(scopes.variables_in(ast.walk(statement.node)))
        is_local = set(scopes.variables_set(ast.walk(statement.node)))
        first = own - earlier - set(scopes.parameter_names(statement.function))
        return {name for name in first if name in is_local or name not in self._defined_names}

    @cached_property
    def _defined_names(self) -> set[str]:
        known = set(dir(builtins))
        for one in self.statements:
            parameters = (name for part in one.parts for name, _ in scopes.bound_by(part))
            known.update(scopes.variables_set(one.parts), scopes.names_bound(one.node), parameters)
        return known

    def attributes_for(self, statement: Statement) -> list[str]:
        """Returns the names of the attributes that the statement's file assigns to."""
        stored = (
            part for one in self.in_file_of(statement) for part in one.parts if is_stored(part)
        )
        return list(dict.fromkeys(part.attr for part in stored if isinstance(part, ast.Attribute)))
