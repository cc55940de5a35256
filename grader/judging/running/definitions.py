"""Lists the functions and methods that a program's files define, to point at their lines."""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .code import ParsedFile


class Defined(NamedTuple):
    """Holds one `def`. `owner` names the class that it stands in, at any depth, or is empty."""

    file: str
    node: ast.FunctionDef
    owner: str
    is_nested: bool  # it stands inside another function

    @property
    def name(self) -> str:
        """Returns the name that Python gives it in messages, such as Account.withdraw."""
        return f"{self.owner}.{self.node.name}" if self.owner else self.node.name

    @property
    def takes_self(self) -> bool:
        return [one.arg for one in self.node.args.args[:1]] == ["self"]


def definitions(files: Mapping[str, ParsedFile]) -> Iterator[Defined]:
    """Yields each function and method of the files, and those that are nested in them."""
    for file, parsed in files.items():
        for top in parsed.tree.body if parsed.tree else ():
            owner, block = (top.name, top.body) if isinstance(top, ast.ClassDef) else ("", [top])
            for outer in (one for one in block if isinstance(one, ast.FunctionDef)):
                inner = (one for one in ast.walk(outer) if isinstance(one, ast.FunctionDef))
                yield from (Defined(file, one, owner, one is not outer) for one in inner)
