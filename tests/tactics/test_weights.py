"""The weights guide the capture search, and a proof owes them nothing."""

import numpy as np
import pytest

from goeval import Board, GoevalError
from goeval._core.board import stone_of
from goeval._core.reading import read_capture
from goeval._core.truth import NO
from goeval._core.weights import shipped

NET = """
    . . . . . . . .
    . . . . . O . .
    . . . . . . . .
    . X . . . . . .
    . X O . . . . .
    . . X X . . . .
    . . . . . . . .
"""


def attack(board, weights):
    return read_capture(board, stone_of(board, "C3"), True, None, 5000, None, True, weights)


def test_bad_weights_never_prove_a_false_capture():
    board = Board.from_diagram(NET)
    assert attack(board, None).proved
    board.setup(empty=["B4", "D2"])
    assert attack(board, None).wins is NO
    noise = np.random.default_rng(0).integers(-127, 128, len(shipped("capture")), np.int8)
    assert not attack(board, noise.tobytes()).proved


def test_weights_of_another_size_are_refused():
    with pytest.raises(GoevalError, match="do not fit"):
        attack(Board.from_diagram(NET), b"")
