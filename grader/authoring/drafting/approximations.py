"""Finds what must be left free where a solution only comes near its result, step by step."""

import ast
import re
from typing import Any

_LARGEST_TOLERANCE = 0.01
_ROUNDING = r"\.(\d)f|round\(.*, (\d)\)"


def options_for_approximation(code: str, tree: ast.Module) -> dict[str, Any]:
    """Returns options for `agree` if the code has a loop that runs until a gap is tiny.

    Another right program stops at another step, so its result and its count of steps differ.
    """
    for loop in ast.walk(part := ast.parse(code)):
        if isinstance(loop, ast.While) and (tolerance := _tolerance_of(loop, tree)):
            digits = ["".join(found) for found in re.findall(_ROUNDING, code)]
            within = max([10 * tolerance, *(10 ** -int(one) for one in digits if one != "0")])
            labels = _labels_of_counts(loop, part)
            return {"within": float(f"{within:.1g}")} | ({"ignore": labels} if labels else {})
    return {}


def _tolerance_of(loop: ast.While, tree: ast.Module) -> float:
    """Returns the small constant that the loop compares a difference with, or else 0."""
    values = dict(re.findall(r"(\w+) = ([\d.e-]+)\n", ast.unparse(tree)))
    for test in ast.walk(loop):
        match test:
            case ast.Compare(gap, [_], [limit]) if re.search(r"abs\(| - ", ast.unparse(gap)):
                text = values.get(ast.unparse(limit), ast.unparse(limit))
                if re.fullmatch(r"0\.\d+|\de-\d+", text) and float(text) <= _LARGEST_TOLERANCE:
                    return float(text)
    return 0


def _labels_of_counts(loop: ast.While, code: ast.Module) -> list[str]:
    """Returns the longest fixed text of each `print` that shows only the loop's count of steps."""
    counters, labels = set(re.findall(r"(\w+) \+=? 1\b", ast.unparse(loop))), []
    for call in ast.walk(code):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "print":
            parts = list(ast.walk(call))
            names = {one.id for one in parts if isinstance(one, ast.Name)} - {"print", "str"}
            texts = [str(one.value).strip() for one in parts if isinstance(one, ast.Constant)]
            labels += [max(texts, key=len)] if names and names <= counters and any(texts) else []
    return labels
