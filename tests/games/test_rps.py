from fractions import Fraction

import pytest

from goeval.games.rps import GAME, Avenger, BestResponse, Fixed, Frequencies, Markov, match


def payoffs(first, second, rounds=300, seed=0):
    return [one.payoff for one in match(first, second, rounds=rounds, seed=seed)]


def test_the_equilibrium_and_a_lopsided_mix():
    solution = GAME.solve()
    assert (solution.value, solution.row, solution.column) == (0, *[(Fraction(1, 3),) * 3] * 2)
    earnings = [GAME.payoff([".5", ".3", ".2"], move) for move in GAME.columns]
    assert earnings == [Fraction("0.1"), Fraction("-0.3"), Fraction("0.2")]


def test_the_avenger_follows_his_rule():
    played = [one.first for one in match(Avenger(), Fixed("paper"), rounds=3)]
    assert played == ["rock", "scissors", "scissors"]


def test_the_right_model_wins_every_round_and_loses_to_one_who_knows_it():
    assert set(payoffs(BestResponse(Avenger()), Avenger())) == {1}
    assert set(payoffs(BestResponse(Avenger()), BestResponse(BestResponse(Avenger())))) == {-1}


def test_models_learn():
    assert set(payoffs(BestResponse(Markov()), Avenger())[50:]) == {1}
    lopsided = payoffs(BestResponse(Frequencies()), Fixed([".5", ".3", ".2"]), rounds=2000)
    assert sum(lopsided) / 2000 == pytest.approx(0.3, abs=0.06)


@pytest.mark.parametrize("model", [Frequencies, Markov, Avenger, lambda: Fixed("rock")])
def test_nobody_exploits_the_equilibrium(model):
    assert GAME.exploitability(row=Fixed().mix()) == 0
    # Three standard deviations of the mean of 1,500 rounds.
    assert abs(sum(payoffs(BestResponse(model()), Fixed(), rounds=1500))) / 1500 < 0.064


def test_a_seed_fixes_the_match():
    first, again, other = (payoffs(Fixed(), Fixed(), seed=seed) for seed in (1, 1, 2))
    assert first == again != other
