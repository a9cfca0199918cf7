"""A researcher's own estimator or evaluator, as an object and by name."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import goeval
from goeval import Board, Estimate, GoevalError

SAMPLE = Path(__file__).parents[2] / "sgf_samples" / "game-9x9.sgf"
MODULE = """
import numpy, goeval

class Mine:
    def estimate(self, boards, rules, komi):
        return [goeval.Estimate(b.to_array(), numpy.eye(82)[0], 77, 5, 0.9) for b in boards]

def room(board, point):
    return 41.5
"""


class Returning:
    def __init__(self, **changes):
        right = {"ownership": np.zeros((3, 4)), "policy": [1] * 13, "lead": 2, "deviation": 1}
        self.found = Estimate(**right | {"winrate": 0.5} | changes)

    def estimate(self, boards, rules, komi):
        return [self.found] * len(boards)


def test_lists_will_do_and_illegal_moves_are_left_out():
    board = Board.from_diagram(".X..\nX...\n....")
    found = goeval.evaluate(board, estimator=Returning(), nodes=30, to_play="w")
    assert isinstance(Returning(), goeval.Estimator) and found.lead == pytest.approx(2)
    assert all(board.is_legal("w", move.move) for move in found.moves)


@pytest.mark.parametrize(
    ("estimator", "cause"),
    [
        (object(), r"estimate\(boards, rules, komi\), which returns a goeval.Estimate"),
        (type("One", (), {"estimate": lambda self, board: 0})(), r"estimate\(boards, rules, komi"),
        (type("Dict", (), {"estimate": lambda *_: [{}]})(), r"returned \[{}\]"),
        (Returning(ownership=np.zeros((4, 3))), r"ownership has the shape \(4, 3\), not \(3, 4\)"),
        (Returning(policy=[1] * 12), r"policy has the shape \(12,\), not \(13,\)"),
        (Returning(lead=float("nan")), "lead is not finite"),
        (Returning(lead="far"), "lead must be numbers"),
        (Returning(winrate=55), "winrate must be from 0 to 1"),
    ],
)
def test_a_slip_is_named(estimator, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.evaluate(Board(4, 3), estimator=estimator, nodes=1)


def test_by_module_and_name(tmp_path):
    def run(*options):
        command = [sys.executable, "-P", "-m", "goeval", "analyse", SAMPLE, "--json", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    (tmp_path / "mine.py").write_text(MODULE)
    found = json.loads(run("--move", "4", "--nodes", "1", "--estimator", "mine:Mine").stdout)
    assert (found["lead"], found["moves"][0]["move"]) == (77, "A9")
    found = run("--move", "40", "--at", "D9", "--depth", "0", "--evaluator", "mine:room")
    assert json.loads(found.stdout)["search"]["value"] == 41.5
    refused = run("--estimator", "mine:Yours")
    assert refused.returncode == 2 and "'mine:Yours' failed to load" in refused.stderr


@pytest.mark.parametrize("point", ["E5", "C3"])
def test_an_evaluator_decides_every_fight_that_is_not_proved(point):
    calls, board = [], Board(9)
    board.setup(black=["E5", "C3", "C4"], white=["D5", "E6", "D3"])
    found = goeval.solve(board, point, nodes=2000, evaluator=lambda *leaf: calls.append(leaf) or 0)
    assert found.certainty == "estimated" and calls
