import math
import random
from fractions import Fraction

import pytest
from scipy.optimize import linprog
from table_game import random_odds

from goeval import GoevalError
from goeval.theory import (
    Lottery,
    check_preferences,
    exponential_utility,
    linear_utility,
    log_utility,
    normalise,
    piecewise_utility,
    power_utility,
    utility_from_indifference,
)

COIN = Lottery({0: "1/2", 100: "1/2"})


def random_lottery(rng):
    return Lottery(random_odds(rng, rng.sample(range(4), rng.randint(1, 3))))


def test_a_compound_lottery_is_reduced():
    compound = Lottery([(COIN, "1/2"), (100, "1/4"), (Lottery({COIN: 1}), "25%"), (7, 0)])
    assert compound == {0: Fraction(3, 8), 100: Fraction(5, 8)}
    assert compound.expected_utility() == Fraction(125, 2)


@pytest.mark.parametrize(
    ("utility", "expected"),
    [
        (linear_utility, 50),
        (power_utility("1/2"), 25),
        (piecewise_utility({0: 0, 30: "7/10", 100: 1}), Fraction(150, 7)),
        (lambda x: 3 * x - 8, 50),
    ],
)
def test_exact_certainty_equivalents(utility, expected):
    found = COIN.certainty_equivalent(utility)
    assert found == expected
    assert isinstance(found, Fraction)


def test_certainty_equivalents_match_their_closed_forms():
    assert COIN.certainty_equivalent(power_utility(2)) == pytest.approx(math.sqrt(5000))
    assert Lottery({10: 0.5, 1000: 0.5}).certainty_equivalent(log_utility) == pytest.approx(100)
    for a in 0.03, -0.03, 2:
        expected = -math.log((1 + math.exp(-100 * a)) / 2) / a
        assert COIN.certainty_equivalent(exponential_utility(a)) == pytest.approx(expected)
    awkward = Lottery({-5: "1/123456789123", 10**9: "123456789122/123456789123"})
    assert awkward.certainty_equivalent() == awkward.expected_utility()


def test_a_utility_from_indifference_makes_one_indifferent():
    utility = utility_from_indifference({"draw": "0.7"}, worst="loss", best="win")
    assert utility == {"loss": 0, "draw": Fraction(7, 10), "win": 1}
    assert Lottery({"win": "0.7", "loss": "0.3"}).expected_utility(utility) == utility["draw"]


def test_affine_rescaling_changes_no_ranking_and_normalises_away():
    rng = random.Random(1)
    for _ in range(50):
        utility = dict(enumerate(sorted(rng.sample(range(-20, 20), 4))))
        scale, shift = Fraction(rng.randint(1, 30), 7), rng.randint(-9, 9)
        rescaled = {x: scale * u + shift for x, u in utility.items()}
        lotteries = [random_lottery(rng) for _ in range(6)]
        first, second = (
            sorted(lotteries, key=lambda one, u=u: one.expected_utility(u))
            for u in (utility, rescaled)
        )
        assert first == second
        a, b = ([*map(normalise(u, worst=0, best=3), range(4))] for u in (utility, rescaled))
        assert a == b
        assert (a[0], a[3]) == (0, 1)


def test_no_utility_fits_the_usual_choices_in_allais():
    a, b = Lottery({1_000_000: 1}), Lottery({5_000_000: "10%", 1_000_000: "89%", 0: "1%"})
    c, d = Lottery({1_000_000: "11%", 0: "89%"}), Lottery({5_000_000: "10%", 0: "90%"})
    check = check_preferences([(5_000_000, 0), (a, b), (d, c)])
    assert (check.utility, check.conflict) == (None, (1, 2))
    assert check_preferences([(a, b), (c, d)]).utility is not None
    rounded = [Lottery({x: float(p) for x, p in one.items()}) for one in (a, b, c, d)]
    assert check_preferences([rounded[:2], rounded[:1:-1]]).utility is None


def test_the_check_agrees_with_a_direct_linear_program():
    def rows(pairs):
        return [[float(b.get(x, 0) - a.get(x, 0)) for x in range(4)] for a, b in pairs]

    def feasible(strict, equal):
        equations = {"A_eq": rows(equal), "b_eq": [0] * len(equal)} if equal else {}
        bounds = [-1] * len(strict)
        return linprog([0] * 4, rows(strict), bounds, bounds=(None, None), **equations).success

    rng, verdicts = random.Random(2), set()
    for _ in range(80):
        strict, equal = (
            [(random_lottery(rng), random_lottery(rng)) for _ in range(count)]
            for count in (rng.randint(1, 5), rng.randint(0, 2))
        )
        check = check_preferences(strict, indifferent=equal)
        verdicts.add(check.utility is None)
        if (u := check.utility) is None:
            assert not feasible([strict[i] for i in check.conflict], equal)
        else:
            assert all(a.expected_utility(u) > b.expected_utility(u) for a, b in strict)
            assert all(a.expected_utility(u) == b.expected_utility(u) for a, b in equal)
    assert verdicts == {True, False}


def test_a_circle_of_preferences_fits_no_utility():
    assert check_preferences([("a", "b"), ("b", "c"), ("c", "a")]).conflict == (0, 1, 2)
    assert check_preferences([("a", "b")], indifferent=[("b", "a")]).conflict == (0,)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Lottery({1: "1/2", 2: "0.4"}), "sum to 9/10"),
        (lambda: Lottery({}), "sum to 0"),
        (lambda: Lottery([1, 2]), "pairs hashable outcomes"),
        (lambda: Lottery({"car": 1}).expected_utility(), "without a utility"),
        (lambda: COIN.expected_utility({0: 1}), "no value for the outcome 100"),
        (lambda: COIN.expected_utility(log_utility), "above 0, not 0"),
        (lambda: COIN.expected_utility(exponential_utility(50)), "too strong"),
        (lambda: COIN.certainty_equivalent(lambda x: -x), "rising"),
        (lambda: COIN.certainty_equivalent({0: 0, 100: 1}), "piecewise_utility"),
        (lambda: power_utility(0), "above 0"),
        (lambda: power_utility("1/2")(-1), "0 or more"),
        (lambda: piecewise_utility({0: 0, 1: 1})(2), "from 0 to 1, but is needed at 2"),
        (lambda: normalise(linear_utility, worst=1, best=1), "must rate"),
        (lambda: utility_from_indifference({1: 2}, worst=0, best=5), "between 0 and 1"),
        (lambda: utility_from_indifference({0: "1/2"}, worst=0, best=5), "must be 0"),
        (lambda: check_preferences([COIN]), "a pair"),
    ],
)
def test_bad_input(make, message):
    with pytest.raises(GoevalError, match=message):
        make()
