"""A loop is stopped early only if it can never end."""

import pytest

from grader.sandbox.box import Sandbox
from grader.sandbox.inputs import Inputs
from grader.sandbox.program import Limits, Program

ENDLESS = {
    "no step": "i = total = 0\nwhile i < len(items):\n    total += items[i]",
    "step of another name": "i = j = 0\nwhile i < 3:\n    if items[i] > 5: continue\n    j += 1",
    "step in a branch": "i = 0\nwhile i < 3:\n if items[i] > 5:\n  i += 1\n  break",
    "never appended": "import random\nwhile len(items) < 5:\n    die = random.randint(1, 6)",
    "in a function": "def f(n):\n    while n > 0:\n        for k in range(3): m = n - k\nf(2)",
}
# Each of these would end, long after the limit.
SLOW = {
    "step": "i = 0\nwhile i < 10**9:\n    i += 1",
    "break": "i = 0\nwhile True:\n    i += 1\n    if i > 10**9: break",
    "caught": "i = 0\ntry:\n while True:\n  i += 1\n  items[i // 10**9]\nexcept: pass",
    "branch by branch": "i = a = 0\nwhile 1:\n if a:\n  break\n if i > 10**9:\n  a = 1\n i += 1",
    "in a shut branch": "a = 1\nwhile 1:\n if a:\n  a = 0\n  for k in range(9**9):\n   k\n  break",
    "alias": "i = 0\nb = items\nwhile items:\n    i += 1\n    if i > 10**9: b.pop()",
    "item": "i = 0\nwhile items[0]:\n    i += 1\n    items[0] = i < 10**9",
    "drawn": "import random\nwhile random.random() > 1e-12: pass",
    "helper": "n = 0\ndef len(x):\n global n\n n += 1\n return n\nwhile len(0) < 10**9: pass",
    "never entered": "done = False\nfor i in range(10**9):\n    while done: pass",
}


@pytest.fixture(scope="module")
def sandbox(isolation):
    with Sandbox(isolation, Limits(seconds=0.5)) as sandbox:
        yield sandbox


@pytest.mark.parametrize("name", ENDLESS | SLOW)
def test_only_a_proof_stops_a_loop_before_its_limit(sandbox, name):
    source = f"items = [1, 2, 3]\n{(ENDLESS | SLOW)[name]}\n"
    run = sandbox.run_once(Program("a.py", {"a.py": source.encode()}), Inputs(), "0")
    assert run.stopped.reason == ("endless" if name in ENDLESS else "cpu")
