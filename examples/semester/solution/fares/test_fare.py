"""Tests fare.py."""

import pytest
from fare import fare

### BEGIN SOLUTION


def test_where_the_fare_changes():
    assert [fare(age) for age in (4, 5, 17, 18)] == [0, 3, 3, 6]


def test_negative_age():
    with pytest.raises(ValueError):
        fare(-1)


### END SOLUTION
