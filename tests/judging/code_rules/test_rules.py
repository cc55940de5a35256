"""`expect_code`, `read_code` and `needs=`."""

import pytest
from support import check_of, lost

from grader.errors import GraderError
from grader.report.messages import message_of

# A check for each entry, which is lost by an `f` that uses it.
ENTRIES = "loop for while recursion class try with global sorted .sort math sqrt str helper"
CHECKS = "".join(
    f"@check(points=0)\ndef no_{entry.strip('.')}(student):\n"
    f"    expect_code(student.f, avoids=[{entry!r}])\n"
    for entry in ENTRIES.split()
)


@pytest.fixture(scope="module")
def found(shared_assignment):
    mark = shared_assignment("def f(x): return x\ndef helper(): pass", CHECKS)

    def found(source, **files):
        result = mark(source, **files)
        return " ".join(sorted(name[3:] for name in lost(result))) + "?" * (
            result.status == "review"
        )

    return found


NODE = "class Node:\n    def insert(self, x):\n        {}\ndef f(x): Node().insert(x)"
USES = {
    "def f(x):\n    for a in x: pass": "for loop",
    "def f(x): return sum(a for a in x)": "loop",
    "def g(x):\n    while x: pass\ndef f(x): return list(map(g, x))": "loop while",
    "def f(x):\n    global y\n    try:\n        with x: pass\n    finally: pass": "global try with",
    "def f(x):\n    'for while sorted(x)'\n    return 'x.sort()'  # sorted(x)": "",
    "def f(x):\n    sorted = math = x.sort_of\n    return sorted, math": "",
    "def f(sorted): return sorted(1)": "",
    "def sqrt(x): return x\ndef sorted(x): return x\ndef f(x): return sqrt(sorted(x))": "",
    "def f(x: str) -> str: return isinstance(x, (str, int)) or type(x) == str": "",
    "import math\ndef g(x): return sorted(x)\ndef f(x): return x\nwhile 1: g(f(math.pi))": "",
    "def f(x):\n    def g():\n        while x: pass\n    if False: f(x)\n    return x\n    sorted(x)": "",
    "def f(x):\n    while x: pass\ndef f(x): return x": "",
    "T = sorted([1])\ndef f(x): return T": "",
    "def f(x):\n    f.calls += 1\n    f2 = x.f(1)": "",
    "def f(x):\n    f = x\n    return f": "",
    "order = sorted\ndef f(x): return order(x)": "sorted",
    "from builtins import sorted as s\ndef f(x): return s(x)": "sorted",
    "sorted = sorted([1])\ndef f(x): return sorted(x)": "sorted",
    "def f(x):\n    go = x.sort\n    go()": "sort",
    "def f(x): list.sort(x)": "sort",
    "def f(x): getattr(x, 'sort')()": "sort",
    "import math as m\ndef f(x): return m.sqrt(x)": "math sqrt",
    "from math import sqrt as root\nf = lambda x: root(x)": "math sqrt",
    "from math import *\ndef f(x): return floor(x)": "math",
    "def f(x): return __import__('math').pi": "math",
    "def helper(): pass\nWAYS = {1: helper, 2: lambda x: str(x)}\ndef f(x): WAYS[x]()": "helper str",
    "def g(x): return f(x)\ndef f(x): return g(x)": "recursion",
    "def f(x):\n    def go(n): return go(n)\n    return go(x)": "recursion",
    "def g(x): return g(x)\nf = g": "recursion",
    "def g(): pass\ndef h(): g()\ndef f(x): g(); h()": "",
    "def f(x): return sorted(x)\ndef broken(:": "sorted",
    "def F(x): return sorted(x)": "sorted",
    NODE.format("self.items = []; self.items.insert(0, x)"): "class",
    NODE.format("self.left = Node(); self.left.insert(x)"): "class recursion",
    NODE.format("self.sort = 1; return self.sort"): "class",
    NODE.format("x.insert(0, 1)"): "class recursion?",
    "class A:\n    def __init__(self): pass\nclass B(A):\n"
    "    def __init__(self): super(B, self).__init__()\ndef f(x): return B()": "class",
}


@pytest.mark.parametrize(("source", "uses"), USES.items(), ids=range(len(USES)))
def test_what_a_function_uses(found, source, uses):
    assert found(source) == uses


@pytest.mark.parametrize(
    ("source", "is_held"),
    [
        ("def f(x): return eval('sorted')(x)", True),
        ("NAME = 'sor' + 'ted'\ndef f(x): return eval(f'{NAME}({x})')", True),
        ("def run(code): exec(code)\ndef f(x): run('x.sort()')", True),
        ("run = eval\ndef f(x): return run('sorted')(x)", True),
        ("def f(x): return list(map(eval, ['sorted']))", True),
        ("def f(x): return eval(input('A number? '))", False),
        ("def f(x):\n    typed = input('Sum? ').replace('^', '**')\n    return eval(typed)", False),
        ("def f(x): return eval(f'{x} + 1')", False),
        ("def f(x): return x\ndef g(): eval('sorted')", False),
    ],
)
def test_code_that_is_run_from_the_programs_own_text_is_held(found, source, is_held):
    assert found(source).endswith("?") == bool(found(source)) == is_held


@pytest.mark.parametrize(
    "source",
    [
        "import tools\ndef f(x): return tools.order(x)",
        "from tools import *\ndef f(x): return order(x)",
        "from tools import order as f",
    ],
)
def test_helper_modules_count(found, source):
    assert found(source, tools="def order(x): return sorted(x)\ndef g(): return str()") == "sorted"


@pytest.mark.parametrize(
    "source",
    [
        "def f(x): return " + "+".join(["x"] * 900),
        "def f(x): return [" + "x," * 150_000 + "]",
        "a0 = sorted\n" + "".join(f"a{n + 1} = a{n}\n" for n in range(2000)) + "f = a2000",
    ],
    ids=["deep", "wide", "aliases"],
)
def test_code_past_the_limits_is_held(found, source):
    assert found(source).endswith("?")


TREE = '''
class Tree:
    def size(self):
        """Count."""
        return 1 + sum(map(Tree.size, self.children))

def twice(n):
    return 2 * n
'''
RULES = """
import ast

@check(points=0)
def rule(student):
    expect_code(student.Tree.size, uses=["recursion", "docstring"], avoids=["loop"])
    expect_code(student, uses=["class"], avoids=["math"])

@check(points=1)
def short(student):
    code = read_code(student.twice)
    assert isinstance(code.tree, ast.FunctionDef) and code.text.count("\\n") == 2
    assert ast.dump(read_code(student).tree) == ast.dump(ast.parse(read_code(student).text))

@check(points=5, needs=[rule])
def twice(student):
    expect(student.twice(4), 8)
"""


def test_a_broken_rule_names_its_line_and_costs_what_needs_it(assignment):
    mark = assignment(TREE, RULES)
    looping = TREE.replace("map(Tree.size, self.children)", "c.size() for c in self.children")
    result = mark(looping)
    assert (lost(result), result.score) == ({"rule", "twice"}, 1)
    assert "Tree.size should not use a loop, but does on line 5" in message_of(result.checks[0])
    assert [place.line for place in result.checks[0].places] == [5]
    assert "until rule passes. Otherwise it would have passed." in message_of(result.checks[2])
    assert "not have passed anyway" in message_of(
        check_of(mark(looping.replace("2 *", "")), "twice")
    )
    assert "should have a docstring" in message_of(mark(TREE.replace('"""Count."""', "")).checks[0])
    assert lost(mark("import math" + TREE)) == {"rule", "twice"}
    assert lost(mark(TREE.replace("    return 2", "    ...\n    return 2"))) == {"short"}


@pytest.mark.parametrize(
    ("checks", "says"),
    [
        ("@check(points=1)\ndef c(student): expect_code(student, avoids=['if'])", "cannot look"),
        ("@check(points=1)\ndef c(student): expect_code(student)", "needs a rule"),
        ("@check(points=1)\ndef c(solution): read_code(solution)", "are for student"),
        ("@check(points=1, needs=['other'])\ndef c(): pass", "takes a list of earlier checks"),
        ("from hidden import h\n@check(points=1, needs=[h])\ndef c(): pass", "h, which is hidden"),
    ],
)
def test_an_authors_slip_is_named(assignment, checks, says):
    with pytest.raises(GraderError, match=says):
        assignment("def f(): pass", checks, hidden="@check(points=0)\ndef h(): pass")
