"""The decoder of guest messages takes anything, and gives a value or a WireError."""

import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.judging.running.values import same
from grader.sandbox import wire
from grader.sandbox.replies import Contents, Crash, Outcome, output_in

scalars = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
keys = st.recursive(
    scalars, lambda inner: st.tuples(inner, inner) | st.frozensets(inner), max_leaves=4
)
values = st.recursive(
    scalars | st.sets(keys, max_size=4),
    lambda inner: st.lists(inner) | st.lists(inner).map(tuple) | st.dictionaries(keys, inner),
    max_leaves=12,
)
WORDS = "dict set frozenset tuple opaque value changed crash kind message line functions crashes"
words = st.sampled_from([*WORDS.split(), "output", "screen", "draws", "leaves_undefined"])
any_json = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(words, inner), max_leaves=15
)


@given(values)
def test_plain_values_cross_unchanged(value):
    arrived = wire.decode(wire.load(wire.dump({"value": wire.encode(value)}))["value"])
    assert same(arrived, value)
    assert type(arrived) is type(value)


@given(any_json)
def test_any_json_is_refused_or_is_a_value_that_can_be_sent_on(data):
    with contextlib.suppress(wire.WireError):
        json.dumps(wire.encode(wire.decode(data)))


@given(st.dictionaries(words, any_json), st.sampled_from([Outcome, Crash, Contents]))
def test_any_message_is_refused_or_is_a_record(message, record):
    with contextlib.suppress(wire.WireError):
        assert isinstance(record.read(message), record)
    with contextlib.suppress(wire.WireError):
        assert all(isinstance(event.text, str) for event in output_in(message))


@given(st.binary())
def test_any_line_is_refused_or_is_a_message(line):
    with contextlib.suppress(wire.WireError):
        assert isinstance(wire.load(line), dict)


@pytest.mark.parametrize(
    "value",
    [
        "[" * 100_000,
        "[" * 200 + "]" * 200,
        "9" * 10_000,
        '{"set": [[]]}',
        '{"dict": [[1]]}',
        '{"pickle": []}',
        json.dumps({"set": [n * (2**61 - 1) for n in range(5000)]}),
    ],
    ids=lambda value: value[:16],
)
def test_hostile_values_are_refused(value):
    with pytest.raises(wire.WireError):
        wire.decode(wire.load(f'{{"value": {value}}}'.encode())["value"])
