import pickle
import random

import pytest
from sgfmill import boards

from goeval import Board, GoevalError, IllegalMoveError
from goeval._core.board import force, is_consistent, stone_hash

KO = """
.XO.
XO.O
.XO.
"""


@pytest.mark.parametrize("seed", range(12))
def test_random_play_agrees_with_sgfmill_and_undo_restores_everything(seed):
    rng = random.Random(seed)
    side = rng.choice([2, 3, 5, 7])
    board, peer, states = Board(side), boards.Board(side), []
    for _ in range(400):
        row, column, colour = rng.randrange(side), rng.randrange(side), rng.choice("bw")
        if board[row, column] is None:
            states.append((board.strings(), board.ko, board.captures, stone_hash(board)))
            force(board, colour, (row, column))
            peer.play(side - 1 - row, column, colour)
            assert board == Board.from_sgfmill(peer)
            assert is_consistent(board)
    while states:
        board.undo()
        assert is_consistent(board)
        assert (board.strings(), board.ko, board.captures, stone_hash(board)) == states.pop()


def test_a_ko_is_banned_for_one_move():
    board = Board.from_diagram(KO)
    board.play("b", "c2")
    assert board.ko == "B2"
    with pytest.raises(IllegalMoveError, match="ko"):
        board.play("w", "B2")
    board.play("w", "pass")
    assert board.is_legal("w", "B2")


def test_superko_outlasts_passes():
    board = Board.from_diagram(KO, superko=True)
    for move in [("b", "C2"), ("w", "pass"), ("b", "pass")]:
        board.play(*move)
    with pytest.raises(IllegalMoveError, match="superko"):
        board.play("w", "B2")


def test_suicide_is_an_option():
    diagram = "X.O\nOO.\n..."
    assert not Board.from_diagram(diagram).is_legal("b", "B3")
    board = Board.from_diagram(diagram, suicide=True)
    board.play("b", "B3")
    assert (board["A3"], board.captures) == (None, {"b": 0, "w": 2})


def test_pickles_and_copies_keep_the_history():
    board = Board.from_diagram(KO)
    board.play("b", "C2")
    for twin in (pickle.loads(pickle.dumps(board)), board.copy()):
        assert (twin, twin.ko, twin.to_play) == (board, "B2", "w")
        twin.undo()
        assert twin == Board.from_diagram(KO) != board


def test_arrays_round_trip_on_a_rectangle():
    board = Board.from_diagram(KO)
    assert board.size == (4, 3)
    assert board.to_array()[1].tolist() == [1, -1, 0, -1]
    assert Board.from_array(board.to_array()) == board


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Board(26), "2 to 25"),
        (lambda: Board(9).play("b", "I3"), "not a point"),
        (lambda: Board(9).play("b", "K3"), "off the 9x9"),
        (lambda: Board(9).play("b", (-1, 0)), "off the 9x9"),
        (lambda: Board(9).play("red", "A1"), "not a colour"),
        (lambda: Board(9).undo(), "no move"),
        (lambda: Board(9).string("A1"), "no stone at A1"),
        (lambda: Board.from_diagram("XO\nO."), "A2 has no liberties"),
        (lambda: Board.from_diagram("..\n..."), "row 2"),
        (lambda: Board.from_diagram("..\n.?"), "'\\?'"),
        (lambda: Board.from_array([[0, 2], [0, 0]]), r"2 at \(0, 1\)"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(GoevalError, match=cause):
        call()
