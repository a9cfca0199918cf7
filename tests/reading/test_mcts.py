"""Best-first sampling and the weights behind it, against exhaustive search on brute-force rules."""

import pytest
from small_fights import Fight, begin, ko_fight, random_fight, solved

CARPENTERS_SQUARE = """
#######
oooo###
.XXXo##
...Xo##
...Xo##
....o##
"""


def odds_of(reader, state, lines):
    begin(reader, state)
    return reader.mcts(None, 10 * lines, None, None, lines)


@pytest.mark.parametrize("make", [random_fight, ko_fight])
def test_the_odds_favour_the_winner_and_its_move_wins(make):
    settled = 0
    for fight, states, winners in solved(5, 25, 5, make):
        reader = fight.reader()
        for state in states:
            odds, wins = odds_of(reader, state, 3000), winners[state] == state.mover
            assert (odds.value > 0.5) == wins, (str(fight), state, odds)
            settled += odds.value in (0, 1)
            if wins and odds.move:
                after = {fight.core(move): child for move, child in fight.moves(state)}
                assert winners[after[odds.move]] == state.mover, (str(fight), state)
    assert settled > 50


def test_first_moves_can_be_restricted():
    fight = Fight.parse("oX...Xo oXXXXXo ooooooo #######")
    reader, middle, side = fight.reader(), fight.core((0, 3)), fight.core((0, 2))
    reader.begin(True, 0)
    assert reader.mcts(None, 1000)[:2] == (1, middle)
    assert reader.mcts(None, 1000, None, [side])[:2] == (0, side)


@pytest.mark.parametrize("megabytes", [0.01, 16])
def test_a_full_tree_is_thinned_and_reading_goes_on(megabytes):
    reader = Fight.parse(CARPENTERS_SQUARE).reader(megabytes)
    reader.set_pruning(True, True, 3)
    reader.begin(True, 4)
    odds = reader.mcts(None, 20_000)
    assert reader.nodes >= 20_000 or odds.value == 1
    assert odds.value > 0.5  # it is a ko, and the attacker has the threats


@pytest.mark.slow
def test_hunches_do_not_depend_on_which_way_the_board_is_turned():
    for fight, states, _ in solved(6, 10, 6, threats=[0]):
        for state in states:
            hunches = {
                odds_of(fight.turned(way).reader(), state, 1).static_value for way in range(8)
            }
            assert len(hunches) == 1, str(fight)
