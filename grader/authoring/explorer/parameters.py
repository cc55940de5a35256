"""Lists the shapes that a parameter may have, by its examples, annotation, name and use."""

import ast
import contextlib
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from . import hints
from .shapes import Code, Grid, Items, Made, Record, Shape, made_by, shape_of, with_keys
from .slots import Choice, Count, Number, Text, is_number
from .words import words_of

Objects = dict[str, Shape]  # makes an object of each of the solution's classes
_COLLECTIONS: dict[str, Callable[[list[Any]], Any]] = {"set": set, "frozenset": set, "tuple": tuple}
_COLLECTIONS |= dict.fromkeys(("list", "sequence", "iterable", "collection"), list)
_ANY_NUMBERS = r"\b(numbers|nums|values|integers|ints|lst|list|seq|xs|arr|data|items)\b"
_TEXTS = r"\b(s|str|string|text|word|name|sentence|phrase|message|line|title|char|letter|owner)\b"
_TEXT_METHODS = """lower upper split strip startswith endswith replace title capitalize find isdigit
isalpha isupper islower isalnum encode splitlines"""
_FUNCTIONS = (
    ("lambda x: x * 2", "lambda x: x % 2", "lambda x: x > 10"),
    ("lambda x, y: x + y", "lambda x, y: x - y"),
)
_PAIRS = r"\]\[[01]\]|(?:for|lambda) (\w+)\b[\s\S]*\b\1\[[01]\]"  # code that takes pairs apart
_LIBRARY_VALUES = ("np.array", "pd.DataFrame", "pd.Series")


def examples_in(text: str, name: str, classes: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Yields the arguments of each call with plain values that the text shows, as in a comment."""
    for start in re.finditer(rf"(?<!def )(?<!class )\b{re.escape(name)}\(", text):
        for end in re.finditer(r"\)", text[start.end() : start.end() + 1000]):
            with contextlib.suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                call = ast.parse(text[start.start() : start.end() + end.end()], mode="eval").body
                with contextlib.suppress(ValueError, TypeError):
                    if isinstance(call, ast.Call) and not call.keywords:
                        yield tuple(value_of(arg, classes) for arg in call.args)
                break


def value_of(node: ast.expr, classes: Sequence[str]) -> Any:
    match node:
        case ast.Call(maker, args, []):
            name = ast.unparse(maker).removeprefix("program.")
            if name in (*classes, *_LIBRARY_VALUES):
                values = tuple(value_of(arg, classes) for arg in args)
                return Made(f"program.{name}" if name in classes else name, values)
        case ast.List(items) | ast.Tuple(items):
            values = tuple(value_of(item, classes) for item in items)
            return list(values) if isinstance(node, ast.List) else values
    return ast.literal_eval(node)


def annotated(node: ast.expr | None, name: str, objects: Objects) -> Shape | None:
    """Returns the shape that an annotation gives, unless that leaves it open as `list` does."""
    match node:
        case ast.Constant(str(text)):
            return objects.get(text)
        case ast.BinOp(left, ast.BitOr()):
            return annotated(left, name, objects)
        case ast.Subscript(outer, inner):
            kind = ast.unparse(outer).rpartition(".")[2].lower()
            items = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            if kind == "literal":
                return Choice([ast.literal_eval(item) for item in items])
            is_open = ast.unparse(items[-1]) == "..."
            parts: list[Any] = [annotated(one, name.removesuffix("s"), objects) for one in items]
            parts = parts[:1] if is_open else parts
            return _compound(kind, parts, is_open, name) if all(parts) else None
        case ast.Name(kind) | ast.Attribute(_, kind):
            if kind in ("int", "float"):
                return hints.number_for(name, kind == "float")
            plain: Objects = {"str": hints.text_for(name, False), "bool": Choice([True, False])}
            return (plain | objects).get(kind)
    return None


def _compound(kind: str, parts: list[Shape], is_open: bool, name: str) -> Shape | None:
    if kind in ("optional", "union"):
        return parts[0]
    if kind in ("dict", "mapping"):
        return Items(Record(parts), dict)
    if kind == "tuple" and not is_open:
        return Record(parts)
    if isinstance(parts[0], Items) and isinstance(parts[0].item, Number):
        return Grid(parts[0].item)
    if isinstance(parts[0], Number) and re.search(_ANY_NUMBERS, words_of(name)):
        parts[0].granted, parts[0].vouched = ["negative", "zero"], ["negative", "zero"]
    return Items(parts[0], _COLLECTIONS[kind]) if kind in _COLLECTIONS else None


def rest_for(function: ast.FunctionDef, objects: Objects) -> Shape | None:
    """Returns the shape of what a parameter such as `*words` takes, if there is one."""
    if not (rest := function.args.vararg):
        return None
    one = rest.arg.removesuffix("s")
    return Items(annotated(rest.annotation, one, objects) or _by_name(one))


def _tables(function: ast.FunctionDef, tree: ast.Module) -> dict[str, list[Any]]:
    """Returns the keys or the items of each collection of constants that the function uses."""
    used, tables = re.findall(r"\w+", ast.unparse(function)), {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([target], ast.Dict(items) | ast.List(items) | ast.Tuple(items)):
                name = ast.unparse(target).removeprefix("self.")
                tables[name] = [one.value for one in items if isinstance(one, ast.Constant)]
    return {name: items for name, items in tables.items() if name in used and items}


def keys_for(name: str, function: ast.FunctionDef, tree: ast.Module) -> list[Any]:
    """Returns the keys of a table of constants in which the function looks this parameter up."""
    names = re.findall(rf"(\w+)(?:\[{name}\]|\.get\({name}\b)", ast.unparse(function))
    names = [one for one in names if f"{one} = {{" in ast.unparse(tree)]
    return next((keys for one, keys in _tables(function, tree).items() if one in names), [])


def shapes_for(
    parameter: ast.arg,
    function: ast.FunctionDef,
    examples: list[Any],
    objects: Objects,
    tree: ast.Module,
) -> list[Shape]:
    """Returns the shapes to try, the likeliest first."""
    name, code = parameter.arg, ast.unparse(function)
    declared = annotated(parameter.annotation, name, objects)
    shapes = [declared] if declared else _guesses(parameter, function, objects)
    for table in () if declared or examples else _tables(function, tree).values():
        shapes += [Choice(table), Items(Choice(table), count=Count(2, 4))]
    about = ast.get_docstring(function) or ""
    wraps = [*map(int, re.findall(r"self\.\w+.* (?:==|%) (\d\d)\b", ast.unparse(tree)))]
    for shape in (shapes := [shape_of(examples)] if examples else shapes):
        if isinstance(shape, Items) and isinstance(shape.item, Number | Text):
            sorts_itself = re.search(r"\b(sorted|sort|max|min|set|sum)\(", code)
            is_shown = shape.is_sorted and not sorts_itself
            shape.is_sorted = is_shown if examples else _may_need_order(name, function)
            # Which of two equal items a search finds is left to chance.
            shape.is_distinct |= shape.is_sorted and not examples
        elif isinstance(shape, Text) and not examples and shape is shapes[0]:
            if re.search(rf"\b{name}(\.\w+\(\))*\.split\(\)", code):
                shape.styles = ["sentence", *hints.text_for(name, is_split=True).styles]
        elif isinstance(shape, Grid) and not examples:
            if size := re.search(r"\b(\d)(?: by | ?[x\xd7] ?)\1\b", about):
                shape.size, shape.is_square = Count(int(size[1]), int(size[1])), True
            shape.is_square |= "square" in about
        elif isinstance(shape, Grid) and shape.is_square and "len(" not in code:
            shape.size = Count(min(map(len, examples)), max(map(len, examples)))
        elif isinstance(shape, Number):
            shape.decimals = max(shape.decimals, getattr(declared, "decimals", 0))
            most = hints.most_for(name, ast.unparse(tree))
            if most >= max(filter(is_number, examples), default=shape.low):
                shape.high, shape.most = min(shape.high, most), min(shape.most, most)
                shape.edges = tuple(edge for edge in shape.edges if edge <= most)
            # An example just below a number such as a clock's 60 shows that it must stay below.
            for end in (end for end in wraps if examples and end / 2 < max(examples) < end):
                shape.high = shape.most = end - 1
                shape.edges = (*shape.edges, end - 1)
            if unit := re.search(rf"\* (12|24|60|100) \+ {name}\b(?! \*)", code):  # as cents are
                shape.low, shape.high, shape.most = 1, int(unit[1]) - 1, int(unit[1]) - 1
            if f"[{name}]" in code and not shape.decimals:  # It is an index.
                shape.low, shape.high, shape.least, shape.edges = 0, min(shape.high, 8), 0, (0,)
                shape.vouched.append("zero")
    if isinstance(shapes[0], Number) and (said := _range_said(name, function, tree)):
        return [hints.number_for(said, bool(shapes[0].decimals))]
    return shapes


def _range_said(name: str, function: ast.FunctionDef, tree: ast.Module) -> str:
    """Returns the words of a docstring that give this parameter's range, if there are any."""
    about, word = ast.get_docstring(function) or "", name
    if [one.arg for one in function.args.args if one.arg != "self"] == [name]:
        if hints.range_in(about):
            return about
        owners = (c for c in tree.body if isinstance(c, ast.ClassDef) and function in c.body)
        about = "".join(ast.get_docstring(owner) or "" for owner in owners)
        word = f"{name}|{function.name}\\w*"
    said = re.search(rf"\b({word})\b[^,.;()\d]{{0,30}}\d+\D{{1,9}}\d+(?!\.\d)", about)
    return said[0] if said and hints.range_in(said[0]) else ""


def _may_need_order(name: str, function: ast.FunctionDef) -> bool:
    """Returns whether the function is said to take a sorted list, or finds a place in it."""
    about = words_of(f"{function.name} {name} {ast.get_docstring(function) or ''}")
    about = re.sub(r"returns? (a|the) sorted", "", about)
    others = "|".join(one.arg for one in function.args.args)
    finds_place = rf"\b({others}) [<>]=? {name}\[|\b{name}\[\w+\] [<>]=? ({others})\b"
    is_said = re.search(rf"\b(a|the|two|is|are) sorted|sorted {name}|bisect|binary search", about)
    return bool(is_said or re.search(finds_place, ast.unparse(function)))


def _guesses(parameter: ast.arg, function: ast.FunctionDef, objects: Objects) -> list[Shape]:
    """Lists the shapes that suit the parameter's name and use, the likeliest first."""
    name, code = parameter.arg, ast.unparse(function.body)  # type: ignore[arg-type]
    one = name.removesuffix("s")
    has_decimals = hints.may_have_decimals(name)
    keys = list(dict.fromkeys(re.findall(r"\w\['([^']+)'\]", code)))

    records: list[Shape] = [with_keys(keys, [_by_name(key) for key in keys])] if keys else []

    def numbers(kind: str) -> Any:
        return _compound(kind, [hints.number_for(one, has_decimals)], True, name)

    kinds: dict[str, list[Shape]] = {
        "int": [hints.number_for(name, has_decimals)],
        "str": [hints.text_for(name, f"{name}.split(" in code), Text(["digits"], is_free=False)],
        "list": [
            numbers("list"),
            Items(hints.text_for(one, False)),
            Grid(Number(1, 9, most=9)),
            Grid(Number(1, 9, most=9), is_square=True),
            Items(Record([Text(["name"]), Number()]), is_distinct=True),
            Items(Record([Number(), Number()]), is_distinct=True),
            *map(Items, [*records, *objects.values()]),
        ],
        "dict": [
            *records,
            Items(Record([Text(), Number()]), dict),
            Items(Record([Text(), Text()]), dict),
            Items(Record([Text(), Items(Number())]), dict),
        ],
        "tuple": [numbers("tuple"), Record([Number(), Number()])],
        "set": [numbers("set")],
        "ndarray": [made_by("np.array", [Grid(Number(-9, 20, 1, -99))])],
        "object": sorted(objects.values(), key=lambda shape: shape is not objects.get(one.title())),
    }
    measures = rf"key=len|for (\w+) in {name}\b[\s\S]*len\(\1\)|len\((\w+)\) for \2 in"
    has_texts = re.search(rf"{measures}|\w\.(lower|upper|isupper|startswith)\(", code)
    if has_texts or re.search(_TEXTS, words_of(one)):
        kinds["list"].insert(0, kinds["list"].pop(1))
    if re.search(r"\w\[\w+\]\[[a-z]\w*\]|\brow\b", code):
        kinds["list"].insert(0, kinds["list"].pop(2))
    elif re.search(rf"{_PAIRS}|, \w+\)? in {name}\b", code):
        kinds["list"].insert(0, kinds["list"].pop(4))
    declared = ast.unparse(parameter.annotation or ast.Name("")).partition("[")[0]
    if (kind := declared.rpartition(".")[2].lower()) in kinds:
        return kinds[kind]
    if re.search(rf"\b{name}\.(forward|fd|goto|circle)\(", code):
        return [made_by("new_turtle", [])]
    if re.search(rf"(?<![\w.]){name}\(", code):
        return [Choice([*map(Code, own)]) for own in _FUNCTIONS]
    first = _kind_by_use(name, code)
    if first == "bool":
        return [Choice([True, False])]
    order = dict.fromkeys([first, "int", "list", "str", "dict", "object", "tuple"])
    return [shape for kind in order for shape in kinds[kind]]


def _by_name(name: str) -> Shape:
    is_text = re.search(_TEXTS, words_of(name))
    return hints.text_for(name, False) if is_text else hints.number_for(name, False)


def _kind_by_use(name: str, code: str) -> str:
    own = rf"(?<![\w.]){name}\b"
    uses = {
        "dict": rf"{own}(\.(items|keys|values|get|setdefault)\(|\[')",
        "list": rf"{own}\.(append|sort|pop|remove|insert|extend)\(|sum\({own}\)",
        "str": rf"{own}(\.({'|'.join(_TEXT_METHODS.split())})\(| (==|!=|in|not in|\+) [(\[]?')",
        "object": rf"{own}\.(?!count\b|index\b|copy\b)\w+",
    }
    if kind := next((kind for kind, use in uses.items() if re.search(use, code)), ""):
        return kind
    words = words_of(name)
    if re.match(r"(is|has) ", words):
        return "bool"
    if re.search(_TEXTS, re.sub(r"\d", "", words)):
        return "str"
    is_list = re.search(rf" in {own}|len\({own}\)|{own}\[|(max|min|sorted|set)\({own}\)", code)
    return "list" if is_list else "int"
