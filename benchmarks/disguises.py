"""What a student does to a copy so that it does not look like one."""

import ast
import random
import re
import symtable
from collections.abc import Callable, Iterator

Disguise = Callable[[ast.Module, random.Random], object]

WORDS = [
    "now",
    "please",
    "here",
    "okay",
    "value",
    "result",
    "next",
    "your",
    "the",
    "well",
    "then",
    "done",
]
PADDING = [
    "pass",
    "{new} = {n}",
    "{new} = [{n}]\n{new}.append(1)",
    "{new} = 0\nfor _ in range({n}):\n    {new} += 1",
    "if False:\n    print('debug', {n})",
    "{new} = len('{new}') * {n}",
    "assert {n} > 0",
    "{new} = {n}\nif {new} < 0:\n    {new} = -{new}",
]
NOISE = ["print()", "print('-' * {n})", "print(end='')"]
MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
MIRRORED |= {ast.Eq: ast.Eq, ast.NotEq: ast.NotEq}


def bound_names(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        if (symbol.is_assigned() or symbol.is_parameter()) and table.get_type() != "class":
            yield symbol.get_name()
    for child in table.get_children():
        yield from bound_names(child)


def rename(tree: ast.Module, chance: random.Random) -> None:
    old = sorted(set(bound_names(symtable.symtable(ast.unparse(tree), "copy", "exec"))))
    new = {name: f"{chance.choice(WORDS)}_{number}" for number, name in enumerate(old)}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if getattr(node, field, None) in new and not isinstance(node, ast.alias):
                setattr(node, field, new[getattr(node, field)])
        if isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]


def reword(tree: ast.Module, chance: random.Random) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            node.value = re.sub(r"[A-Za-z]+", lambda _: chance.choice(WORDS), node.value)


def reorder(tree: ast.Module, chance: random.Random) -> None:
    places = [i for i, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    for place, function in zip(places, [tree.body[i] for i in reversed(places)], strict=True):
        tree.body[place] = function


def flip(tree: ast.Module, chance: random.Random) -> None:
    for node in list(ast.walk(tree)):
        match node:
            case ast.Compare(left, [operator], [right]) if type(operator) in MIRRORED:
                node.left, node.ops, node.comparators = right, [MIRRORED[type(operator)]()], [left]
            case ast.If(test, body, [_, *_] as orelse):
                node.test, node.body, node.orelse = ast.UnaryOp(ast.Not(), test), orelse, body


def write_out(tree: ast.Module, chance: random.Random) -> None:
    for block in blocks(tree):
        for place, node in enumerate(block):
            if isinstance(node, ast.AugAssign):
                value = ast.BinOp(node.target, node.op, node.value)
                block[place] = ast.parse(f"{ast.unparse(node.target)} = {ast.unparse(value)}").body[
                    0
                ]


def pad(tree: ast.Module, chance: random.Random) -> None:
    _insert(tree, chance, PADDING, share=0.5)


def tinker(tree: ast.Module, chance: random.Random) -> None:
    """Changes that no normal form takes back: more output, a spare function, swapped lines."""
    _insert(tree, chance, NOISE, share=0.15)
    tree.body[:0] = ast.parse("def banner(title):\n    print(title.upper().center(40, '*'))").body
    for block in blocks(tree):
        match block:
            case [ast.Assign(value=ast.Constant()), ast.Assign(value=ast.Constant()), *_]:
                block[:2] = block[1::-1]


def _insert(tree: ast.Module, chance: random.Random, texts: list[str], share: float) -> None:
    for block in blocks(tree):
        for place in reversed(range(len(block))):
            if chance.random() < share:
                new, n = f"spare_{chance.randrange(1000)}", chance.randint(2, 40)
                block[place:place] = ast.parse(chance.choice(texts).format(new=new, n=n)).body


def blocks(tree: ast.Module) -> list[list[ast.stmt]]:
    found = (getattr(node, field, None) for node in ast.walk(tree) for field in ("body", "orelse"))
    return [block for block in found if isinstance(block, list) and block]


# Each copy also loses its comments and its layout.
DISGUISES: dict[str, list[Disguise]] = {
    "layout": [],
    "renamed": [rename],
    "reworded": [rename, reword],
    "reordered": [rename, reword, reorder],
    "flipped": [rename, reword, flip],
    "written_out": [rename, reword, flip, write_out],
    "padded": [rename, reword, pad],
    "everything": [rename, reword, reorder, flip, write_out, pad],
    "tinkered": [rename, reword, reorder, flip, write_out, pad, tinker],
}


def disguised(source: str, kind: str, chance: random.Random) -> str:
    tree = ast.parse(source)
    for disguise in DISGUISES[kind]:
        disguise(tree, chance)
    return ast.unparse(tree) + "\n"
