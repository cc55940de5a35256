"""Cuts the hidden tests out of a suite's files, together with all that only they use."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping

Block = ast.Module | ast.ClassDef


def without_tests(
    texts: Mapping[str, bytes], hidden: Collection[str], public: Collection[str]
) -> dict[str, bytes]:
    """Rewrites Python files, without comments. Tests are named as in `Class::test[2 of 3]`."""
    trees = {name: ast.parse(text.decode()) for name, text in texts.items()}
    secret, shown = ({test.partition("[")[0] for test in tests} for tests in (hidden, public))
    # A class may inherit a test, which is then defined under another class's name.
    never_shown = set(map(_without_class_name, secret)) - set(map(_without_class_name, shown))
    cut: list[ast.AST] = []
    for tree in trees.values():
        for prefix, block in list(_blocks_with_class_prefix(tree, "")):
            tests = [one for one in block.body if isinstance(one, ast.FunctionDef)]
            gone = [one for one in tests if prefix + one.name in secret or one.name in never_shown]
            block.body = [one for one in block.body if one not in gone] or [ast.Pass()]
            cut += gone
    blocks = [block for tree in trees.values() for _, block in _blocks_with_class_prefix(tree, "")]
    while cut:
        used = {word for block in blocks for one in block.body for word in _words_used(one)}
        unused = {word for one in cut for word in re.findall(r"\w+", ast.unparse(one))} - used
        cut = [
            one
            for block in blocks
            for one in _cut_definitions(block, unused - _class_and_test_names(shown))
        ]
    return {name: ast.unparse(tree).encode() for name, tree in trees.items()}


def _without_class_name(test: str) -> str:
    return test.rpartition("::")[2]


def _class_and_test_names(names: Collection[str]) -> set[str]:
    return {part for name in names for part in name.split("::")}


def _blocks_with_class_prefix(block: Block, prefix: str) -> Iterator[tuple[str, Block]]:
    yield prefix, block
    for inner in block.body:
        if isinstance(inner, ast.ClassDef):
            yield from _blocks_with_class_prefix(inner, f"{prefix}{inner.name}::")


def _name_defined_by(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _words_used(statement: ast.stmt) -> set[str]:
    """Returns the words of a statement. Texts count too, since a fixture can be named in one."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return {one.name for one in statement.names if one.asname}
    if isinstance(statement, ast.ClassDef):  # Its body is a block of its own.
        heading = [*statement.bases, *statement.keywords, *statement.decorator_list]
        return {word for part in heading for word in re.findall(r"\w+", ast.unparse(part))}
    words = re.findall(r"\w+", ast.unparse(statement))
    if name := _name_defined_by(statement):
        words.remove(name)
    return set(words)


def _cut_definitions(block: Block, unused: set[str]) -> list[ast.AST]:
    """Removes and returns the block's definitions and imports of those names."""
    cut: list[ast.AST] = [one for one in block.body if _name_defined_by(one) in unused]
    for statement in block.body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            gone = [one for one in statement.names if (one.asname or one.name) in unused]
            statement.names = [one for one in statement.names if one not in gone]
            cut += gone
    kept = [one for one in block.body if one not in cut and getattr(one, "names", True)]
    block.body = kept or [ast.Pass()]
    return cut
