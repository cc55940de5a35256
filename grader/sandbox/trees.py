"""Sends a syntax tree as a flat list, so that the worker needs no parser and no deep stack."""

import ast
from typing import Any

from . import wire

MAX_NODES = 100_000
MAX_DEPTH = 500

_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def flattened(tree: ast.AST) -> list[Any] | None:
    """Lists each node's class and fields, with children by number. Returns None if too large."""
    nodes, flat = [(tree, 0)], []

    def encoded(value: Any, depth: int) -> Any:
        if isinstance(value, list):
            return [encoded(item, depth) for item in value]
        if isinstance(value, ast.AST):
            nodes.append((value, depth + 1))
            return len(nodes) - 1
        return "..." if value is ... else {"value": wire.encode(value)}

    for node, depth in nodes:
        if depth > MAX_DEPTH or len(nodes) > MAX_NODES:
            return None
        try:
            fields = {name: encoded(value, depth) for name, value in ast.iter_fields(node)}
        except wire.TooLargeError:
            return None
        position = {name: getattr(node, name) for name in _POSITION if hasattr(node, name)}
        flat.append([type(node).__name__, fields, position])
    return flat


def rebuilt(flat: list[Any]) -> Any:
    """Rebuilds a tree. It checks nothing, so the guest must not have run any of the program."""
    nodes: dict[int, Any] = {}

    def decoded(data: Any) -> Any:
        if isinstance(data, list):
            return list(map(decoded, data))
        if isinstance(data, int):
            return nodes.pop(data)
        return ... if data == "..." else wire.decode(data["value"])

    for number, (kind, fields, position) in reversed(list(enumerate(flat))):
        values = {name: decoded(data) for name, data in fields.items()}
        # A guest in WebAssembly may be a newer Python, with kinds of nodes that ours lacks.
        node_class = getattr(ast, kind, None) or type(kind, (ast.AST,), {"_fields": tuple(fields)})
        nodes[number] = node_class(**values, **position)
    return nodes[0]
