import pytest

import fare


@pytest.mark.parametrize("age, due", [(2, 0), (17, 3), (18, 3)])
def test_fare(age, due):
    assert fare.fare(age) == due


def test_refusal():
    with pytest.raises(ValueError):
        fare.fare(-3)
