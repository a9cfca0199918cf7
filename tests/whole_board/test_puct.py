"""The search on an estimator, with a stand-in whose best move is known."""

import pytest

from goeval import Board
from goeval.estimate.puct import Leaf, Puct

MOVES = ["A1", "B2", "C3", "D4"]


def leaf(board):
    """Whoever holds C3 is ahead."""
    free = [move for move in MOVES if not board[move]]
    return Leaf([{"b": 1, "w": -1}.get(board["C3"], 0)], dict.fromkeys(free, 1 / len(MOVES)))


@pytest.mark.parametrize("colour", "bw")
@pytest.mark.parametrize("at_once", [1, 4])
def test_it_finds_the_move_and_looks_at_no_position_twice_in_a_batch(colour, at_once):
    board, batches = Board(5), []
    board.to_play = colour

    def look(boards, firsts):
        assert [each.moves[0][1] for each in boards] == firsts
        batches.append([tuple(each.moves) for each in boards])
        return [*map(leaf, boards)]

    tree = Puct(board, leaf(board), look)
    for _ in range(20):
        tree.visit(at_once)
    assert tree.ranking()[0].move == "C3" and not board.moves
    assert tree.root.visits == 1 + sum(len(set(batch)) for batch in batches)
    assert max(map(len, batches)) == at_once
