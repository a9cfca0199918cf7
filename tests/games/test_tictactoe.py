import random
from fractions import Fraction

import pyspiel
import pytest
from open_spiel.python.algorithms.minimax import alpha_beta_search

from goeval import GoevalError
from goeval.games import TicTacToe
from goeval.theory import Choice, alpha_beta, backward_induction, iterative_deepening, minimax


@pytest.fixture(scope="module")
def solved():
    return backward_induction(TicTacToe())


def test_the_game_is_a_draw_of_known_size(solved):
    graph = solved.graph
    assert (len(graph.states), graph.plays, graph.tree_size) == (5478, 255_168, 549_946)
    for search in minimax, alpha_beta:
        result = search(TicTacToe())
        assert (result.value, len(result.best_moves), result.proved) == (0, 9, True)


@pytest.mark.parametrize(
    ("utility", "win", "loss"), [("win", 1, -1), ("speed", Fraction(810, 7), Fraction(-810, 8))]
)
def test_the_worked_position(utility, win, loss):
    game = TicTacToe(".O.OXX...", utility)
    values = {
        move: alpha_beta(game, game.play(game.board, move)).value
        for move in game.node(game.board).moves
    }
    assert values == {(0, 2): win, (2, 2): win, (0, 0): 0, (2, 0): 0, (2, 1): loss}
    assert alpha_beta(game).best_moves == ((0, 2), (2, 2))


def test_values_agree_with_openspiel(solved):
    rng, game, peer = random.Random(0), TicTacToe(), pyspiel.load_game("tic_tac_toe")
    for _ in range(30):
        board, state = game.start(), peer.new_initial_state()
        while not state.is_terminal():
            action = rng.choice(state.legal_actions())
            board, state = game.play(board, divmod(action, 3)), state.child(action)
            if board.count(".") < 8:
                expected, _ = alpha_beta_search(peer, state, maximizing_player_id=0)
                assert alpha_beta(game, board).value == solved.values(board)[0] == expected


def test_quick_wins_choose_as_the_speed_utility_does(solved):
    for board in random.Random(1).sample(solved.graph.states, 150):
        quick = alpha_beta(TicTacToe(), board, quick_wins=True)
        assert quick.best_moves == alpha_beta(TicTacToe(utility="speed"), board).best_moves


def test_the_heuristic_takes_the_centre_and_wins_when_it_can(solved):
    game = TicTacToe()
    assert alpha_beta(game, depth=2, evaluate=game.open_lines).best_moves == ((1, 1),)
    assert iterative_deepening(game, ".O.OXX...", evaluate=game.open_lines).value == 1
    live = [board for board in solved.graph.states if isinstance(game.node(board), Choice)]
    assert all(abs(game.open_lines(board)) < 1 for board in live)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("X.", "2 squares"),
        ("X...?....", "has '\\?'"),
        ("XX.......", "2 X and 0 O"),
        ("XXXOO.O..", "after X had won"),
        ("XXXOOOX..", "after O had won"),
    ],
)
def test_impossible_boards(board, message):
    with pytest.raises(GoevalError, match=message):
        TicTacToe(board)
