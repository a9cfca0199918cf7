from fractions import Fraction

import pytest

from goeval import GoevalError
from goeval.games import Chaos, Duel
from goeval.theory import backward_induction


def solve(lives, *utilities):
    return backward_induction(Chaos(*lives), utilities=Chaos.utilities(*utilities))


@pytest.mark.parametrize(
    ("utility", "lives", "value"),
    [
        ("linear", (20, 20), "1/2"),
        ("linear", (30, 10), "3/4"),
        ("win-is-all", (20, 20), "1/2"),
        ("win-is-all", (30, 10), "17/32"),
        ("last-stand", (20, 20), "1/32"),
        ("last-stand", (20, 5), "1/8"),
    ],
)
def test_known_values(utility, lives, value):
    assert solve(lives, utility).values() == (Fraction(value), 1 - Fraction(value))


def test_in_a_last_stand_the_caster_flips_on_and_the_opponent_stops():
    solution = solve((20, 20), "last-stand")
    assert solution.best_moves(Duel((21, 19), 2, 0)) == ("flip",)
    assert solution.best_moves(Duel((19, 21), 2, 1)) == ("stop",)


def test_different_utilities_agree_with_direct_recursion():
    def worth(a, b):
        share = Fraction(a, a + b)
        return share**2, 1 - share**2

    def flip(a, b, stake):
        won, lost = after(a + stake, b - stake, stake, 0), after(a - stake, b + stake, stake, 1)
        return (won[0] + lost[0]) / 2, (won[1] + lost[1]) / 2

    def after(a, b, stake, winner):
        if min(a, b) <= 0:
            return Fraction(b <= 0), Fraction(a <= 0)
        return max(worth(a, b), flip(a, b, 2 * stake), key=lambda value: value[winner])

    for a in range(1, 25, 3):
        for b in range(1, 25, 4):
            assert solve((a, b), "convex", "concave").values() == flip(a, b, 1)
    assert solve((9, 5), lambda share: share**2, "concave").values() == flip(9, 5, 1)


def test_bad_input():
    with pytest.raises(GoevalError, match="opponent's lives must be a whole number, 1 or more"):
        Chaos(20, 0)
    with pytest.raises(GoevalError, match="no utility is named 'bold'"):
        Chaos.utilities("bold")
    with pytest.raises(GoevalError, match="between 0 and 1, not 5"):
        solve((3, 3), lambda _: 5)
