"""How the engine and the reader share a problem."""

from dataclasses import replace

import pytest

import goeval
from goeval import Board
from goeval.estimate.network import Network
from goeval.reading.counting import LibertyCount, RaceCount
from goeval.words import wording

NODES = 15_000
# Black lives only at B7.
BULKY_FIVE = Board.from_diagram("...XO..\n..XXO.O\nXXXOO..\nOOOO...\n" + ".......\n" * 3)
LOOSE = Board(13)
LOOSE.setup(black=["C3", "C4"], white=["D4", "D3", "C6", "F3"])


class Misled:
    """The network, but with nearly all of its policy on A7, and sure that Black lives after it."""

    def estimate(self, boards, rules=None, komi=0.0):
        return [*map(self._misled, boards, Network().estimate(boards))]

    def _misled(self, board, found):
        policy, owners = found.policy / 10, found.ownership.copy()
        policy[0] += 0.9 * (board["A7"] is None)
        if board["A7"] == "b":
            owners[:3, :3] = 1
        return replace(found, policy=policy / policy.sum(), ownership=owners)


def test_a_proof_overrules_the_engines_move():
    found = goeval.solve(BULKY_FIVE, nodes=NODES, estimator=Misled())
    assert (found.move, found.also) == ("B7", ()) and found.certainty != "estimated"


def test_an_evaluator_is_used_unless_the_problem_is_proved():
    calls = []

    def evaluator(board, *_):
        calls.append(board)
        return 0.0

    assert goeval.solve(BULKY_FIVE, nodes=NODES, evaluator=evaluator).certainty != "estimated"
    assert not calls
    assert goeval.solve(LOOSE, nodes=3000, evaluator=evaluator).certainty == "estimated"
    assert calls


def test_every_other_solution_stands_when_it_is_played():
    board = goeval.load("tests/data/faults/needs-no-move.sgf").board()
    found = goeval.solve(board, nodes=50_000)
    assert found.also
    for move in found.move, *found.also:
        after = board.copy()
        after.play("b", move)
        assert goeval.solve(after, "C3", nodes=NODES).outcome == "loses"


def test_a_living_group_needs_no_move():
    found = goeval.solve(Board.from_diagram(".....XO\nXXXXXXO\nOOOOOOO\n.O.O.O."), nodes=NODES)
    assert (found.move, found.outcome, found.certainty) == ("PASS", "wins", "proved")


@pytest.fixture(scope="module")
def race():
    board = goeval.load("sgf_samples/race-big-eye.sgf").board()
    return goeval.solve(board, "A3", "E3", to_play="b", nodes=NODES)


@pytest.mark.parametrize(
    ("white", "approach", "outcome", "words"),
    [
        (3, 0, "wins", "The count is level"),
        (4, 0, "wins", None),
        (4, 0, "loses", "White leads by 1"),
        (4, 1, "wins", "Black has 3 outside, 1 approach move and no eye"),
        (4, 1, "loses", "Black has 3 outside and no eye"),
    ],
)
def test_a_count_is_given_only_if_it_explains_the_outcome(race, white, approach, outcome, words):
    count = RaceCount(LibertyCount(3, 0, 0, approach), LibertyCount(white, 0, 0), 0, exact=False)
    said = wording.arithmetic(replace(race, race=count, outcome=outcome))
    assert words in said[0] if words else not said


def test_a_ko_says_who_takes_first(race):
    assert wording.outcome(replace(race, ko="good")).endswith("Ko; Black takes first.")
    assert wording.outcome(replace(race, ko="bad")).endswith("Ko; White takes first.")


def test_a_doubtful_guess_asks_for_marks(race):
    guess = replace(race, target="inferred", certainty="estimated", confidence=0.5)
    assert "mark them" in wording.certainty(guess)
    assert "mark them" not in wording.certainty(replace(guess, confidence=0.9))
    assert "mark them" not in wording.certainty(replace(guess, target="named"))
