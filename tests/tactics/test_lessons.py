"""What the script that fits the priors relies on."""

import numpy as np
import pytest

from goeval import Board
from goeval._core.tactics import lesson, moves
from goeval.go.tactics import attack

NET = """
    . . . . . . . .
    . . . . . O . .
    . . . . . . . .
    . X . . . . . .
    . X O . . . . .
    . . X X . . . .
    . . . . . . . .
"""


def test_a_lesson_shares_one_chance_among_its_choices():
    code, lessons = lesson.lessons(Board.from_diagram(NET), "C3", True, 2000, 1e-5)
    assert code == 1
    assert lessons
    for _, rows, chances in lessons:
        shares = np.frombuffer(chances, np.float32)
        assert len(rows) == 2 * lesson.FEATURES_PER_MOVE * len(shares)
        assert shares.sum() == pytest.approx(1, abs=1e-4)
        assert shares.min() > -1e-4


def test_bad_priors_never_prove_a_false_capture():
    board = Board.from_diagram(NET)
    board.setup(empty=["B4", "D2"])
    assert not attack(board, "C3", nodes=5000).success
    noise = np.random.default_rng(0).integers(-127, 128, 2 * lesson.FEATURE_COUNT, np.int8)
    fitted = moves.swap_priors(noise.tobytes())
    try:
        assert attack(board, "C3", nodes=5000).certainty == "estimated"
    finally:
        assert moves.swap_priors(fitted) == noise.tobytes()


def test_priors_of_another_size_are_refused():
    with pytest.raises(ValueError, match="bytes"):
        moves.swap_priors(b"")
