"""The engine's part in an open fight, the check of its move, and the confidence of the result."""

import numpy as np
import pytest

import goeval
from goeval import Board
from goeval._core.board import point_of
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimate
from goeval.go.budget import Budget
from goeval.reading.certainty import Assumed
from goeval.reading.named import fight_at
from goeval.reading.question import FIRST_VISITS, Question
from goeval.reading.result import Grade, Result
from goeval.reading.search import unrefuted


class Partisan:
    """It gives the whole board to one colour."""

    def __init__(self, colour):
        self.owner, self.looks = 0.999 if colour == "b" else -0.999, 0

    def estimate(self, boards, rules=None, komi=0.0):
        self.looks += len(boards)
        ownership = np.full(boards[0].size[::-1], self.owner, np.float32)
        policy = np.full(ownership.size + 1, 1 / (ownership.size + 1), np.float32)
        return [Estimate(ownership, policy, 0.0, 1.0, 0.5) for _ in boards]


def invasion():
    board = Board(13)
    board.setup(black=["C3", "C4"], white=["D4", "D3", "C6", "F3"])
    return board


@pytest.mark.parametrize(("colour", "outcome"), [("w", "wins"), ("b", "loses")])
def test_the_estimator_tips_a_close_fight(colour, outcome):
    found = goeval.solve(invasion(), "C3", to_play="w", nodes=20_000, estimator=Partisan(colour))
    assert (found.outcome, found.certainty) == (outcome, "estimated")
    assert 0.5 <= found.confidence < 1


@pytest.mark.parametrize("colour", "bw")
def test_the_estimator_does_not_tip_a_closed_fight(colour):
    board, estimator = goeval.load("sgf_samples/square-four.sgf").board(), Partisan(colour)
    found = goeval.solve(board, "B5", to_play=board["B5"], nodes=20_000, estimator=estimator)
    assert (found.outcome, found.confidence) == ("loses", 1)  # its wall is proved alive too


def test_a_friend_is_safe_only_if_the_estimator_agrees():
    board = Board(13)
    board.setup(
        black=["A2", "B2", "C2", "E2", "F2", "G2", "G3", "G4"],
        white=["A3", "B3", "C3", "D3", "E3", "F3"],
    )
    liberty = point_of(board, "H4")
    assert liberty not in fight_at(board, "A2", context=Context(Partisan("b"))).points
    assert liberty in fight_at(board, "A2", context=Context(Partisan("w"))).points


def test_a_claimed_win_falls_to_a_surer_refutation():
    board = Board(13)
    board.setup(black=["A2", "B2", "C2"], white=["A3", "B3", "C3", "D3", "D2", "E2"])
    fight = fight_at(board, "A2", context=Context())
    question, move = Question(fight, 1, 1, FIRST_VISITS), point_of(board, "C1")
    claim = Result(question, Grade.WORKS, move, 0, Assumed.HEURISTIC, error_rate=0.2)
    assert unrefuted(claim, Budget(nodes=20_000)).grade is Grade.FAILS


def test_a_glance_is_less_sure_than_a_clear_reading():
    board = Board(13)
    board.setup(black=["A2", "B2", "C2"], white=["A3", "B3", "C3", "D3", "E2"])
    clear = goeval.solve(board, "A2", to_play="w", nodes=20_000)
    glance = goeval.solve(invasion(), "C3", to_play="w", nodes=200)
    assert glance.confidence < 0.9 < clear.confidence
