"""Knows what Python's own functions and methods show about the values that they get."""

from .operators import collection_of, record_of
from .usage import ITEM, JSON, KEY, ROWS, VALUE, Pieces, Usage

_TEXT_METHODS = set(dir(str)) - set(dir(list))
_RECASING = ("lower", "upper", "title", "capitalize", "casefold")


def call_function(name: str, args: list[Usage]) -> Usage:
    """Notes what a call of one of Python's functions shows, and returns its result's usage."""
    first, *rest = args or [Usage()]
    match name:
        case "len":
            first.note("sequence")
            return Usage("number", "whole")
        case "int" | "float" | "eval":
            first.note("int text" if name == "int" else "float text")
            return Usage("number")
        case "sorted" | "list" | "set" | "tuple" | "reversed" | "Counter":
            return collection_of(first[ITEM])
        case "min" | "max" | "choice":
            return collection_of(*args)[ITEM] if rest else first[ITEM]
        case "sum" | "abs" | "round" | "sqrt" | "pow":
            return (first[ITEM] if name == "sum" else first).note("number")
        case "range" | "divmod":
            for arg in args:
                arg.note("whole")
            return collection_of(Usage("whole"))
        case "enumerate":
            return collection_of(record_of([Usage("whole"), first[ITEM]]))
        case "zip":
            for other in rest:
                first[KEY].join(other[KEY]).note("whole")
            return collection_of(record_of(arg[ITEM] for arg in args))
        case "ord":
            first.note("str", "letter")
        case "dict":
            return first.note("dict")
        case "isinstance":
            first.note("mixed")
        case "next":
            return first.note("skips first")[ITEM]
        case "load" | "loads":
            return first[JSON]
        case "reader" | "DictReader" | "read_csv":
            rows = collection_of(first[ITEM][Pieces(next(iter(first.constants), ","))])
            first.parts[ROWS] = rows
            return rows[ITEM] if name == "read_csv" else rows
    return Usage()


def call_method(owner: Usage, name: str, args: list[Usage]) -> Usage:
    """Notes what a call of one of Python's methods shows, and returns its result's usage."""
    first = args[0] if args else Usage()
    text = next(iter(first.constants), " ")
    match name:
        case "read" | "read_text" | "readlines" | "splitlines" | "decode" | "copy":
            return owner
        case "split" | "rsplit":
            return owner.note("str") if text == "\n" else owner.note("str")[Pieces(text)]
        case "readline" | "json":
            return call_function("load" if name == "json" else "next", [owner])
        case "join":
            first[ITEM].note("str")
            return Usage("str")
        case "items" | "keys" | "values":
            key, value = owner.note("dict")[KEY].join(owner[ITEM]), owner[VALUE]
            return collection_of({"keys": key, "values": value}.get(name, record_of([key, value])))
        case "get" | "setdefault":
            owner.note("dict")[KEY].join(owner[ITEM]).join(first).note("optional")
            return collection_of(owner[VALUE], *args[1:])[ITEM]
        case "append" | "insert" | "remove" | "extend" if args:
            owner.note("list")[ITEM].join(first[ITEM] if name == "extend" else args[-1])
        case "add" | "count" | "index":
            owner[ITEM].join(first)
        case "sort" | "reverse" | "pop":
            return owner[VALUE] if args else owner.note("list")[ITEM]
        case "forward" | "fd" | "goto" | "circle":
            owner.note("turtle")
        case _ if name in _TEXT_METHODS:
            first.note(*["str"] * name.endswith(("find", "with", "replace")))
            owner.note(*["digit test"] * (name in ("isdigit", "isdecimal", "isnumeric")))
            owner.note(*["respelled"] * (name == "replace"))
            owner.note("str", "recased" if name in _RECASING else f"with {text}")
            return Usage() if name.startswith("is") or name.endswith(("find", "with")) else owner
        case _:
            return call_function(name, args)  # It is a function of a module.
    return Usage()
