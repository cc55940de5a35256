import pytest

from grader.course.starter import make_starter
from grader.errors import InputError

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def solution(begin, end):
    return f'def f():\n    """Doc."""\n    {begin}\n    return 42\n    {end}\n'


def test_the_answer_becomes_a_placeholder():
    starter = make_starter(solution(BEGIN, END), "f.py")
    assert starter == 'def f():\n    """Doc."""\n    # Your code goes here.\n    pass\n'


@pytest.mark.parametrize(
    ("begin", "end"),
    [
        (BEGIN, ""),
        ("", END),
        (END, BEGIN),
        (BEGIN, BEGIN),
        (BEGIN.lower(), END),
        (BEGIN, END.title()),
        (BEGIN.lower(), END.lower()),
        ("# BEGIN SOLUTION", "# END SOLUTION"),
        ("###BEGIN  SOLUTION", "###END  SOLUTION"),
        ("### BEGIN SOLUTON", "### END SOLUTON"),
        (f"x = 1  {BEGIN}", f"x = 2  {END}"),
    ],
)
def test_a_doubtful_marker_is_an_error_even_beside_good_ones(begin, end):
    with pytest.raises(InputError, match=r"f\.py, line \d+"):
        make_starter(solution(BEGIN, END) + solution(begin, end), "f.py")


def test_no_markers_is_an_error():
    with pytest.raises(InputError, match="would be the answer"):
        make_starter(solution("", ""), "f.py")


def test_markers_that_cut_a_statement_are_an_error():
    with pytest.raises(InputError, match="would not run"):
        make_starter(f"{BEGIN}\nif True:\n{END}\n    x = 1\n", "f.py")
