from samples import (
    BAD_DICE,
    BAD_JSON,
    BAD_SHAPES,
    DICE,
    EVERY_ROLL,
    GOOD,
    expect_error_exit,
    expect_fields_told_apart,
    expect_printed_result,
    expect_refusal,
)

from grader import agree, check


def in_words(dice, *other_arguments):
    return "the dice " + " ".join(map(str, dice))


def request_in_words(request):
    return in_words(map(int, request[DICE]))


@check(points=15)
def multiplicity_signature(student, solution):
    """The sizes of the groups of equal dice, largest first."""
    agree(
        student.multiplicity_signature,
        solution.multiplicity_signature,
        on=EVERY_ROLL,
        noun="rolls",
        describe=in_words,
    )


@check(points=15)
def is_full_house(student, solution):
    """Three of one face and two of another; five equal dice only if the caller says so."""
    cases = [(dice, switch) for (dice,) in EVERY_ROLL for switch in (False, True)]
    agree(student.is_full_house, solution.is_full_house, on=cases, describe=in_words)


@check(points=10)
def is_large_straight(student, solution):
    """Five faces in a row, in any order."""
    agree(
        student.is_large_straight,
        solution.is_large_straight,
        on=EVERY_ROLL,
        noun="rolls",
        describe=in_words,
    )


@check(points=15)
def check_request(student, solution):
    """A good request gets its verdict and its signature."""
    cases = [(request,) for request in GOOD]
    agree(
        student.check_request,
        solution.check_request,
        on=cases,
        noun="requests",
        describe=request_in_words,
    )


@check(points=10)
def refuses_bad_fields(student):
    """A request that is no object, or has wrong fields, raises a ValueError that says which."""
    for request, field in BAD_SHAPES:
        expect_refusal(student, request, field)
    expect_fields_told_apart(student)


@check(points=10)
def refuses_bad_dice(student):
    """Anything but five whole numbers from 1 to 6 raises a ValueError that names fiveDice."""
    for request in BAD_DICE:
        expect_refusal(student, request, "fiveDice")


@check(points=10)
def program_result(student, solution):
    """The program reads a JSON request and prints the result as JSON."""
    for request in [*GOOD[::50], *GOOD[-6:]]:
        expect_printed_result(student, request, solution.check_request(request))


@check(points=10)
def program_errors(student):
    """For bad input the program prints why to standard error, and exits with 2."""
    for text, field in BAD_JSON:
        expect_error_exit(student, text, field)
