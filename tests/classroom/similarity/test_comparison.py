"""Which pairs are flagged."""

import random
from functools import cache

import pytest
from programs import DISGUISES, HONEST, disguised, honest

from grader.classroom.similarity.comparison import compare
from grader.classroom.similarity.given import Given, given_in
from grader.classroom.similarity.oddities import Kind
from grader.classroom.similarity.passages import passages
from grader.classroom.similarity.profile import profile
from grader.classroom.similarity.work import Work

SOURCE = HONEST["s05"]
NOTHING = Given()


def work(text, **fields):
    return Work("", {"main.py": text}, **fields)


@cache
def plain_profile(text):
    return profile(work(text), NOTHING)


def compared(programs, outside=()):
    texts = [*programs.values(), *outside]
    return compare([plain_profile(text) for text in texts], len(programs))


def flagged(programs, outside=()):
    names = [*programs, *range(len(outside))]
    pairs = compared(programs, outside).pairs
    return {(names[pair.one], names[pair.other]) for pair in pairs if pair.is_flagged}


@pytest.mark.parametrize("task", ["grades", "guess", "password", "rps"])
def test_nobody_is_flagged_in_an_honest_class(task):
    assert flagged(honest(task)) == set()


@pytest.mark.parametrize("size", [5, 8, 12, 16])
@pytest.mark.parametrize(
    ("task", "alike"),
    [
        ("grades", ("s03", "s07")),
        ("guess", ("s02", "s13")),
        ("password", ("s02", "s24")),
        ("rps", ("s01", "s20")),
    ],
)
def test_a_small_class_tells_a_textbooks_code_from_a_copy(task, alike, size):
    programs = honest(task)
    small = {name: programs[name] for name in list(dict.fromkeys([*alike, *programs]))[:size]}
    assert flagged(small) == set()
    copy = disguised(small.pop(alike[0]), "everything", random.Random(0))
    assert ("source", "copy") in flagged(small | {"source": programs[alike[0]], "copy": copy})


def test_a_students_own_attempts_hide_no_copy_and_make_none():
    texts = [*HONEST.values(), *[SOURCE] * 12, HONEST["s09"]]
    source, copier = list(HONEST).index("s05"), 0
    owners = [*[source] * 11, copier, list(HONEST).index("s09")]
    found = compare(list(map(plain_profile, texts)), 24, dict(enumerate(owners, 24)))
    assert [(one.one, one.other) for one in found.pairs if one.is_flagged] == [(35, source)]


@pytest.mark.parametrize("kind", DISGUISES)
def test_a_disguised_copy_is_flagged(kind):
    copy = disguised(SOURCE, kind, random.Random(0))
    assert flagged(HONEST | {"copy": copy}) == {("s05", "copy")}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("total += n", "total = total + n"),
        ("if n < 3:\n    total = f(n)", "if 3 > n:\n    total = f(n)"),
        ("if n == 3:\n    f(n)\nelse:\n    g(1, n)", "if n != 3:\n    g(1, n)\nelse:\n    f(n)"),
        ("print('Sum:', total)", "print(f'It comes to {total}')"),
        ("total = f(n)", "unused = 4\npass\ntotal = f(n)\nif False:\n    print(n)"),
    ],
)
def test_two_ways_to_write_one_thing_have_the_same_fingerprints(one, other):
    around = "n = int(input())\ntotal = len(str(n))\n{}\nprint(total * n + 1)\n".format
    assert plain_profile(around(one)).syntax == plain_profile(around(other)).syntax
    assert plain_profile(around(one)).syntax != plain_profile(around("total -= n % 2")).syntax


@pytest.mark.parametrize("damage", ["print('oops'\n", "  this is ( not Python\n" * 9, "\0"])
def test_a_copy_that_does_not_parse_is_flagged(damage):
    assert flagged(HONEST | {"copy": damage + SOURCE}) == {("s05", "copy")}


def test_a_ring_of_five_copies_is_one_group():
    kinds = list(DISGUISES)[:5]
    programs = HONEST | {kind: disguised(SOURCE, kind, random.Random(1)) for kind in kinds}
    (group,) = compared(programs).groups
    assert [list(programs)[member] for member in group] == ["s05", *kinds]


def test_what_much_of_the_class_wrote_is_not_flagged():
    pairs = flagged(HONEST | {f"same{n}": SOURCE for n in range(14)})
    assert not [other for _, other in pairs if other.startswith("same")]


@pytest.mark.parametrize(
    "given", [given_in([SOURCE], ""), given_in([], f"Start from:\n\n```python\n{SOURCE}```\n")]
)
def test_what_was_handed_out_never_counts(given):
    texts = [*list(HONEST.values())[:8], SOURCE]
    found = compare([profile(work(text), given) for text in texts], len(texts))
    assert SOURCE in texts[:8]
    assert not any(pair.is_flagged for pair in found.pairs)


@pytest.mark.parametrize(
    ("programs", "reason"),
    [
        ([SOURCE, SOURCE, HONEST["s01"]], "The class is too small"),
        ([f"def f(x):\n    return x * {n // 2}\n" for n in range(20)], "The task is too small"),
        ([""] * 6, "The task is too small"),
    ],
)
def test_with_too_little_to_go_on_nobody_is_flagged(programs, reason):
    found = compared(dict(enumerate(programs)))
    assert found.why_no_flags.startswith(reason)
    assert not any(pair.is_flagged for pair in found.pairs)


def test_outside_programs_are_compared_with_the_class_alone():
    other = honest("grades")["s01"]
    assert flagged(HONEST, [other, SOURCE, other]) == {("s05", 1)}


def test_rare_slips_raise_a_pair_and_are_named():
    comment = "# we recieve the choice of the player down here\n"
    texts = list(HONEST.values())
    odd = [work(comment + text, failures={"wins 7": "wins"}) for text in texts[:2]]
    profiles = [profile(one, NOTHING) for one in odd] + [plain_profile(t) for t in texts[2:]]
    found = compare(profiles, len(texts))
    (pair,) = [pair for pair in found.pairs if (pair.one, pair.other) == (0, 1)]
    assert {oddity.kind for oddity, _ in pair.oddities} == set(Kind)
    assert pair.score > compared(HONEST).scores[0]
    assert not pair.is_flagged


def test_a_shared_part_has_its_lines_in_both_programs():
    part = "for n in range(9):\n    if n % 2:\n        print(n * n + 1)\n"
    other = "import os\nos.listdir()\n\n" + part.replace("n ", "k ").replace("ik ", "in ")
    ((left, right),) = passages(work(part), work(other), NOTHING, by_tokens=False)
    assert [line.number for line in left] == [1, 2, 3]
    assert [line.number for line in right] == [4, 5, 6]
