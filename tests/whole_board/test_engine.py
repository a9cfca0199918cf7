"""The engine's search, mostly on stand-in estimators whose right answers are known."""

import itertools
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

import goeval
from goeval import Board, Estimate
from goeval.drawing.grid import Window
from goeval.estimate import network
from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.inputs import index_of
from goeval.estimate.network import Network
from goeval.estimate.search import Focus, Proof, Search
from goeval.go.budget import Budget

GAME = goeval.load(Path(__file__).parents[2] / "sgf_samples" / "game-9x9.sgf")
POINTS = ["A1", "C1", "E1", "A5", "E5"]


class Picking:
    """The players take turns to pick among five points. Only the last position has a value."""

    def __init__(self, seed=0):
        chance, self.seen = random.Random(seed), []
        picks = [frozenset(p) for n in (2, 3) for p in itertools.combinations(POINTS, n)]
        self.leads = {blacks: chance.choice([-6, -2, 2, 6]) for blacks in picks}

    def lead(self, board):
        blacks = frozenset(point for point in POINTS if board[point] == "b")
        return self.leads[blacks] if all(board[point] for point in POINTS) else 0

    def estimate(self, boards, rules, komi):
        self.seen += [tuple(board.moves) for board in boards]
        found = []
        for board in boards:
            policy = np.zeros(26)
            policy[[index_of(board, point) for point in POINTS if not board[point]]] = 1
            found.append(Estimate(board.to_array(), policy, self.lead(board) - komi, 5, 0.5))
        return found

    def minimax(self, board, move):
        board = board.copy()
        board.play(board.to_play, move)
        values = [self.minimax(board, point) for point in POINTS if not board[point]]
        return (max if board.to_play == "b" else min)(values, default=self.lead(board))


def searched(board, estimator, visits, **options):
    search = Search(board, Cache(Context(estimator)), **options)
    search.run(Budget(60), visits)
    return search


@pytest.mark.parametrize("seed", range(6))
def test_it_comes_to_the_minimax_move_and_value(seed):
    board, game = Board(5), Picking(seed)
    board.to_play, best_of = ("w", min) if seed % 2 else ("b", max)
    found = goeval.evaluate(board, estimator=game, nodes=1200, threads=1 + seed // 4)
    value = best_of(game.minimax(board, move) for move in POINTS)
    assert game.minimax(board, found.moves[0].move) == value
    assert found.lead == pytest.approx(value, abs=1.5)
    assert found.visits == 1200 == 1 + sum(move.visits for move in found.moves)
    assert not board.moves


def test_no_position_is_evaluated_twice():
    searched(Board(5), game := Picking(), 600)
    assert len(game.seen) == len(set(game.seen)) < 600


def test_one_node_is_one_evaluation():
    found = goeval.evaluate(Board(5), estimator=(game := Picking()), nodes=1, komi=3.5)
    assert (game.seen, found.lead, found.visits) == ([()], -3.5, 1)
    assert {(move.move, move.visits) for move in found.moves} == {(p, 0) for p in POINTS}


def test_ownership_is_averaged_as_the_lead_is():
    worth = np.arange(25, dtype=np.float32) / 25
    focus = Focus(Window(range(5), range(5)), worth, np.ones(25, np.float32))
    search = searched(Board(5), Picking(), 60, focus=focus)
    best = search.candidates()[0]
    assert search.ownership().ravel() @ worth == pytest.approx(search.lead, abs=0.01)
    assert search.ownership(best.move).ravel() @ worth == pytest.approx(best.lead, abs=0.01)
    assert 0.5 < search.ownership().flat[index_of(search.board, best.move)] < 1


def test_a_later_search_takes_over_the_tree():
    first = searched(board := Board(5), Picking(), 300)
    best = first.candidates()[0]
    board.play("b", best.move)
    assert Search(board, first.cache, earlier=first).visits == best.visits
    assert Search(board, Cache(Context(Picking(), komi=7)), earlier=first).visits == 1
    board.to_play = "b"
    assert Search(board, first.cache, earlier=first).visits == 1


def test_a_proof_overrules_the_estimator():
    """It takes the middle row for nobody's, and would never play C3."""
    row = ["A3", "B3", "D3", "E3"]
    search = Search(Board(5), Cache(Context(Picking())))
    search.know(Proof(dict.fromkeys(row, -1)))
    assert search.lead == -4
    search.know(Proof(dict.fromkeys(row, 1), "b", "C3"))
    search.run(Budget(60), 30)
    best = search.candidates()[0]
    assert (best.move, round(best.lead)) == ("C3", 4)


def test_a_proved_threat_is_answered():
    """White's C3 would win twelve points, unless Black plays at E5 first."""
    owners = dict.fromkeys([f"{column}{row}" for column in "ABDE" for row in (2, 3, 4)], -1)
    search = Search(Board(5), Cache(Context(Picking())))
    search.know(Proof(owners, "w", "C3", {"C3", "E5"}))
    search.run(Budget(60), 150)
    best, second, *_ = search.candidates()
    assert (best.move, second.line[1]) == ("E5", "C3")


def test_the_readers_proofs_reach_the_search():
    class Trusting(Picking):
        def estimate(self, boards, rules, komi):
            return [Estimate(b.to_array(), np.eye(29)[28], 0, 5, 0.5) for b in boards]

    board = Board.from_diagram("...OX.X\nOOOOXX.\nXXXXX.X\nX.X.XXX")
    assert goeval.evaluate(board, estimator=Trusting(), nodes=1).moves[0].move == "PASS"
    found = goeval.evaluate(board, estimator=Trusting(), nodes=1, to_play="w")
    assert found.moves[0].move == "PASS"
    found = goeval.evaluate(board, estimator=Trusting(), time=60, nodes=2000)
    assert found.moves[0].move == "B4" and found.ownership[1, 0] > 0.5


def test_a_focus_counts_and_plays_only_its_points():
    worth, moves = np.zeros((2, 25), np.float32)
    worth[0], moves[[0, 4]] = 3, 1
    focus = Focus(Window(range(2), range(5)), worth, moves, scale=3)
    found = searched(Board(5), Picking(), 20, focus=focus).candidates()
    assert [(move.move, round(move.lead)) for move in found][:1] == [("A5", 3)]
    assert {move.move for move in found} == {"A5", "E5"}


@pytest.mark.parametrize("threads", [1, 3])
def test_results_by_nodes_repeat(threads):
    first, second = (goeval.evaluate(GAME.board(20), nodes=50, threads=threads) for _ in "12")
    assert (first.moves, first.lead) == (second.moves, second.lead)
    assert pickle.loads(pickle.dumps(first)).moves == first.moves
    for move in first.moves:
        board = GAME.board(20)
        for vertex in move.line:
            board.play(board.to_play, vertex)


def test_komi_and_rules_count():
    def lead(**terms):
        return goeval.evaluate(GAME.board(20), nodes=1, **terms).lead

    assert lead(komi=6.5) == pytest.approx(lead() - 6.5)
    assert lead(rules="japanese") == pytest.approx(lead() - 0.5)  # Black may get the last move


def test_a_sample_is_one_of_the_symmetries():
    boards = [GAME.board(move) for move in range(10, 30)]
    means, first = (Network(count).estimate(boards) for count in (8, 1))
    samples = Context().sample(boards)
    errors = [np.abs(a.ownership - b.ownership).mean() for a, b in zip(samples, means, strict=True)]
    assert max(errors) < 0.15
    assert [each.lead for each in samples] == pytest.approx([each.lead for each in first], abs=0.5)


def test_an_error_leaves_a_tree_that_can_go_on():
    class Failing(Picking):
        def estimate(self, boards, rules, komi):
            if len(self.seen) == 9:
                self.seen.append(None)
                raise KeyboardInterrupt
            return super().estimate(boards, rules, komi)

    search = Search(Board(5), Cache(Context(Failing())))
    with pytest.raises(KeyboardInterrupt):
        search.run(Budget(60), 50)
    search.run(Budget(60), 50)
    assert search.visits == 50


def test_rival_moves_share_a_symmetry_and_a_line_has_all_eight(monkeypatch):
    seen, view = [], network._view
    monkeypatch.setattr(network, "_view", lambda *args: seen.append(args[-1]) or view(*args))
    rivals = [Board(9) for _ in range(3)]
    for board, move in zip(rivals, ("C3", "D6", "E5"), strict=True):
        board.play("b", move)
    Context().sample(rivals)
    Context().sample([GAME.board(move) for move in range(8)])
    assert len({*seen[:3]}) == 1 and sorted(seen[3:]) == [*range(8)]
