import math

from samples import DICE, SWITCH, expect_refusal, request

from grader import check


@check(points=5)
def refuses_rare_values(student):
    """Unusual values are refused too, wherever in the request they stand."""
    nearly_whole = [math.nextafter(face, towards) for face in (1, 3, 6) for towards in (0, 7)]
    for odd in [-3, *nearly_whole, 1e308, 10**400, float("-inf"), "", "three", {}]:
        for place in range(5):
            dice = [2, 2, 3, 3, 3]
            dice[place] = odd
            expect_refusal(student, request(dice, True), DICE)
    for odd in [1.0, "", "True", [], [True], {}]:
        expect_refusal(student, request([1, 1, 1, 1, 1], odd), SWITCH)
