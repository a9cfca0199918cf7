import re
from collections import Counter
from fractions import Fraction
from math import comb

import pytest

from goeval.games import Race
from goeval.theory import Solution, backward_induction


def chance(to, by, p):
    return backward_induction(Race(to, by=by, p=p)).values()[0]


def test_known_values():
    assert chance(2, 1, "3/5") == Fraction(81, 125)
    assert chance(4, 2, "3/5") == Fraction(29889, 40625)
    assert str(Race(2).formula()) == "p²(1 + 2q)"
    assert str(Race(4, by=2).formula()) == "p⁴(1 + 4q + 10q²) + 20p³q³·p²/(p² + q²)"


@pytest.mark.slow
def test_first_to_500_is_a_binomial_tail():
    race = Race(500, p="3/5")
    expected = Fraction(sum(comb(999, k) * 3**k * 2 ** (999 - k) for k in range(500, 1000)), 5**999)
    assert Solution(race.graph).values()[0] == expected == race.formula()("3/5")
    assert race.graph.tree_size == 2 * comb(1000, 500) - 1
    assert len(race.graph.states) == 501**2 - 1


def read_formula(text, p):
    """Evaluates the printed formula as Python."""
    digits = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "**" + power[0].translate(digits), text)
    return eval(re.sub(r"(?<=[\dpq])(?=[pq(])|·", "*", text), {"p": p, "q": 1 - p})


@pytest.mark.parametrize("by", range(1, 6))
@pytest.mark.parametrize("to", [1, 2, 3, 6, 11])
def test_solver_and_formula_agree_with_playing_the_race_out(to, by):
    live, won = Counter({(0, 0): 1.0}), 0.0
    for _ in range(300):
        following = Counter()
        for (a, b), weight in live.items():
            if a >= to and a - b >= by:
                won += weight
            elif b < to or b - a < by:
                following[a + 1, b] += weight * 0.7
                following[a, b + 1] += weight * 0.3
        live = following
    formula, p = Race(to, by=by).formula(), Fraction(7, 10)
    assert chance(to, by, p) == formula(p) == read_formula(str(formula), p)
    assert [formula(p), formula(0.7), chance(to, by, 0.7)] == pytest.approx([won] * 3)
    assert [chance(to, by, 0), formula(0), chance(to, by, 1), formula(1)] == [0, 0, 1, 1]


def test_paths_are_binomial_until_someone_has_won():
    paths = Race(4, by=2).paths()
    assert all(paths[a, b] == comb(a + b, a) for a in range(4) for b in range(4))
    assert [paths[4, b] for b in range(3)] == [1, 4, 10]
