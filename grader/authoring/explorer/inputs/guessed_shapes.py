"""Guesses a parameter's shape from its name and use, if no example or annotation gives it."""

import ast
import re

from ..values.choices import Choice
from ..values.from_labels import label_words, may_have_decimals, number_for, text_for
from ..values.numbers import Number
from ..values.shapes import Grid, Items, Record, Shape, WrittenCode, call_shape, dictionary_shape
from ..values.texts import Text
from .annotations import ClassShapes, bare_type_name, collection_shape

_TEXT_NAMES = (
    r"\b(s|str|string|text|word|name|sentence|phrase|message|line|title|char|letter"
    r"|owner|author|make|brand|colou?r|city|description|nom|nome|nombre|palabra|palavra)\b"
)
_TEXT_METHODS = """lower upper split strip startswith endswith replace title capitalize find isdigit
isalpha isupper islower isalnum encode splitlines"""
_SAMPLE_FUNCTIONS = (
    ("lambda x: x * 2", "lambda x: x % 2", "lambda x: x > 10"),
    ("lambda x, y: x + y", "lambda x, y: x - y"),
)
_TAKES_PAIRS_APART = r"\]\[[01]\]|(?:for|lambda) (\w+)\b[\s\S]*\b\1\[[01]\]"


def guessed_shapes(
    parameter: ast.arg, function: ast.FunctionDef, tree: ast.Module, classes: ClassShapes
) -> list[Shape]:
    """Lists the shapes that suit the parameter's name and use, the likeliest first."""
    name, code = parameter.arg, "\n".join(map(ast.unparse, function.body))
    by_type = _shapes_by_type(name, code, classes)
    if parameter.annotation and (declared := bare_type_name(parameter.annotation)) in by_type:
        return by_type[declared]
    if re.search(rf"\b{name}\.(forward|fd|goto|circle)\(", code):
        return [call_shape("new_turtle", [])]
    if re.search(rf"(?<![\w.]){name}\(", code):
        return [Choice([*map(WrittenCode, lambdas)]) for lambdas in _SAMPLE_FUNCTIONS]
    likeliest = _type_by_use(name, code + _uses_as_attribute(name, code, tree))
    if likeliest == "bool":
        return [Choice([True, False])]
    order = dict.fromkeys([likeliest, "int", "list", "str", "dict", "object", "tuple"])
    return [shape for kind in order for shape in by_type[kind]]


def number_or_text_for(name: str) -> Shape:
    """Returns a source of texts for a name such as `title`, and else one of whole numbers."""
    return text_for(name) if re.search(_TEXT_NAMES, label_words(name)) else number_for(name, False)


def _shapes_by_type(name: str, code: str, classes: ClassShapes) -> dict[str, list[Shape]]:
    """Lists for each of Python's types the shapes that this parameter may have if it is of that."""
    singular = name.removesuffix("s")
    keys = list(dict.fromkeys(re.findall(r"\w\['([^']+)'\]", code)))
    records = [dictionary_shape(keys, list(map(number_or_text_for, keys)))] if keys else []
    own_class = classes.get(singular.title())
    return {
        "int": [number_for(name, may_have_decimals(name))],
        "str": [text_for(name, f"{name}.split(" in code), Text(["digits"], may_change_style=False)],
        "list": [*_list_shapes(name, code), *map(Items, [*records, *classes.values()])],
        "dict": [
            *records,
            Items(Record([Text(), Number()]), dict),
            Items(Record([Text(), Text()]), dict),
            Items(Record([Text(), Items(Number())]), dict),
        ],
        "tuple": [_collection_of_numbers("tuple", name), Record([Number(), Number()])],
        "set": [_collection_of_numbers("set", name)],
        "ndarray": [call_shape("np.array", [Grid(Number(-9, 20, 1, -99))])],
        "object": sorted(classes.values(), key=lambda shape: shape is not own_class),
    }


def _collection_of_numbers(kind: str, name: str) -> Shape:
    item = number_for(name.removesuffix("s"), may_have_decimals(name))
    return collection_shape(kind, item, name)


def _list_shapes(name: str, code: str) -> list[Shape]:
    """Lists the shapes of lists of plain values, with those first that the code seems to use."""
    singular = name.removesuffix("s")
    shapes: dict[str, Shape] = {
        "numbers": _collection_of_numbers("list", name),
        "texts": Items(text_for(singular)),
        "grid": Grid(Number(1, 9, most=9)),
        "square": Grid(Number(1, 9, most=9), is_square=True),
        "named numbers": Items(Record([Text(["name"]), Number()]), is_distinct=True),
        "pairs": Items(Record([Number(), Number()]), is_distinct=True),
    }
    likely = []
    if re.search(r"\w\[\w+\]\[[a-z]\w*\]|\brow\b", code):
        likely.append("grid")
    elif re.search(rf"{_TAKES_PAIRS_APART}|, \w+\)? in {name}\b", code):
        likely.append("named numbers")
    measures_items = rf"key=len|for (\w+) in {name}\b[\s\S]*len\(\1\)|len\((\w+)\) for \2 in"
    uses_texts = re.search(rf"{measures_items}|\w\.(lower|upper|isupper|startswith)\(", code)
    if uses_texts or re.search(_TEXT_NAMES, label_words(singular)):
        likely.append("texts")
    return [shapes[kind] for kind in dict.fromkeys([*likely, *shapes])]


def _uses_as_attribute(name: str, code: str, tree: ast.Module) -> str:
    """Returns the lines that use the attribute in which a method stores this parameter, if any.

    They have the parameter's name in place of the attribute.
    """
    if not (stored := re.search(rf"(?m)^(self\.\w+) = {name}$", code)):
        return ""
    attribute = rf"{re.escape(stored[1])}\b"
    lines = re.findall(rf".*{attribute}.*", ast.unparse(tree))
    return "".join("\n" + re.sub(attribute, name, line) for line in lines)


def _type_by_use(name: str, code: str) -> str:
    """Returns the name of the type that the code, or else the parameter's name, suggests."""
    own = rf"(?<![\w.]){name}\b"
    uses = {
        "dict": rf"{own}(\.(items|keys|values|get|setdefault)\(|\[')",
        "list": rf"{own}\.(append|sort|pop|remove|insert|extend)\(|sum\({own}\)",
        "str": rf"{own}(\.({'|'.join(_TEXT_METHODS.split())})\(| (==|!=|in|not in|\+) [(\[]?')",
        "object": rf"{own}\.(?!count\b|index\b|copy\b)\w+",
    }
    if kind := next((kind for kind, use in uses.items() if re.search(use, code)), ""):
        return kind
    words = label_words(name)
    if re.match(r"(is|has) ", words):
        return "bool"
    if re.search(_TEXT_NAMES, re.sub(r"\d", "", words)):
        return "str"
    is_list = re.search(rf" in {own}|len\({own}\)|{own}\[|(max|min|sorted|set)\({own}\)", code)
    return "list" if is_list else "int"
