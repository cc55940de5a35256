"""Which inputs are made for code that has no examples, by how it uses them."""

import ast
import json
import re

import pytest

from grader.authoring.explorer.inputs.answers import Answer
from grader.authoring.explorer.inputs.data_files import DataFile
from grader.authoring.explorer.inputs.example_calls import calls_shown_in
from grader.authoring.explorer.inputs.signatures import Signature
from grader.authoring.explorer.usage.reader import usage_in
from grader.authoring.explorer.values.seeded_random import SeededRandom
from grader.authoring.explorer.values.sources import ValueChooser


def many(make):
    rng = SeededRandom()
    return [make(ValueChooser(rng, None, is_typical=True, is_crowded=False)) for _ in range(40)]


def arguments_for(source):
    tree = ast.parse(source)
    return many(Signature(tree.body[0], [], {}, tree).make_arguments)


def type_of(value):
    """Writes a value's type as an annotation would, going by its first item."""
    if isinstance(value, tuple):
        return f"({', '.join(map(type_of, value))})"
    if isinstance(value, dict):
        return "{{{}: {}}}".format(*map(type_of, next(iter(value.items()))))
    return f"[{type_of(value[0])}]" if isinstance(value, list) else type(value).__name__


@pytest.mark.parametrize(
    ("parameters", "body", "due"),
    [
        ("a, b", "return not a or b", "(bool, bool)"),
        ("w, h", "return w * h", "(int, int)"),
        ("s, n", "return s * n", "(str, int)"),
        ("amount", "return amount // 5", "(int)"),
        ("pw", "return any(c.isdigit() for c in pw)", "(str)"),
        ("xs", "return max(xs, key=len)", "([str])"),
        ("book, who", "return book[who] if who in book else 0", "({str: int}, str)"),
        ("a, b", "return sum(b[k] * n for k, n in a.items())", "({str: int}, {str: int})"),
        ("d", "return [sum(m.values()) for m in d.values()]", "({str: {str: int}})"),
        ("rows", "return [name for name, n in rows if n > 2]", "([(str, int)])"),
        ("rows", "return sorted(rows, key=lambda row: row[1])", "([(int, int)])"),
        ("m, row_no", "return sum(m[row_no])", "([[int]], int)"),
        ("d: dict[str, list[int]], k", "return d.get(k)", "({str: [int]}, str)"),
        ("x", "return g(x)\ndef g(y): return y.upper()", "(str)"),
    ],
)
def test_a_parameter_has_the_type_that_its_use_shows(parameters, body, due):
    assert set(map(type_of, arguments_for(f"def f({parameters}): {body}"))) == {due}


@pytest.mark.parametrize(
    ("source", "pattern"),
    [
        ("def f(t):\n h, m = t.split(':')\n return int(h) + int(m)", r"[0-2]\d:[0-5]\d"),
        ("def f(line):\n name, age = line.split(',')\n return int(age)", r"[A-Za-z]+,\d+"),
        ("def f(t): return sum(map(int, str.split(t, '-')))", r"\d+(-\d+)+"),
        ("def f(t): day, year = map(int, t.split('/'))", r"\d\d?/\d{4}"),
        ("def from_binary(b): return [int(d) for d in b]", "[01]+"),
        ("def f(dna): return [{'A': 1, 'C': 2, 'G': 3, 'T': 4}[b] for b in dna]", "[ACGT]+"),
        ("def f(path): return open(path).read()", r"data\.txt"),
    ],
)
def test_a_text_has_the_form_that_the_code_takes_apart(source, pattern):
    assert all(re.fullmatch(pattern, text) for [text] in arguments_for(source))


SEARCH = "def f(xs, x):\n for i, y in enumerate(xs):\n  if x <= y:\n   return i"
BUBBLE = "def f(a):\n i = 0\n while a[i] > a[i + 1]:\n  i += 1"
COUNT = "def f(xs, x): return len([y for y in xs if y > x])"


@pytest.mark.parametrize(("source", "due"), [(SEARCH, True), (BUBBLE, False), (COUNT, False)])
def test_only_a_search_gets_nothing_but_sorted_lists(source, due):
    assert all(args[0] == sorted(args[0]) for args in arguments_for(source)) == due


def test_lists_that_one_variable_indexes_are_equally_long():
    product = "def f(a, b): return [a[i][k] * b[k][0] for i in range(2) for k in range(2)]"
    assert all(len(a[0]) == len(b) for a, b in arguments_for(product))
    diagonal = "def f(m): return sum(m[i][i] for i in range(len(m)))"
    assert all(len(m) == len(m[0]) for [m] in arguments_for(diagonal))


def test_a_list_is_nested_where_the_code_calls_itself_on_its_items():
    source = "def f(xs): return [f(x) if isinstance(x, list) else x for x in xs]"
    assert {type(x) for [xs] in arguments_for(source) for x in xs} == {int, list}


def test_values_that_become_keys_do_not_repeat():
    inverted = arguments_for("def f(d): return {v: k for k, v in d.items()}")
    assert all(len(set(d.values())) == len(d) for [d] in inverted)


def answers_for(source):
    usages = usage_in(ast.parse(source)).answers
    return [many(Answer("", "", usages[place]).make) for place in sorted(usages)]


def test_each_caller_of_a_function_that_asks_shows_its_own_use():
    _, names, ages = answers_for("def ask(): return input()\nname = ask()\nage = int(ask())")
    assert all(map(str.isalpha, names)) and all(map(str.isdigit, ages))


def test_an_answer_that_a_loop_asks_for_again_is_used_alike():
    first, again = answers_for("s = input()\nwhile not s.isdigit():\n s = input()\nprint(int(s))")
    assert all(map(str.isdigit, first + again))


def test_a_command_has_only_the_words_that_it_reads():
    source = "w = input().split()\nif w[0] == 'add': print(int(w[1]))\nelif w[0] == 'show': pass"
    assert {re.sub(r"\d+", "5", line) for line in answers_for(source)[0]} == {"add 5", "show"}


def test_a_command_s_other_words_may_be_unpacked_with_a_star():
    source = "c, *rest = input().split()\nif c == 'add': f(rest[1])\nelif c == 'del': f(rest[0])"
    lines = [line.split() for line in answers_for(source)[0]]
    assert {(words[0], len(words)) for words in lines} == {("add", 3), ("del", 2)}


def test_a_text_that_is_put_together_shows_no_example():
    text = "Point(3, 4)\nreturn 'Point(' + str(x) + ',' + str(y) + ')'"
    assert calls_shown_in(text, "Point", []) == [(3, 4)]


def test_an_average_without_the_ends_gets_three_numbers_or_more():
    source = "def f(xs): return sum(xs[1:-1]) / (len(xs) - 2)"
    assert Signature((tree := ast.parse(source)).body[0], [], {}, tree).shapes[0].length.least == 3


def test_json_without_a_sample_has_the_structure_that_is_read():
    tree = ast.parse("print(max(r['cm'] + 1 for r in json.load(open('a.json'))['readings']))")
    for text in many(DataFile("a.json", None, tree).make):
        assert type_of(json.loads(text)) == "{str: [{str: int}]}" and '"cm"' in text


def test_columns_that_are_taken_by_position_are_known_to_be_a_guess():
    file = DataFile("a.txt", None, ast.parse("for r in open('a.txt'): int(r.split(';')[1])"))
    assert file.has_guessed_columns
    assert all(re.fullmatch(r"([a-z]+;\d+\n)+", text) for text in many(file.make))
